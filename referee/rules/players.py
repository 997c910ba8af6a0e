"""Who is playing, and what every game's set-up has in common."""

from collections.abc import Callable, Iterable
from typing import Annotated, ClassVar, Protocol, Self, TypeVar

from msgspec import Meta, Struct

from referee.errors import Refused
from referee.messages import Text
from referee.rules.animals import Animal
from referee.rules.events import Event

FEWEST_PLAYERS = 2
LONGEST_HEAD_START_MS = 1500
FIRST_HEAD_START_MS = LONGEST_HEAD_START_MS // 2  # a little one's, until her duels show better

HeadStartMs = Annotated[float, Meta(ge=0, le=LONGEST_HEAD_START_MS)]

T = TypeVar("T")


class Player(Struct, frozen=True, omit_defaults=True):
    name: Annotated[str, Meta(min_length=1, max_length=200)]
    animal: Animal | None = None
    other_side: Animal | None = None
    head_start_ms: HeadStartMs = 0
    seat: Annotated[int, Meta(ge=0, le=5)] = 0  # 0 until the set-up seats them in order
    profile: str | None = None
    guest: bool = False
    computer: Annotated[int, Meta(ge=0, le=3)] = 0  # a computer player's level
    deck: tuple[str, ...] | None = None
    little_one: bool = False  # the box adjusts their head start
    uses_buzzer: bool = False  # even while the others are timed by shouts

    @property
    def voice(self) -> str:
        """Whose taught voice is theirs."""
        return self.profile or (guest_voice(self.seat) if self.guest else self.name)


def guest_voice(seat: int) -> str:
    return f"guest-{seat}"


class State(Protocol):
    """A game at one moment. It never changes: each event gives a new one."""

    def after(self, event: Event) -> Self:
        """Raises Refused if the rules do not allow the event."""

    def result(self) -> dict[str, object]:
        """What `referee judge --json` prints."""

    @property
    def winners(self) -> tuple[str, ...]: ...

    @property
    def everyone(self) -> tuple[Player, ...]:
        """All who have played, with any who joined or left on the way."""


class Setup(Struct, frozen=True, tag_field="game"):
    """The first line of a record. Each game adds its own keys and checks."""

    title: ClassVar[str]
    most_players: ClassVar[int]
    players: tuple[Player, ...]

    @property
    def game(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def is_practice(self) -> bool:
        """History leaves it out."""
        return False

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    def player(self, name: str) -> Player:
        return next(player for player in self.players if player.name == name)

    def at_seat(self, seat: int) -> Player | None:
        return next((player for player in self.players if player.seat == seat), None)

    def in_seat_order(self, names: Iterable[str | None]) -> tuple[str, ...]:
        wanted = set(names)
        return tuple(name for name in self.names if name in wanted)

    def clockwise_from(self, name: str) -> tuple[str, ...]:
        """Everyone, starting on this player's left and ending with them."""
        left = self.names.index(name) + 1
        return self.names[left:] + self.names[:left]

    def other_of_two(self, name: str | None) -> str | None:
        if name is None or len(self.players) != 2:
            return None
        return self.clockwise_from(name)[0]

    def refuse_absent(self, *names: str | None) -> None:
        for name in names:
            if name is not None and name not in self.names:
                raise Refused(f"{name} is not at the table then")

    def check_players(self) -> None:
        fewest, most = FEWEST_PLAYERS, self.most_players
        if not fewest <= len(self.players) <= most:
            wanted = f"{fewest} to {most}" if fewest < most else str(most)
            raise Refused(f"{self.title} takes {wanted} players, not {len(self.players)}")
        refuse_twins(self.names, 'two players are called "{}"'.format)
        refuse_twins((p.seat for p in self.players if p.seat), "two players are in seat {}".format)


def refuse_twins(things: Iterable[T], message: Callable[[T], Text]) -> None:
    seen = set()
    for thing in things:
        if thing in seen:
            raise Refused(message(thing))
        seen.add(thing)
