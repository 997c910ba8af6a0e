"""A second, untrained way to compare a shout with the takes: cepstra, lined up in time.

It is worse than the network in a din, but has no idea of what a voice should sound like, so a
real snort or squeal cannot surprise it.
"""

import numpy as np

from referee.hearing.dtw import align
from referee.hearing.sound import BANDS, SILENCE, Floats

STEPS = 20  # of two frames
FRAMES = 2 * STEPS
_COSINES = np.cos(np.outer(np.arange(BANDS) + 0.5, np.arange(1, 14)) * np.pi / BANDS)
_COSINES = (_COSINES * np.sqrt(np.arange(1, 14) / BANDS)).astype(np.float32)
# The start counts most, since the other shouter soon joins in.
_WEIGHTS = np.exp(-np.arange(STEPS, dtype=np.float32) / 8)[:, None, None]


def outline(bands: Floats) -> Floats:
    """[step, cepstrum], given the frames from an onset."""
    steps = bands[:FRAMES].reshape(STEPS, 2, BANDS).sum(axis=1)
    cepstra = np.log(steps / (steps.max() + SILENCE) + 1e-4) @ _COSINES
    evened: Floats = cepstra / (np.linalg.norm(cepstra, axis=1, keepdims=True) + 1)
    return evened


def resemblance(heard: Floats, taught: Floats) -> Floats:
    """How like each of the taught outlines this one is: 0 if the same, and less otherwise."""
    squares = (taught**2).sum(axis=2)[..., None] + (heard**2).sum(axis=1) - 2 * taught @ heard.T
    likeness = -np.sqrt(squares.clip(min=0)).transpose(1, 2, 0) * _WEIGHTS
    path = align(likeness, np.arange(2))
    best: Floats = likeness.take(path).sum(axis=0).max(axis=0) / _WEIGHTS.sum()
    return best
