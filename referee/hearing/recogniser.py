"""A second opinion on which animal a shout names."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from referee.hearing.sound import RATE, Samples
from referee.rules.animals import Animal

BEFORE, HEARD = round(0.1 * RATE), round(0.55 * RATE)  # the part of a shout a recogniser is given


@dataclass(frozen=True)
class Vote:
    """Both figures run from 0 to 1. `trust` is how well the recogniser does with this family."""

    animal: Animal
    confidence: float
    trust: float

    # These two are set by hand, since no English model has been at hand to fit them to.
    @property
    def alone(self) -> float:
        """The log odds that it is right about an animal that nobody taught."""
        return 10 * (self.confidence * self.trust - 0.45)

    @property
    def support(self) -> float:
        """What it adds to the log odds of a taught animal, and takes from the others'."""
        word = min(max(self.confidence * self.trust, 0.5), 0.99)
        return 0.75 * math.log(word / (1 - word))


class Recogniser(Protocol):
    def name(self, samples: Samples, animals: Sequence[Animal]) -> Vote | None:
        """Which of the animals a shout names, given its first half second; None for none."""
