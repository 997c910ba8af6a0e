"""The games that the box knows. A new one needs its rules, its scenes and a line here."""

from collections.abc import Sequence
from typing import Any, Protocol

from referee.app.box import Box
from referee.games.chickens import start as chickens
from referee.games.crazy_farm import start as crazy_farm
from referee.records.reading import Record
from referee.rules.players import Setup
from referee.ui.menu import Choice
from referee.ui.scene import Scene


class KnownGame(Protocol):
    def offers(self, box: Box) -> Sequence[Choice]:
        """Its tiles on the first screen."""

    def reopen(self, box: Box, record: Record) -> None:
        """Makes an unfinished record the box's match."""

    def scene_for(self, match: Any) -> Scene:
        """Where its match goes on."""

    def again(self, box: Box, setup: Any) -> Scene:
        """A new game for the same players."""


GAMES: dict[str, KnownGame] = {"crazy-farm": crazy_farm, "feed-the-chickens": chickens}


def is_unfinished(box: Box) -> bool:
    return box.match is not None and not box.match.state.winners


def carry_on(box: Box) -> Scene:
    if box.last_setup is None or not is_unfinished(box):
        return box.home
    return GAMES[box.last_setup.game].scene_for(box.match)


def again(box: Box, setup: Setup) -> Scene:
    return GAMES[setup.game].again(box, setup)
