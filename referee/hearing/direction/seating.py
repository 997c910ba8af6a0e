"""Keeping the seats' signatures true during play, and noticing when they no longer are."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from referee.hearing.direction.signature import Bearing, Signature, longest_delay_us, too_alike

LEAST_CLARITY = 0.55
ONE_VOICE_CLARITY = 0.85  # two at once are seldom as clear
# A shout is off its seat if some delay is out by this share of the longest, or about 20 degrees.
ASTRAY_SHARE, LEAST_ASTRAY_US = 0.36, 60.0
LEARNING = 0.15  # of the way towards each shout
USUAL_DB, LEVEL_LEARNING = 6.0, 0.3  # only what lies outside the usual spread moves a level
REMEMBERED = 4


@dataclass(frozen=True)
class _Seen:
    player: str  # whose seat was nearest
    signature: Signature
    astray: bool


class Seating:
    def __init__(self, seats: Mapping[str, Signature]) -> None:
        self.signatures = dict(seats)
        self.alike = frozenset(player for pair in too_alike(seats) for player in pair)
        self.moved: frozenset[str] = frozenset()
        self._tolerance_us = max(LEAST_ASTRAY_US, ASTRAY_SHARE * longest_delay_us(seats))
        self._latest: deque[_Seen] = deque(maxlen=REMEMBERED)
        self._by_seat: dict[str, deque[_Seen]] = {player: deque(maxlen=2) for player in seats}

    def note(self, bearing: Bearing, sure_of: str | None, tied: bool) -> bool:
        """Take in the opening of a duel's first shout. False if it came from between the seats."""
        if bearing.clarity < (ONE_VOICE_CLARITY if tied else LEAST_CLARITY):
            return True
        heard = bearing.signature
        apart = {player: heard.apart_us(seat) for player, seat in self.signatures.items()}
        nearest, *others = sorted(apart, key=apart.__getitem__)
        seen = _Seen(nearest, heard, apart[nearest] > self._tolerance_us)
        self._latest.append(seen)
        self._by_seat[nearest].append(seen)
        self.moved = self._moved()
        if nearest == sure_of and not seen.astray:
            self._refine(nearest, heard)
        return not seen.astray or all(apart[other] > 2 * apart[nearest] for other in others)

    def note_level(self, player: str, level_db: float) -> None:
        """Families are shy at a roll call, or show off."""
        seat = self.signatures[player]
        off = level_db - seat.level_db
        beyond = float(np.clip(off - np.clip(off, -USUAL_DB, USUAL_DB), -USUAL_DB, USUAL_DB))
        level = round(seat.level_db + LEVEL_LEARNING * beyond, 1)
        self.signatures = {**self.signatures, player: replace(seat, level_db=level)}

    def _refine(self, player: str, heard: Signature) -> None:
        seat = self.signatures[player]
        pairs = zip(seat.delays_us, heard.delays_us, strict=True)
        delays = tuple(round(old + LEARNING * (new - old), 1) for old, new in pairs)
        refined = {**self.signatures, player: replace(seat, delays_us=delays)}
        if not any(player in pair for pair in too_alike(refined)):
            self.signatures = refined

    def _moved(self) -> frozenset[str]:
        """One shout astray is someone leaning over. Two from the same new place are a move."""
        astray = [seen.player for seen in self._latest if seen.astray]
        if len(astray) >= REMEMBERED - 1 and len(set(astray)) > 1:
            return frozenset(self.signatures)
        return frozenset(
            player
            for player, seen in self._by_seat.items()
            if sum(one.astray for one in seen) == 2
            and seen[0].signature.apart_us(seen[1].signature) < self._tolerance_us
        )
