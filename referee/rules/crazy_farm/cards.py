"""The cards of Crazy Farm, and where they lie when the box deals."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

CRAZY = "crazy"
NUMBER_CARDS = tuple(f"{number}{pattern}" for number in range(1, 8) for pattern in "abcdefg")
CARDS = frozenset((*NUMBER_CARDS, CRAZY))
NO_PILE, HIDDEN = "none", "hidden"  # what else a camera may make of a pile
CARDS_EACH = {2: 25, 3: 16, 4: 12, 5: 10}

Heaps = Mapping[str, tuple[str, ...]]


def deal(players: int, rng: Random) -> list[tuple[str, ...]]:
    """Shuffled decks. Any cards left out are number cards."""
    cards = [CRAZY, *rng.sample(NUMBER_CARDS, CARDS_EACH[players] * players - 1)]
    rng.shuffle(cards)
    return [tuple(cards[place::players]) for place in range(players)]


def match(one: str, other: str) -> bool:
    if not one or not other or CRAZY in (one, other):
        return False
    return one[0] == other[0] or one[1] == other[1]


class Cards(Struct, frozen=True):
    decks: Heaps  # top card first; players in clockwise order
    piles: Heaps  # oldest card first
    up_next: str  # flips next, unless their deck is empty
    last_flipper: str | None = None

    def top(self, player: str) -> str:
        pile = self.piles[player]
        return pile[-1] if pile else ""

    def matches(self, player: str) -> list[str]:
        """Those whom a player matches, nearest clockwise first."""
        others = self._clockwise_from(player)[:-1]
        return [other for other in others if match(self.top(player), self.top(other))]

    @property
    def turn(self) -> str | None:
        in_turn = (self.up_next, *self._clockwise_from(self.up_next))
        return next((player for player in in_turn if self.decks[player]), None)

    @property
    def out(self) -> tuple[str, ...]:
        return tuple(p for p in self.decks if not self.decks[p] and not self.piles[p])

    def flipped_by(self, player: str) -> "Cards":
        top, *rest = self.decks[player]
        return Cards(
            decks={**self.decks, player: tuple(rest)},
            piles={**self.piles, player: (*self.piles[player], top)},
            up_next=self._clockwise_from(player)[0],
            last_flipper=player,
        )

    def pile_given(self, giver: str, taker: str) -> "Cards":
        """The pile goes under the taker's deck, and the taker flips next."""
        if not self.piles[giver]:
            return replace(self, up_next=taker)
        return replace(
            self,
            decks={**self.decks, taker: self.decks[taker] + self.piles[giver]},
            piles={**self.piles, giver: ()},
            up_next=taker,
        )

    def piles_swapped(self, one: str, other: str) -> "Cards":
        swapped = self.pile_given(one, other).pile_given(other, one)
        return replace(swapped, up_next=self._clockwise_from(self.last_flipper or one)[0])

    def redealt_by(self, flipper: str) -> "Cards":
        """The end of a round: the flipper deals out their pile, and all piles go under decks."""
        takers = self._clockwise_from(flipper)
        from_the_top = self.piles[flipper][::-1]
        piles = {**self.piles, flipper: ()}
        decks = dict(self.decks)
        for place, taker in enumerate(takers):
            decks[taker] += from_the_top[place :: len(takers)] + piles[taker]
        return Cards(decks, dict.fromkeys(decks, ()), takers[0], flipper)

    def _clockwise_from(self, player: str) -> list[str]:
        players = list(self.decks)
        left = players.index(player) + 1
        return players[left:] + players[:left]


def with_fewest(counts: Mapping[str, int], among: Sequence[str]) -> tuple[str, ...]:
    fewest = min(counts[player] for player in among)
    return tuple(player for player in among if counts[player] == fewest)
