"""Training the sequence encoder, through the time warping that compares its frames."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from models.hearing import sequence_pairs
from models.hearing.networks.sequence import Encoder, warp
from models.hearing.sequence_pairs import GROUP, GROUPS
from referee.hearing.detector.embedding import CUTS
from referee.hearing.detector.sequence import TAKE_LENGTH

LEARNING_RATE, LAST_RATE = 4e-4, 2e-3
SHARPNESS, NO_TAKE = 18, 0.55  # of the scores, and the score that a word with no take must be under
CUT_WEIGHTS = (0.25, 0.35, 1)
AVERAGED = 0.997  # the weights that are kept are a running mean


def losses(scores: torch.Tensor) -> torch.Tensor:
    """For each cut. A shout must pick its own take, and with that left out it must pick none."""
    odds, own = SHARPNESS * (scores - NO_TAKE), torch.eye(GROUP, dtype=torch.bool)
    picked = functional.pad(odds, (0, 1)).logsumexp(dim=3) - odds.diagonal(dim1=2, dim2=3)
    passed = functional.pad(odds.masked_fill(own, -1e4), (0, 1)).logsumexp(dim=3)
    return (picked + 0.5 * passed).mean(dim=(1, 2))


def train(kinds: sequence_pairs.Kinds, steps: int, seed: int) -> dict[str, np.ndarray]:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    encoder = Encoder()
    encoder.start_from_whisper()
    averaged = torch.optim.swa_utils.AveragedModel(
        encoder, multi_avg_fn=torch.optim.swa_utils.get_ema_multi_avg_fn(AVERAGED), use_buffers=True
    )
    tuned = [one for name, one in encoder.named_parameters() if not name.startswith("last")]
    groups = [{"params": tuned}, {"params": encoder.last.parameters()}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.02, fused=True)
    rates = [LEARNING_RATE, LAST_RATE]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rates, steps, pct_start=0.08)
    recent = []
    for step in range(1, steps + 1):
        heard = sequence_pairs.batch(kinds, (TAKE_LENGTH, CUTS[-1])[step % 3 == 0], rng)
        with torch.autocast("cpu", torch.bfloat16):
            takes, shouts = (encoder(torch.from_numpy(some)) for some in heard)
        each = losses(warp(*(one.unflatten(0, (GROUPS, GROUP)) for one in (shouts, takes))))
        optimiser.zero_grad()
        (each @ torch.tensor(CUT_WEIGHTS)).backward()
        nn.utils.clip_grad_norm_(encoder.parameters(), 5)
        optimiser.step()
        schedule.step()
        averaged.update_parameters(encoder)
        recent.append(each.tolist())
        if not step % 100:
            print(f"Sequence, step {step}: {np.mean(recent[-100:], axis=0).round(3)}", flush=True)
    return averaged.module.arrays()
