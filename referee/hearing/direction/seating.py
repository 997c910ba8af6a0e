"""Who sits in which direction: kept true during play, and noticed when it no longer is."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from referee.hearing.direction.signature import (
    Bearing,
    Signature,
    directions,
    longest_delay_us,
    too_alike,
    typical,
)
from referee.hearing.sound import Floats

LEAST_CLARITY = 0.55
# A shout is off its seat if some delay is out by this share of the longest, or about 20 degrees.
ASTRAY_SHARE, LEAST_ASTRAY_US = 0.36, 60.0
LEARNING = 0.15  # of the way towards each shout
REMEMBERED = 4
# Before each shout, the chance that somebody else has taken its seat, or has left it again.
SWAPPING, RETURNING = 1e-3, 0.1
UPSET = 0.3  # the same for every seat, once one has changed hands
SURE, PROVEN = 0.9, 0.98  # that it has changed hands, and that it has not
# One shout proves little, and two sisters can sound alike, so its odds are bounded and discounted.
FAINTEST_ODDS, GREATEST_RATIO, DISCOUNT = 0.3, 100, 3


@dataclass(frozen=True)
class _Seen:
    player: str  # whose seat was nearest
    signature: Signature
    astray: bool


class Seating:
    def __init__(self, seats: Mapping[str, Signature], doubt: float = 0) -> None:
        """`doubt` is the chance that the seats are wrong, until voices prove them."""
        self.signatures, self.players = dict(seats), list(seats)
        self.groups = directions(seats)
        homes = np.array([[player in group for player in seats] for group in [*self.groups, seats]])
        self._homes = (homes / homes.sum(axis=1, keepdims=True)).astype(np.float32)
        self.seated = self._mixed(
            self._homes, doubt or SWAPPING
        )  # [direction and lastly strays, player]
        self._tolerance_us = max(LEAST_ASTRAY_US, ASTRAY_SHARE * longest_delay_us(seats))
        self._latest: deque[_Seen] = deque(maxlen=REMEMBERED)
        self._by_seat: dict[str, deque[_Seen]] = {player: deque(maxlen=2) for player in seats}
        self._swapped, self._doubt = False, doubt
        self._proven: set[int] = set()  # directions

    @property
    def is_proven(self) -> bool:
        """A turned box or a new order of channels may leave one seat as it was, but not two."""
        return not self._swapped and (
            not self._doubt or len(self._proven) >= min(2, len(self.groups))
        )

    def with_seats(self, seats: Mapping[str, Signature]) -> "Seating":
        """For other channels of the same microphones."""
        return Seating(seats, 1 if self._swapped else 0 if self.is_proven else self._doubt)

    @property
    def directions(self) -> list[Signature]:
        return [typical([self.signatures[player] for player in group]) for group in self.groups]

    @property
    def moved(self) -> frozenset[str]:
        """One shout astray is someone leaning over. Two from the same new place are a move."""
        astray = [seen.player for seen in self._latest if seen.astray]
        if self._swapped or (len(astray) >= REMEMBERED - 1 and len(set(astray)) > 1):
            return frozenset(self.players)
        return frozenset(
            player
            for player, seen in self._by_seat.items()
            if sum(one.astray for one in seen) == 2
            and seen[0].signature.apart_us(seen[1].signature) < self._tolerance_us
        )

    def note_voice(self, direction: int, odds: Floats) -> None:
        """`odds` are that each player shouted, by the voice of a sound that nothing overlapped."""
        home = self._homes[direction]
        if home.all():
            return
        odds = np.maximum(odds + FAINTEST_ODDS, odds.max() / GREATEST_RATIO)
        belief = self.seated[direction] * odds / np.where(home, 1, 1 if self._swapped else DISCOUNT)
        belief /= belief.sum()
        if not self._swapped and belief[home == 0].sum() > SURE:
            self._swapped, self.seated = True, self._mixed(self.seated, UPSET)
        was_proven = self.is_proven
        if belief[home > 0].sum() > PROVEN and odds[home > 0].max() == odds.max() > 1:
            self._proven.add(direction)
        if self.is_proven and not was_proven:
            self.seated = self._mixed(self._homes, SWAPPING)
        belief += RETURNING * self.is_proven * (home - belief)
        # Whoever shares a direction is told apart afresh each time.
        belief[home > 0] = belief[home > 0].mean()
        self.seated[direction] = self._mixed(belief, SWAPPING)

    def note_bearing(self, bearing: Bearing, sure_of: str | None) -> None:
        """Takes in the opening of a shout that nothing overlapped."""
        if bearing.clarity < LEAST_CLARITY:
            return
        heard = bearing.signature
        nearest = min(self.players, key=lambda player: heard.apart_us(self.signatures[player]))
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

    def _mixed(self, beliefs: Floats, share: float) -> Floats:
        return np.asarray((1 - share) * beliefs + share / len(self.players), np.float32)
