"""The order of the piles round the table."""

from collections.abc import Sequence

import numpy as np

from referee.sight.reader.pictures import Floats

ROUND = 0.35  # of their length, that the piles must be wide to be a ring and not a row


def order(middles: Sequence[Floats], were_in_turn: bool) -> list[int]:
    """Which pile is each player's, clockwise from the first. `middles` are in order of arrival.

    Flips that went in turn are believed if they went round the table either way, or along a row.
    """
    offsets, arrival = np.subtract(middles, np.mean(middles, axis=0)), list(range(len(middles)))
    angles = np.arctan2(offsets[:, 1], offsets[:, 0])
    clockwise = sorted(arrival, key=lambda n: (angles[n] - angles[0]) % (2 * np.pi))
    spreads = np.linalg.svd(offsets, compute_uv=False)
    is_believed = clockwise[:0:-1] == arrival[1:] or spreads[-1] < ROUND * spreads[0]
    return arrival if were_in_turn and is_believed else clockwise
