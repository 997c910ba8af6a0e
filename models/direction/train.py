"""The network of referee/hearing/direction/network.py in PyTorch, and its training."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from models.direction.examples import Example
from models.direction.optimiser import Optimiser
from models.direction.scenes import STRAY
from models.linear import linear
from referee.hearing.direction.features import STEP_S, middle_of_step_s
from referee.hearing.direction.network import DILATIONS, LATE, LOOKS, SHARED, Says

WIDTH, READ_WIDTH = 48, 32
ROWS_A_BATCH = 12  # seats
LEARNING_RATE, FINE_TUNING_RATE = 3e-3, 8e-4
WARM_UP_STEPS, DECAY = 100, 0.06
NEAR, AROUND = 1.3, 3.2  # steps from an onset: a shout must be said, and may be said
LEVEL_S = 0.07  # an answer sooner than this leaves nobody clearly first
SAME_DUEL_S = 1.3


class Layer(nn.Module):
    def __init__(self, inputs: int, outputs: int, gain: float = 0.5) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(inputs, outputs) * gain / inputs**0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return linear(inputs, self.weight, self.bias)


class Network(nn.Module):
    def __init__(self, typical: np.ndarray) -> None:
        """`typical` holds rows of features, by which they are all standardised."""
        super().__init__()
        self.mean, self.spread = map(torch.from_numpy, (typical.mean(0), typical.std(0) + 0.1))
        self.first = Layer(len(self.mean), WIDTH, 0.7)
        self.gathers = nn.ModuleList(Layer(2 * WIDTH + SHARED, WIDTH) for _ in DILATIONS)
        self.adds = nn.ModuleList(Layer(WIDTH, WIDTH) for _ in DILATIONS)
        self.reads = nn.ModuleDict(
            {name: Layer(len(taps) * WIDTH, READ_WIDTH) for name, taps in LOOKS.items()}
        )
        self.says = nn.ModuleDict({name: Layer(READ_WIDTH, len(Says), 0.3) for name in LOOKS})
        for says in self.says.values():
            says.bias.data[[Says.SHOUT, Says.STRAY]] = -4

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        """From [scene, seat, step, feature] to [look, scene, seat, step, Says], less LATE steps."""
        hidden, steps = linear(features, *self._first()), features.shape[2] - LATE
        for back, gathers, adds in zip(DILATIONS, self.gathers, self.adds, strict=True):
            shared = hidden[..., :SHARED].relu()
            others = shared.sum(dim=1, keepdim=True) - shared
            before = functional.pad(hidden, (0, 0, back, -back))
            hidden = hidden + adds(gathers(torch.cat([before, hidden, others], dim=3)).relu())
        looks = []
        for name, taps in LOOKS.items():
            read = torch.cat([hidden[:, :, tap : tap + steps] for tap in taps], dim=3)
            looks.append(self.says[name](self.reads[name](read).relu()))
        return torch.stack(looks)

    def arrays(self) -> dict[str, np.ndarray]:
        weights = self.state_dict()
        weights["first.weight"], weights["first.bias"] = self._first()
        return {name: one.detach().half().numpy() for name, one in weights.items()}

    def load_arrays(self, arrays: dict[str, np.ndarray]) -> None:
        weights = {name: torch.from_numpy(one).float() for name, one in arrays.items()}
        weights["first.bias"] += self.mean @ weights["first.weight"]
        weights["first.weight"] *= self.spread[:, None]
        self.load_state_dict(weights)

    def _first(self) -> tuple[torch.Tensor, torch.Tensor]:
        weight = self.first.weight / self.spread[:, None]
        return weight, self.first.bias - self.mean @ weight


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
    examples: list[Example], epochs: int, seed: int, start: dict[str, np.ndarray] | None = None
) -> dict[str, np.ndarray]:
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # so that sums are always taken in the same order
    torch.set_flush_denormal(True)
    rng = np.random.default_rng(seed)
    typical = [one.features[0] for one in examples[:200]]
    network = Network(np.concatenate(typical, dtype=np.float32))
    if start:
        network.load_arrays(start)
    rate = FINE_TUNING_RATE if start else LEARNING_RATE
    optimiser = Optimiser(network.parameters(), DECAY)
    told = [answers(example) for example in examples]
    plan = [batches(examples, rng) for _ in range(epochs)]
    step, steps = 0, sum(map(len, plan))
    for number, epoch in enumerate(plan, 1):
        total = 0.0
        for batch in epoch:
            features = torch.from_numpy(np.stack([examples[n].features for n in batch])).float()
            # As if by other microphones, so that no scene is ever seen twice.
            features += 0.05 * torch.randn(*features.shape[:2], 1, features.shape[3])
            loss = losses(network(features), torch.from_numpy(np.stack([told[n] for n in batch])))
            step += 1
            schedule = min(step / WARM_UP_STEPS, 1.002 - step / steps)
            optimiser.step(loss.sum() / 50, rate * schedule)
            total += loss.sum().item()
        shouts = sum(len(example.shouts) for example in examples)
        print(f"Epoch {number} of {epochs}: loss {total / shouts:.3f} a shout", flush=True)
    torch.set_flush_denormal(False)
    return network.arrays()
