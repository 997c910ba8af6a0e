"""Who has which seat, if players may have swapped or the box may have been turned.

A Bayes filter over the few ways in which a table changes. One shout says little about one seat,
but a swap changes two seats and a turn changes all of them, so every shout counts towards each.
"""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from referee.hearing.detector.direction.signature import Signature
from referee.hearing.detector.sound import Floats

CHANGE = 0.005  # the chance of one between two shouts
SWAP_SHARE, TURN_SHARE = 0.6, 0.3  # of changes. In the rest, anybody may sit anywhere.
MOST_PROOF = 4.0  # log odds, from one sound
TEMPERING = 0.7  # the odds of calls are too sure of themselves


class Arrangements:
    def __init__(self, homes: Floats, seats: Sequence[Signature], doubt: float) -> None:
        """`homes` is [direction, player] as at the roll call, with the players of `seats` first."""
        self._homes = homes
        swaps, turns = (self._moved(orders) for orders in (_swaps(len(seats)), _turns(seats)))
        anywhere = np.full_like(homes, 1 / homes.shape[1])
        self._seated = np.array([homes, *swaps, *turns, anywhere])
        shares = [
            *(SWAP_SHARE / len(swaps) for _ in swaps),
            *(TURN_SHARE / len(turns) for _ in turns),
            1 - SWAP_SHARE - TURN_SHARE,
        ]
        self._changes = np.array(shares) / sum(shares)
        self._chances = np.array([1 - doubt, *(doubt * self._changes)])

    @property
    def doubt(self) -> float:
        """The chance that anything has changed since the roll call."""
        return float(1 - self._chances[0])

    @property
    def seated(self) -> Floats:
        """[direction, player]: the chance that a shout from there is theirs."""
        return np.tensordot(self._chances, self._seated, 1).astype(np.float32)

    def note(self, direction: int, swapped: float, odds: Floats) -> None:
        """`swapped` is the log likelihood ratio that a shout was not by the player of its seat,
        and `odds` are each player's of having shouted it."""
        own = self._homes[direction] > 0
        others = np.where(own, 0, odds**TEMPERING)
        ratios = np.exp(swapped) * others / others.sum() * (~own).sum()
        ratios = np.where(own, 1, ratios.clip(np.exp(-MOST_PROOF), np.exp(MOST_PROOF)))
        chances = self._chances * (self._seated[:, direction] @ ratios)
        unchanged = (1 - 2 * CHANGE) * chances / chances.sum()
        self._chances = unchanged + CHANGE * np.array([1, *self._changes])  # or a change back

    def _moved(self, orders: Iterator[list[int]]) -> list[Floats]:
        unplaced = range(self._homes.shape[1])
        moved = (self._homes[:, [*order, *unplaced[len(order) :]]] for order in orders)
        return [one for one in moved if (one != self._homes).any()]


def _swaps(players: int) -> Iterator[list[int]]:
    for one, other in itertools.combinations(range(players), 2):
        yield [{one: other, other: one}.get(n, n) for n in range(players)]


def _turns(seats: Sequence[Signature]) -> Iterator[list[int]]:
    """A roll call may be in any order, so the order round the table is found from the delays."""
    delays = np.array([seat.delays_us for seat in seats])
    plane = np.linalg.svd(np.pad(delays, (0, 1)))[0][:-1, :2]
    ring = np.argsort(np.arctan2(*plane.T))
    for step in range(1, len(ring)):
        yield np.roll(ring, step)[np.argsort(ring)].tolist()
