"""Scenes as the network sees them, with what it should say."""

from dataclasses import dataclass

import numpy as np

from models.direction.scenes import Scene, Shout
from models.direction.sounds import Sounds
from referee.hearing.direction.features import OVERLAP, STEP, Features
from referee.hearing.direction.signature import Signature
from referee.hearing.direction.spectra import Block

AT_ONCE = 16 * STEP  # samples, few enough to stay in the processor's cache


@dataclass(frozen=True)
class Example:
    features: np.ndarray  # [seat, step, feature]
    shouts: list[Shout]


def example(sounds: Sounds, seed: int, hard: bool) -> Example | None:
    """None where the roll call failed."""
    scene = Scene(sounds, np.random.default_rng(seed), hard)
    if not (seats := scene.roll_call()):
        return None
    return Example(features_of(seats, scene.play()), scene.shouts)


def features_of(seats: list[Signature], sound: Block) -> np.ndarray:
    features, padded = Features(seats), np.pad(sound, ((OVERLAP, 0), (0, 0)))
    starts = range(0, len(sound) - AT_ONCE + 1, AT_ONCE)
    steps = [features.of(padded[n : n + OVERLAP + AT_ONCE]) for n in starts]
    return np.concatenate(steps, axis=1).astype(np.float16)
