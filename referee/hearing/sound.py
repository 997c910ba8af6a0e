"""Measures of sound that the rest of hearing shares. Samples are mono float32 at RATE."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Samples = NDArray[np.float32]
Floats = NDArray[np.float32]

RATE = 16_000
HOP = 160  # a frame every 10 ms
FRAME_S = HOP / RATE
FRAME = 512  # long enough to show a child's harmonics apart
BANDS = 64
SILENCE = 1e-12  # a power far below one step of a 16-bit recording
BAND_EDGES = 700 * np.expm1(np.linspace(np.log1p(70 / 700), np.log1p(7600 / 700), BANDS + 2))


def _mel_filters() -> Floats:
    hertz = np.fft.rfftfreq(FRAME, 1 / RATE)
    filters = [np.interp(hertz, BAND_EDGES[band : band + 3], [0, 1, 0]) for band in range(BANDS)]
    return np.stack(filters, axis=1).astype(np.float32)


MEL_FILTERS = _mel_filters()
TAPER = np.hanning(FRAME + 1)[:FRAME].astype(np.float32)


def spectra(samples: Samples) -> NDArray[np.complex64]:
    """One spectrum a frame. Frame n is centred on sample n * HOP + FRAME / 2."""
    return fourier(sliding_window_view(samples, FRAME)[::HOP], TAPER)


def fourier(frames: Floats, taper: Floats) -> NDArray[np.complex64]:
    # Only with a `norm` does numpy stay in single precision, which is several times faster.
    scaled = np.fft.rfft(frames * (taper * len(taper)), norm="forward")
    return scaled.astype(np.complex64, copy=False)


def power(spectrum: NDArray[np.complex64]) -> Floats:
    return spectrum.real**2 + spectrum.imag**2


def bands(samples: Samples) -> Floats:
    """The power in each mel band, one row a frame."""
    return power(spectra(samples)) @ MEL_FILTERS


def span(frames: int) -> int:
    """How many samples make so many frames."""
    return (frames - 1) * HOP + FRAME


def decibels(powers: Floats) -> Floats:
    return np.asarray(10 * np.log10(powers + SILENCE), np.float32)


def excerpt(samples: Samples, start: int, length: int) -> Samples:
    """A stretch of the samples, with silence wherever it reaches past either end."""
    stretch = np.zeros(length, np.float32)
    first, last = max(start, 0), min(start + length, len(samples))
    if first < last:
        stretch[first - start : last - start] = samples[first:last]
    return stretch
