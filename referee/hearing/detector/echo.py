"""Taking what the box's own speaker plays out of what its microphone hears."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from referee.hearing.detector.sound import (
    HOP,
    MEL_FILTERS,
    RATE,
    SILENCE,
    Floats,
    Samples,
    Spectra,
    excerpt,
    power,
    spectra,
)

# In frames. A sound is heard from a little before its time stamp to well after it,
SOONEST, LATEST = -4, 36
# and then again from the walls.
ECHOES = np.array([-1, 0, 1, 2, 4, 6, 8, 11])
LINGERS_S = 0.9
FADE = 0.85  # of the room's ringing, in each frame
LEFT_OVER = 0.05  # the share of the box's sound that subtraction is taken to miss
KEPT_S = 10
# The higher a band, the more bins it has, so a few can stand for the rest.
BINS = np.r_[2:40, 40:96:2, 96:244:4]
_BANDS = MEL_FILTERS[BINS] * np.gradient(BINS).astype(np.float32)[:, None]


@dataclass
class _Played:
    samples: Samples
    at: float

    @property
    def end(self) -> float:
        return self.at + len(self.samples) / RATE


class EchoCanceller:
    def __init__(self, kept_s: float = KEPT_S) -> None:
        self._kept_s = kept_s
        self._played: list[_Played] = []

    def add(self, samples: Samples, at: float) -> None:
        self._played = [one for one in self._played if one.end > at - self._kept_s]
        self._played.append(_Played(samples, at))

    def stop(self, at: float) -> None:
        """Only speech is ever cut short, and it outlasts any chime that is playing with it."""
        if playing := [one for one in self._played if one.at <= at < one.end]:
            speech = max(playing, key=lambda one: one.end)
            speech.samples = speech.samples[: round((at - speech.at) * RATE)]

    def heard_between(self, start: float, end: float, lingers_s: float = LINGERS_S) -> bool:
        return any(one.at < end and start < one.end + lingers_s for one in self._played)

    def split(self, samples: Samples, at: float) -> tuple[Floats, Floats]:
        """The share of each [frame, band] that is not the box's, and the power of its own part."""
        before, after = LATEST + ECHOES[-1], -SOONEST - ECHOES[0]
        length = len(samples) + (before + after) * HOP
        played = np.zeros(length, np.float32)
        for one in (one for one in self._played if one.end > at - 1):
            played += excerpt(one.samples, round((at - one.at) * RATE) - before * HOP, length)
        heard = spectra(samples).T[BINS]
        # [frequency, lag, frame], from the longest lag to the shortest
        lagged = sliding_window_view(spectra(played).T[BINS], heard.shape[1], axis=1)
        direct = _best_lag(heard, lagged[:, ECHOES[-1] : ECHOES[0]]) + ECHOES[-1]
        rest = _subtract(heard, np.ascontiguousarray(lagged[:, direct - ECHOES]))
        own = _ringing(power(heard - rest).T @ _BANDS)
        others = power(rest).T @ _BANDS
        others *= others / (others + LEFT_OVER * own + SILENCE)
        return np.minimum(others / (power(heard).T @ _BANDS + SILENCE), 1), own.sum(axis=1)


def _best_lag(heard: Spectra, lagged: Spectra) -> int:
    """The lag at which what was played explains most of what was heard."""
    heard, lagged = heard[2:72:2], lagged[2:72:2]
    lagged = np.ascontiguousarray(lagged)
    shared = power((lagged @ heard.conj()[..., None])[..., 0])
    played = np.einsum("flt,flt->fl", *2 * [lagged.view(np.float32)])
    explained = shared / (played + 1e-3 * played.mean() + SILENCE)
    return int(np.argmax((explained / np.sqrt(power(heard).sum(axis=1) + SILENCE)[:, None]).sum(0)))


def _subtract(heard: Spectra, echoes: Spectra) -> Spectra:
    """Least squares at each frequency, done twice so as to give little weight to a shout."""
    some = slice((heard.shape[1] - 1) % 2, None, 2)  # frames overlap so much that half will do
    both = np.concatenate([echoes[..., some], heard[:, None, some]], axis=1)
    conjugates, both = both[:, :-1].conj(), both.swapaxes(1, 2)
    rest, powers = heard, power(heard)
    floor = 1e-3 * powers.mean(axis=1, keepdims=True) + SILENCE
    # The speaker is not much louder at one frequency than at the others.
    ridge = power(echoes[:, 1]).sum() / (powers.sum() + SILENCE) / 2 + SILENCE
    for _ in range(2):
        weights = (1 / (power(rest[:, some]) + floor)).astype(np.complex64)
        sums = ((conjugates * weights[:, None]) @ both).astype(np.complex128)
        normal = sums[..., :-1] + (ridge + 1e-5 * sums[:, 1:2, 1:2].real) * np.eye(len(ECHOES))
        gains = np.linalg.solve(normal, sums[..., -1:]).astype(np.complex64)
        rest = heard - (gains.swapaxes(1, 2) @ echoes)[:, 0]
    return rest


def _ringing(own: Floats) -> Floats:
    faded = FADE ** np.arange(len(own), dtype=np.float32)[:, None]
    return np.asarray(np.maximum.accumulate(own / faded) * faded, np.float32)
