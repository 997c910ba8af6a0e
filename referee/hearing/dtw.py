"""Lining a take up with what was heard, when the two were shouted at different paces."""

import numpy as np
from numpy.typing import NDArray

from referee.hearing.sound import Floats

WARP_COST = 0.06  # for each step at which the shout lingers or hurries


def align(similarity: Floats, starts: NDArray[np.intp]) -> NDArray[np.intp]:
    """The best path through `similarity[take's step, heard step, pair]` from each start.

    For each step of the take, the heard sound moves on by none, one or two. The result is
    `[take's step, start, pair]`, and holds indices into the flattened similarity.
    """
    steps, heard_steps, pairs = similarity.shape
    moves = np.empty(similarity.shape, np.int8)
    ahead = np.zeros((heard_steps + 2, pairs), np.float32)
    for step in reversed(range(steps)):
        linger, keep_pace, hurry = ahead[:-2] - WARP_COST, ahead[1:-1], ahead[2:] - WARP_COST
        best = np.maximum(np.maximum(linger, hurry), keep_pace)
        moves[step] = 1 + (hurry == best).view(np.int8) - (linger == best).view(np.int8)
        ahead[:-2] = best + similarity[step]
        ahead[-2:] = ahead[-3]

    path = np.empty((steps, len(starts), pairs), np.intp)
    places = np.repeat(starts[:, None], pairs, axis=1)
    for step in range(steps):
        path[step] = (step * heard_steps + places) * pairs + np.arange(pairs)
        places = np.minimum(places + moves.take(path[step]), heard_steps - 1)
    return path
