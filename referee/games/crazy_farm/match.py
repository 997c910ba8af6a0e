"""A game of Crazy Farm being played, and which of its rulings the table has been told."""

from itertools import zip_longest
from pathlib import Path

import msgspec

from referee.app.box import Box
from referee.records import codec
from referee.rules.chain import Chain
from referee.rules.crazy_farm.duel import Duel
from referee.rules.crazy_farm.events import Timing
from referee.rules.crazy_farm.position import FarmPosition
from referee.rules.crazy_farm.ruling import Ruling
from referee.rules.crazy_farm.setup import FarmSetup
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.rules.game import Game
from referee.ui.match import Match
from referee.ui.views import Face

# An input reaches us a little after its stamp. lgpio was seen to take 6 ms, and 18 ms at worst.
PRESS_LAG_MS = 10
LEAST_WAIT_MS = 25
SHOUT_LAG_MS = 450  # shouts that are level arrive together, so this counts from the window's start

Change = tuple[Ruling | None, Ruling | None]
"""What the table was told before, and what stands now."""


class FarmMatch(Match[CrazyFarmState]):
    def __init__(self, box: Box, game: Game[CrazyFarmState], path: Path | None = None) -> None:
        table = game.state
        latest = max(
            game.events[-1].t if game.events else 0, table.duel.closes if table.duel else 0
        )
        super().__init__(box, table.setup, game, path, t=latest + 1000 if path else 0)
        self.setup: FarmSetup = table.setup
        self.settings = box.settings  # those that the game has been told of
        self.earlier: tuple[CrazyFarmState, ...] = ()  # the games that this is a rematch of
        self.told: Chain[Ruling] = table.position.rulings

    @property
    def open_duel(self) -> Duel | None:
        duel = self.state.duel
        return duel if duel and not self.reached(duel.closes) else None

    @property
    def is_judging(self) -> bool:
        """Whether a duel has opened, and the table has not been told its ruling yet."""
        return self.state.duel is not None and len(self.told) == len(self.state.closed.rulings)

    @property
    def settled(self) -> FarmPosition:
        """Animals turn over and cards move only once a duel has closed."""
        table = self.state
        still_open = self.open_duel or len(self.told) < len(table.position.rulings)
        return table.closed if still_open else table.position

    def face(self, name: str, note: str = "", key: str = "") -> Face:
        return self.box.family.face(self.setup.player(name), self.settled.animals[name], note, key)

    def seat(self, name: str) -> int:
        return self.setup.player(name).seat

    def announce(self, new_as: str = "ruling") -> list[Change]:
        """Records and prints whatever has become certain or has changed, and returns it."""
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
            self.box.console.event(name, **msgspec.to_builtins((now or was).verdict), number=number)
            changes.append((was, now))
        return changes

    def write_ruling(self, number: int, ruling: Ruling | None) -> None:
        self.write(codec.ruling_line(self.now, number, ruling.verdict if ruling else None))

    def _due(self) -> Chain[Ruling]:
        table = self.state
        due = table.position.rulings
        sure_of = max(len(table.closed.rulings), len(self.told))
        while len(due) > sure_of and not self.reached(self._certain_at(due.latest)):
            due = due.earlier
        return due

    def _certain_at(self, ruling: Ruling) -> float:
        certain, duel = ruling.certain_at(self.setup), ruling.duel
        if duel.timing is Timing.SHOUTS:
            return certain - duel.tie_ms + SHOUT_LAG_MS
        if len(duel.claims) == len(self.setup.players):
            return certain
        return max(certain + PRESS_LAG_MS, duel.opened + LEAST_WAIT_MS)
