"""A game being played: the rules' state, its record, and the clock that they share."""

import datetime
from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from referee.records import codec
from referee.records.archive import Archive
from referee.records.open_record import OpenRecord
from referee.records.reading import Record
from referee.records.writing import RecordWriter
from referee.rules.events import Event
from referee.rules.game import Game
from referee.rules.players import Setup, State

S = TypeVar("S", bound=State)


class Clock(Protocol):
    now: float  # seconds on the monotonic clock


class RecordKeeper(Clock, Protocol):
    archive: Archive
    writer: RecordWriter


class GameInPlay(Generic[S]):
    def __init__(
        self,
        box: RecordKeeper,
        setup: Setup,
        game: Game[S],
        record: Record | None = None,
        t: float = 0,
    ) -> None:
        """With no `record` this is a new game. Otherwise its clock goes on from `t`."""
        self._game = game
        self._setup = setup
        self._clock, self._writer = box, box.writer
        self._origin = box.now - t / 1000
        if record:
            self._record = OpenRecord(box.writer, box.archive.formats, record)
        else:
            self._record, game_id = box.archive.begin(setup, box.writer)
            today = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
            self.write(codec.setup_line(setup, today, game_id))
        self.path = self._record.path

    @property
    def state(self) -> S:
        return self._game.state

    @property
    def next_setup(self) -> Setup:
        """For a rematch."""
        return self._setup

    @property
    def events(self) -> Sequence[Event]:
        return self._game.events

    @property
    def now(self) -> float:
        return self.t(self._clock.now)

    def state_at(self, t: float) -> S:
        return self._game.state_at(t)

    def t(self, at: float) -> float:
        """The game's time at a monotonic one."""
        return round(float(at - self._origin) * 1000, 3)  # a record cannot hold numpy's floats

    def at(self, t: float) -> float:
        return self._origin + t / 1000

    def is_past(self, t: float) -> bool:
        return self._clock.now >= self.at(t)

    def add(self, event: Event, wait: bool = True) -> None:
        """Raises Refused, and records nothing, if the rules do not allow the event."""
        self._game.add(event)
        self._record.add(codec.event_line(event))
        if wait:
            self._writer.wait_until_written()

    def write(self, line: bytes) -> None:
        """Returns once this line and all before it are in the record, so they may be announced."""
        self._record.add(line)
        self._writer.wait_until_written()
