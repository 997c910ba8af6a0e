"""The opening of a sound as a vector, near to those of the same call in the same voice.

The encoder is the first fifteen layers of YAMNet, trained further for this job.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from referee.hearing.detector import weights
from referee.hearing.detector.sound import (
    FRAME,
    HOP,
    MEL_FILTERS,
    SILENCE,
    Floats,
    Samples,
    excerpt,
    power,
    span,
    spectra,
)

Embedding = Floats  # [cut, SIZE]

LEAD = 8  # frames before the onset, which show what was sounding already
CUTS = (24, 40, 64)  # frames; the shorter ones end before most answers begin
BEFORE, LENGTH = LEAD * HOP + FRAME // 2, span(CUTS[-1])  # samples: up to the onset, and in all
CALL, VOICE = slice(0, 128), slice(128, 192)  # each has a length of 1
GIGGLE = 192  # the log odds that it is a laugh, a cough or a sneeze
SIZE = 193
STRIDES = (1, 2, 1, 2, 1, 2, 1)  # of the separable convolutions


def bands(powers: Floats) -> Floats:
    """From [frame, bin] to [frame, band]. YAMNet sums amplitudes, not powers."""
    return np.asarray(np.square(np.sqrt(powers) @ MEL_FILTERS), np.float32)


def log_mel(heard: Floats) -> Floats:
    """[..., frame, band], at one loudness whatever the gain."""
    loudest = heard[..., LEAD:, :].mean(axis=-1, keepdims=True).max(axis=-2, keepdims=True)
    return np.asarray(0.5 * np.log(9 * heard / (loudest + SILENCE) + 4e-4), np.float32)


def take_bands(samples: Samples, onset: int, frames: int) -> Floats:
    return bands(power(spectra(excerpt(samples, onset - BEFORE, span(frames)))))


def embed(heard: Floats) -> Embedding:
    """`heard` is from `bands`, and begins LEAD frames before the onset."""
    return np.stack([embed_cut(heard, cut) for cut in range(len(CUTS))])


def embed_cut(heard: Floats, cut: int) -> Floats:
    trained = weights.load("embedding")
    patches = _patches(log_mel(heard[: CUTS[cut]])[..., None], 2)
    hidden = weights.linear(trained, "first", patches.reshape(*patches.shape[:2], 9)).clip(0, 6)
    for n, stride in enumerate(STRIDES):
        hidden = np.einsum("tfijc,ijc->tfc", _patches(hidden, stride), trained[f"deep.{n}.weight"])
        hidden = (hidden + trained[f"deep.{n}.bias"]).clip(0, 6)
        hidden = weights.linear(trained, f"points.{n}", hidden).clip(0, 6)
    pooled = (hidden.mean(axis=0).ravel() - trained["means"][cut]) / trained["spreads"][cut]
    vector = weights.linear(trained, "last", pooled)
    for part in (CALL, VOICE):
        vector[part] /= np.linalg.norm(vector[part])
    return vector


def _patches(hidden: Floats, stride: int) -> Floats:
    """[time, frequency, 3, 3, channel], padded as TensorFlow pads."""
    frames, count, channels = hidden.shape
    lead = 2 - stride
    padded = np.zeros((lead + frames + 1, lead + count + 1, channels), np.float32)
    padded[lead:-1, lead:-1] = hidden
    windows = sliding_window_view(padded, (3, 3), axis=(0, 1))[::stride, ::stride]
    return np.moveaxis(windows, 2, 4)
