"""Train the network: python -m models.hearing.train CORPUS.pickle OUT.npz MINUTES [FROM.npz]"""

import pickle
import sys
import time
import zlib
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from models.hearing.corpus import Corpus
from models.hearing.lessons import Lesson, School, bump
from referee.hearing import network
from referee.hearing.network import (
    EMBEDDING,
    NEARBY_FRAMES,
    STARTS,
    TILE_BANDS,
    ZONE,
    Taught,
    Timing,
)
from referee.hearing.sound import BANDS

TEXTURES, TRUNK, SCENE, JUDGE = 24, 176, 64, 96
LEARNING_RATE = 1.1e-3
REPORT_EVERY = 500
AVERAGED_OVER = 300  # lessons; the weights that are saved are a running average
IMPOSSIBLE = -1e4
# Mixing a lesson costs as much as learning from it, so each is used a few times.
FRESH_EVERY, REMEMBERED = 3, 4000
# In frames from the onset that is judged: where a first shout may lie, and a later one.
EARLIEST, LATEST_FIRST, LATEST = -15, 20, 31
LEVEL = 6  # frames; between a dead heat and the closest duel that should have a winner
CLOSE = 3.5, 8.5  # a lead of between so many frames may be called either way

LAYERS = {
    "input": (6 * (BANDS + 1), TRUNK),
    "tiles0": (12 * TILE_BANDS, TEXTURES),
    "tiles1": ((BANDS // TILE_BANDS - 1) * TEXTURES, TRUNK),
    **{f"trunk{n}": (3 * TRUNK, TRUNK) for n in range(len(network.TRUNK_REACHES))},
    **{f"mix{n}": (TRUNK, TRUNK) for n in range(len(network.TRUNK_REACHES))},
    "heard": (TRUNK, 2 * EMBEDDING),
    "taught": (TRUNK, 2 * EMBEDDING),
    "stress": (TRUNK, 1),
    "scene": (TRUNK, SCENE),
    **{f"onset{n}": (3 * SCENE, SCENE) for n in range(len(network.ONSET_REACHES))},
    "onsets": (SCENE, 2),
    "setting": (2 * len(NEARBY_FRAMES) + 2 * SCENE, JUDGE),
    "about": (14, JUDGE),
    "take0": (16 * len(STARTS), JUDGE),
    "take1": (JUDGE, JUDGE),
    "animal0": (2 * JUDGE, JUDGE),
    "animal1": (2 * JUDGE, JUDGE),
    "animal2": (2 * JUDGE, JUDGE),
    "leads": (JUDGE, 2),
    "timings": (JUDGE, len(Timing)),
    "own onset": (JUDGE, len(NEARBY_FRAMES)),
    "stranger": (JUDGE, 1),
    "voice0": (2 * JUDGE, JUDGE // 2),
    "voice1": (JUDGE // 2, 1),
}


class Learner(network.Network):
    """Multiplies at half precision on processors with bfloat16, which do that much faster."""

    PRECISION = torch.bfloat16 if "bf16" in Path("/proc/cpuinfo").read_text() else torch.float32

    def _layer(self, name: str, values: torch.Tensor) -> torch.Tensor:
        weight, bias = (self._weights[key].to(self.PRECISION) for key in (name, f"{name}.bias"))
        flat = torch.addmm(bias, values.reshape(-1, len(weight)).to(self.PRECISION), weight)
        return flat.reshape(*values.shape[:-1], -1).float()

    def _relu(self, values: torch.Tensor) -> torch.Tensor:
        return values.relu()

    def _plain(self, values: torch.Tensor) -> np.ndarray:
        return values.detach().numpy()


def fresh_weights() -> dict[str, torch.Tensor]:
    weights = {}
    for name, (inputs, outputs) in LAYERS.items():
        weights[name] = torch.randn(inputs, outputs) / inputs**0.5 / (4 if outputs < 8 else 1)
        weights[f"{name}.bias"] = torch.zeros(outputs)
    weights["taught"] = weights["heard"].clone()
    weights["onsets.bias"] -= 4
    return weights


def losses(net: Learner, lesson: Lesson) -> dict[str, torch.Tensor]:
    patterns, stress, sounds = net.study(torch.from_numpy(lesson.takes).float())
    same_player = lesson.take_players[:, None] == lesson.take_players
    same_animal = lesson.take_animals[:, None] == lesson.take_animals
    with torch.no_grad():
        likeness = net.likeness(patterns, stress, sounds)
    steady = network.steadiness(likeness, same_player & same_animal, same_player & ~same_animal)
    taught = Taught(patterns, stress, torch.from_numpy(steady))
    animals = torch.from_numpy(np.unique(lesson.take_animals)[:, None] == lesson.take_animals)

    scan = net.scan(torch.from_numpy(lesson.windows).float())
    frames = frames_to_judge(scan.onsets.detach(), lesson)
    found = net.compare(scan, frames, taught, animals.float())
    delays = lesson.starts - frames[:, None]
    timings = timings_of(delays)
    onsets = torch.from_numpy(lesson.onsets)
    missed = functional.binary_cross_entropy_with_logits(scan.onsets, onsets, reduction="none")

    # For each animal that is shouted: its takes, and those of them that are the shouter's.
    window, animal = np.nonzero(timings >= Timing.FIRST)
    its, delay = animals[animal], delays[window, animal, None]
    theirs = its & torch.from_numpy(lesson.shouters[window, animal, None] == lesson.take_players)
    stranger = ~theirs.any(dim=1, keepdim=True)
    voices = torch.cat([found.takes[window], found.strangers[window, animal][:, None]], dim=1)
    anyone = torch.cat([its, torch.ones_like(stranger)], dim=1)
    own_onsets = torch.from_numpy(bump(delay - NEARBY_FRAMES[0], len(NEARBY_FRAMES)))

    # Asking the raw likeness for the answer as well gets the embeddings going far sooner.
    raw = 15 * found.scores[window, :, np.abs(delay / 2 - STARTS).argmin(axis=1)].mean(dim=-1)
    rivals = torch.from_numpy(timings[window][:, lesson.take_animals] == Timing.NEVER)
    timing = functional.cross_entropy(found.timings.mT, torch.from_numpy(timings))
    return {
        "timing": 0.7 * timing * len(animals),
        "lead": lead_loss(found.leads, delays),
        "onset": 0.2 * missed[:, 10:-12].sum(dim=1).mean(),
        "own onset": 0.2 * functional.cross_entropy(found.onsets[window, animal], own_onsets),
        "voice": 0.7 * surprise(voices, torch.cat([theirs, stranger], dim=1), anyone),
        "what": 0.5 * surprise(raw[..., 0], its, its | rivals),
        "who": 0.25 * surprise(raw[..., 1], theirs | (its & stranger), its | rivals),
    }


def frames_to_judge(onsets: torch.Tensor, lesson: Lesson) -> np.ndarray:
    """Mostly the network's own onsets, mistakes and all, as in play."""
    zone = slice(ZONE.start - 5, ZONE.stop + 4)
    chances = onsets.sigmoid() + torch.from_numpy(lesson.cues) / 2 + 1e-6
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
    return surprise(functional.pad(leads.flatten(1), (0, 1)), right, torch.ones_like(right))


def timings_of(delays: np.ndarray) -> np.ndarray:
    first = first_of(delays)
    cases = [delays < EARLIEST, delays > LATEST, np.isfinite(first) & (delays <= first + LEVEL)]
    return np.select(cases, [Timing.EARLIER, Timing.NEVER, Timing.FIRST], Timing.LATER)


def timetable(school: School) -> Iterator[Lesson]:
    remembered: deque[Lesson] = deque(maxlen=REMEMBERED)
    for n in count():
        if n % FRESH_EVERY == 0 or n < REMEMBERED // 10:
            remembered.append(school.lesson())
            yield remembered[-1]
        else:
            yield school.any_of(remembered)


def surprise(odds: torch.Tensor, right: torch.Tensor, possible: torch.Tensor) -> torch.Tensor:
    total, wanted = (odds.masked_fill(~m, IMPOSSIBLE).logsumexp(dim=1) for m in (possible, right))
    return (total - wanted).mean()


def train(school: School, weights: dict[str, torch.Tensor], minutes: float, out: Path) -> None:
    for weight in weights.values():
        weight.requires_grad_()
    matrices = [w for w in weights.values() if w.ndim == 2 and min(w.shape) > 16]
    rest = [w for w in weights.values() if w.ndim == 1 or min(w.shape) <= 16]
    optimisers = [
        torch.optim.Muon(
            matrices, LEARNING_RATE, weight_decay=0.05, ns_steps=4, adjust_lr_fn="match_rms_adamw"
        ),
        torch.optim.AdamW(rest, LEARNING_RATE, weight_decay=0, fused=True),
    ]
    net, history, began = Learner(weights, torch), defaultdict(list), time.monotonic()
    average = {name: weight.detach().clone() for name, weight in weights.items()}
    for done, lesson in enumerate(timetable(school), 1):
        left = 1 - (time.monotonic() - began) / (60 * minutes)
        parts = losses(net, lesson)
        sum(parts.values()).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 3)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(done / 100, left + 0.01)
            optimiser.step()
            optimiser.zero_grad()
        for name, weight in weights.items():
            average[name].lerp_(weight.detach(), 1 / min(done, AVERAGED_OVER))
        for name, loss in parts.items():
            history[name].append(loss.item())
        if done % REPORT_EVERY == 0 or left <= 0:
            means = " ".join(f"{name} {np.mean(history.pop(name)):.3f}" for name in parts)
            print(f"{done} lessons, {time.monotonic() - began:.0f} s: {means}", flush=True)
            np.savez(out, **{name: weight.half().numpy() for name, weight in average.items()})
        if left <= 0:
            return


def main(corpus: str, out: str, minutes: str, start_from: str | None = None) -> None:
    torch.manual_seed(1)
    weights = fresh_weights()
    if start_from:
        weights |= {name: torch.from_numpy(w).float() for name, w in np.load(start_from).items()}
    school = School(
        Corpus(**pickle.loads(Path(corpus).read_bytes())), seed=zlib.crc32(out.encode())
    )
    train(school, weights, float(minutes), Path(out))


if __name__ == "__main__":
    main(*sys.argv[1:])
