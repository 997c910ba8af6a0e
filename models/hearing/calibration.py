"""Fitting a `Model` by maximum likelihood, which is what makes its chances calibrated."""

from collections.abc import Callable, Mapping

import numpy as np
from scipy import optimize

from referee.hearing.decision import Model

Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]
"""Given logits[row, output], the summed negative log likelihood and its gradient."""


def fit(
    features: Mapping[str, np.ndarray],
    loss: Loss,
    outputs: int,
    hidden: int,
    decay: float,
    iterations: int = 200,
    seed: int = 0,
) -> Model:
    """Each feature has a value for each row. With no hidden units it is a logistic regression.

    `decay` is the precision of a Gaussian prior on the weights of the standardised features.
    """
    table = np.column_stack(list(features.values())).astype(np.float32)
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-3
    inputs = (table - mean) / spread
    sizes = [len(features), hidden, outputs] if hidden else [len(features), outputs]
    shapes = [(sizes[n] + 1, sizes[n + 1]) for n in range(len(sizes) - 1)]
    rng = np.random.default_rng(seed)
    start = np.concatenate([rng.normal(0, 0.5 / s[0] ** 0.5, s).ravel() for s in shapes])

    def unpack(flat: np.ndarray) -> list[np.ndarray]:
        parts = np.split(flat.astype(np.float32), np.cumsum([a * b for a, b in shapes])[:-1])
        return [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]

    def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
        layers, values = unpack(flat), [inputs]
        for layer in layers[:-1]:
            values.append(np.tanh(values[-1] @ layer[:-1] + layer[-1]))
        total, slope = loss(values[-1] @ layers[-1][:-1] + layers[-1][-1])
        slope, gradients = slope.astype(np.float32), []
        for layer, value in zip(layers[::-1], values[::-1], strict=True):
            total += decay / 2 * float((layer[:-1] ** 2).sum())
            gradients.append(np.vstack([value.T @ slope + decay * layer[:-1], slope.sum(axis=0)]))
            if value is not inputs:
                slope = slope @ layer[:-1].T * (1 - value**2)
        return total, np.concatenate([one.ravel() for one in gradients[::-1]], dtype=float)

    options = {"maxiter": iterations}
    layers = unpack(
        optimize.minimize(objective, start, jac=True, method="L-BFGS-B", options=options).x
    )
    layers[0][:-1] /= spread[:, None]
    layers[0][-1] -= mean @ layers[0][:-1]
    return Model(tuple(features), tuple(layers))


def binary(labels: np.ndarray, weights: np.ndarray | float = 1) -> Loss:
    """For labels[row, output] of 0 or 1."""

    def loss(logits: np.ndarray) -> tuple[float, np.ndarray]:
        softplus = np.maximum(logits, 0) + np.log1p(np.exp(-np.abs(logits)))
        total = (weights * (softplus - labels * logits)).sum(dtype=float)
        return float(total), weights * (np.exp(logits - softplus) - labels)

    return loss


def categorical(targets: np.ndarray, onsets: np.ndarray, weights: np.ndarray) -> Loss:
    """A softmax over all the outputs of an onset's rows, and "none of them" with a logit of 0.

    `onsets` numbers each row's onset, in order from 0. An onset's targets sum to 1 at most.
    """

    def loss(logits: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(logits.astype(float).clip(max=60))
        totals = 1 + np.bincount(onsets, odds.sum(axis=1))
        each = weights[onsets, None]
        total = weights @ np.log(totals) - (each * targets * logits).sum()
        return float(total), each * (odds / totals[onsets, None] - targets)

    return loss
