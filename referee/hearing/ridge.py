"""A linear head on the network, fitted to duels between one family's own takes.

The network compares a sound with one take at a time. This learns what sets a family's sounds
apart from each other, however unlike they are to anything that the network was trained on.
"""

from enum import IntEnum
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from referee.hearing import network
from referee.hearing.augment import Stage
from referee.hearing.network import TAKE_LEAD_FRAMES
from referee.hearing.sound import Floats

# More rehearsals than these hardly help.
REHEARSALS, FEWEST_A_TAKE, MOST_A_TAKE = 2000, 12, 40
AT_ONCE = 50
PART_EDGES = (0, 2, 5, 10, 20)  # steps from the onset; the start is told in the most detail
SPECTRUM_WEIGHT = 2
RIDGE = 1.0  # of the mean variance
LEVEL_FRAMES, FOLLOWS_FRAMES = 4, 30


class Role(IntEnum):
    """What an animal's sound does in a duel."""

    FIRST = 0  # or level with the first
    FOLLOWS = 1
    TIES = 2


def rehearse(
    openings: Floats, animals: NDArray[np.str_]
) -> tuple[NDArray[np.float16], NDArray[np.str_], Floats]:
    """For each take, the duels that it leads: their summaries, answering animals and gaps."""
    takes, stage = len(openings), Stage(openings, animals)
    each = int(np.clip(REHEARSALS // takes, FEWEST_A_TAKE, MOST_A_TAKE))
    firsts = np.repeat(np.arange(takes), each)
    parts = []
    for start in range(0, len(firsts), AT_ONCE):
        duels = stage.rehearse(firsts[start : start + AT_ONCE])
        features = network.features(duels.bands)
        summaries = summary(network.trained().describe(features), features, TAKE_LEAD_FRAMES)
        parts.append((summaries.astype(np.float16), duels.answers, duels.gaps))
    heard, answers, gaps = map(np.concatenate, zip(*parts, strict=True))
    return heard.reshape(takes, each, -1), answers.reshape(takes, -1), gaps.reshape(takes, -1)


def fit(
    animals: NDArray[np.str_],
    summaries: NDArray[np.float16],
    answers: NDArray[np.str_],
    gaps: Floats,
) -> Floats:
    """[animal, Role, weight], by ridge regression. Times a summary, it gives a rough chance.

    This is quick, so it is done afresh for the animals at each table.
    """
    names = np.unique(animals)[:, None, None]
    leads, answers_to, level = animals[:, None] == names, answers == names, gaps < LEVEL_FRAMES
    roles = {
        Role.FIRST: leads | (answers_to & level),
        Role.FOLLOWS: answers_to & ~level & (gaps < FOLLOWS_FRAMES),
        Role.TIES: leads & level,
    }
    wanted = np.stack([roles[role] for role in Role], axis=1).reshape(-1, gaps.size)
    heard = summaries.reshape(gaps.size, -1).astype(np.float32)
    products = heard.T @ heard
    variances = products.diagonal() - products[-1] ** 2 / len(heard)
    held_back = np.arange(len(products) - 1)  # all but the constant
    products[held_back, held_back] += RIDGE * variances.mean()
    weights = np.linalg.solve(products, (wanted @ heard).T).T
    return np.asarray(weights, np.float32).reshape(len(names), len(Role), -1)


def summary(trunk: Floats, features: Floats, frame: int) -> Floats:
    """What follows one frame of each window, in a few parts, and a constant."""
    steps, frames = trunk[:, (frame + 1) // 2 :], SPECTRUM_WEIGHT * features[:, frame:]
    parts = [steps[:, start:end].mean(axis=1) for start, end in pairwise(PART_EDGES)]
    parts += [frames[:, 2 * start : 2 * end].mean(axis=1) for start, end in pairwise(PART_EDGES)]
    return np.concatenate([*parts, np.ones((len(trunk), 1))], axis=1, dtype=np.float32)
