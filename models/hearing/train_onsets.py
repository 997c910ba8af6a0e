"""The examples that the onset network learns from, and its training."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from models.hearing.casting import Material
from models.hearing.networks.onsets import Network
from models.hearing.scenes import STRAY, Scene
from referee.hearing.detector.direction.signature import directions, typical
from referee.hearing.detector.enrolment import bearing_of
from referee.hearing.detector.features import STEP, middle_of_step
from referee.hearing.detector.front_end import FrontEnd
from referee.hearing.detector.onset_network import LATE, Output
from referee.hearing.detector.sound import RATE
from referee.hearing.detector.takes import BadTake

SECONDS = 16
ROWS_A_BATCH = 10  # directions
LEARNING_RATE, DECAY = 3e-3, 0.1
NEAR, AROUND = 1.3, 3.2  # steps from an onset: it must be reported, and it may be
TOGETHER_S = 0.1
# A laugh's onset matters less than a shout's, and a pause within one may pass for an onset.
NOT_A_SHOUT, WITHIN = 0.5, 0.3


@dataclass(frozen=True)
class Example:
    features: np.ndarray  # [direction, step, feature]
    # [direction and lastly strays, step]: steps to the nearest onset, if it was alone, and weight
    targets: np.ndarray


def example(material: Material, seed: int) -> Example | None:
    """None where the roll call failed."""
    scene = Scene(material, np.random.default_rng(seed))
    try:
        called = [
            bearing_of(scene.roll_call(n, scene.animals[0])) for n in range(len(scene.places))
        ]
    except BadTake:
        return None
    seats = {str(seat): bearing.signature for seat, bearing in enumerate(called)}
    groups = directions(seats)
    front_end = FrontEnd([typical([seats[one] for one in group]) for group in groups], scene.echo)
    sound = np.pad(scene.play(SECONDS, hurried=True), ((0, 4 * STEP), (0, 0)))
    features = np.concatenate(list(front_end.feed(sound, 0)), axis=1)[:, : len(sound) // STEP - 4]
    rows = {int(seat): row for row, group in enumerate(groups) for seat in group}
    rows[STRAY] = STRAY if scene.channels > 1 else 0
    steps = np.arange(features.shape[1] - LATE)
    targets = np.tile(np.float32([100, 0, 1]), (len(groups) + 1, len(steps), 1))
    for one in scene.utterances:
        within = (one.at < steps * STEP / RATE) & (steps * STEP / RATE < one.end)
        targets[rows[one.seat], within & (not one.animal), 2] = WITHIN
    for one in sorted(scene.utterances, key=lambda one: -one.at):  # the earlier of two prevails
        offsets = (one.at * RATE - middle_of_step(0)) / STEP - steps
        near = np.abs(offsets) < AROUND
        alone = sum(abs(other.at - one.at) < TOGETHER_S for other in scene.utterances) == 1
        targets[rows[one.seat], near, 0] = offsets[near]
        targets[rows[one.seat], near, 1:] = alone, 1 if one.animal else NOT_A_SHOUT
    return Example(features.astype(np.float16), targets)


def losses(outputs: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """[reading, Output], each summed over the batch."""
    offsets, alone, weights = targets.unbind(-1)
    near, around = offsets.abs() < NEAR, offsets.abs() < AROUND

    def cross_entropy(odds: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
        return functional.softplus(torch.where(truth, -odds, odds))

    seats, counts, timed = slice(None, STRAY), weights * (near | ~around), weights * around
    missed = outputs[..., Output.OFFSET] - offsets[:, seats]
    strays = outputs[..., Output.STRAY].mean(dim=2)
    each = [
        cross_entropy(outputs[..., Output.ONSET], near[:, seats]) * counts[:, seats],
        0.3
        * functional.smooth_l1_loss(missed, 0 * missed, reduction="none", beta=0.3)
        * timed[:, seats],
        0.2 * cross_entropy(outputs[..., Output.ALONE], alone[:, seats] > 0) * timed[:, seats],
        0.5 * cross_entropy(strays, near[:, STRAY]) * counts[:, STRAY],
    ]
    return torch.stack([one.flatten(1).sum(dim=1) for one in each], dim=1)


def batches(examples: list[Example], rng: np.random.Generator) -> list[list[int]]:
    """Scenes with the same number of directions go together."""
    rows, found = np.array([len(example.features) for example in examples]), []
    for count in np.unique(rows):
        order = rng.permutation(np.flatnonzero(rows == count))
        found += np.array_split(order, max(len(order) * max(count, 2) // ROWS_A_BATCH, 1))
    return [found[n].tolist() for n in rng.permutation(len(found))]


def train(examples: list[Example], epochs: int, seed: int) -> dict[str, np.ndarray]:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    network = Network(np.concatenate([one.features[0] for one in examples[:200]], dtype=np.float32))
    plan = [batches(examples, rng) for _ in range(epochs)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=DECAY, fused=True)
    steps = sum(map(len, plan))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.05)
    for number, epoch in enumerate(plan, 1):
        total = 0
        for batch in epoch:
            features = torch.from_numpy(np.stack([examples[n].features for n in batch])).float()
            # As if by other microphones, so that no scene is ever seen twice.
            features += 0.05 * torch.randn(*features.shape[:2], 1, features.shape[3])
            targets = torch.from_numpy(np.stack([examples[n].targets for n in batch]))
            loss = losses(network(features), targets)
            optimiser.zero_grad()
            (loss[0].sum() / 2 + loss[1].sum()).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 100)
            optimiser.step()
            schedule.step()
            total += loss[1].detach().numpy()
        print(f"Onsets, epoch {number} of {epochs}: {(total / len(examples)).round(2)}", flush=True)
    return network.arrays()
