"""Turning down the parts of the spectrum that the box's own speaker fills."""

import numpy as np

from referee.hearing import sound
from referee.hearing.direction.features import HERTZ, HOP
from referee.hearing.direction.spectra import Block
from referee.hearing.echo import EchoCanceller
from referee.hearing.sound import RATE, Floats

WINDOW = sound.span(72)  # enough for the echo canceller to find the speaker's way to the array
_BAND_OF_BIN = np.abs(HERTZ[:, None] - sound.BAND_EDGES[1:-1]).argmin(axis=1)


def gains(echo: EchoCanceller, latest: Block, at: float, frames: int) -> Floats:
    """Wiener gains as [frame, bin], for the last frames of a WINDOW that begins at that time.

    Every channel gets the same gain, so what is left keeps its direction.
    """
    kept, _ = echo.split(np.ascontiguousarray(latest[:, 0]), at)
    before_the_last = np.arange(frames)[::-1] * HOP / RATE / sound.FRAME_S
    rows = np.maximum(len(kept) - 1 - before_the_last.round().astype(int), 0)
    chosen: Floats = kept[rows][:, _BAND_OF_BIN]
    return chosen
