"""From the onset network's readings of each step to the moments at which voices began."""

from dataclasses import dataclass

import numpy as np

from referee.hearing.detector.features import middle_of_step
from referee.hearing.detector.onset_network import EARLY, LATE, Output
from referee.hearing.detector.sound import Floats
from referee.hearing.detector.weights import sigmoid

WORTH_WEIGHING = 0.08
APART = 3  # steps, within which one direction has only one onset
KEPT = 2 * APART + 1 + LATE - EARLY


@dataclass(frozen=True)
class Onset:
    place: int  # in samples
    direction: int  # the one after the last stands for none of them
    chance: float
    alone: float  # the chance that no other voice began with it


class PeakPicker:
    def __init__(self, directions: int) -> None:
        # [Output, direction, step]: the late reading where there is one, and the early one after.
        self._read = np.zeros((Output.STRAY, directions + 1, KEPT), np.float32)
        self._first_step = -EARLY - KEPT

    @property
    def settled_up_to(self) -> float:
        """In samples. Every onset before this has been given."""
        return middle_of_step(self._first_step + APART - 0.5)

    def step(self, early: Floats, late: Floats) -> list[Onset]:
        """Each reading is [Output, direction], from `unpacked`."""
        self._first_step += 1
        self._read[..., :-1] = self._read[..., 1:]
        self._read[..., -1], self._read[..., 2 * APART] = early, late
        return self._peaks(APART)

    def unsettled(self) -> list[Onset]:
        """The onsets since, as far as they can be told yet."""
        return [onset for column in range(APART + 1, KEPT) for onset in self._peaks(column)]

    def _peaks(self, column: int) -> list[Onset]:
        chances, offsets, alone = self._read
        onsets = []
        for row in np.flatnonzero(chances[:, column] >= WORTH_WEIGHING).tolist():
            is_peak = chances[row, column - APART : column + APART + 1].argmax() == APART
            if is_peak and self._first_step + column >= 0:
                near = np.arange(column - 2, min(column + 3, KEPT))
                weights = chances[row, near] / chances[row, near].sum()
                step = self._first_step + np.clip(
                    weights @ (near + offsets[row, near]), column - 1.5, None
                )
                chance = float(chances[row, column])
                onsets.append(
                    Onset(
                        round(middle_of_step(step)), row, chance, float(weights @ alone[row, near])
                    )
                )
        return onsets


def unpacked(reading: Floats, is_array: bool) -> Floats:
    """From [direction, step, Output] to [step, Output, direction], with strays last, in chances."""
    stray = np.zeros_like(reading[:1])
    stray[..., Output.ONSET] = reading[..., Output.STRAY].mean(axis=0) if is_array else -99
    read = np.concatenate([reading, stray]).transpose(1, 2, 0)[:, : Output.STRAY]
    odds = [Output.ONSET, Output.ALONE]
    read[:, odds] = sigmoid(read[:, odds])
    return read
