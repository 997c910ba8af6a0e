"""How many samples a second a microphone really gives. Some cheap ones claim another rate."""

import numpy as np

STANDARD_RATES = (8000, 11025, 16000, 22050, 24000, 32000, 44100, 48000, 88200, 96000, 192000)
WINDOW_S = 1.25
TOLERANCE = 0.03  # the closest two standard rates are 8% apart
WINDOWS_FOR_A_STANDARD_RATE = 2  # one window may hold a gap that the driver did not flag
WINDOWS_FOR_ANY_OTHER = 8


class RateMeter:
    def __init__(self, claimed: int) -> None:
        self._rate = claimed
        self._frames = 0
        self._window: list[tuple[int, float]] = []
        self._measured: list[float] = []  # in the latest windows, while they disagree with `_rate`

    def count(self, frames: int, at: float, overflowed: bool = False) -> int:
        """Takes a block that arrived at `at`. Returns the rate as it is now known."""
        if overflowed:
            self._window.clear()
        self._window.append((self._frames, at))
        self._frames += frames
        if at - self._window[0][1] >= WINDOW_S:
            if len(self._window) > 4:
                self._weigh(_slope(np.array(self._window)))
            self._window.clear()
        return self._rate

    def _weigh(self, measured: float) -> None:
        if _are_close(measured, self._rate):
            self._measured.clear()
            return
        self._measured = [each for each in self._measured if _are_close(each, measured)]
        self._measured.append(measured)
        standard = [rate for rate in STANDARD_RATES if _are_close(measured, rate)]
        if standard and len(self._measured) >= WINDOWS_FOR_A_STANDARD_RATE:
            self._rate = standard[0]
        elif len(self._measured) >= WINDOWS_FOR_ANY_OTHER:
            self._rate = round(float(np.median(self._measured)) / 100) * 100


def _slope(points: np.ndarray) -> float:
    """Of the line that the promptest blocks lie on, since a block can be late but never early."""
    frames, times = (points - points[0]).T
    half = len(frames) // 2
    period = times[-1] / frames[-1]
    for _ in range(3):
        lateness = times - frames * period
        first, last = lateness[:half].argmin(), half + lateness[half:].argmin()
        period = (times[last] - times[first]) / (frames[last] - frames[first])
    return float(1 / max(period, 1e-9))


def _are_close(measured: float, rate: float) -> bool:
    return abs(measured - rate) < TOLERANCE * rate
