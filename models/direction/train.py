"""The network of referee/hearing/direction/network.py in PyTorch, and its training."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from models.direction.examples import Example
from models.direction.scenes import STRAY
from referee.hearing.direction.features import STEP_S, middle_of_step_s
from referee.hearing.direction.network import DILATIONS, LATE, LOOKS, Says

WIDTH, READ_WIDTH = 48, 32
ROWS_A_BATCH = 10  # seats
RATE_OF_LEARNING = 2.5e-3
NEAR, AROUND = 1.3, 3.2  # steps from an onset: a shout must be said, and may be said
LEVEL_S = 0.07  # an answer sooner than this leaves nobody clearly first
SAME_DUEL_S = 1.3


class Network(nn.Module):
    """Convolutions over [scene, feature, seat, step], which are quicker here than products."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.first = _convolution(features, WIDTH)
        self.own = nn.ModuleList(_convolution(WIDTH, WIDTH, 2, back) for back in DILATIONS)
        self.all = nn.ModuleList(_convolution(WIDTH, WIDTH) for _ in DILATIONS)
        self.reads = nn.ModuleDict()
        for name, taps in LOOKS.items():
            self.reads[name] = _convolution(WIDTH, READ_WIDTH, len(taps), taps.step)
        self.says = nn.ModuleDict({name: _convolution(READ_WIDTH, len(Says)) for name in LOOKS})
        for says in self.says.values():
            says.bias.data[[Says.SHOUT, Says.STRAY]] = -4

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        """From [scene, seat, step, feature] to [look, scene, seat, step, Says], less LATE steps."""
        hidden, (seats, steps) = self.first(features.permute(0, 3, 1, 2)), features.shape[1:3]
        for back, own, others in zip(DILATIONS, self.own, self.all, strict=True):
            strongest = functional.max_pool2d(hidden, (seats, 1))
            hidden = hidden + torch.relu_(
                own(functional.pad(hidden, (back, 0))) + others(strongest)
            )
        looks = [
            self.says[name](torch.relu_(self.reads[name](hidden)))[..., taps[0] :]
            for name, taps in LOOKS.items()
        ]
        return torch.stack([look[..., : steps - LATE].permute(0, 2, 3, 1) for look in looks])

    def arrays(self) -> dict[str, np.ndarray]:
        """Each weight as [inputs of every tap, outputs]."""
        return {
            name: (one if one.ndim == 1 else one[:, :, 0].permute(2, 1, 0).flatten(0, 1))
            .half()
            .numpy()
            for name, one in self.state_dict().items()
        }


def _convolution(inputs: int, outputs: int, taps: int = 1, apart: int = 1) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, (1, taps), dilation=(1, apart))
    return layer.to(memory_format=torch.channels_last)


def answers(example: Example) -> np.ndarray:
    """[seat and lastly strays, step, 2]: steps to the nearest onset, and whether that one led."""
    seats, steps = example.features.shape[:2]
    told = np.zeros((seats + 1, steps - LATE, 2), np.float32)
    told[..., 0] = 100
    for shout in example.shouts:
        offsets = (shout.at - middle_of_step_s(0)) / STEP_S - np.arange(steps - LATE)
        gaps = [other.at - shout.at for other in example.shouts if other is not shout]
        near = np.abs(offsets) < AROUND
        told[shout.seat, near, 0] = offsets[near]
        told[shout.seat, near, 1] = not any(-SAME_DUEL_S < gap < LEVEL_S for gap in gaps)
    return told


def losses(said: torch.Tensor, told: torch.Tensor) -> torch.Tensor:
    """[look, Says], each summed over the batch."""
    offsets, led = told[..., 0], told[..., 1]
    near, around = offsets.abs() < NEAR, offsets.abs() < AROUND

    def surprise(odds: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
        return functional.softplus(torch.where(truth, -odds, odds))

    seats, counts = slice(None, STRAY), near | ~around
    missed = (said[..., Says.OFFSET] - offsets[:, seats]).abs()
    each = [
        surprise(said[..., Says.SHOUT], near[:, seats]) * counts[:, seats],
        0.25
        * functional.smooth_l1_loss(missed, 0 * missed, reduction="none", beta=0.3)
        * around[:, seats],
        0.4 * surprise(said[..., Says.LEADS], led[:, seats] > 0) * around[:, seats],
        0.5 * surprise(said[..., Says.STRAY].mean(dim=2), near[:, STRAY]) * counts[:, STRAY],
    ]
    return torch.stack([one.flatten(1).sum(dim=1) for one in each], dim=1)


def batches(examples: list[Example], rng: np.random.Generator) -> list[list[int]]:
    """Scenes with the same number of seats go together."""
    seats, found = np.array([len(example.features) for example in examples]), []
    for count in np.unique(seats):
        order = rng.permutation(np.flatnonzero(seats == count))
        found += np.array_split(order, max(len(order) * count // ROWS_A_BATCH, 1))
    return [found[n].tolist() for n in rng.permutation(len(found))]


def train(
    network: Network, examples: list[Example], epochs: int, seed: int
) -> Iterator[np.ndarray]:
    """Yields each epoch's losses a shout."""
    rng = np.random.default_rng(seed)
    told = [answers(example) for example in examples]
    plan = [batches(examples, rng) for _ in range(epochs)]
    optimiser = torch.optim.AdamW(
        network.parameters(), weight_decay=0.08, betas=(0.9, 0.98), foreach=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE_OF_LEARNING, sum(map(len, plan)), pct_start=0.08, cycle_momentum=False
    )
    for epoch in plan:
        total = np.zeros((len(LOOKS), len(Says)))
        for batch in epoch:
            features = torch.from_numpy(np.stack([examples[n].features for n in batch])).float()
            # As if by other microphones, so that no scene is ever seen twice.
            features += 0.07 * torch.randn(*features.shape[:2], 1, features.shape[3])
            said = network(features)
            loss = losses(said, torch.from_numpy(np.stack([told[n] for n in batch])))
            optimiser.zero_grad()
            (loss.sum() / 50).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 3)
            optimiser.step()
            schedule.step()
            total += loss.detach().numpy()
        yield total / sum(len(example.shouts) for example in examples)
