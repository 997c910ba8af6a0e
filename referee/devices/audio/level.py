"""The microphone's level, and what is wrong with it."""

import math
from collections import deque
from dataclasses import dataclass
from enum import Enum

import numpy as np

from referee.devices.audio.dropouts import Dropouts
from referee.messages import _

QUIETEST_DB = -80  # the bottom of the meter, and 10 dB under the faintest shout that is heard
FALL_A_SECOND = 1.5  # of the meter's length
FULL_SCALE = 0.99
MOST_CLIPPED = 0.02  # of a block's samples
LOUD_ROOM_DB = -30  # a shout must stand some 20 dB above the room
MUTED_DB = -100  # below one step of a 16-bit microphone, which no live one manages
WATCHED_S = 3.0


class LevelWarning(Enum):
    CLIPPING = _("Too loud: move the microphone back")
    LOUD_ROOM = _("The room is too noisy")
    MUTED = _("The microphone is muted")
    DROPOUTS = _("The microphone is losing sound")


@dataclass(frozen=True)
class Reading:
    level: float = 0.0  # 0 to 1
    warning: LevelWarning | None = None  # its value is the message to show


class LevelMeter:
    def __init__(self) -> None:
        self.reading = Reading()
        self._now = 0.0  # counts only the sound that has been fed
        self._clipped_at = -math.inf
        self._dropouts: Dropouts | None = None
        self._lately: deque[tuple[float, float]] = deque()

    def feed(self, block: np.ndarray, rate: int) -> None:
        """Takes the microphone's own blocks, since mixing and resampling hide clipping."""
        seconds = len(block) / rate
        self._now += seconds
        if not self._dropouts or self._dropouts.channels != block.shape[1]:
            self._dropouts = Dropouts(block.shape[1])
        self._dropouts.feed(block)
        level_db = 10 * math.log10(float(block.var(axis=0).max()) + 1e-12)
        self._lately.append((self._now, level_db))
        while self._lately[0][0] < self._now - WATCHED_S:
            self._lately.popleft()
        if (np.abs(block) >= FULL_SCALE).mean(axis=0).max() > MOST_CLIPPED:
            self._clipped_at = self._now
        falling = self.reading.level - FALL_A_SECOND * seconds
        level = min(max(1 - level_db / QUIETEST_DB, falling, 0), 1)
        self.reading = Reading(round(level, 2), self._warning())

    def _warning(self) -> LevelWarning | None:
        if self._now - self._clipped_at < WATCHED_S:
            return LevelWarning.CLIPPING
        if self._dropouts and all(map(self._dropouts.found_in, range(self._dropouts.channels))):
            return LevelWarning.DROPOUTS
        if self._now < WATCHED_S:
            return None
        levels = [level_db for _, level_db in self._lately]
        if min(levels) > LOUD_ROOM_DB:
            return LevelWarning.LOUD_ROOM
        return LevelWarning.MUTED if max(levels) < MUTED_DB else None
