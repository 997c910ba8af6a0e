"""How a game of Feed The Chickens is set up."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import Meta

from referee.errors import Refused
from referee.messages import _
from referee.rules.chickens.cards import FOODS, SHOE, WORMS
from referee.rules.players import Setup, refuse_twins


class ChickensSetup(Setup, frozen=True, tag="feed-the-chickens"):
    title: ClassVar[str] = "Feed The Chickens"
    most_players: ClassVar[int] = 2

    decks: Annotated[int, Meta(ge=1, le=2)] = 1
    foods: tuple[str, ...] = FOODS
    real_cards: bool = False  # the box only keeps the score

    def __post_init__(self) -> None:
        self.check_players()
        check_foods(self.foods)


def check_foods(foods: Sequence[str]) -> None:
    if len(foods) != len(FOODS):
        raise Refused(_('"foods" needs {all} names, not {given}')(all=len(FOODS), given=len(foods)))
    for food in foods:
        if food.casefold() in ("", WORMS, SHOE):
            raise Refused(_('a food cannot be called "{food}"')(food=food))
    twice = _('two foods are called "{food}"')
    refuse_twins(map(str.casefold, foods), lambda food: twice(food=food))
