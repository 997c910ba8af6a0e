"""Taking what the box's own speaker plays out of what its microphone hears."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from referee.hearing.sound import (
    HOP,
    MEL_FILTERS,
    RATE,
    SILENCE,
    Floats,
    Samples,
    excerpt,
    power,
    spectra,
)

Spectra = NDArray[np.complex64]

# In frames. A sound is heard from a little before its time stamp to well after it,
SOONEST, LATEST = -4, 36
# and then again from the walls.
ECHOES = np.array([-1, 0, 1, 2, 4, 6, 8, 11])
LINGERS_S = 0.9
FADE = 0.85  # of the room's ringing, in each frame
LEFT_OVER = 0.05  # the share of the box's sound that subtraction is taken to miss
KEPT_S = 10


@dataclass
class _Played:
    samples: Samples
    at: float

    @property
    def end(self) -> float:
        return self.at + len(self.samples) / RATE


class EchoCanceller:
    def __init__(self) -> None:
        self._played: list[_Played] = []

    def add(self, samples: Samples, at: float) -> None:
        self._played = [one for one in self._played if one.end > at - KEPT_S]
        self._played.append(_Played(samples, at))

    def stop(self, at: float) -> None:
        """Only speech is ever cut short, and it outlasts any chime that is playing with it."""
        if playing := [one for one in self._played if one.at <= at < one.end]:
            speech = max(playing, key=lambda one: one.end)
            speech.samples = speech.samples[: round((at - speech.at) * RATE)]

    def heard_between(self, start: float, end: float, lingers_s: float = LINGERS_S) -> bool:
        return any(one.at < end and start < one.end + lingers_s for one in self._played)

    def split(self, samples: Samples, at: float) -> tuple[Floats, Floats]:
        """The bands of everything else in these samples, and the power of the box's own part."""
        before, after = LATEST + ECHOES[-1], -SOONEST - ECHOES[0]
        length = len(samples) + (before + after) * HOP
        played = np.zeros(length, np.float32)
        for one in self._played:
            played += excerpt(one.samples, round((at - one.at) * RATE) - before * HOP, length)
        heard = np.ascontiguousarray(spectra(samples).T)
        # [frequency, lag, frame], from the longest lag to the shortest
        lagged = sliding_window_view(
            np.ascontiguousarray(spectra(played).T), heard.shape[1], axis=1
        )
        direct = _best_lag(heard, lagged[:, ECHOES[-1] : ECHOES[0]]) + ECHOES[-1]
        rest = _subtract(heard, np.ascontiguousarray(lagged[:, direct - ECHOES]))
        own = _ringing(power(heard - rest).T @ MEL_FILTERS)
        others = power(rest).T @ MEL_FILTERS
        others *= others / (others + LEFT_OVER * own + SILENCE)
        return others, own.sum(axis=1)


def _best_lag(heard: Spectra, lagged: Spectra) -> int:
    """The lag at which what was played explains most of what was heard."""
    heard, lagged = heard[4:132:3], lagged[4:132:3]
    lagged = np.ascontiguousarray(lagged)
    shared = power((lagged @ heard.conj()[..., None])[..., 0])
    played = np.einsum("flt,flt->fl", *2 * [lagged.view(np.float32)])
    explained = shared / (played + 1e-3 * played.mean() + SILENCE)
    return int(np.argmax((explained / np.sqrt(power(heard).sum(axis=1) + SILENCE)[:, None]).sum(0)))


def _subtract(heard: Spectra, echoes: Spectra) -> Spectra:
    """Least squares at each frequency, done twice so as to give little weight to a shout."""
    rest, floor = heard, 1e-3 * power(heard).mean(axis=1, keepdims=True) + SILENCE
    strength = power(echoes[:, 1])
    # The speaker is not much louder at one frequency than at the others.
    ridge = strength.sum() / (power(heard).sum() + SILENCE) + SILENCE
    conjugates = echoes.conj().view(np.float32)  # as pairs of reals, which multiply far faster
    for _ in range(2):
        weights = np.repeat(1 / (power(rest) + floor), 2, axis=1)
        weighted = (conjugates * weights[:, None]).view(np.complex64)
        normal = (weighted @ echoes.swapaxes(1, 2)).astype(np.complex128)
        normal += (ridge + 1e-5 * normal[:, 1:2, 1:2].real) * np.eye(len(ECHOES))
        gains = np.linalg.solve(normal, weighted @ heard[..., None]).astype(np.complex64)
        rest = heard - (gains.swapaxes(1, 2) @ echoes)[:, 0]
    return rest


def _ringing(own: Floats) -> Floats:
    for frame in range(1, len(own)):
        np.maximum(own[frame], FADE * own[frame - 1], out=own[frame])
    return own
