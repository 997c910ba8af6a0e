"""Commands to the hearing service, and its reports. Importing it loads no model."""

from collections.abc import Callable, Iterable, Mapping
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
class Cue:
    """Asks for one shout of the roll call. It stays in memory until `KeepTakes`."""

    player: Player
    animal: Animal
    among: tuple[Animal, ...] = ()  # the animals that it should not be mistaken for
    for_the_seat: bool = False  # it is no take, if it is like one that the box has


@dataclass(frozen=True)
class KeepTakes:
    """A player's turn in the roll call is over, and these shouts were not taken back."""

    player: Player
    animals: tuple[Animal, ...]


@dataclass(frozen=True)
class Confirm:
    """Every shout since this moment that stands, and so may be learnt. Others are unlearnt."""

    since: float
    due: Mapping[float, Animal]  # by its onset, the animal that each was for


@dataclass(frozen=True)
class Expect:
    """From this moment on, the seats that hold a match, and the animals that each may shout."""

    at: float
    matches: Mapping[int, frozenset[Animal]] | None  # None while the cards are not known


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
class TrustSeats:
    """Those who seemed to have moved are being called, or the table says that they have not."""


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


Task = HearShouts | Cue | ShowLevel | None
"""What the sound is wanted for. Each replaces the one before."""
Query = Recall | AwaitHearing | Confirm | Expect
Command = (
    Task | Query | KeepTakes | KeepName | Forget | Rename | ForgetSeats | TrustSeats | UseMicrophone
)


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
    QUIET = auto()
    UNUSABLE = auto()
    TOO_LONG = auto()  # as talk is
    GIGGLE = auto()  # or a cough
    ALIKE = auto()


@dataclass(frozen=True)
class Attempt:
    """A shout for the `Cue` with this number. Without a fault, it was taken."""

    command: int
    fault: ShoutFault | None = None
    like: Animal | None = None  # another animal for which this player makes much the same sound
    has_changed: bool = False  # it is unlike the call that the box knew
    take: np.ndarray | None = field(default=None, compare=False)  # at 16 kHz, if it is to be kept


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
    unraced: frozenset[str] = frozenset()  # voices that have never been offered the warm-up race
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

    def placed(self, players: Iterable[Player]) -> list[Player]:
        """Those whose seats this microphone has found."""
        if self.seats.channels < 2 or self.channels not in (0, self.seats.channels):
            return []
        return [one for one in players if self.seats.players.get(one.seat) == voice_key(one.voice)]

    def can_place(self, task: HearShouts) -> bool:
        """One child who was too shy for the roll call does not cost the others their seats."""
        needed = max(len(task.players) - 1, min(len(task.players), 2), 1)
        return not task.must_name and len(self.placed(task.players)) >= needed

    def has_every_take(self, task: HearShouts) -> bool:
        animals = {*task.animals, *task.other_sides}
        return all(self.taught_animals([player]) >= animals for player in task.players)

    def can_hear(self, task: HearShouts) -> bool:
        known = self.taught_animals(task.players) | self.model.animals
        return self.can_place(task) or known.issuperset(task.animals)


OnRollCall = Callable[[int, Animal, np.ndarray], None]
"""Is given each shout that a roll call keeps: its seat, its animal and every channel."""

Report = Shouted | HeardUpTo | Attempt | Recalled | Status


@lru_cache
def voice_key(voice: str) -> str:
    """The same for a name however it was typed: case, accents' form and spaces aside."""
    return folded(voice)
