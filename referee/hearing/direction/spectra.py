"""Short-time spectra of several channels at once."""

import functools

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from referee.hearing.sound import Floats, fourier

Block = NDArray[np.float32]  # [frames, channels]
Spectra = NDArray[np.complex64]

LOUDEST = 8.0  # float samples may pass full scale, but not by this much


def undamaged(block: Block) -> Block:
    if not np.abs(block).max(initial=0) <= LOUDEST:
        block = np.clip(np.nan_to_num(block), -LOUDEST, LOUDEST)
    return block.astype(np.float32, copy=False)


def spectra(block: Block, frame: int, hop: int) -> Spectra:
    """[channel, frame, bin], scaled so that a frame's powers add up to its mean square."""
    frames = sliding_window_view(np.ascontiguousarray(block.T), frame, axis=1)[:, ::hop]
    return fourier(frames, _taper(frame))


@functools.cache
def _taper(frame: int) -> Floats:
    return np.asarray(np.hanning(frame + 1)[:frame] * 4 / (frame * 3**0.5), np.float32)


def running_peak(powers: Floats, frames: int) -> Floats:
    """The greatest of each row and the rows before it, over so many frames."""
    peak = powers.copy()
    for back in range(1, frames):
        np.maximum(peak[back:], powers[:-back], out=peak[back:])
    return peak
