"""The trained weights, which `python -m models.hearing` makes."""

import functools
import hashlib
from collections.abc import Mapping
from importlib import resources

import numpy as np

from referee.hearing.detector.sound import Floats

Weights = Mapping[str, Floats]
FOLDER = resources.files(__name__)


@functools.cache
def load(name: str) -> Weights:
    with (FOLDER / f"{name}.npz").open("rb") as file, np.load(file) as stored:
        return {
            key: one.astype(np.float32) if one.dtype.kind == "f" else one  # the others are names
            for key, one in stored.items()
        }


def threshold(name: str) -> float:
    return float(load("classifier")[f"thresholds.{name}"])


@functools.cache
def checksum(name: str) -> str:
    return hashlib.sha256((FOLDER / f"{name}.npz").read_bytes()).hexdigest()[:16]


def linear(weights: Weights, name: str, inputs: Floats) -> Floats:
    """PyTorch's `Linear` of that name, over the last axis."""
    rows = inputs.reshape(-1, inputs.shape[-1]) @ weights[f"{name}.weight"].T
    outputs: Floats = rows.reshape(*inputs.shape[:-1], -1) + weights[f"{name}.bias"]
    return outputs


def sigmoid(log_odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2), np.float32)
