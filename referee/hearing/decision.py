"""From calibrated chances at each onset to calls: no shout, an unsure one, or who was first.

Nothing here knows what is being told apart. A candidate is an animal when the evidence is the
taught takes, and a seat when it is direction.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Candidate = TypeVar("Candidate")
Chances = NDArray[np.float64]

TIE_S, DEAD_HEAT_S = 0.08, 0.03  # the rules' default tie, and how far apart level calls may be


@dataclass(frozen=True)
class Model:
    """A multilayer perceptron on named features. With one layer it is a logistic regression."""

    features: tuple[str, ...]
    layers: tuple[NDArray[np.float32], ...]  # each is [inputs and then the bias, outputs]

    def logits(self, features: Mapping[str, ArrayLike]) -> Chances:
        """A feature is a number, or one for each candidate; the result is [candidate, output]."""
        columns = [features[name] for name in self.features]
        values = np.empty((max(map(np.size, columns)), len(columns)))
        for n, column in enumerate(columns):
            values[:, n] = column
        for layer in self.layers[:-1]:
            values = np.tanh(values @ layer[:-1] + layer[-1])
        return np.asarray(values @ self.layers[-1][:-1] + self.layers[-1][-1])

    def to_arrays(self, name: str) -> dict[str, NDArray[Any]]:
        layers = {f"{name}.{n}": layer for n, layer in enumerate(self.layers)}
        return {name: np.array(self.features), **layers}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], name: str) -> "Model":
        layers = sorted(key for key in arrays if key.startswith(f"{name}."))
        return cls(tuple(map(str, arrays[name])), tuple(arrays[key] for key in layers))


@dataclass(frozen=True)
class Costs:
    """What each mistake costs, where saying "I didn't catch that" costs 1."""

    wrong_ruling: float = 6
    wrong_answer: float = 8  # it names the loser
    wrong_shouter: float = 20  # in the expert variant, that player is told "Wrong sound!"
    missed_duel: float = 2

    @property
    def sure(self) -> float:
        return 1 - 1 / self.wrong_ruling

    @property
    def sure_of_answer(self) -> float:
        return 1 - 1 / self.wrong_answer

    @property
    def sure_of_shouter(self) -> float:
        return 1 - 1 / self.wrong_shouter

    @property
    def unsure(self) -> float:
        """The chance of a duel above which silence costs more than admitting doubt."""
        return 1 / self.missed_duel


@dataclass(frozen=True)
class Belief(Generic[Candidate]):
    """The chances at one onset. Every array has a row for each candidate."""

    at: float
    candidates: Sequence[Candidate]
    duel: float  # that a duel begins about here
    alone: Chances  # if so, that this one was first
    level: Chances  # or in a dead heat, whose chance is shared equally by its two
    shouted: Chances  # that it is shouted about here, first or not
    starts: Chances  # when it begins, if it is
    shouters: Mapping[Candidate, str] = field(default_factory=dict)  # those that are sure

    def likeliest(self) -> tuple[float, list[int]]:
        """The chance of the likeliest ruling, and its one or two candidates, earliest first."""
        first, pair = int(self.alone.argmax()), np.argsort(self.level)[-2:]
        tie = 2 * self.level[pair[0]] if len(pair) == 2 else 0
        if tie > self.alone[first]:
            return self.duel * tie, sorted(pair.tolist(), key=lambda n: self.starts[n])
        return self.duel * self.alone[first], [first]


@dataclass(frozen=True)
class Detection(Generic[Candidate]):
    at: float
    candidate: Candidate
    shouter: str | None
    unsure: bool


class Arbiter(Generic[Candidate]):
    """Idle; waiting `wait_s` for a clearer onset; or in a duel, which takes only sure answers."""

    def __init__(self, costs: Costs, wait_s: float, refractory_s: float) -> None:
        self._costs, self._wait_s, self._refractory_s = costs, wait_s, refractory_s
        self._waiting: list[Belief[Candidate]] = []
        self._began = -np.inf
        self._called: set[Candidate] = set()

    @property
    def waiting_since(self) -> float:
        return self._waiting[0].at if self._waiting else np.inf

    def in_duel(self, at: float) -> bool:
        return self._began - self._refractory_s < at < self._began + self._refractory_s

    def on(self, belief: Belief[Candidate]) -> list[Detection[Candidate]]:
        if self.in_duel(belief.at):
            return self._answers(belief)
        if belief.duel >= self._costs.unsure:
            self._waiting.append(belief)
        return self.settle() if belief.likeliest()[0] >= self._costs.sure else []

    def advance(self, now: float) -> list[Detection[Candidate]]:
        """Every onset before `now` has been given."""
        return self.settle() if now >= self.waiting_since + self._wait_s else []

    def settle(self) -> list[Detection[Candidate]]:
        """The calls that are owed, without waiting any longer."""
        waiting, self._waiting = self._waiting, []
        if not waiting:
            return []
        best = max(waiting, key=lambda belief: belief.likeliest()[0])
        chance, firsts = best.likeliest()
        if chance < self._costs.sure:
            guess = int((best.alone + best.level).argmax())
            at = min(float(best.starts[guess]), best.at + DEAD_HEAT_S)
            calls = [Detection(at, best.candidates[guess], None, True)]
        else:
            latest = best.starts[firsts[0]] + DEAD_HEAT_S
            calls = [_sure(best, n, min(best.starts[n], latest)) for n in firsts]
        self._began, self._called = calls[0].at, {call.candidate for call in calls}
        return calls + [answer for belief in waiting for answer in self._answers(belief)]

    def _answers(self, belief: Belief[Candidate]) -> list[Detection[Candidate]]:
        """The rules ignore an unsure answer, so only sure ones are given."""
        later = belief.starts > self._began + TIE_S
        sure = later & (belief.shouted >= self._costs.sure_of_answer)
        new = [n for n in np.flatnonzero(sure).tolist() if belief.candidates[n] not in self._called]
        self._called.update(belief.candidates[n] for n in new)
        return sorted((_sure(belief, n, belief.starts[n]) for n in new), key=lambda call: call.at)


def _sure(belief: Belief[Candidate], n: int, at: float) -> Detection[Candidate]:
    candidate = belief.candidates[n]
    return Detection(float(at), candidate, belief.shouters.get(candidate), False)


def sigmoid(logits: ArrayLike) -> Chances:
    return np.asarray(np.exp(-np.logaddexp(0, np.negative(logits))), np.float64)


def softmax(logits: ArrayLike) -> Chances:
    """Along the last axis."""
    return np.asarray(np.exp(logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True)))
