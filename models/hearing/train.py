"""Fine-tuning the network for a fixed number of seeded steps."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from itertools import count, islice

import numpy as np
import torch
from torch.nn import functional

from models.hearing.batches import Batch, DataLoader, bump
from models.linear import linear
from referee.hearing import network
from referee.hearing.network import NEARBY_FRAMES, STARTS, ZONE, Order, Taught

LEARNING_RATE, WARM_UP_STEPS = 4e-4, 100
REPORT_EVERY = 200
AVERAGED_OVER = 300  # steps; the weights that are kept are a moving average
IMPOSSIBLE = -1e4
# Mixing a batch costs as much as learning from it, so each is replayed a few times.
FRESH_EVERY, REPLAY_BUFFER = 2, 1500
# In frames from the onset that is judged: where a first shout may lie, and a later one.
EARLIEST, LATEST_FIRST, LATEST = -15, 20, 31
LEVEL = 6  # frames; between a dead heat and the closest duel that should have a winner
CLOSE = 3.5, 8.5  # a lead of between so many frames may be called either way


class TorchNetwork(network.Network):
    def _layer(self, name: str, values: torch.Tensor) -> torch.Tensor:
        return linear(values, self._parameters[name], self._parameters[f"{name}.bias"])

    def _relu(self, values: torch.Tensor) -> torch.Tensor:
        return values.relu()

    def _plain(self, values: torch.Tensor) -> np.ndarray:
        return values.detach().numpy()


def losses(net: TorchNetwork, batch: Batch) -> dict[str, torch.Tensor]:
    templates, weights, sounds = net.encode_takes(torch.from_numpy(batch.takes).float())
    same_player = batch.take_players[:, None] == batch.take_players
    same_animal = batch.take_animals[:, None] == batch.take_animals
    with torch.no_grad():
        similarity = net.similarity(templates, weights, sounds)
    consistency = network.consistency(
        similarity, same_player & same_animal, same_player & ~same_animal
    )
    taught = Taught(templates, weights, torch.from_numpy(consistency))
    animals = torch.from_numpy(np.unique(batch.take_animals)[:, None] == batch.take_animals)

    scan = net.scan(torch.from_numpy(batch.windows).float())
    frames = frames_to_judge(scan.onsets.detach(), batch)
    found = net.compare(scan, frames, taught, animals.float())
    delays = batch.starts - frames[:, None]
    timings = timings_of(delays)
    onsets = torch.from_numpy(batch.onsets)
    missed = functional.binary_cross_entropy_with_logits(scan.onsets, onsets, reduction="none")

    # For each animal that is shouted: its takes, and those of them that are the shouter's.
    window, animal = np.nonzero(timings >= Order.FIRST)
    its, delay = animals[animal], delays[window, animal, None]
    theirs = its & torch.from_numpy(batch.shouters[window, animal, None] == batch.take_players)
    stranger = ~theirs.any(dim=1, keepdim=True)
    voices = torch.cat([found.takes[window], found.strangers[window, animal][:, None]], dim=1)
    anyone = torch.cat([its, torch.ones_like(stranger)], dim=1)
    own_onsets = torch.from_numpy(bump(delay - NEARBY_FRAMES[0], len(NEARBY_FRAMES)))

    # Asking the raw similarity for the answer as well gets the embeddings going far sooner.
    nearest = np.abs(delay / 2 - STARTS).argmin(axis=1)
    raw = network.SHARPNESS * found.scores[window, :, nearest].mean(dim=-1)
    rivals = torch.from_numpy(timings[window][:, batch.take_animals] == Order.NEVER)
    timing = functional.cross_entropy(found.timings.mT, torch.from_numpy(timings))
    return {
        "timing": 0.7 * timing * len(animals),
        "lead": lead_loss(found.leads, delays),
        "onset": 0.2 * missed[:, 10:-12].sum(dim=1).mean(),
        "own onset": 0.2 * functional.cross_entropy(found.onsets[window, animal], own_onsets),
        "voice": 0.7 * nll(voices, torch.cat([theirs, stranger], dim=1), anyone),
        "what": 0.5 * nll(raw[..., 0], its, its | rivals),
        "who": 0.25 * nll(raw[..., 1], theirs | (its & stranger), its | rivals),
    }


def frames_to_judge(onsets: torch.Tensor, batch: Batch) -> np.ndarray:
    """Mostly the network's own onsets, mistakes and all, as in play."""
    zone = slice(ZONE.start - 5, ZONE.stop + 4)
    chances = onsets.sigmoid() + torch.from_numpy(batch.cues) / 2 + 1e-6
    return zone.start + torch.multinomial(chances[:, zone], 1)[:, 0].numpy()


def first_of(delays: np.ndarray) -> np.ndarray:
    near = (delays >= EARLIEST) & (delays <= LATEST_FIRST)
    return np.where(near, delays, np.inf).min(axis=1, keepdims=True)


def lead_loss(leads: torch.Tensor, delays: np.ndarray) -> torch.Tensor:
    """One answer for each window: this animal came first alone, or in a dead heat, or none did."""
    first = first_of(delays)
    behind = np.where(np.isfinite(first), delays - np.nan_to_num(first), np.inf)
    lead = np.where(behind > 0, behind, np.inf).min(axis=1, keepdims=True)
    alone = (behind == 0) & (lead > CLOSE[0])
    level = (behind >= 0) & (behind < CLOSE[1]) & (lead < CLOSE[1])
    right = np.stack([alone, level], axis=-1).reshape(len(delays), -1)
    right = torch.from_numpy(np.column_stack([right, ~right.any(axis=1)]))
    return nll(functional.pad(leads.flatten(1), (0, 1)), right, torch.ones_like(right))


def timings_of(delays: np.ndarray) -> np.ndarray:
    first = first_of(delays)
    cases = [delays < EARLIEST, delays > LATEST, np.isfinite(first) & (delays <= first + LEVEL)]
    return np.select(cases, [Order.EARLIER, Order.NEVER, Order.FIRST], Order.LATER)


def replayed(loader: DataLoader) -> Iterator[Batch]:
    buffer: deque[Batch] = deque(maxlen=REPLAY_BUFFER)
    for n in count():
        if n % FRESH_EVERY == 0 or n < REPLAY_BUFFER // 10:
            buffer.append(loader.batch())
            yield buffer[-1]
        else:
            yield loader.any_of(buffer)


def nll(logits: torch.Tensor, right: torch.Tensor, possible: torch.Tensor) -> torch.Tensor:
    """The negative log likelihood of any right class, among the possible ones."""
    total, wanted = (logits.masked_fill(~m, IMPOSSIBLE).logsumexp(dim=1) for m in (possible, right))
    return (total - wanted).mean()


def train(
    loader: DataLoader, start: Mapping[str, np.ndarray], steps: int, seed: int
) -> dict[str, np.ndarray]:
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # so that sums are always taken in the same order
    torch.set_flush_denormal(True)
    weights = {name: torch.from_numpy(w).float().requires_grad_() for name, w in start.items()}
    optimiser = torch.optim.AdamW(
        weights.values(), betas=(0.9, 0.99), weight_decay=0.02, fused=True
    )
    net, history = TorchNetwork(weights, torch), defaultdict(list)
    average = {name: weight.detach().clone() for name, weight in weights.items()}
    for step, batch in enumerate(islice(replayed(loader), steps), 1):
        parts = losses(net, batch)
        sum(parts.values()).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 3)
        schedule = min(step / WARM_UP_STEPS, 1.02 - step / steps)
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * schedule
        optimiser.step()
        optimiser.zero_grad()
        for name, weight in weights.items():
            average[name].lerp_(weight.detach(), 1 / min(step, AVERAGED_OVER))
        for name, loss in parts.items():
            history[name].append(loss.item())
        if step % REPORT_EVERY == 0:
            means = ", ".join(f"{name} {np.mean(history.pop(name)):.3f}" for name in parts)
            print(f"Step {step} of {steps}: {means}", flush=True)
    torch.set_flush_denormal(False)
    return {name: weight.half().numpy() for name, weight in average.items()}
