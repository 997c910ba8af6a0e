"""Whether a candidate is a shout, whose it is, and of which animal. It has four small networks.

- "calls" scores each call that each player might have made, by the sound alone.
- "shout" weighs those scores with the direction, the cards and the last minute.
- "second look" weighs a shout again, beside the voices that began just before and after it.
- "swap" says whether the voice is another player's than the one whose seat it came from.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from referee.hearing.detector import weights
from referee.hearing.detector.candidates import Candidate
from referee.hearing.detector.direction.seating import Seating
from referee.hearing.detector.embedding import CUTS
from referee.hearing.detector.history import History, overlap
from referee.hearing.detector.likeness import Comparison
from referee.hearing.detector.perceptrons import Inputs, Perceptrons, prefixed, table
from referee.hearing.detector.sound import Floats
from referee.rules.animals import Animal

Networks = Mapping[str, Callable[[Inputs], Floats]]
NETWORKS = ("calls", "shout", "second look", "swap")
FALSE_CALL = 0.05  # how often a player with no match shouts, against one with a match
KNOWN_CALL_FROM = 10  # odds


@dataclass(frozen=True, eq=False)
class Opinion:
    candidate: Candidate
    comparison: Comparison
    odds: Floats  # of each hypothesis against no shout, by the sound alone
    chances: Floats  # of each hypothesis, if it is a shout
    shout: float
    behind: float  # the chance that another player's shout came before it, or with it
    swapped: float | None  # the log of how much likelier it is if somebody else has its seat
    level_db: float  # against the table's usual shout
    inputs: Inputs  # of the "shout" network

    @property
    def by_voice(self) -> Floats:
        """Each player's odds of having shouted it, whatever its direction."""
        return np.bincount(self.comparison.players, self.odds).astype(np.float32)

    @property
    def is_a_known_call(self) -> bool:
        """In some player's voice, wherever it came from."""
        return bool(self.by_voice.max() > KNOWN_CALL_FROM)

    @property
    def players(self) -> Floats:
        return np.bincount(self.comparison.players, self.chances).astype(np.float32)

    @property
    def at(self) -> float:
        return self.candidate.at

    @property
    def likeliest_animal(self) -> Animal | None:
        return max(dict.fromkeys(self.comparison.animals), key=self.animal)

    def animal(self, animal: Animal | None) -> float:
        return float(self.chances[[one == animal for one in self.comparison.animals]].sum())


def trained() -> Networks:
    return {name: Perceptrons(weights.load("classifier"), name) for name in NETWORKS}


class Classifier:
    def __init__(self, seating: Seating, networks: Networks) -> None:
        levels = [one.level_db for one in seating.signatures.values() if one.level_db]
        self._history = History(float(np.median(levels)) if levels else None)
        self._seating, self._networks = seating, networks
        self._channels = seating.directions[0].channels

    def weigh(self, candidate: Candidate, comparison: Comparison) -> Opinion:
        direction, whose = candidate.onset.direction, comparison.players
        calls = call_inputs(candidate, comparison, self._channels)
        odds = np.exp(self._networks["calls"](calls)[:, 0].clip(-20, 20)) * comparison.shares
        seated = self._seating.seated[direction]
        holds = np.ones(len(seated)) if comparison.holders is None else comparison.holders
        at_its_seat = odds * seated[whose]
        chances = at_its_seat * np.where(holds, 1, FALSE_CALL)[whose]
        chances = np.asarray(chances / chances.sum(), np.float32)
        player = int(np.bincount(whose, chances).argmax())
        likeliest = _weighted(calls, chances)
        here = float(np.clip(np.log(at_its_seat.sum()), -12, 12))
        alike = np.array([here, likeliest[f"call {CUTS[-1]}"], likeliest[f"warped {CUTS[-1]}"]])
        inputs = {
            "odds at its seat": here / 4,
            "odds at any seat": np.clip(np.log(odds.sum() / len(seated)), -12, 12) / 4,
            "sureness of the call": chances.max(),
            **prefixed("likeliest", likeliest),
            **self._follower(candidate, comparison),
            **self._history.of(candidate, player, alike),
            "cards are known": comparison.holders is not None,
            "there is a match": comparison.holders is not None and holds.any(),
            "holds a match": 0 if comparison.holders is None else 2 * chances @ holds[whose] - 1,
            "one microphone": self._channels == 1,
            "two microphones": self._channels == 2,
            "from no seat": direction == len(self._seating.groups),
        }
        shout, behind = weights.sigmoid(self._networks["shout"](inputs)[0]).tolist()
        level_db = self._history.against_plain_shouts(candidate.level_db)
        self._history.note(candidate, player, alike, shout)
        own = self._seating.homes[direction] > 0
        others, swapped = ~own & comparison.is_distinct[own].all(axis=0), None
        if others.any():
            compared = swap_inputs(candidate, calls, odds, own[whose], others[whose])
            swapped = float(self._networks["swap"](compared)[0, 0])
        return Opinion(
            candidate, comparison, odds, chances, shout, behind, swapped, level_db, inputs
        )

    def _follower(self, candidate: Candidate, comparison: Comparison) -> Inputs:
        follower, holders = candidate.follower, comparison.holders
        call = voice = holds = 0.0
        if follower:
            seated = self._seating.seated[follower.onset.direction]
            call, voice = comparison.answers[seated >= min(seated.max(), 0.1)].max(axis=0)
            holds = 0.0 if holders is None else 2 * seated @ holders - 1
        heard = 1 + follower.cut if follower else 0
        return prefixed(
            "next", {"call": call, "voice": voice, "holds a match": holds, "heard": heard}
        )


def call_inputs(candidate: Candidate, comparison: Comparison, channels: int) -> Inputs:
    return {**comparison.inputs, **overlap(candidate), "one microphone": channels == 1}


def swap_inputs(
    candidate: Candidate,
    calls: Inputs,
    odds: Floats,
    own: NDArray[np.bool_],
    others: NDArray[np.bool_],
) -> Inputs:
    """The calls of the player whose seat it is, beside those of the others."""
    ours, theirs = (_weighted(calls, odds * chosen) for chosen in (own, others))
    measures = (name for name in theirs if name.startswith(("call", "nearest", "voice", "warped")))
    return {
        **prefixed("own", ours),
        **prefixed("others", {name: theirs[name] - ours[name] for name in measures}),
        "own odds": np.log(odds[own].sum()).clip(-12, 12) / 4,
        "others' odds": np.log(odds[others].sum()).clip(-12, 12) / 4,
        "others": np.log(others.sum() / own.sum()),
        "onset": candidate.onset.chance,
    }


def _weighted(inputs: Inputs, shares: Floats) -> Inputs:
    """The mean of the rows."""
    return dict(zip(inputs, (shares @ table(inputs, inputs) / shares.sum()).tolist(), strict=True))
