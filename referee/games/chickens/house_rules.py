"""The [chickens] section of the settings."""

from typing import Annotated

from msgspec import Meta

from referee.messages import _
from referee.rules.chickens.cards import FOODS
from referee.rules.chickens.setup import check_foods
from referee.settings.values import Section

LONGEST_FOOD = 16
_SEVEN_FOODS = _("seven different names of up to {letters} letters")(letters=LONGEST_FOOD)


class HouseRules(Section, frozen=True):
    heading = "chickens"
    template = """
# House rules for Feed The Chickens.
[chickens]
# 1 for 25 cards, 2 for 50.
decks = 1
foods = ["kale", "corn", "peas", "watermelon", "apple", "carrot", "tomato"]
"""

    decks: Annotated[int, Meta(ge=1, le=2), _("1 or 2")] = 1
    foods: Annotated[tuple[Annotated[str, Meta(max_length=LONGEST_FOOD)], ...], _SEVEN_FOODS] = (
        FOODS
    )

    def __post_init__(self) -> None:
        check_foods(self.foods)
