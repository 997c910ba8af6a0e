"""A game being played: the rules' state, its record, and the clock that they share."""

import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from referee.devices.status import Device, DeviceStatus
from referee.records import codec
from referee.records.writing import RecordWriter
from referee.rules.events import Buzz, Event, Shout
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
        post = box.parts.post
        self._writer = RecordWriter(
            path or box.archive.new_path(setup),
            lambda cause: post(DeviceStatus(Device.STORAGE, not cause, cause)),
        )
        if path is None:
            today = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
            self.write(codec.setup_line(setup, today))
        if box.match:
            box.match.close()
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
        self._writer.append(codec.event_line(event))
        if not isinstance(event, Buzz | Shout):  # their light comes first, and their ruling waits
            self._writer.wait_until_written()

    def write(self, line: bytes) -> None:
        """Returns once this line and all before it are in the record, so they may be announced."""
        self._writer.append(line)
        self._writer.wait_until_written()

    def close(self, wait_s: float = 0) -> None:
        self._writer.close(wait_s)
