"""Training the classifier's four networks.

Each network's inputs depend on the others' answers, so the evenings are heard again each round.
"""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
import torch
from torch.nn import functional

from models.hearing.evenings import Replay, Truth
from models.hearing.networks.perceptrons import ENSEMBLE, Ensemble
from referee.hearing.detector import classifier, second_look
from referee.hearing.detector.classifier import Classifier, Networks, Opinion
from referee.hearing.detector.direction.seating import Seating
from referee.hearing.detector.embedding import CALL, GIGGLE
from referee.hearing.detector.perceptrons import Inputs, Perceptrons, table

STEPS = {"calls": 5000, "shout": 4000, "second look": 2500, "swap": 1200}
OUTPUTS = {"calls": 1, "shout": 2, "second look": 3, "swap": 1}
BATCH, LEARNING_RATE, DECAY = 256, 5e-3, 0.2
DOUBTED = 4  # per cent of good shouts, by each test of the roll call
DISAGREEING = 0.5  # per cent of first shouts from their own seats, that are made unsure
JUST_BEFORE = 0.35  # how much a voice counts that begins in the second before a duel
SWAPPED = 0.05  # the share of evenings that are heard with the players in each other's seats
STRANGERS = (
    0.3  # of the shouts that a swap is learnt from, those that are also heard as a visitor's
)

Heard = list[tuple[Replay, list[Opinion]]]
Loss = Callable[[Callable], torch.Tensor]
Examples = tuple[list[str], torch.Tensor, Loss]  # the inputs' names, their rows, and the loss


def train(replays: list[Replay], seed: int) -> dict[str, np.ndarray]:
    torch.manual_seed(seed)
    rng, trained = np.random.default_rng(seed), {}
    networks = defaultdict(lambda: lambda inputs: np.zeros((1, 2), np.float32))

    def fit(name: str, examples: Examples) -> None:
        trained.update(_fit(name, *examples))
        networks[name] = Perceptrons(trained, name)

    fit("calls", _calls(replays))
    fit("shout", _shouts(_heard(replays[::3], networks, rng)))
    heard = _heard(replays, networks, rng)
    fit("swap", _swaps(heard, rng))
    # The second look must meet opinions of evenings that the first has not been fitted to.
    half, unseen = len(replays) // 4 * 2, []
    for fitted, others in ((heard[:half], replays[half:]), (heard[half:], replays[:half])):
        fit("shout", _shouts(fitted))
        unseen += _heard(others, networks, rng)
    fit("second look", _second_looks(unseen))
    fit("shout", _shouts(unseen))
    return trained | _thresholds(replays) | _swap_threshold(unseen)


def _heard(replays: list[Replay], networks: Networks, rng: np.random.Generator) -> Heard:
    heard = []
    for replay in replays:
        seating = Seating(replay.seats)
        if rng.random() < SWAPPED:
            seating.seated = np.roll(seating.homes, 1, axis=1)
        by = Classifier(seating, networks)
        heard.append((replay, list(map(by.weigh, replay.evening.candidates, replay.comparisons))))
    return heard


def _each(heard: Heard) -> list[tuple[Replay, Opinion, Truth]]:
    return [
        (replay, opinion, truth)
        for replay, opinions in heard
        for opinion, truth in zip(opinions, replay.evening.truths, strict=True)
    ]


def _rows(inputs: list[Inputs]) -> tuple[list[str], torch.Tensor]:
    names = list(inputs[0])
    return names, torch.from_numpy(np.concatenate([table(one, names) for one in inputs]))


def _calls(replays: list[Replay]) -> Examples:
    """A softmax over every player's calls and "no shout", whose score is 0."""
    met = [
        (
            classifier.call_inputs(candidate, comparison, replay.seats["0"].channels),
            comparison,
            truth,
        )
        for replay in replays
        for candidate, truth, comparison in zip(
            replay.evening.candidates, replay.evening.truths, replay.comparisons, strict=True
        )
        if not truth.is_part
    ]
    names, rows = _rows([inputs for inputs, *_ in met])
    most = max(len(comparison.players) for _, comparison, _ in met)
    places, priors = np.zeros((len(met), most), int), np.full((len(met), 1 + most), -99, np.float32)
    answers, first = np.zeros(len(met), int), 0
    for n, (_, comparison, truth) in enumerate(met):
        count, players = len(comparison.players), comparison.players
        places[n, :count] = first + np.arange(count)
        priors[n, : 1 + count] = (0, *np.log(comparison.shares / (players.max() + 1)))
        first += count
        if shout := truth.shout:
            own = {comparison.animals[m]: m + 1 for m in np.flatnonzero(players == shout.seat)}
            answers[n] = own.get(shout.animal, own[None])
    places, priors, answers = map(torch.from_numpy, (places, priors, answers))

    def loss(network: Callable) -> torch.Tensor:
        batch = torch.randint(len(answers), (BATCH // 3,))
        used = priors[batch, 1:] > -99
        scores = network(rows[places[batch][used]])[..., 0]
        scores = torch.zeros(ENSEMBLE, *used.shape).masked_scatter(used, scores)
        scores = (functional.pad(scores, (1, 0)) + priors[batch]).flatten(0, 1)
        return functional.cross_entropy(scores, answers[batch].repeat(ENSEMBLE))

    return names, rows, loss


def _binary(examples: list[tuple[Inputs, list[bool], list[float]]]) -> Examples:
    """Each has its inputs, the truth of each output, and how much each of those counts."""
    inputs, truths, counts = zip(*examples, strict=True)
    (names, rows), truths, counts = _rows(inputs), torch.tensor(truths), torch.tensor(counts)

    def loss(network: Callable) -> torch.Tensor:
        batch = torch.randint(len(rows), (BATCH,))
        odds = network(rows[batch])
        each = functional.softplus(torch.where(truths[batch], -odds, odds)) * counts[batch]
        return each.sum(dim=2).mean()

    return names, rows, loss


def _weights(replay: Replay) -> list[float]:
    """Scenes have far more voices just before a duel than a table does, to learn them from."""
    both = list(zip(replay.evening.candidates, replay.evening.truths, strict=True))
    duels = [one.at for one, truth in both if truth.shout and not truth.behind]
    return [
        JUST_BEFORE if not truth.shout and any(0.08 < at - one.at < 1 for at in duels) else 1.0
        for one, truth in both
    ]


def _shouts(heard: Heard) -> Examples:
    return _binary(
        [
            (opinion.inputs, [bool(truth.shout), truth.behind], [weight, bool(truth.shout)])
            for replay, opinions in heard
            for opinion, truth, weight in zip(
                opinions, replay.evening.truths, _weights(replay), strict=True
            )
        ]
    )


def _second_looks(heard: Heard) -> Examples:
    """Each possible shout, with what has been heard around it by the time that it is decided."""
    examples = []
    for replay, opinions in heard:
        weights = _weights(replay)
        for n, (own, truth) in enumerate(zip(opinions, replay.evening.truths, strict=True)):
            if own.shout < second_look.AWAITED_FROM:
                continue
            around = opinions[max(n - 8, 0) : n + 9]
            plain = [one.at - own.at for one in around if second_look.is_plain(one, one.shout)]
            gaps = [max(gap, 0) for gap in plain if gap > -second_look.ANSWER_S]
            waited_s = min(
                min(gaps, default=np.inf) + second_look.TOGETHER_S, second_look.AWAITED_S
            )
            inputs = second_look.inputs_of(own, around, waited_s, replay.owners)
            is_shout = bool(truth.shout)
            is_named = is_shout and truth.shout.animal == own.likeliest_animal
            counts = [weights[n], is_shout, is_shout]
            examples.append((inputs, [is_shout, truth.behind, is_named], counts))
    return _binary(examples)


def _swaps(heard: Heard, rng: np.random.Generator) -> Examples:
    """Each shout from its own seat and from another's, where it may also be a stranger's."""
    examples = []
    for replay, opinion, truth in _each(heard):
        if not truth.shout or opinion.swapped is None:
            continue
        candidate, comparison, player = opinion.candidate, opinion.comparison, truth.shout.seat
        if not len(distinct := np.flatnonzero(comparison.is_distinct[player])):
            continue
        calls = classifier.call_inputs(candidate, comparison, replay.seats["0"].channels)
        own, taken = (comparison.players == one for one in (player, rng.choice(distinct)))
        seatings = [(own, np.isin(comparison.players, distinct), False), (taken, ~taken, True)]
        if rng.random() < STRANGERS and not (own | taken).all():
            seatings.append((taken, ~taken & ~own, False))
        for seat, others, is_swapped in seatings:
            inputs = classifier.swap_inputs(candidate, calls, opinion.odds, seat, others)
            examples.append((inputs, [is_swapped], [1.0]))
    return _binary(examples)


def _fit(name: str, inputs: list[str], rows: torch.Tensor, loss: Loss) -> dict[str, np.ndarray]:
    network, steps, recent = Ensemble(rows, OUTPUTS[name]), STEPS[name], []
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.1)
    for _ in range(steps):
        value = loss(network)
        optimiser.zero_grad()
        value.backward()
        optimiser.step()
        schedule.step()
        recent.append(value.item())
    print(f"Classifier, {name}: {np.mean(recent[-300:]):.4f} on {len(rows)} rows", flush=True)
    return network.arrays(name, inputs)


def _swap_threshold(heard: Heard) -> dict[str, np.ndarray]:
    ratios = [
        opinion.swapped
        for _, opinion, truth in _each(heard)
        if truth.shout and not truth.behind and opinion.swapped is not None
    ]
    return {"thresholds.swapped": np.percentile(ratios, 100 - DISAGREEING)}


def _thresholds(replays: list[Replay]) -> dict[str, np.ndarray]:
    """For the roll call."""
    repeats, rivals, giggles = [], [], []
    for takes in (own for replay in replays for own in replay.takes.values()):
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
