"""Playing a player's takes back, so that the family can hear what the box is about to keep."""

from collections.abc import Mapping

import numpy as np

from referee.devices.audio.sounds import Samples
from referee.hearing.detector.sound import RATE
from referee.rules.animals import Animal

EACH_S = 0.3  # enough to know the voice and the animal by, and it keeps the race moving
_FADE_S, _PEAK = 0.06, 0.6


class Replay:
    def __init__(self, takes: Mapping[Animal, np.ndarray], now: float) -> None:
        self._animals, self._began = list(takes), now
        self.sound = Samples(np.concatenate([_opening(take) for take in takes.values()]), RATE)
        self.changes = [now + EACH_S * n for n in range(1, len(takes) + 1)]
        self.ends = self.changes[-1]

    def animal_at(self, now: float) -> Animal:
        return self._animals[min(int((now - self._began) / EACH_S), len(self._animals) - 1)]


def _opening(take: np.ndarray) -> np.ndarray:
    peak, length = np.abs(take).max(), round(EACH_S * RATE)
    start = max(int(np.argmax(np.abs(take) > 0.15 * peak)) - RATE // 50, 0)
    fade = np.minimum(np.arange(length)[::-1] / (_FADE_S * RATE), 1)
    return np.asarray(np.pad(take[start:], (0, length))[:length] * fade * _PEAK / peak, np.float32)
