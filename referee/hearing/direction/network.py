"""A small causal network that says, for each seat and step, whether a shout began there.

Every seat goes through the same weights and sees the sum of the others' activity, so the
number of seats is free. It looks at each step twice: soon, and again when more has been heard.
"""

import functools
from collections.abc import Mapping
from enum import IntEnum
from importlib import resources

import numpy as np

from referee.hearing.sound import Floats

WEIGHTS = resources.files("referee.hearing.direction") / "weights.npz"

DILATIONS = (1, 2, 4, 8, 16, 32)
SHARED = 16  # of a seat's channels, which the other seats see
# A look at a step reads the last layer at so many steps after it.
LOOKS = {"early": range(4, 11, 6), "late": range(4, 21, 8)}
EARLY, LATE = (taps[-1] for taps in LOOKS.values())


class Says(IntEnum):
    SHOUT = 0  # log odds that a shout from this seat began within about a step of this one
    OFFSET = 1  # if so, how many steps after the middle of this one,
    LEADS = 2  # and the log odds that it was clearly the first of its duel
    STRAY = 3  # averaged over the seats, log odds that a shout began at none of them


@functools.cache
def trained() -> Mapping[str, Floats]:
    with WEIGHTS.open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


class SeatNetwork:
    def __init__(self, seats: int) -> None:
        self._weights = trained()
        width = len(self._weights["first.bias"])
        self._past = [np.zeros((seats, steps, width), np.float32) for steps in (*DILATIONS, LATE)]

    def feed(self, features: Floats) -> tuple[Floats, Floats]:
        """Both looks, as [seat, step, Says]. They are of the steps EARLY and LATE before these."""
        steps = features.shape[1]
        hidden = self._layer("first", features)
        for n in range(len(DILATIONS)):
            shared = np.maximum(hidden[..., :SHARED], 0)
            seen = self._delayed(n, hidden)[:, :steps], hidden, shared.sum(axis=0) - shared
            gathered = self._layer(f"gathers.{n}", np.concatenate(seen, axis=2))
            hidden = hidden + self._layer(f"adds.{n}", np.maximum(gathered, 0))
        history = self._delayed(-1, hidden)
        early, late = (self._look(name, history, steps) for name in LOOKS)
        return early, late

    def _look(self, name: str, history: Floats, steps: int) -> Floats:
        taps = LOOKS[name]
        read = np.concatenate([history[:, LATE - taps[-1] + tap :][:, :steps] for tap in taps], 2)
        return self._layer(f"says.{name}", np.maximum(self._layer(f"reads.{name}", read), 0))

    def _delayed(self, n: int, hidden: Floats) -> Floats:
        joined = np.concatenate([self._past[n], hidden], axis=1)
        self._past[n] = joined[:, hidden.shape[1] :]
        return joined

    def _layer(self, name: str, inputs: Floats) -> Floats:
        rows = inputs.reshape(-1, inputs.shape[-1]) @ self._weights[f"{name}.weight"]
        outputs: Floats = rows.reshape(*inputs.shape[:-1], -1) + self._weights[f"{name}.bias"]
        return outputs
