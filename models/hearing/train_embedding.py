"""Training the embedding, so that two takes of one call are near."""

import numpy as np
import torch
from torch.nn import functional

from models.hearing import pairs
from models.hearing.networks.embedding import Encoder
from referee.hearing.detector.embedding import CALL, CUTS, GIGGLE, VOICE

FROZEN = 2  # of the separable convolutions, which are the slowest and need the least change
LEARNING_RATE = 1e-3
SHARPNESS = 12  # of the cosines in the contrastive loss
COHORT_BATCHES = 8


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
