"""Small networks with named inputs. The names are stored with the weights."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from referee.hearing.detector.sound import Floats
from referee.hearing.detector.weights import Weights

Inputs = dict[str, Any]  # each is a number, or a column with a number for each row
LAYERS = 3


class Perceptrons:
    """An ensemble, whose log odds are averaged. A missing weight or input is a KeyError."""

    def __init__(self, trained: Weights, name: str) -> None:
        self._names: list[str] = trained[f"{name}.inputs"].tolist()
        self._layers = [
            (trained[f"{name}.{n}.weight"], trained[f"{name}.{n}.bias"]) for n in range(LAYERS)
        ]

    def __call__(self, inputs: Inputs) -> Floats:
        """[row, output]"""
        hidden = table(inputs, self._names)
        for n, (weight, bias) in enumerate(self._layers):
            hidden = (np.maximum(hidden, 0) if n else hidden) @ weight + bias
        return np.asarray(hidden.mean(axis=0), np.float32)


def table(inputs: Inputs, names: Iterable[str]) -> Floats:
    """[row, input]"""
    columns = [inputs[name] for name in names]
    count = max((len(one) for one in columns if isinstance(one, np.ndarray)), default=1)
    rows = np.empty((count, len(columns)), np.float32)
    for n, column in enumerate(columns):
        rows[:, n] = column
    return rows


def named(name: str, labels: Iterable[object], values: Any) -> Inputs:
    """An input for each label, from the last axis of the values."""
    return {f"{name} {label}": one for label, one in zip(labels, np.transpose(values), strict=True)}


def prefixed(prefix: str, inputs: Mapping[str, Any]) -> Inputs:
    return {f"{prefix}: {name}": one for name, one in inputs.items()}


def log_odds(chance: float) -> float:
    return float(np.log((chance + 1e-4) / (1 + 1e-4 - chance)))
