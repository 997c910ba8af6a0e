"""Feed The Chickens' part in records and reports."""

from collections.abc import Iterator
from functools import partial

from referee.games.chickens.house_rules import HouseRules
from referee.records.game_format import Fields, GameFormat, Tidiers
from referee.records.tidying import each, mapping, player, spelt_as, text, tidied
from referee.rules.chickens.events import EVENTS
from referee.rules.chickens.setup import ChickensSetup
from referee.rules.chickens.state import ChickensState
from referee.storage.conversion import convert
from referee.text import tidy, word


class ChickensFormat(GameFormat):
    setup, events = ChickensSetup, EVENTS

    def start(self, setup: ChickensSetup) -> ChickensState:
        return ChickensState.start(setup)

    def read_setup(self, fields: Fields) -> ChickensSetup:
        return convert(tidied(fields, {"foods": each(text(tidy))}), ChickensSetup)

    def tidiers(self, setup: ChickensSetup, names: tuple[str, ...]) -> Tidiers:
        farmer, food = player(names), text(partial(spelt_as, setup.foods))
        card, piles = text(partial(_card, setup.foods)), mapping(farmer, mapping(food))
        return {"card": card, "cards": each(card), "pile": food, "piles": piles, "last_fed": farmer}

    def report(self, state: ChickensState) -> Iterator[str]:
        position = state.position
        yield "Feed The Chickens" + ", double deck" * (state.setup.decks == 2)
        yield ""
        for farmer, tops in position.piles.items():
            piles = ", ".join(f"{food} {tops[food]}" for food in state.setup.foods if food in tops)
            yield f"{farmer}: {position.scores[farmer]} ({piles or 'no piles'})"
        if position.last_fed:
            yield f"{position.last_fed} fed last."
        if not state.winners:
            yield (
                "The totals are equal: whoever fed last wins." if position.over else "Play goes on."
            )


def _card(foods: tuple[str, ...], typed: str) -> str:
    card = word(typed)
    if card[-1:].isdigit():
        return f"{spelt_as(foods, card[:-1])} {card[-1]}"
    return card.removeprefix("old ")


FORMAT = ChickensFormat()
SECTIONS = (HouseRules,)
