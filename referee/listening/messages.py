"""Commands to the listening service, and its reports. Importing it loads none of the hearing."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from typing import ClassVar

import numpy as np

from referee.devices.audio.level import Reading
from referee.devices.status import DeviceStatus
from referee.rules.animals import Animal
from referee.rules.players import Player
from referee.text import tidy


@dataclass(frozen=True)
class HearShouts:
    animals: tuple[Animal, ...]
    players: tuple[Player, ...]
    other_sides: tuple[Animal, ...] = ()  # listened for as well, though the game can do without
    by_direction: bool = True  # if the players' seats are known


@dataclass(frozen=True)
class CatchTakes:
    """One player's turn at teaching one animal, or at checking that Vosk knows it."""

    player: Player
    animal: Animal
    check_among: tuple[Animal, ...] = ()  # for a check, the animals that Vosk must tell apart
    unlike: tuple[Animal, ...] = ()  # animals that it should not be mistaken for

    @property
    def takes(self) -> int:
        return 1 if self.check_among else 3


@dataclass(frozen=True)
class CallSeat:
    """One player's turn in the roll call."""

    player: Player
    takes: ClassVar[int] = 1


@dataclass(frozen=True)
class ShowLevel:
    load_model: bool = False


@dataclass(frozen=True)
class Forget:
    voice: str


@dataclass(frozen=True)
class Rename:
    voice: str
    to: str


@dataclass(frozen=True)
class ForgetSeats:
    pass


@dataclass(frozen=True)
class AwaitHearing:
    """Asks for `HeardUpTo` reports until one has reached this moment."""

    up_to: float


@dataclass(frozen=True)
class Recall:
    start: float
    end: float


@dataclass(frozen=True)
class UseMicrophone:
    name: str


Task = HearShouts | CatchTakes | CallSeat | ShowLevel | None
"""What the sound is wanted for. Each replaces the one before."""
Query = Recall | AwaitHearing
Command = Task | Query | Forget | Rename | ForgetSeats | UseMicrophone


@dataclass(frozen=True)
class Shouted:
    at: float  # its onset, in seconds on `time.monotonic()`
    animal: Animal | None
    seat: int | None  # the shouter's, if that is sure
    unsure: bool = False
    amends: bool = False  # it adds the animal to the shout already reported at this moment


@dataclass(frozen=True)
class HeardUpTo:
    """Every shout that began before this moment has been reported."""

    at: float


class ShoutFault(Enum):
    CLIPPED = auto()
    UNUSABLE = auto()
    ONE_MICROPHONE = auto()  # the channels are no array


@dataclass(frozen=True)
class Attempt:
    """A shout for the turn with this number. Once `takes` are enough, they are kept."""

    command: int
    takes: int
    fault: ShoutFault | None = None
    like: Animal | None = None  # another animal for which this player makes much the same sound


@dataclass(frozen=True, eq=False)
class Recalled:
    command: int
    samples: np.ndarray  # at 16 kHz from exactly `start`; empty if none of it is remembered


@dataclass(frozen=True)
class ModelStatus:
    animals: frozenset[Animal] = frozenset()  # until it has loaded, it is taken to know them all
    loading: bool = False
    trials: Mapping[Animal, bool] = field(default_factory=dict)  # did it name the family's sound?
    health: DeviceStatus | None = None  # None until it has been loaded


@dataclass(frozen=True)
class SeatsStatus:
    players: Mapping[int, str] = field(default_factory=dict)  # by seat, as `voice_key` has them
    channels: int = 0  # of the microphone that heard the roll call
    alike: frozenset[frozenset[int]] = frozenset()  # pairs that cannot be told apart
    moved: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Status:
    command: int = -1  # the number of the latest obeyed, queries aside; 0 once hearing has loaded
    working: bool = False  # sound is arriving
    ready: bool = False  # nothing that the task needs is still being loaded or learnt
    taught: Mapping[str, frozenset[Animal]] = field(default_factory=dict)  # by `voice_key`
    model: ModelStatus = ModelStatus()
    level: Reading = field(default_factory=Reading)
    channels: int = 0  # 0 before any sound, and 1 if they all repeat one microphone
    seats: SeatsStatus = SeatsStatus()
    noisy: bool = False  # shouts may be drowned
    too_slow: bool = False  # hearing has fallen behind, and no shouts are being reported

    def taught_by(self, voice: str) -> frozenset[Animal]:
        return self.taught.get(voice_key(voice), frozenset())

    def voice_of(self, player: Player) -> str:
        """`referee teach` keeps a voice under a name, and the box under a profile's id."""
        voices = [player.voice] if player.guest else [player.voice, player.name]
        return max(voices, key=lambda voice: len(self.taught_by(voice)))

    def taught_animals(self, players: Iterable[Player]) -> frozenset[Animal]:
        return frozenset().union(*(self.taught_by(self.voice_of(each)) for each in players))

    def knows_seats(self, players: Iterable[Player]) -> bool:
        seated = (self.seats.players.get(each.seat) == voice_key(each.voice) for each in players)
        return self.seats.channels > 1 and self.channels in (0, self.seats.channels) and all(seated)

    def can_place(self, task: HearShouts) -> bool:
        return task.by_direction and bool(task.players) and self.knows_seats(task.players)

    def can_hear(self, task: HearShouts) -> bool:
        known = self.taught_animals(task.players) | self.model.animals
        return self.can_place(task) or known.issuperset(task.animals)


Report = Shouted | HeardUpTo | Attempt | Recalled | Status


@lru_cache
def voice_key(voice: str) -> str:
    """The same for a name however it was typed: case, accents' form and spaces aside."""
    return tidy(voice.casefold())
