"""What the decision is told of an onset: its sound, what came before it, and its matches.

No feature depends on an earlier decision, so one mistake cannot lead to the next.
"""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from referee.hearing.decision import Chances, sigmoid, softmax
from referee.hearing.matching import Matches
from referee.hearing.onsets import AROUND, STRIDE, Onset
from referee.hearing.sound import FRAME_S
from referee.rules.animals import Animal

Features = dict[str, ArrayLike]

# The spans that are summarised: in frames about the onset, and in seconds before it.
LEVEL_EDGES, ONSET_EDGES = (-30, -15, -3, 5, 14, 28, 44), (-30, -14, -3, 4, 9, 16, 34)
RECENT_EDGES = (0, 0.2, 0.5, 1.2, 2.5)
TALK_S, SHOUTS_S = 12, 90  # how long the room's talk, and its shouts, are remembered
ONSETS_KEPT = 300
MOST_DB, MOST_LOGIT = 25, 12  # any more tells no more
CONTRASTED = ("lead_alone", "what", "what_opening", "timing_first")


@dataclass(frozen=True)
class Described:
    onset: Onset
    matches: Matches | None
    shared: Features
    each: Features  # these have a value for each taught animal


@dataclass(frozen=True)
class _Past:
    at: float
    decibels: float
    chance: float
    match: float
    led: dict[Animal, float]
    shouted: dict[Animal, float]


class History:
    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=round(TALK_S / STRIDE / FRAME_S))
        self._onsets: deque[_Past] = deque(maxlen=ONSETS_KEPT)

    def follow(self, decibels: float) -> None:
        """The loudness of each window's zone, once its onsets have been described."""
        self._levels.append(decibels)

    def describe(self, onset: Onset, matches: Matches | None) -> Described:
        shared = _sound(onset) | self._loudness(onset)
        recent = [past for past in self._onsets if 0 < onset.at - past.at <= RECENT_EDGES[-1]]
        spans = [[p for p in recent if a < onset.at - p.at <= b] for a, b in pairwise(RECENT_EDGES)]
        for n, span in enumerate(spans):
            past = max(span, key=lambda p: p.chance * 10 ** (p.decibels / 20), default=None)
            shared[f"recent_chance{n}"] = past.chance if past else 0
            shared[f"recent_match{n}"] = max((p.match * p.chance for p in span), default=0)
            shared[f"recent_db{n}"] = _db(past.decibels - onset.decibels if past else -np.inf)
        if not matches:
            self._onsets.append(_Past(onset.at, onset.decibels, onset.chance, onset.chance, {}, {}))
            return Described(onset, None, shared, {})

        scores, animals = matches.scores, matches.animals
        leads = np.logaddexp(scores["lead_alone"], scores["lead_level"])
        match = np.logaddexp.reduce(leads)
        led, shouted = softmax(np.append(leads, 0))[:-1], _shouted(matches)
        each: dict[str, Chances] = {
            name: np.clip(one, -MOST_LOGIT, 2 * MOST_LOGIT) for name, one in scores.items()
        }
        each["taught_db"] = np.clip(onset.decibels - scores["taught_db"], -MOST_DB, MOST_DB)
        each["who_margin"] = each["who_margin"].clip(-1, 1)
        for name in CONTRASTED:
            each[f"{name}_contrast"] = each[name] - _best_rival(each[name], each[name].min())
        for name in ("timing_earlier", "timing_first", "timing_later"):
            each[f"{name}_rival"] = _best_rival(each[name], each[name].min())
        for n, span in enumerate(spans):
            each[f"recent_shouted{n}"] = _most([past.shouted for past in span], animals)
        before = _most([past.led for past in spans[0] + spans[1]], animals)
        each |= {"recent_led": before, "recent_led_rival": _best_rival(before, 0)}
        shared |= {
            "match": np.clip(match, -MOST_LOGIT, MOST_LOGIT),
            "animals": np.log(len(animals)),
            "all_taught": scores["taught_by_all"].mean(),
        }
        chances = (dict(zip(animals, one.tolist(), strict=True)) for one in (led, shouted))
        self._onsets.append(_Past(onset.at, onset.decibels, onset.chance, led.sum(), *chances))
        best = int(leads.argmax())
        shared |= {f"best_{name}": one[best] for name, one in each.items()}
        return Described(onset, matches, shared, {**each})

    def _loudness(self, onset: Onset) -> Features:
        """Against the room, its recent shouts and its recent talk."""
        levels = np.array(self._levels or [-np.inf])[::-1] - onset.decibels
        ranked = np.sort(levels)
        found: Features = {"heard_for": np.log1p(len(self._levels))}
        for share in (0.5, 0.75, 0.9, 0.97):
            found[f"room{share}"] = _db(ranked[int(share * len(ranked))])
        for start, end in pairwise((3, 6, 10, 16, 28)):
            found[f"lately{start}"] = _db(levels[start:end].max(initial=-np.inf))
        rows = [(past.at, past.decibels, past.chance, past.match) for past in self._onsets]
        at, decibels, chance, match = np.reshape(rows, (-1, 4)).T
        age = np.abs(onset.at - at)
        kinds = {
            "shouts": (chance * match) ** 3 * np.exp(-age / SHOUTS_S),
            "loud_shouts": chance
            * match
            * 10 ** ((decibels - onset.decibels).clip(max=9) / 10)
            * np.exp(-age / SHOUTS_S),
            "talk": chance * (1 - match) * np.exp(-age / TALK_S),
        }
        for name, weights in kinds.items():
            weights = weights * (age > RECENT_EDGES[2])
            found[f"{name}_count"] = np.log1p(weights.sum())
            found[f"{name}_db"] = _db(weights @ (decibels - onset.decibels) / (weights.sum() + 0.2))
        return found


def _sound(onset: Onset) -> Features:
    chance = np.clip(onset.chance, 1e-3, 0.98)
    found: Features = {
        "chance": np.log(chance / (1 - chance)),
        "over_echo_db": min(onset.over_echo_db, 0),
    }
    for start, end in pairwise(LEVEL_EDGES):
        level = float(np.median(onset.levels[start - AROUND[0] : end - AROUND[0]]))
        found[f"level{start}"] = max(level - onset.decibels, -2 * MOST_DB)
    for start, end in pairwise(ONSET_EDGES):
        found[f"onset{start}"] = onset.chances[start - AROUND[0] : end - AROUND[0]].max()
    return found


def _shouted(matches: Matches) -> Chances:
    return sigmoid(np.logaddexp(matches.scores["timing_first"], matches.scores["timing_later"]))


def _db(difference: float) -> float:
    return float(min(max(difference, -MOST_DB), MOST_DB))


def _most(chances: list[dict[Animal, float]], animals: list[Animal]) -> Chances:
    return np.array([max((one.get(a, 0) for one in chances), default=0) for a in animals], float)


def _best_rival(scores: Chances, otherwise: float) -> Chances:
    """For each animal, the best of the others' scores."""
    return np.asarray(np.where(np.eye(len(scores)), otherwise, scores).max(axis=1))
