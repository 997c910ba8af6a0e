"""Who has which seat, if players may have swapped or the box may have been turned.

A Bayes filter over the few ways in which a table changes. One shout says little about one seat,
but a swap changes two seats and a turn changes all of them, so every shout counts towards each.
If only one seat sounds like another player, its own player's voice has changed, and nobody moved.
"""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from referee.hearing.detector.direction.signature import Signature
from referee.hearing.detector.sound import Floats

CHANGE = 0.005  # the chance of one between two shouts
SWAP_SHARE, TURN_SHARE = 0.6, 0.3  # of changes. In the rest, anybody may sit anywhere.
NEW_VOICE = 0.2  # how often a voice comes to sound like another's, against a change of seats
MOST_PROOF = 4.0  # log odds, from one sound
TEMPERING = 0.7  # the odds of calls are too sure of themselves


class Arrangements:
    def __init__(self, homes: Floats, seats: Sequence[Signature], doubt: float) -> None:
        """`homes` is [direction, player] as at the roll call, with the players of `seats` first."""
        self._homes = homes
        swaps, turns = (self._moved(orders) for orders in (_swaps(len(seats)), _turns(seats)))
        anywhere = np.full_like(homes, 1 / homes.shape[1])
        voices = list(_new_voices(homes, len(seats)))
        self._heard = np.array([homes, *swaps, *turns, anywhere, *voices])
        self._seated = np.array([homes, *swaps, *turns, anywhere, *[homes] * len(voices)])
        self._moves = slice(1, len(self._heard) - len(voices))
        shares = [
            *(SWAP_SHARE / len(swaps) for _ in swaps),
            *(TURN_SHARE / len(turns) for _ in turns),
            1 - SWAP_SHARE - TURN_SHARE,
        ]
        moves = np.array(shares) / sum(shares)
        self._changes = np.array([1, *moves, *(NEW_VOICE / len(voices) for _ in voices)])
        self._chances = np.array([1 - doubt, *(doubt * moves), *[0] * len(voices)])

    @property
    def doubt(self) -> float:
        """The chance that anybody has another seat since the roll call."""
        return float(self._chances[self._moves].sum())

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
        chances = self._chances * (self._heard[:, direction] @ ratios)
        changes = CHANGE * self._changes  # the first is a change back
        self._chances = (1 - changes.sum()) * chances / chances.sum() + changes

    def _moved(self, orders: Iterator[list[int]]) -> list[Floats]:
        unplaced = range(self._homes.shape[1])
        moved = (self._homes[:, [*order, *unplaced[len(order) :]]] for order in orders)
        return [one for one in moved if (one != self._homes).any()]


def _new_voices(homes: Floats, players: int) -> Iterator[Floats]:
    """How the seats sound if one player has come to sound like another."""
    for own, other in itertools.permutations(range(players), 2):
        heard = homes.copy()
        heard[:, other] += heard[:, own]
        heard[:, own] = 0
        yield heard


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
