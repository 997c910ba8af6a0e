"""A small causal network that says, for each direction and step, whether a voice began there.

Every direction goes through the same weights and sees the sum of the others' activity, so the
number of seats is free. Each step is read twice: soon, and again when more has been heard.
"""

from enum import IntEnum

import numpy as np

from referee.hearing.detector import weights
from referee.hearing.detector.sound import Floats

DILATIONS = (1, 2, 4, 8, 16)
SHARED = 16  # of a direction's channels, which the others see
# A reading of a step takes the last layer at so many steps after it.
LOOK_AHEADS = {"early": (1, 3), "late": (2, 6, 11)}
EARLY, LATE = (taps[-1] for taps in LOOK_AHEADS.values())


class Output(IntEnum):
    ONSET = 0  # log odds that a voice from this direction began within about a step of this one
    OFFSET = 1  # if so, how many steps after the middle of this one,
    ALONE = 2  # and the log odds that no other voice began with it
    STRAY = 3  # averaged over the directions, log odds that a voice began in none of them


class OnsetNetwork:
    def __init__(self, directions: int) -> None:
        self._weights = weights.load("onsets")
        width = len(self._weights["first.bias"])
        self._past = [np.zeros((directions, n, width), np.float32) for n in (*DILATIONS, LATE)]

    def feed(self, features: Floats) -> tuple[Floats, Floats]:
        """Both readings, as [direction, step, Output], of the steps EARLY and LATE before these."""
        steps = features.shape[1]
        hidden = self._layer("first", features)
        for n in range(len(DILATIONS)):
            shared = np.maximum(hidden[..., :SHARED], 0)
            seen = self._delayed(n, hidden)[:, :steps], hidden, shared.sum(axis=0) - shared
            gathered = self._layer(f"gathers.{n}", np.concatenate(seen, axis=2))
            hidden = hidden + self._layer(f"adds.{n}", np.maximum(gathered, 0))
        history = self._delayed(-1, hidden)
        early, late = (self._read(name, history, steps) for name in LOOK_AHEADS)
        return early, late

    def _read(self, name: str, history: Floats, steps: int) -> Floats:
        taps = LOOK_AHEADS[name]
        read = np.concatenate([history[:, LATE - taps[-1] + tap :][:, :steps] for tap in taps], 2)
        return self._layer(f"outputs.{name}", np.maximum(self._layer(f"reads.{name}", read), 0))

    def _delayed(self, n: int, hidden: Floats) -> Floats:
        joined = np.concatenate([self._past[n], hidden], axis=1)
        self._past[n] = joined[:, hidden.shape[1] :]
        return joined

    def _layer(self, name: str, inputs: Floats) -> Floats:
        return weights.linear(self._weights, name, inputs)
