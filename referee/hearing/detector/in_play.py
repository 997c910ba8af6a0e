"""What the game tells the detector."""

from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from referee.rules.animals import Animal

Matches = Mapping[str, Collection[Animal]]
"""For each player who holds a match, the animals that they may rightly shout."""

TOO_LATE_S = 0.5  # a match may be shouted for so long after it was covered,
SEEN_LATE_S = 0.3  # and a camera may see it so long after a player has


@dataclass(frozen=True)
class InPlay:
    showing: tuple[Animal, ...]
    hidden: tuple[Animal, ...] = ()  # experts' other sides
    owners: Mapping[str, Animal] = field(default_factory=dict)  # as far as they are known
    must_name: bool = False  # a shout is of no use without an animal

    @property
    def animals(self) -> tuple[Animal, ...]:
        return tuple(dict.fromkeys((*self.showing, *self.hidden)))


class MatchHistory:
    """A shout is judged half a second after it began, by the cards as they were then."""

    def __init__(self) -> None:
        self._changes: deque[tuple[float, Matches | None]] = deque(maxlen=16)

    def note(self, at: float, matches: Matches | None) -> None:
        """None means that the cards are not known from then on."""
        self._changes.append((at, matches))

    def around(self, at: float) -> Matches | None:
        """Every match that a shout at this moment may be about."""
        found: dict[str, set[Animal]] = {}
        for since, matches in reversed(self._changes):
            if since > at + SEEN_LATE_S:
                continue
            if matches is None:
                return None
            for player, animals in matches.items():
                found.setdefault(player, set()).update(animals)
            if since <= at - TOO_LATE_S:
                return found
        return None
