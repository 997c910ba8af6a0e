"""Placing a microphone's samples on the monotonic clock."""

from collections import deque

WINDOW = 1.0
"""Seconds of blocks among which at least one is taken to have arrived promptly."""

JUMP = 0.030
"""An error of more seconds than this is lost sound, not drift."""

SLEW = 0.005
"""Drift is taken out at this many seconds a second, far faster than any crystal is wrong."""


class SampleClock:
    """Counts samples, which is smooth, and steers by when they arrive, which never drifts.

    A block can be late but never early, so the promptest recent block tells the truth.
    """

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._counted = 0
        self._origin = 0.0
        self._recent: deque[tuple[float, float]] = deque()

    def place(self, frames: int, observed: float, overflowed: bool = False) -> float:
        """When a block's first sample was taken, given when it seemed to be."""
        elapsed = self._counted / self._rate
        self._counted += frames
        if overflowed:
            self._recent.clear()
        self._recent.append((elapsed, observed - elapsed))
        while self._recent[0][0] < elapsed - WINDOW:
            self._recent.popleft()
        error = min(origin for _, origin in self._recent) - self._origin
        if len(self._recent) == 1 or abs(error) > JUMP:
            self._origin += error
        else:
            most = SLEW * frames / self._rate
            self._origin += max(-most, min(most, error))
        return self._origin + elapsed
