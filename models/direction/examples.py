"""Scenes as the network sees them, with what it should say."""

from dataclasses import dataclass

import numpy as np

from models.direction.scenes import Scene, Shout
from models.direction.sounds import Sounds
from referee.hearing.direction.features import BINS, FRAME, HOP, Features
from referee.hearing.direction.spectra import spectra

AT_ONCE = 64  # frames, few enough to stay in the processor's cache


@dataclass(frozen=True)
class Example:
    features: np.ndarray  # [seat, step, feature]
    shouts: list[Shout]


def example(sounds: Sounds, seed: int) -> Example | None:
    """None where the roll call failed."""
    scene = Scene(sounds, np.random.default_rng(seed))
    if not (seats := scene.roll_call()):
        return None
    heard = spectra(np.pad(scene.play(), ((FRAME - HOP, 0), (0, 0))), FRAME, HOP)[..., BINS]
    features = Features(seats)
    steps = [features.of(heard[:, n : n + AT_ONCE]) for n in range(0, heard.shape[1], AT_ONCE)]
    return Example(np.concatenate(steps, axis=1).astype(np.float16), scene.shouts)
