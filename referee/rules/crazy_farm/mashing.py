"""Presses that come too thick and fast to be claims."""

from itertools import pairwise

from msgspec import Struct, field

from referee.rules.crazy_farm.duel import gap
from referee.rules.crazy_farm.events import Buzz
from referee.rules.crazy_farm.setup import FarmSetup

MASHING_MS = 500
MASHING_WITH_RESTS_MS = 1000
DRUMMING_MS = 2000


class LatestPresses(Struct, frozen=True):
    times: dict[str, tuple[float, ...]] = field(default_factory=dict)  # each player's latest two

    def plus(self, press: Buzz) -> "LatestPresses":
        latest = (*self.times.get(press.player, ())[-1:], press.t)
        return LatestPresses({**self.times, press.player: latest})

    def is_mashing(self, setup: FarmSetup, press: Buzz) -> bool:
        gaps = [gap(*pair) for pair in pairwise((*self.times.get(press.player, ()), press.t))]
        if setup.allows_for_noise and len(gaps) == 2 and max(gaps) < DRUMMING_MS:
            return True
        return bool(gaps) and gaps[-1] < (MASHING_WITH_RESTS_MS if setup.has_rests else MASHING_MS)
