"""A speech recogniser names the animals for which a player has given no take."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from referee.hearing.detector.sound import RATE, Samples
from referee.rules.animals import Animal

BEFORE, HEARD = round(0.1 * RATE), round(0.65 * RATE)  # the part of a shout a recogniser is given


@dataclass(frozen=True)
class Vote:
    animal: Animal
    confidence: float  # from 0 to 1

    @property
    def log_odds(self) -> float:
        """That it is right. This is set by hand, as no English model has been here to fit it to."""
        return 8 * self.confidence - 4.3


class Recogniser(Protocol):
    def name(self, samples: Samples, animals: Sequence[Animal]) -> Vote | None:
        """Which of the animals a shout names, given its first half second; None for none."""
