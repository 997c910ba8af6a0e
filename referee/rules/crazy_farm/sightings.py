"""What a camera has seen of the piles, and which cards a claim may have been about."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import combinations, product

from msgspec import Struct, field
from msgspec.structs import replace

from referee.rules.crazy_farm.cards import CRAZY, HIDDEN, NO_PILE, match
from referee.rules.crazy_farm.events import PileAt, Seen

# Players see a card in the air before the camera does, and a hand may still be over it.
READ_WITHIN_MS, UNCOVERED_WITHIN_MS = 500, 1500
TOO_LATE_MS = 500  # a claim this soon after its match was covered is no false call
_AWAITED_MS = 3000  # a pile that has been hidden for longer is not expected to be read soon
_KEPT_MS, _MOST_KEPT = 5000, 100


class Top(Struct, frozen=True):
    """Reading the same card again, once a hand has passed over it, makes no new top."""

    player: str
    card: str  # or NO_PILE
    since: float

    @property
    def is_a_card(self) -> bool:
        return self.card != NO_PILE


Match = frozenset[Top]


class SeenTops(Struct, frozen=True):
    """The piles, for one claim."""

    matches: frozenset[Match]  # between possible tops
    has_unread: bool
    too_late: frozenset[str]  # those who had a match just before
    newest: float | None  # when the latest of the possible tops was first read
    settles_at: float | None  # when no further sighting is expected to change it

    def matched_by(self, player: str | None) -> set[str]:
        pairs = ({top.player for top in each} for each in self.matches)
        return {other for pair in pairs if player in pair for other in pair if other != player}


class _Look(Struct, frozen=True):
    t: float
    is_hidden: bool
    top: Top | None  # the last one that was read


_NEVER_SEEN = _Look(float("-inf"), True, None)


class Sightings(Struct, frozen=True):
    looks: Mapping[str, tuple[_Look, ...]] = field(default_factory=dict)  # the last few seconds'
    places: Mapping[str, PileAt] = field(default_factory=dict)
    cleared_at: Mapping[str, float] = field(default_factory=dict)  # when each was last seen gone
    crazy_at: float | None = None

    def plus(self, seen: Seen) -> "Sightings":
        looks, top = self.looks.get(seen.player, ()), self.last_read(seen.player)
        top = None if seen.lost else top
        if seen.card != HIDDEN and not (top and top.card == seen.card):
            top = Top(seen.player, seen.card, seen.t)
        old = sum(look.t < seen.t - _KEPT_MS for look in looks)
        looks = (*looks[max(old - 1, 0) :], _Look(seen.t, seen.card == HIDDEN, top))
        cleared = {seen.player: seen.t} if seen.card == NO_PILE else {}
        return replace(
            self,
            looks={**self.looks, seen.player: looks[-_MOST_KEPT:]},
            cleared_at={**self.cleared_at, **cleared},
            crazy_at=seen.t if seen.card == CRAZY else self.crazy_at,
        )

    def showing(self, player: str) -> str:
        """A card, NO_PILE or HIDDEN."""
        look = self._latest(player)
        return look.top.card if look.top and not look.is_hidden else HIDDEN

    def last_read(self, player: str) -> Top | None:
        return self._latest(player).top

    def latest_at(self, player: str) -> float:
        return self._latest(player).t

    def showing_matches(self, players: Collection[str], spent: Collection[Match]) -> SeenTops:
        """Between the cards that can be seen just now."""
        tops = [self.last_read(name) for name in players if self.showing(name) != HIDDEN]
        matches = _matches([{top} for top in tops if top and top.is_a_card], spent)
        return SeenTops(frozenset(matches), len(tops) < len(players), frozenset(), None, None)

    def for_a_claim(self, players: Iterable[str], t: float, spent: Collection[Match]) -> SeenTops:
        """`spent` are the matches that have been ruled on."""
        possible: list[set[Top]] = []
        unread_since, players = [], list(players)
        for player in players:
            then = self._at(player, t)
            until = t + (UNCOVERED_WITHIN_MS if then.is_hidden else READ_WITHIN_MS)
            later = (look for look in self.looks.get(player, ()) if t < look.t <= round(until, 3))
            read = [look.top for look in later if not look.is_hidden]
            possible.append({top for top in (then.top, *read) if top and top.is_a_card})
            if then.is_hidden and not read:
                unread_since.append(then.t)
        settles_at: float | None = t + (UNCOVERED_WITHIN_MS if unread_since else READ_WITHIN_MS)
        if min(unread_since, default=t) < t - _AWAITED_MS:
            settles_at = None
        return SeenTops(
            frozenset(_matches(possible, spent)),
            bool(unread_since),
            frozenset(top.player for each in self._just_before(players, t, spent) for top in each),
            max((top.since for tops in possible for top in tops), default=None),
            settles_at,
        )

    def has_a_new_card(self, after: float, by: float) -> bool:
        tops = (self._at(player, by).top for player in self.looks)
        return any(top and top.is_a_card and top.since > after for top in tops)

    def is_a_first_flip(self, seen: Seen, players: Iterable[str], token_at: float) -> bool:
        """Whether this card lands on a table that has been cleared since the token."""
        own = self.last_read(seen.player)
        if seen.card in (HIDDEN, NO_PILE, CRAZY) or (own and own.is_a_card):
            return False
        return all(
            self.showing(name) in (HIDDEN, NO_PILE)
            or self.cleared_at.get(name, token_at) > token_at
            for name in players
        )

    def _latest(self, player: str) -> _Look:
        return self.looks.get(player, (_NEVER_SEEN,))[-1]

    def _at(self, player: str, t: float) -> _Look:
        return next(
            (one for one in reversed(self.looks.get(player, ())) if one.t <= t), _NEVER_SEEN
        )

    def _just_before(
        self, players: list[str], t: float, spent: Collection[Match]
    ) -> Iterator[Match]:
        start = round(t - TOO_LATE_MS, 3)
        changes = {one.t for looks in self.looks.values() for one in looks if start < one.t <= t}
        for moment in (start - 0.001, start, *changes):
            tops = (self._at(player, moment).top for player in players)
            yield from _matches([{top} for top in tops if top and top.is_a_card], spent)


def _matches(piles: list[set[Top]], spent: Collection[Match]) -> Iterator[Match]:
    for pile, other_pile in combinations(piles, 2):
        for one, other in product(pile, other_pile):
            if match(one.card, other.card) and (pair := frozenset((one, other))) not in spent:
                yield pair
