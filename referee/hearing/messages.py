"""Commands to the listening service, and its reports. Importing it loads no model."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache

import numpy as np

from referee.devices.audio.level import Reading
from referee.devices.audio.sounds import Samples
from referee.devices.status import DeviceStatus
from referee.hearing.detector.health import ChannelFault
from referee.rules.animals import Animal
from referee.rules.players import Player
from referee.text import folded


@dataclass(frozen=True)
class HearShouts:
    animals: tuple[Animal, ...]
    players: tuple[Player, ...]
    other_sides: tuple[Animal, ...] = ()  # listened for as well, though the game can do without
    must_name: bool = False  # a shout is of no use to the game without an animal


@dataclass(frozen=True)
class Call:
    """One shout of the roll call."""

    player: Player
    animal: Animal
    among: tuple[Animal, ...] = ()  # the animals that it should not be mistaken for
    is_first: bool = True  # of this player's, so that where they sat before no longer counts
    is_kept: bool = False  # as another take, even if it is like one that the box has
    replaces: bool = False  # the take that this roll call has just kept of it, which was a mistake


@dataclass(frozen=True)
class TakeBack:
    """The table did not let the shouts between these moments stand, so they teach nothing."""

    start: float
    end: float
    was_nothing: bool = False  # they were no shouts at all, which is worth learning


@dataclass(frozen=True)
class ShowLevel:
    load_model: bool = False


@dataclass(frozen=True)
class Forget:
    voice: str


@dataclass(frozen=True)
class KeepName:
    """The player's name in their own voice, to be kept until that voice is forgotten."""

    voice: str
    name: Samples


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


Task = HearShouts | Call | ShowLevel | None
"""What the sound is wanted for. Each replaces the one before."""
Query = Recall | AwaitHearing | TakeBack
Command = Task | Query | Forget | KeepName | Rename | ForgetSeats | UseMicrophone


@dataclass(frozen=True)
class Shouted:
    at: float  # its onset, in seconds on `time.monotonic()`
    animal: Animal | None
    seat: int | None  # the shouter's, if that is sure
    unsure: bool = False


@dataclass(frozen=True)
class HeardUpTo:
    """Every shout that began before this moment has been reported."""

    at: float


class ShoutFault(Enum):
    CLIPPED = auto()
    UNUSABLE = auto()
    GIGGLE = auto()  # or a cough
    ALIKE = auto()


@dataclass(frozen=True)
class Attempt:
    """A shout for the `Call` with this number. Without a fault, it was taken."""

    command: int
    fault: ShoutFault | None = None
    like: Animal | None = None  # another animal for which this player makes much the same sound
    has_changed: bool = False  # it is unlike the call that the box knew


@dataclass(frozen=True, eq=False)
class Recalled:
    command: int
    samples: np.ndarray  # at 16 kHz from exactly `start`; empty if none of it is remembered


@dataclass(frozen=True)
class ModelStatus:
    animals: frozenset[Animal] = frozenset()  # until it has loaded, it is taken to know them all
    loading: bool = False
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
    ready: bool = False  # nothing that the task needs is still being loaded
    taught: Mapping[str, frozenset[Animal]] = field(default_factory=dict)  # by `voice_key`
    names: Mapping[str, Samples] = field(default_factory=dict)  # likewise
    model: ModelStatus = ModelStatus()
    level: Reading = field(default_factory=Reading)
    channels: int = 0  # 0 before any sound, and 1 if they all repeat one microphone
    seats: SeatsStatus = SeatsStatus()
    broken: Mapping[int, ChannelFault] = field(default_factory=dict)  # by channel, from 0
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
        return not task.must_name and bool(task.players) and self.knows_seats(task.players)

    def has_every_take(self, task: HearShouts) -> bool:
        animals = {*task.animals, *task.other_sides}
        return all(self.taught_animals([player]) >= animals for player in task.players)

    def can_hear(self, task: HearShouts) -> bool:
        known = self.taught_animals(task.players) | self.model.animals
        return self.can_place(task) or known.issuperset(task.animals)


Report = Shouted | HeardUpTo | Attempt | Recalled | Status


@lru_cache
def voice_key(voice: str) -> str:
    """The same for a name however it was typed: case, accents' form and spaces aside."""
    return folded(voice)
