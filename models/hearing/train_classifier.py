"""The three networks of the detector's classifier.py.

What the box has learnt and lately heard depends on its own answers, so the evenings are heard
again with each round's weights.
"""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from models.hearing.evenings import Evening, replayed
from referee.hearing.detector.classifier import ENSEMBLE, swap_features
from referee.hearing.detector.direction.signature import directions
from referee.hearing.detector.embedding import CALL, GIGGLE

WIDTH = 48
ROUNDS = (["calls"], ["shout"], ["calls"], ["shout", "swap"])
STEPS, BATCH, LEARNING_RATE, DECAY, NOISE = 2000, 256, 5e-3, 0.2, 0.15
DOUBTED = 4
PARTIAL = 0.35  # the share of evenings that are also heard with less than a whole roll call


def train(evenings: list[Evening], seed: int) -> dict[str, np.ndarray]:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    trained = {}
    for number, names in enumerate(ROUNDS, 1):
        met = [
            (weighed, truth, evening)
            for evening in evenings
            for whole in [True, False][: 1 + (rng.random() < PARTIAL)]
            for weighed, truth in replayed(evening, trained, rng, whole)
        ]
        for name in names:
            rows, loss = {"calls": _calls, "shout": _shouts, "swap": _swaps}[name](met)
            losses = [_fit(trained, f"{name}.{member}", rows, loss) for member in range(ENSEMBLE)]
            print(f"Classifier, round {number}, {name}: {np.mean(losses):.4f}", flush=True)
    return trained | _thresholds(evenings)


def _thresholds(evenings: list[Evening]) -> dict[str, np.ndarray]:
    """For the roll call. Each leads it to doubt DOUBTED per cent of good shouts."""
    repeats, rivals, giggles = [], [], []
    for takes in (own for evening in evenings for own in evening.takes.values()):
        vectors = np.stack([take.embedding[-1] for take in takes])
        animals = np.array([take.animal for take in takes])
        cosines, same = vectors[:, CALL] @ vectors[:, CALL].T, animals[:, None] == animals
        repeats += cosines[np.triu(same, 1)].tolist()
        rivals += np.where(np.tril(~same), cosines, 0).max(axis=1).tolist()
        giggles += vectors[:, GIGGLE].tolist()
    return {
        "thresholds.repeat": np.percentile(repeats, DOUBTED),
        "thresholds.same_call": np.percentile(rivals, 100 - DOUBTED),
        "thresholds.giggle": np.percentile(giggles, 100 - DOUBTED),
    }


Loss = Callable[[Callable], torch.Tensor]


def _calls(met: list) -> tuple[torch.Tensor, Loss]:
    """A softmax over every player's calls and "no shout", whose score is 0."""
    met = [(weighed.opinion, truth) for weighed, truth, _ in met if not truth.is_part]
    rows = torch.from_numpy(np.concatenate([opinion.call_features for opinion, _ in met]))
    most = max(len(opinion.calls) for opinion, _ in met)
    places, priors = np.zeros((len(met), most), int), np.full((len(met), 1 + most), -99, np.float32)
    answers, first = np.zeros(len(met), int), 0
    for n, (opinion, truth) in enumerate(met):
        calls = opinion.calls
        places[n, : len(calls)] = first + np.arange(len(calls))
        priors[n, : 1 + len(calls)] = (
            0,
            *np.log([call.share / len(opinion.by_voice) for call in calls]),
        )
        first += len(calls)
        if shout := truth.shout:
            own = {call.animal: m + 1 for m, call in enumerate(calls) if call.player == shout.seat}
            answers[n] = own.get(shout.animal, own[None])
    places, priors, answers = map(torch.from_numpy, (places, priors, answers))

    def loss(network: Callable) -> torch.Tensor:
        batch = torch.randint(len(answers), (BATCH // 2,))
        used = priors[batch, 1:] > -99
        scores = torch.zeros(used.shape).masked_scatter(
            used, network(rows[places[batch][used]])[:, 0]
        )
        return functional.cross_entropy(
            functional.pad(scores, (1, 0)) + priors[batch], answers[batch]
        )

    return rows, loss


def _shouts(met: list) -> tuple[torch.Tensor, Loss]:
    rows = torch.from_numpy(np.stack([weighed.opinion.features for weighed, *_ in met]))
    answers = torch.tensor([[bool(truth.shout), truth.behind] for _, truth, _ in met]).float()

    def loss(network: Callable) -> torch.Tensor:
        batch = torch.randint(len(answers), (BATCH,))
        each = functional.binary_cross_entropy_with_logits(
            network(rows[batch]), answers[batch], reduction="none"
        )
        return (each[:, 0] + each[:, 1] * answers[batch, 0]).mean()

    return rows, loss


def _swaps(met: list) -> tuple[torch.Tensor, Loss]:
    """Each candidate twice: with its seat's player, and with another taken to sit there."""
    pairs = []
    for weighed, _, evening in met:
        candidate, opinion = weighed.candidate, weighed.opinion
        seats, direction = directions(evening.seats), candidate.onset.direction
        if direction < len(seats) > 1:
            whose = np.array([str(call.player) for call in opinion.calls])
            other = (direction + 1 + len(pairs) % (len(seats) - 1)) % len(seats)
            owns = [np.isin(whose, seats[n]) for n in (direction, other)]
            pairs.append(
                [
                    swap_features(candidate, opinion.odds, opinion.call_features, own, ~own)
                    for own in owns
                ]
            )
    rows = torch.from_numpy(np.array(pairs)).flatten(0, 1)

    def loss(network: Callable) -> torch.Tensor:
        batch = torch.randint(len(rows), (BATCH,))
        return functional.binary_cross_entropy_with_logits(
            network(rows[batch])[:, 0], (batch % 2).float()
        )

    return rows, loss


def _fit(trained: dict, name: str, rows: torch.Tensor, loss: Loss) -> float:
    mean, spread = rows.mean(dim=0), rows.std(dim=0) + 0.05
    layers = [nn.Linear(len(mean), WIDTH), nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, 2)]
    network = nn.Sequential(layers[0], nn.ReLU(), layers[1], nn.ReLU(), layers[2])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, STEPS, pct_start=0.1)
    recent = []
    for _ in range(STEPS):
        value = loss(lambda some: network((some - mean) / spread + NOISE * torch.randn_like(some)))
        optimiser.zero_grad()
        value.backward()
        optimiser.step()
        schedule.step()
        recent.append(value.item())
    with torch.no_grad():
        layers[0].weight /= spread
        layers[0].bias -= layers[0].weight @ mean
    for n, layer in enumerate(layers):
        trained.update(
            {f"{name}.{n}.{key}": one.numpy() for key, one in layer.state_dict().items()}
        )
    return float(np.mean(recent[-200:]))
