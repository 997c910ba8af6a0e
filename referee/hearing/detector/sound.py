"""Measures of sound that the rest of hearing shares. Samples are float32 at RATE."""

import functools
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Samples = NDArray[np.float32]  # of one channel
Block = NDArray[np.float32]  # [frames, channels], where one channel is a usual count
Floats = NDArray[np.float32]
Spectra = NDArray[np.complex64]

RATE = 16_000
HOP = 160  # a frame every 10 ms
FRAME = 512  # long enough to show a child's harmonics apart
HERTZ = np.fft.rfftfreq(FRAME, 1 / RATE).astype(np.float32)
SILENCE = 1e-18  # a power far below one step of a 24-bit recording
LOUDEST = 8.0  # float samples may pass full scale, but not by this much


def mel_filters(count: int, hertz: Floats = HERTZ) -> Floats:
    """[bin, band]: triangles from 125 Hz to 7.5 kHz."""
    edges = np.linspace(np.log1p(125 / 700), np.log1p(7500 / 700), count + 2)
    mels = np.log1p(hertz / 700)
    filters = [np.interp(mels, edges[band : band + 3], [0, 1, 0]) for band in range(count)]
    return np.stack(filters, axis=1).astype(np.float32)


MEL_FILTERS = mel_filters(64)


def undamaged(block: Block) -> Block:
    if not np.abs(block).max(initial=0) <= LOUDEST:
        block = np.clip(np.nan_to_num(block), -LOUDEST, LOUDEST)
    return block.astype(np.float32, copy=False)


def spectra(sound: Block | Samples, frame: int = FRAME, hop: int = HOP) -> Spectra:
    """[channel, frame, bin], or [frame, bin]. A frame's powers add up to its mean square."""
    frames = sliding_window_view(np.ascontiguousarray(sound.T), frame, axis=-1)[..., ::hop, :]
    # Only with a `norm` does numpy stay in single precision, which is several times faster.
    return np.fft.rfft(frames * _taper(frame), norm="forward").astype(np.complex64, copy=False)


@functools.cache
def _taper(frame: int) -> Floats:
    return np.asarray(np.hanning(frame + 1)[:frame] * 4 / 3**0.5, np.float32)


def power(spectrum: Spectra) -> Floats:
    return spectrum.real**2 + spectrum.imag**2


def span(frames: int) -> int:
    """How many samples make so many frames."""
    return (frames - 1) * HOP + FRAME


def decibels(powers: NDArray[np.floating[Any]] | float) -> Floats:
    return np.asarray(10 * np.log10(powers + SILENCE), np.float32)


def running_peak(powers: Floats, frames: int) -> Floats:
    """The greatest of each row and the rows before it, over so many frames."""
    peak = powers.copy()
    for back in range(1, frames):
        np.maximum(peak[back:], powers[:-back], out=peak[back:])
    return peak


def excerpt(sound: Block | Samples, start: int, length: int) -> Floats:
    """A stretch of the sound, with silence wherever it reaches past either end."""
    stretch = np.zeros((length, *sound.shape[1:]), np.float32)
    first, last = max(start, 0), min(start + length, len(sound))
    if first < last:
        stretch[first - start : last - start] = sound[first:last]
    return stretch
