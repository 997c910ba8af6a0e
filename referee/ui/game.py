"""What a game's `start` module offers to the rest of the box."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from referee.records.reading import Record
from referee.ui.awards import Award
from referee.ui.drawing.painter import Draw
from referee.ui.in_play import GameInPlay
from referee.ui.menu import Choice
from referee.ui.scene import Context, Scene


class GameScenes(Protocol):
    DRAWINGS: Mapping[type, Draw]  # for each of its own views

    def offers(self, context: Context) -> Sequence[Choice]:
        """Its tiles on the first screen."""

    def reopen(self, context: Context, record: Record) -> GameInPlay[Any]:
        """An unfinished record as a game in play."""

    def resume(self, context: Context, game: Any) -> Scene:
        """Where its game goes on."""

    def awards(self, state: Any) -> Iterable[Award]:
        """What its players earned, the proudest first."""

    def again(self, context: Context, setup: Any, after: Any) -> Scene:
        """A new game for the same players. `after` is the game, if this is its rematch."""
