"""A game of Crazy Farm being played, and which of its rulings the table has been told."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Protocol

import msgspec
from msgspec.structs import replace

from referee.games.crazy_farm.house_rules import tie_ms_for
from referee.games.crazy_farm.record import FORMAT
from referee.games.crazy_farm.watching import Watching
from referee.messages import Text
from referee.records import codec
from referee.records.reading import Record
from referee.rules.chain import Chain
from referee.rules.crazy_farm.duel import Duel
from referee.rules.crazy_farm.events import Adjust, Join, Leave, Pause, Resume, Set, Timing
from referee.rules.crazy_farm.position import FarmPosition
from referee.rules.crazy_farm.ruling import Ruling
from referee.rules.crazy_farm.setup import FarmSetup
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.rules.events import Event
from referee.rules.game import Game
from referee.rules.players import Player
from referee.ui.guests import forget_guests
from referee.ui.in_play import GameInPlay
from referee.ui.scene import Context
from referee.ui.table import TIMES_EXPLAINED
from referee.ui.views import Face

HEARING_PATIENCE_MS = 1250  # hearing says how far it has got, unless it has failed

Change = tuple[Ruling | None, Ruling | None]
"""What the table was told before, and what stands now."""


class CarryOn(Protocol):
    def __call__(self, *events: Event) -> None:
        """Goes back to play after a question, with the events that its answer amounts to."""


class FarmInPlay(GameInPlay[CrazyFarmState]):
    def __init__(
        self,
        context: Context,
        game: Game[CrazyFarmState],
        record: Record | None = None,
        t: float = 0,
    ) -> None:
        table = game.state
        super().__init__(context, table.setup, game, record, t)
        self.context = context
        self.settings = context.settings  # those that the game has been told of
        self.told: Chain[Ruling] = table.position.rulings
        self.watching = Watching(self, context)

    @property
    def setup(self) -> FarmSetup:
        return self.state.setup

    @property
    def next_setup(self) -> FarmSetup:
        return replace(self.setup, timing=self.state.chosen_timing)

    @property
    def open_duel(self) -> Duel | None:
        duel = self.state.duel
        return duel if duel and not self.is_past(duel.closes) else None

    @property
    def is_judging(self) -> bool:
        """Whether a duel has opened, and the table has not been told its ruling yet."""
        return self.state.duel is not None and len(self.told) == len(self.state.closed.rulings)

    @property
    def fresh_ruling(self) -> Ruling | None:
        """The latest ruling, from when it is told until its duel and the rest after it are over."""
        if not self.told or self.is_judging:
            return None
        rest = self.state.rest
        return (
            self.told.latest if self.open_duel or (rest and not self.is_past(rest.ends)) else None
        )

    @property
    def settled(self) -> FarmPosition:
        """Animals turn over and cards move only once a duel has closed."""
        table = self.state
        still_open = self.open_duel or len(self.told) < len(table.position.rulings)
        return table.closed if still_open else table.position

    def add(self, event: Event, wait: bool = True) -> None:
        super().add(event, wait)
        if isinstance(event, Adjust):
            self.context.profiles.keep_head_start(self.player(event.player))
        if isinstance(event, Leave) and self.player(event.player).guest:
            forget_guests(self.context, [self.seat(event.player)])
        if isinstance(event, Adjust | Join | Leave):
            self.context.play(self)

    def note(self, event: Pause | Resume) -> None:
        """An older record has no place for these."""
        if self.setup.keeps_up:
            self.add(event)

    def player(self, name: str) -> Player:
        """They may have left since."""
        return next(player for player in self.state.everyone if player.name == name)

    def face(self, name: str, note: Text = "", key: str = "") -> Face:
        animal = self.settled.animals.get(name, "")
        return self.context.profiles.face(self.player(name), animal, note, key)

    def explains(self, topic: str, times: int = TIMES_EXPLAINED) -> bool:
        return self.context.table.explains(topic, self.setup.players, times)

    def naming_the_winner(self, name: str) -> list[Event]:
        return FORMAT.naming_the_winner(self._game, self.now, name)

    def switch_to(self, timing: Timing) -> None:
        """For the rest of this game, and for a rematch."""
        tie_ms = tie_ms_for(self.context.settings, timing)
        self.add(Set(self.now, tie_ms=tie_ms, timing=timing, chosen=True))

    def seat(self, name: str) -> int:
        return self.player(name).seat

    def announce(self, new_as: str = "ruling") -> list[Change]:
        """Records and prints whatever has become certain or has changed, and returns it."""
        self.watching.tick()
        due, told = self._due(), self.told
        self.told = due
        new: list[Ruling] = []
        old: list[Ruling] = []
        while due is not told and (due or told):
            if len(due) >= len(told):
                new.insert(0, due.latest)
                due = due.earlier
            else:
                old.insert(0, told.latest)
                told = told.earlier
        changes: list[Change] = []
        for number, (was, now) in enumerate(zip_longest(old, new), len(due) + 1):
            if was and now and was.verdict == now.verdict:
                continue
            self.write_ruling(number, now)
            name = "taken_back" if now is None else "amended" if was else new_as
            self.context.report(name, **msgspec.to_builtins((now or was).verdict), number=number)
            changes.append((was, now))
        return changes

    def wake_ups(self) -> Iterator[float]:
        """When the duel and its rest end, and when each untold ruling will be certain."""
        if self.state.duel:
            yield self.at(self.state.duel.closes)
        if self.state.rest:
            yield self.at(self.state.rest.ends)
        yield from (self.at(self._certain_at(ruling)) for ruling in self._untold())

    def awaited_hearing(self) -> Iterator[float]:
        """How far the shouts must have been heard for each untold ruling to be certain."""
        for ruling in self._untold():
            if ruling.duel.timing is Timing.SHOUTS:
                yield self.at(ruling.certain_at)

    def write_ruling(self, number: int, ruling: Ruling | None) -> None:
        self.write(codec.ruling_line(self.now, number, ruling.verdict if ruling else None))

    def _untold(self) -> Iterator[Ruling]:
        untold = self.state.position.rulings
        while len(untold) > len(self.told):
            yield untold.latest
            untold = untold.earlier

    def _due(self) -> Chain[Ruling]:
        table = self.state
        due = table.position.rulings
        sure_of = max(len(table.closed.rulings), len(self.told))
        while len(due) > sure_of and not self._is_certain(due.latest):
            due = due.earlier
        return due

    def _certain_at(self, ruling: Ruling) -> float:
        certain, duel = ruling.certain_at, ruling.duel
        if duel.timing is Timing.SHOUTS:
            is_heard = self.context.hearing.heard_up_to >= self.at(certain)
            return certain if is_heard else certain + HEARING_PATIENCE_MS
        return certain

    def _is_certain(self, ruling: Ruling) -> bool:
        """A press reaches us after its stamp, and on a slow processor long after."""
        is_awaited = ruling.seen_by is not None and self.watching.is_seeing
        if is_awaited and self.context.sight.seen_up_to < self.at(ruling.seen_by or 0):
            return False
        moment, duel = self.at(self._certain_at(ruling)), ruling.duel
        if duel.timing is Timing.SHOUTS or len(duel.claims) == len(duel.setup.players):
            return self.context.now >= moment
        self.context.catch_up(moment)
        return self.context.caught_up_to >= moment
