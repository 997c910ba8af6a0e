"""Suggests the head start that would make a player's duels even.

Each duel tells what head start a player would have needed to draw level. A missing answer only
tells which side of their present one that figure lies. The most likely middle of these figures
is suggested, though a first head start only if it explains the duels far better than none.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.crazy_farm.setup import FarmSetup
from referee.rules.crazy_farm.state import CrazyFarmState

MOST_SUGGESTED_MS = 500  # with more, a player could win by copying
_STEP_MS = 10
_SCALES_MS = (40, 60, 90, 130, 190, 280, 400)  # how widely margins may scatter
_LATE_MS = 1000  # an answer later than this says no more than a missing one
_FEWEST_DUELS = 6
_LEAST_NEW_MS = 100
_LEAST_CHANGE_MS = 20

# The gain in log-likelihood that a first head start needs. Equals reach it by chance about once
# in ten thousand games.
_TO_BEGIN = 7.0


@dataclass(frozen=True)
class Suggestion:
    player: str
    head_start_ms: int


@dataclass(frozen=True)
class _Need:
    ms: float
    side: int = 0  # 0 if measured; 1 if they needed more than `ms`; -1 if less
    weight: float = 1


def suggest(games: Sequence[CrazyFarmState]) -> Suggestion | None:
    """`games` are the latest few between the same players, oldest first."""
    setup = games[-1].setup
    offers = []
    for player in setup.players:
        needs = [need for game in games for need in _needs(game, setup, player.name)]
        if player.computer or sum(need.weight for need in needs) < _FEWEST_DUELS:
            continue
        fits = {ms: _fit(needs, ms) for ms in range(0, MOST_SUGGESTED_MS + 1, _STEP_MS)}
        best = max(fits, key=fits.__getitem__)
        gain = fits[best] - _fit(needs, player.head_start_ms)
        if player.head_start_ms:
            worthwhile = abs(best - player.head_start_ms) >= _LEAST_CHANGE_MS
        else:
            worthwhile = gain >= _TO_BEGIN and best >= _LEAST_NEW_MS
        if worthwhile:
            # Lowering one head start is better than cancelling it with another.
            offers.append((best < player.head_start_ms, gain, Suggestion(player.name, best)))
    return max(offers, key=lambda offer: offer[:2])[2] if offers else None


def _needs(game: CrazyFarmState, today: FarmSetup, player: str) -> Iterator[_Need]:
    for ruling in game.position.rulings:
        if ruling.reason is None and ruling.kind in (Kind.WIN, Kind.TIE) and ruling.claimant:
            yield from _needs_in(ruling, game.setup, today, player)


def _needs_in(ruling: Ruling, then: FarmSetup, today: FarmSetup, player: str) -> Iterator[_Need]:
    first = str(ruling.claimant)
    seconds = [ruling.opponent] if ruling.opponent else [n for n in then.names if n != first]
    claimed = {claim.player: claim.t for claim in ruling.duel.claims}
    for second in seconds:
        if player not in (first, second):
            continue
        rival, weight = second if player == first else first, 1 / len(seconds)
        given = today.player(rival).head_start_ms
        level = then.player(player).head_start_ms - then.player(rival).head_start_ms + given
        if player in claimed and rival in claimed:
            needed = claimed[player] - claimed[rival] + given
            if abs(needed - level) <= _LATE_MS:
                yield _Need(needed, 0, weight)
                continue
        yield _Need(level, -1 if player == first else 1, weight)


def _fit(needs: list[_Need], middle_ms: float) -> float:
    """The log-likelihood of a logistic spread, whose long tails forgive a distracted child."""
    return max(
        sum(need.weight * _log_chance(need, middle_ms, scale) for need in needs)
        for scale in _SCALES_MS
    )


def _log_chance(need: _Need, middle_ms: float, scale: float) -> float:
    away = (need.ms - middle_ms) / scale
    if need.side:
        return -math.log1p(math.exp(need.side * away))
    return -abs(away) - 2 * math.log1p(math.exp(-abs(away))) - math.log(scale)
