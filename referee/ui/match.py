"""A game being played: the rules' state, its record, and the clock that they share."""

import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from referee.records import codec
from referee.rules.crazy_farm.events import Buzz, Shout
from referee.rules.events import Event
from referee.rules.game import Game
from referee.rules.players import Setup, State

if TYPE_CHECKING:
    from referee.app.box import Box

S = TypeVar("S", bound=State)


class Match(Generic[S]):
    def __init__(self, box: "Box", setup: Setup, game: Game[S], path: Path | None, t: float = 0):
        """With no `path` this is a new game. Otherwise its clock goes on from `t`."""
        self.box = box
        self.game = game
        self._origin = box.now - t / 1000
        self._writer = box.writer
        self._path = path or box.archive.new_path(setup)
        if path is None:
            today = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
            self.write(codec.setup_line(setup, today))
        box.match, box.last_setup = self, setup

    @property
    def state(self) -> S:
        return self.game.state

    @property
    def now(self) -> float:
        return self.t(self.box.now)

    def t(self, at: float) -> float:
        """The game's time at a monotonic one."""
        return round(float(at - self._origin) * 1000, 3)  # a record cannot hold numpy's floats

    def at(self, t: float) -> float:
        return self._origin + t / 1000

    def reached(self, t: float) -> bool:
        return self.box.reached(self.at(t))

    def add(self, event: Event) -> None:
        """Raises Refused, and records nothing, if the rules do not allow the event."""
        self.game.add(event)
        self._writer.append(self._path, codec.event_line(event))
        if not isinstance(event, Buzz | Shout):  # their light comes first, and their ruling waits
            self._writer.wait_until_written()

    def write(self, line: bytes) -> None:
        """Returns once this line and all before it are in the record, so they may be announced."""
        self._writer.append(self._path, line)
        self._writer.wait_until_written()
