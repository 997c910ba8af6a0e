"""The original of the detector's onset_network.py."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from referee.hearing.detector.onset_network import DILATIONS, LATE, LOOK_AHEADS, SHARED, Output

WIDTH, READ_WIDTH = 64, 48


class Network(nn.Module):
    def __init__(self, typical: np.ndarray) -> None:
        """`typical` holds rows of features, by which they are all standardised."""
        super().__init__()
        self.mean, self.spread = map(torch.from_numpy, (typical.mean(0), typical.std(0) + 0.1))
        self.first = nn.Linear(len(self.mean), WIDTH)
        self.gathers = nn.ModuleList(nn.Linear(2 * WIDTH + SHARED, WIDTH) for _ in DILATIONS)
        self.adds = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in DILATIONS)
        self.reads = nn.ModuleDict(
            {name: nn.Linear(len(taps) * WIDTH, READ_WIDTH) for name, taps in LOOK_AHEADS.items()}
        )
        self.outputs = nn.ModuleDict(
            {name: nn.Linear(READ_WIDTH, len(Output)) for name in LOOK_AHEADS}
        )
        for outputs in self.outputs.values():
            outputs.bias.data[[Output.ONSET, Output.STRAY]] = -4

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        """From [scene, direction, step, feature] to [reading, scene, direction, step, Output]."""
        hidden, steps = functional.linear(features, *self._first()), features.shape[2] - LATE
        for back, gathers, adds in zip(DILATIONS, self.gathers, self.adds, strict=True):
            shared = hidden[..., :SHARED].relu()
            others = shared.sum(dim=1, keepdim=True) - shared
            before = functional.pad(hidden, (0, 0, back, -back))
            hidden = hidden + adds(gathers(torch.cat([before, hidden, others], dim=3)).relu())
        readings = []
        for name, taps in LOOK_AHEADS.items():
            read = torch.cat([hidden[:, :, tap : tap + steps] for tap in taps], dim=3)
            readings.append(self.outputs[name](self.reads[name](read).relu()))
        return torch.stack(readings)

    def arrays(self) -> dict[str, np.ndarray]:
        weights = self.state_dict()
        weights["first.weight"], weights["first.bias"] = self._first()
        return {name: one.detach().numpy() for name, one in weights.items()}

    def _first(self) -> tuple[torch.Tensor, torch.Tensor]:
        weight = self.first.weight / self.spread
        return weight, self.first.bias - weight @ self.mean
