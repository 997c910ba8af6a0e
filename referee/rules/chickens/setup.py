"""How a game of Feed The Chickens is set up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar

from msgspec import Meta

from referee.errors import Refused
from referee.rules.chickens.cards import FOODS, SHOE, WORMS
from referee.rules.players import Setup, refuse_twins

if TYPE_CHECKING:
    from referee.rules.chickens.state import ChickensState


class ChickensSetup(Setup, frozen=True, tag="feed-the-chickens"):
    title: ClassVar[str] = "Feed The Chickens"

    decks: Annotated[int, Meta(ge=1, le=2)] = 1
    foods: tuple[str, ...] = FOODS
    real_cards: bool = False  # the box only keeps the score

    def __post_init__(self) -> None:
        self.check_players(2, 2)
        check_foods(self.foods)

    def start(self) -> "ChickensState":
        from referee.rules.chickens.state import ChickensState  # which itself holds a set-up

        return ChickensState.start(self)


def check_foods(foods: Sequence[str]) -> None:
    if len(foods) != len(FOODS):
        raise Refused(f'"foods" needs {len(FOODS)} names, not {len(foods)}')
    for food in foods:
        if food.casefold() in ("", WORMS, SHOE):
            raise Refused(f'a food cannot be called "{food}"')
    refuse_twins((food.casefold() for food in foods), 'two foods are called "{}"')
