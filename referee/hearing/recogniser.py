"""A second opinion on which animal a shout names."""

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


class Recogniser(Protocol):
    def name(self, samples: Samples, animals: Sequence[Animal]) -> Vote | None:
        """Which of the animals a shout names, given its first half second; None for none."""
