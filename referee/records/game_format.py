"""What the records need to know of a game. Each game's folder supplies one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from referee.rules.events import Event
from referee.rules.game import Game
from referee.rules.players import Player, Setup, State

Fields = dict[str, Any]
Tidiers = Mapping[str, Callable[[Any], Any]]
"""For each key, what turns its value as a person typed it into the form that the box writes."""


class Duels(Struct, frozen=True, array_like=True):
    """One player's duels in one game."""

    won: int = 0
    lost: int = 0
    ties: int = 0
    disputes: int = 0
    closest_ms: float | None = None
    quickest_ms: float | None = None  # for a personal best
    closest_win_ms: float | None = None
    most_in_a_row: int = 0


class GameFormat(ABC):
    setup: ClassVar[type[Setup]]
    events: ClassVar[tuple[type[Event], ...]]
    verdict: ClassVar[type[Struct] | None] = None  # what its `ruling` lines hold

    @abstractmethod
    def start(self, setup: Any) -> State: ...

    @abstractmethod
    def read_setup(self, fields: Fields) -> Setup:
        """The players have been tidied already."""

    @abstractmethod
    def tidiers(self, setup: Any, names: tuple[str, ...]) -> Tidiers:
        """For the keys of its events. `names` are of all who have been at the table so far."""

    @abstractmethod
    def report(self, state: Any) -> Iterable[str]:
        """For people, on the command line."""

    def kinds(self, setup: Any) -> tuple[type[Event], ...]:
        """The events that a record with this set-up may have."""
        return self.events

    def newcomer(self, event: Event) -> Player | None:
        """Whom this event brings to the table."""
        return None

    def changed_rulings(self, state: Any, announced: Mapping[int, Any]) -> Iterable[str]:
        """Warnings of rulings that the box announced otherwise than they are judged today."""
        return ()

    def passed_over(self, setup: Any, keys: Fields, events: Sequence[Event]) -> Iterable[str]:
        """Warnings of events that the set-up, as typed in `keys`, gives no effect."""
        return ()

    def duels(self, state: Any, announced: Mapping[int, Any], name: str) -> Duels:
        return Duels()

    def naming_the_winner(self, game: Game[Any], t: float, name: str) -> list[Event]:
        """What gives a finished game to this player. Nothing, if the box saw who won."""
        return []


Formats = Mapping[str, GameFormat]
"""By the game's name in a record."""
