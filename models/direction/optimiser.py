"""Muon for weight matrices and AdamW for the rest, which together need far fewer steps than AdamW.

PyTorch's own Muon works in bfloat16, which is very slow on a processor that lacks it.
"""

from collections.abc import Iterable

import numpy as np
import torch

NARROWEST = 8  # a matrix with a shorter side is left to AdamW
MOMENTUM = 0.95
NEWTON_SCHULZ, ITERATIONS = (3.4445, -4.775, 2.0315), 5  # from Jordan and others, 2024
ADAM_RMS = 0.2  # the usual size of AdamW's update, so that one learning rate serves both
LONGEST_GRADIENT = 3


class Optimiser:
    def __init__(self, weights: Iterable[torch.Tensor], decay: float) -> None:
        self._weights, self._decay = list(weights), decay
        self._momenta = {
            one: np.zeros(one.shape, np.float32)
            for one in self._weights
            if one.ndim == 2 and min(one.shape) >= NARROWEST
        }
        others = [one for one in self._weights if one not in self._momenta]
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0, fused=True)

    def step(self, loss: torch.Tensor, rate: float) -> None:
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._weights, LONGEST_GRADIENT)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for weight, momentum in self._momenta.items():
            values, gradient = weight.detach().numpy(), weight.grad.numpy()
            momentum *= MOMENTUM
            momentum += gradient
            update = _orthogonal(gradient + MOMENTUM * momentum)
            values *= 1 - rate * self._decay
            values -= rate * ADAM_RMS * max(values.shape) ** 0.5 * update
        for weight in self._weights:
            weight.grad = None


def _orthogonal(matrix: np.ndarray) -> np.ndarray:
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    a, b, c = NEWTON_SCHULZ
    matrix = matrix / (np.linalg.norm(matrix) + 1e-7)
    for _ in range(ITERATIONS):
        gram = matrix @ matrix.T
        matrix = a * matrix + (b * gram + c * gram @ gram) @ matrix
    return matrix
