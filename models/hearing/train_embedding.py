"""The encoder of the detector's embedding.py in PyTorch, and its training."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from models.hearing import pairs
from referee.hearing.detector.embedding import CALL, CUTS, GIGGLE, SIZE, STRIDES, VOICE

WIDTHS = (32, 64, 128, 128, 256, 256, 512, 512)
POOLED = 4 * WIDTHS[-1]
FROZEN = 2  # of the separable convolutions, which are the slowest and need the least change
LEARNING_RATE = 1e-3
SHARPNESS = 12  # of the cosines in the contrastive loss
COHORT_BATCHES = 8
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


def contrastive(vectors: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """Supervised contrastive loss (Khosla and others, 2020)."""
    itself = torch.eye(len(labels), dtype=torch.bool)
    chances = (SHARPNESS * vectors @ vectors.T).masked_fill(itself, -1e4).log_softmax(dim=1)
    same = (labels[:, None] == labels) & ~itself
    return -((chances * same).sum(dim=1) / same.sum(dim=1)).mean()


def train(kinds: dict, yamnet: list, steps: int, seed: int) -> dict[str, np.ndarray]:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    encoder = Encoder()
    encoder.start_from(yamnet)
    encoder.to(memory_format=torch.channels_last)
    tuned = encoder.convolutions[1 + 2 * FROZEN :]
    for layer in encoder.convolutions[: 1 + 2 * FROZEN]:
        layer.requires_grad_(False)
    # YAMNet's normalisation is folded into its weights, whose sizes therefore differ widely.
    sizes = [1.0, *(4 * layer.weight.std().item() for layer in tuned)]
    groups = [{"params": layer.parameters()} for layer in (encoder.last, *tuned)]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.02, fused=True)
    rates = [LEARNING_RATE * size for size in sizes]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rates, steps, pct_start=0.1)
    recent = []
    for step in range(1, steps + 1):
        heard, whose, giggles = map(torch.from_numpy, pairs.batch(kinds, CUTS[step % 3], rng))
        vectors = encoder(heard)
        losses = [
            contrastive(vectors[:, CALL], torch.arange(len(heard)) // 2),
            0.4 * contrastive(vectors[:, VOICE], whose),
            functional.binary_cross_entropy_with_logits(vectors[:, GIGGLE], giggles.float()),
        ]
        optimiser.zero_grad()
        sum(losses).backward()
        optimiser.step()
        schedule.step()
        recent.append([loss.item() for loss in losses])
        if not step % 150:
            print(f"Embedding, step {step}: {np.mean(recent[-150:], axis=0).round(3)}", flush=True)
    return encoder.arrays() | {"cohort": _cohort(encoder.eval(), kinds, rng)}


@torch.no_grad()
def _cohort(encoder: Encoder, kinds: dict, rng: np.random.Generator) -> np.ndarray:
    """[cut, sound, CALL] of strangers. A sound that is near many is near a take by chance."""
    cuts = []
    for frames in CUTS:
        heard = [pairs.batch(kinds, frames, rng)[0][::2] for _ in range(COHORT_BATCHES)]
        cuts.append(encoder(torch.from_numpy(np.concatenate(heard)))[:, CALL].numpy())
    return np.stack(cuts)
