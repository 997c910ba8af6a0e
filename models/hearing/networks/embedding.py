"""The original of the detector's embedding.py."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from referee.hearing.detector.embedding import CALL, CUTS, GIGGLE, SIZE, STRIDES, VOICE

WIDTHS = (32, 64, 128, 128, 256, 256, 512, 512)
POOLED = 4 * WIDTHS[-1]
# The last layer's rate suits vectors that are normalised, and is too quick for plain log odds.
GIGGLE_GAIN, GIGGLE_ODDS = 0.15, -2.5


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(1, WIDTHS[0], 3, 2)
        self.deep = nn.ModuleList(
            nn.Conv2d(width, width, 3, stride, padding=2 - stride, groups=width)
            for width, stride in zip(WIDTHS, STRIDES, strict=False)
        )
        self.points = nn.ModuleList(map(nn.Conv2d, WIDTHS, WIDTHS[1:], [1] * len(STRIDES)))
        self.norms = nn.ModuleList(nn.BatchNorm1d(POOLED, 0.01, affine=False) for _ in CUTS)
        self.last = nn.Linear(POOLED, SIZE)

    @property
    def convolutions(self) -> list[nn.Conv2d]:
        return [
            self.first,
            *(one for two in zip(self.deep, self.points, strict=True) for one in two),
        ]

    def start_from(self, yamnet: list[tuple[np.ndarray, np.ndarray]]) -> None:
        for layer, (weight, bias) in zip(self.convolutions, yamnet, strict=True):
            order = (3, 0, 1, 2) if layer.groups > 1 else (0, 3, 1, 2)
            layer.weight.data.copy_(torch.from_numpy(weight).permute(order))
            layer.bias.data.copy_(torch.from_numpy(bias))

    def forward(self, heard: torch.Tensor) -> torch.Tensor:
        hidden = heard[:, None].contiguous(memory_format=torch.channels_last)
        for layer in self.convolutions:
            if layer.stride[0] == 2:
                hidden = functional.pad(hidden, (0, 1, 0, 1))
            hidden = functional.relu6(layer(hidden), inplace=True)
        pooled = self.norms[CUTS.index(heard.shape[1])](hidden.mean(dim=2).mT.flatten(1))
        vectors = self.last(functional.dropout(pooled, 0.15, self.training))
        parts = [functional.normalize(vectors[:, part]) for part in (CALL, VOICE)]
        return torch.cat([*parts, GIGGLE_GAIN * vectors[:, GIGGLE:] + GIGGLE_ODDS], dim=1)

    def arrays(self) -> dict[str, np.ndarray]:
        found = {name: one for name, one in self.state_dict().items() if "norms" not in name}
        for name in (name for name, one in found.items() if one.ndim == 4):
            weight = found[name]
            found[name] = weight[:, 0].permute(1, 2, 0) if "deep" in name else weight.flatten(1)
        gains = torch.ones(SIZE).index_fill(0, torch.tensor(GIGGLE), GIGGLE_GAIN)
        found["last.weight"] = found["last.weight"] * gains[:, None]
        found["last.bias"] = found["last.bias"] * gains + GIGGLE_ODDS * (gains < 1)
        found["means"] = torch.stack([norm.running_mean for norm in self.norms])
        found["spreads"] = torch.stack(
            [(norm.running_var + norm.eps).sqrt() for norm in self.norms]
        )
        return {name: one.contiguous().numpy() for name, one in found.items()}
