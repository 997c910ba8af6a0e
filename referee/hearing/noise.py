"""Noticing a room that is so loud, or a gain so high, that a shout cannot stand out."""

import statistics
from collections import deque

from referee.hearing.detector.sound import RATE, decibels
from referee.hearing.sound_memory import Chunk

WATCHED_S = 4.0
NOISY_DB, QUIET_DB = -30, -36  # the usual level; a shout must stand some 20 dB above it


class NoiseWatch:
    def __init__(self) -> None:
        self.noisy = False
        self._levels: deque[float] = deque()
        self._seconds = 0.0

    def feed(self, sound: Chunk) -> None:
        self._levels.append(float(decibels(sound.mono.var())))
        self._seconds += len(sound.mono) / RATE
        if self._seconds >= WATCHED_S:
            self.noisy = statistics.median(self._levels) > (QUIET_DB if self.noisy else NOISY_DB)
            self._levels.clear()
            self._seconds = 0.0
