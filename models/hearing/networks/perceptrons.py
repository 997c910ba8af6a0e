"""The original of the detector's perceptrons.py."""

import numpy as np
import torch
from torch import nn

WIDTH, ENSEMBLE = 64, 4
NOISE = 0.15  # on each input, in training


class Ensemble(nn.Module):
    def __init__(self, typical: torch.Tensor, outputs: int) -> None:
        """`typical` holds rows of inputs, by which they are all standardised."""
        super().__init__()
        self.mean, self.spread = typical.mean(dim=0), typical.std(dim=0) + 0.05
        sizes = [(len(self.mean), WIDTH), (WIDTH, WIDTH), (WIDTH, outputs)]
        self.weights = nn.ParameterList(
            torch.randn(ENSEMBLE, *size) / (2 * size[0]) ** 0.5 for size in sizes
        )
        self.biases = nn.ParameterList(torch.zeros(ENSEMBLE, 1, size[1]) for size in sizes)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        """From [row, input] to [member, row, output]."""
        hidden = (rows + NOISE * self.training * torch.randn_like(rows) - self.mean) / self.spread
        for n, (weight, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
            hidden = (hidden.relu() if n else hidden) @ weight + bias
        return hidden

    @torch.no_grad()
    def arrays(self, name: str, inputs: list[str]) -> dict[str, np.ndarray]:
        weights, biases = list(self.weights), list(self.biases)
        weights[0] = weights[0] / self.spread[:, None]
        biases[0] = biases[0] - self.mean[None] @ weights[0]
        found = {f"{name}.{n}.weight": one for n, one in enumerate(weights)}
        found |= {f"{name}.{n}.bias": one for n, one in enumerate(biases)}
        return {f"{name}.inputs": np.array(inputs)} | {
            k: v.detach().numpy() for k, v in found.items()
        }
