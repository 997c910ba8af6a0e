"""Who sits in which direction: kept true during play, and noticed when it no longer is."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from referee.hearing.detector.direction.signature import (
    Bearing,
    Signature,
    directions,
    longest_delay_us,
    too_alike,
    typical,
)
from referee.hearing.detector.direction.swaps import Arrangements
from referee.hearing.detector.sound import Floats

LEAST_CLARITY = 0.55
# A shout is off its seat if some delay is out by this share of the longest, or about 20 degrees.
ASTRAY_SHARE, LEAST_ASTRAY_US = 0.36, 60.0
LEARNING = 0.15  # of the way towards each shout
REMEMBERED = 4
# The chance that somebody has another's seat: once disproved, enough to allow for, and to say so.
DISPROVED, SUSPECTED, PROVED = 0.05, 0.2, 0.95
USUAL_DOUBT = 0.01  # of one seat


@dataclass(frozen=True)
class _Seen:
    player: str  # whose seat was nearest
    signature: Signature
    astray: bool


class Seating:
    def __init__(
        self, seats: Mapping[str, Signature], doubt: float = 0, unplaced: Sequence[str] = ()
    ) -> None:
        """`doubt` is the chance that the seats are wrong, until voices prove them."""
        self.signatures, self.players = dict(seats), [*seats, *unplaced]
        self.groups = directions(seats)
        # These are [direction and lastly strays, player]: as at the roll call, and as believed now.
        rows = [*self.groups, self.players]
        homes = np.array([[player in group for player in self.players] for group in rows])
        self.homes = self.seated = (homes / homes.sum(axis=1, keepdims=True)).astype(np.float32)
        self._tolerance_us = max(LEAST_ASTRAY_US, ASTRAY_SHARE * longest_delay_us(seats))
        self._latest: deque[_Seen] = deque(maxlen=REMEMBERED)
        self._by_seat: dict[str, deque[_Seen]] = {player: deque(maxlen=2) for player in seats}
        self._arrangements = Arrangements(self.homes, list(seats.values()), doubt)
        self._voiced: set[int] = set()  # the directions from which a voice has been checked
        self.is_swapped = False

    @property
    def is_proven(self) -> bool:
        """A new order of channels may leave one seat as it was, but not two."""
        is_checked = not self._arrangements.doubt or len(self._voiced) >= min(2, len(self.groups))
        return is_checked and self._arrangements.doubt <= DISPROVED

    def suspicion(self, direction: int) -> float:
        """In log odds, how much more a swap of this seat is suspected than it usually is."""
        taken = self._arrangements.seated[direction] @ (self.homes[direction] == 0)
        return float(np.log(np.clip(taken / (1 - taken + 1e-6) / USUAL_DOUBT, 1, None)))

    def with_seats(self, seats: Mapping[str, Signature]) -> "Seating":
        """For other channels of the same microphones."""
        seating = Seating(seats, self._arrangements.doubt, self.players[len(seats) :])
        seating._believe()
        return seating

    @property
    def directions(self) -> list[Signature]:
        return [typical([self.signatures[player] for player in group]) for group in self.groups]

    @property
    def moved(self) -> frozenset[str]:
        """One shout astray is someone leaning over. Two from the same new place are a move."""
        astray = [seen.player for seen in self._latest if seen.astray]
        if self.is_swapped or (len(astray) >= REMEMBERED - 1 and len(set(astray)) > 1):
            return frozenset(self.players)
        return frozenset(
            player
            for player, seen in self._by_seat.items()
            if sum(one.astray for one in seen) == 2
            and seen[0].signature.apart_us(seen[1].signature) < self._tolerance_us
        )

    def note_voice(self, direction: int, swapped: float | None, odds: Floats) -> None:
        """Takes in a player's call, and nothing else, so that a visitor's talk moves nobody.

        `swapped` is the log likelihood ratio of a swap, and `odds` that each player shouted it.
        """
        if swapped is not None:
            self._arrangements.note(direction, swapped, odds)
            self._voiced.add(direction)
            self._believe()

    def note_bearing(self, bearing: Bearing, sure_of: str | None) -> None:
        """Takes in the opening of a player's call that nothing overlapped."""
        if bearing.clarity < LEAST_CLARITY:
            return
        heard = bearing.signature
        nearest = min(self.signatures, key=lambda player: heard.apart_us(self.signatures[player]))
        astray = heard.apart_us(self.signatures[nearest]) > self._tolerance_us
        self._latest.append(seen := _Seen(nearest, heard, astray))
        self._by_seat[nearest].append(seen)
        if nearest == sure_of and not astray:
            self._refine(nearest, heard)

    def _refine(self, player: str, heard: Signature) -> None:
        seat = self.signatures[player]
        pairs = zip(seat.delays_us, heard.delays_us, strict=True)
        delays = tuple(round(old + LEARNING * (new - old), 1) for old, new in pairs)
        refined = {**self.signatures, player: replace(seat, delays_us=delays)}
        if not any(player in pair for pair in too_alike(refined)):
            self.signatures = refined

    def _believe(self) -> None:
        doubt = self._arrangements.doubt
        self.is_swapped = doubt > (DISPROVED if self.is_swapped else PROVED)
        self.seated = self._arrangements.seated if doubt > SUSPECTED else self.homes
