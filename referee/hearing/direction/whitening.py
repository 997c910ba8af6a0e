"""Cancelling whatever is already sounding, so that a second shout stands out under the first.

Each frame is whitened by the spatial covariance of the frames before it, and what is left is
compared with each seat's steering vector. This is the adaptive coherence estimator.
"""

import numpy as np

from referee.hearing.direction.spectra import Spectra
from referee.hearing.sound import Floats, power

MEMORY = 0.65  # of the covariance, from one frame to the next
LOADING = 0.1  # of its mean diagonal, so that a head may move
FLOOR = 1e-8  # of a shout's power: a bin below this is silent


class Whitener:
    def __init__(self, channels: int, bins: int) -> None:
        self._covariance = np.zeros((channels, channels, bins), np.complex64)

    def compare(self, heard: Spectra, steering: Spectra) -> tuple[Floats, Floats, Floats]:
        """The power that each [frame, bin] had lately, how many times over it exceeds that once
        whitened, and how well its new part fits each [seat, frame, bin], from 0 to 1.

        `heard` is [channel, frame, bin] and `steering` is [channel, seat, bin].
        """
        channels, frames, bins = heard.shape
        outer = (1 - MEMORY) * heard[:, None] * heard.conj() + FLOOR**2  # never denormal
        past = np.empty_like(outer)
        for frame in range(frames):
            past[:, :, frame] = self._covariance
            self._covariance = MEMORY * self._covariance + outer[:, :, frame]
        lately = np.trace(past).real / channels + FLOOR
        loading = LOADING * lately + FLOOR

        vectors = np.empty((channels, 1 + steering.shape[1], frames, bins), np.complex64)
        vectors[:, 0], vectors[:, 1:] = heard, steering[:, :, None]
        for n in range(channels):  # Cholesky's elimination, on every frame and bin at once
            inverse = 1 / (past[n, n].real + loading)
            if n + 1 < channels:
                shares = past[n + 1 :, n] * inverse
                past[n + 1 :, n + 1 :] -= shares[:, None] * past[n, n + 1 :]
                vectors[n + 1 :] -= shares[:, None] * vectors[n]
            vectors[n] *= np.sqrt(inverse)
        lengths = power(vectors).sum(axis=0)
        along = power((vectors[:, 1:] * vectors[:, :1].conj()).sum(axis=0))
        return lately, lengths[0] / channels, along / (lengths[1:] * (lengths[0] + 1e-6))
