"""How much later than its driver says the speaker is heard, as a television or Bluetooth one is.

It is found from what the box says anyway, whenever the microphone is on, by GCC-PHAT.
Chimes are too pure to be timed in a room.
"""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

RATE = 8000
LONGEST_S = 1.2  # a later speaker is corrected for too, but makes a poor game
SEARCHED_S = (-0.1, 2.0)
COMPARED_S = 1.0  # of each sound's beginning
BAND_HZ = (200, 3400)
LOOK_EVERY_S = 0.1
HURRIED_SENTENCES = 3  # a speaker that has not been heard in so many may be out of earshot
SAME_S = 0.04
TOLD_AGAIN_S = 0.3  # the echo canceller finds a sound that is up to this late by itself
PEAK_OVER_NEXT = 2.0  # the best lag over any that is not an echo of it
PEAK_OVER_RMS = 5.5  # and over the lags round it
ECHOES_S = 0.06
FADE_S = 0.02
FLOOR = 0.001  # of the mean; frequencies weaker than this count for less


@dataclass(eq=False)
class _RecentSound:
    samples: np.ndarray
    rate: int
    at: float
    is_speech: bool
    cut_at: float | None = None
    is_measured: bool = False


class SpeakerDelay:
    """Stands between the speaker and whatever needs to know when it is heard.

    When a new delay is found, recent sounds are told again, at their true times.
    """

    def __init__(
        self,
        on_sound: Callable[[np.ndarray, int, float], None],
        on_hush: Callable[[float], None],
    ) -> None:
        self.seconds: float | None = None
        """None until the microphone has heard the speaker."""
        self._on_sound, self._on_hush = on_sound, on_hush
        self._played: list[_RecentSound] = []
        self._heard: deque[tuple[np.ndarray, int, float]] = deque()
        self._card = ""
        self._look_at = 0.0
        self._sentences = 0  # that this output has spoken while the microphone was on
        self._lock = threading.Lock()

    def card_is(self, name: str) -> None:
        if name != self._card:
            self._card, self.seconds, self._sentences = name, None, 0

    def played(self, samples: np.ndarray, rate: int, at: float, is_speech: bool) -> None:
        with self._lock:
            self._played = [each for each in self._played if at < _compared_until(each)]
            self._played.append(_RecentSound(samples, rate, at, is_speech))
            self._sentences += is_speech and at < self._look_at + COMPARED_S
            self._on_sound(samples, rate, at + self._correction)

    def hushed(self, at: float) -> None:
        with self._lock:
            for each in self._played:
                if each.is_speech and each.at <= at and each.cut_at is None:
                    each.cut_at = at
            self._on_hush(at + self._correction)

    def heard(self, block: np.ndarray, rate: int, at: float) -> None:
        """Takes the microphone's blocks, on one thread."""
        self._heard.append((block[:, 0], rate, at))
        while self._heard[0][2] < at - (SEARCHED_S[1] - SEARCHED_S[0] + COMPARED_S):
            self._heard.popleft()
        if at < self._look_at:
            return
        self._look_at = at + LOOK_EVERY_S
        for played in self._played:
            if played.is_measured or not (
                played.is_speech and played.at < at < _compared_until(played)
            ):
                continue
            if self.seconds is not None or self._sentences > HURRIED_SENTENCES:  # one look will do
                if at < _compared_until(played) - 3 * LOOK_EVERY_S:
                    continue
                played.is_measured = True
            if (lag := self._lag(played)) is not None:
                played.is_measured = True
                self._adopt(lag)

    @property
    def _correction(self) -> float:
        return self.seconds if self.seconds and self.seconds > SAME_S else 0.0

    def _adopt(self, lag: float) -> None:
        with self._lock:
            before = self._correction
            if self.seconds is None or abs(lag - self.seconds) > SAME_S:
                self.seconds = lag
            if abs(self._correction - before) > TOLD_AGAIN_S:
                for each in self._played:
                    self._on_sound(_until_cut(each), each.rate, each.at + self._correction)

    def _lag(self, played: _RecentSound) -> float | None:
        import soxr

        rate = self._heard[-1][1]
        blocks = [each for each in self._heard if each[1] == rate]
        heard = soxr.resample(np.concatenate([each[0] for each in blocks]), rate, RATE, "LQ")
        heard_at = blocks[-1][2] - sum(len(each[0]) for each in blocks[:-1]) / rate
        sound = _until_cut(played)[: round(COMPARED_S * played.rate)]
        first, last = (round((played.at + lag - heard_at) * RATE) for lag in SEARCHED_S)
        first, last = max(first, 0), min(last, len(heard))
        if not len(sound) or last <= first:
            return None
        fit = _phat(heard[first:], soxr.resample(sound, played.rate, RATE, "LQ"))
        best, near = int(fit[: last - first].argmax()), round(ECHOES_S * RATE)
        fit = np.roll(fit, near - best)  # which puts the best at `near`
        if len(fit) <= 2 * near or fit[near] <= PEAK_OVER_NEXT * fit[2 * near :].max():
            return None
        if fit[near] <= PEAK_OVER_RMS * np.sqrt(np.mean(fit[: 2 * near] ** 2)):
            return None
        return heard_at + (first + best) / RATE - played.at


def _compared_until(played: _RecentSound) -> float:
    return played.at + SEARCHED_S[1] + COMPARED_S


def _until_cut(played: _RecentSound) -> np.ndarray:
    if played.cut_at is None:
        return played.samples
    return played.samples[: round((played.cut_at - played.at) * played.rate)]


def _faded(samples: np.ndarray) -> np.ndarray:
    """An abrupt end is a click, and any two clicks fit each other."""
    from_an_end = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    return np.asarray(
        samples * np.sin(np.minimum(from_an_end / (FADE_S * RATE), 1) * np.pi / 2) ** 2
    )


def _phat(heard: np.ndarray, sound: np.ndarray) -> np.ndarray:
    """How well `sound` fits at each place in `heard`, with every frequency counting alike."""
    size = 1 << (len(heard) + len(sound)).bit_length()
    cross = np.fft.rfft(_faded(heard), size) * np.fft.rfft(_faded(sound), size).conj()
    hz = np.fft.rfftfreq(size, 1 / RATE)
    cross *= (BAND_HZ[0] < hz) & (hz < BAND_HZ[1])
    return np.abs(
        np.fft.irfft(cross / (np.abs(cross) + FLOOR * np.abs(cross).mean() + 1e-12), size)
    )
