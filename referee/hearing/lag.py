"""Noticing that hearing has fallen behind the microphone, and when to trust it again."""

import logging
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

from referee.hearing.detector.recogniser import Recogniser, Vote
from referee.hearing.detector.sound import Samples
from referee.rules.animals import Animal

STALE_S = 1.35  # a shout that is older than this could not be announced within 1.5 s
MOST_BEHIND_S = 1.5  # a shorter lapse does no harm, unless it makes a shout stale
HURRIED_S = 0.2  # behind the microphone
FIRST_BACKOFF_S, LONGEST_BACKOFF_S = 5.0, 300.0
TRIAL_S = 10.0

log = logging.getLogger(__name__)


class Lag:
    """After falling behind, hearing backs off, and then runs for a time with its output ignored."""

    def __init__(self) -> None:
        self.has_slipped = False
        self._sound_at = math.inf
        self._backoff_s = FIRST_BACKOFF_S
        self._backoff_ends = self._excused_until = -math.inf

    @property
    def backing_off(self) -> bool:
        return time.monotonic() < self._backoff_ends

    @property
    def too_slow(self) -> bool:
        return time.monotonic() < self._backoff_ends + TRIAL_S

    @property
    def hurried(self) -> bool:
        return time.monotonic() > self._sound_at + HURRIED_S

    def excuse(self) -> None:
        """The sound that has piled up while a detector was being made is no sign of slowness."""
        self._excused_until = time.monotonic()

    def note_sound(self, at: float) -> None:
        self._sound_at = at
        if self._excused_until < at < time.monotonic() - MOST_BEHIND_S:
            self._slip("sound", at)

    def note_shout(self, at: float) -> None:
        if is_stale(at):
            self._slip("a shout", at)

    def _slip(self, what: str, at: float) -> None:
        if not self.backing_off:
            log.warning("hearing is too slow: %s was %.2f s old", what, time.monotonic() - at)
            self.has_slipped, self._backoff_ends = True, time.monotonic() + self._backoff_s
            self._backoff_s = min(2 * self._backoff_s, LONGEST_BACKOFF_S)


@dataclass(frozen=True)
class SkipWhenBehind:
    """A recogniser that the game can do without, and so is asked only while hearing keeps up."""

    recogniser: Recogniser
    lag: Lag

    def name(self, samples: Samples, animals: Sequence[Animal]) -> Vote | None:
        if self.lag.hurried or self.lag.has_slipped:
            return None
        return self.recogniser.name(samples, animals)


def is_stale(at: float) -> bool:
    return time.monotonic() > at + STALE_S
