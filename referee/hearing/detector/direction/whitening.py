"""Cancelling whatever is already sounding, so that a second shout stands out under the first.

Each frame is whitened by the spatial covariance of the frames before it, and what is left is
compared with each seat's steering vector. This is the adaptive coherence estimator.
"""

from dataclasses import dataclass

import numpy as np

from referee.hearing.detector.sound import Floats, Spectra, power

MEMORY = 0.65  # of the covariance, from one frame to the next
LOADING = 0.1  # of its mean diagonal, so that a head may move
FLOOR = 1e-8  # a bin with less power is silent, in sound that is scaled as `Features` scales it


@dataclass(frozen=True)
class Whitened:
    """The first two are [frame, bin], and the rest [seat, frame, bin]."""

    lately: Floats  # the power of the frames before
    excess: Floats  # how many times over a bin exceeds that, once whitened
    fits: Floats  # how well its new part fits the seat, from 0 to 1
    beams: Floats  # the power in a minimum-variance beam towards the seat
    capon: Floats  # the same for the frames before, which finds the quieter of two shouts


class Whitener:
    def __init__(self, channels: int, bins: int) -> None:
        self._covariance = np.zeros((channels, channels, bins), np.complex64)

    def compare(self, heard: Spectra, steering: Spectra) -> Whitened:
        """`heard` is [channel, frame, bin] and `steering` is [channel, seat, bin]."""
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
        spread = 1 / lengths[1:]
        along *= spread
        return Whitened(
            lately=lately,
            excess=lengths[0] / channels,
            fits=along / (lengths[0] + 1e-6),
            beams=along * spread / channels,
            capon=np.maximum(spread - loading, 0) / channels,
        )
