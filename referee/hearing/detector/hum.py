"""Taking mains hum out of a take."""

import numpy as np
from numpy.typing import NDArray

from referee.hearing.detector.sound import RATE, Samples

MAINS_HERTZ = np.add.outer([50, 60], np.arange(-0.5, 0.5, 0.002)).ravel()
HARMONICS = np.arange(1, 121)
LEAST_QUIET_S, LONGEST_S = 0.2, 30
FFT_SIZE = 2**19  # more than the longest, and fine enough to follow a harmonic for seconds


def without_hum(samples: Samples, quiet: NDArray[np.bool_]) -> Samples:
    """Subtracts the harmonics that are fitted to the quiet samples, if they are most of them."""
    room = np.flatnonzero(quiet)
    if len(room) < LEAST_QUIET_S * RATE or len(samples) > LONGEST_S * RATE:
        return samples
    noise = np.zeros(len(samples), np.float32)
    noise[room] = samples[room] - samples[room].mean()
    bins = np.rint(np.outer(MAINS_HERTZ, HARMONICS) * FFT_SIZE / RATE).astype(int)
    explained = 2 * (np.abs(np.fft.rfft(noise, FFT_SIZE)[bins]) ** 2).sum(axis=1) / len(room)
    if explained.max() <= noise @ noise / 2:
        return samples
    turn = np.exp(2j * np.pi * MAINS_HERTZ[explained.argmax()] * np.arange(len(samples)) / RATE)
    wave, cleaned = np.ones_like(turn), samples.copy()
    for _ in HARMONICS:
        wave *= turn
        cleaned -= (2 * np.vdot(wave[room], cleaned[room]) / len(room) * wave).real
    return cleaned
