"""Commands to the listening service, and its reports. Importing it loads none of the hearing."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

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


@dataclass(frozen=True)
class CatchTakes:
    """One player's turn at teaching one animal, or at checking that Vosk knows it."""

    player: Player
    animal: Animal
    check_among: tuple[Animal, ...] = ()  # for a check, the animals that Vosk must tell apart

    @property
    def takes(self) -> int:
        return 1 if self.check_among else 3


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
class Recall:
    start: float
    end: float


@dataclass(frozen=True)
class UseMicrophone:
    name: str


Task = HearShouts | CatchTakes | ShowLevel | None
"""What the sound is wanted for. Each replaces the one before."""
Command = Task | Forget | Rename | Recall | UseMicrophone


@dataclass(frozen=True)
class Shouted:
    at: float  # its onset, in seconds on `time.monotonic()`
    animal: Animal
    seat: int | None  # the shouter's, if that is sure
    unsure: bool = False


class ShoutFault(Enum):
    CLIPPED = auto()
    UNUSABLE = auto()


@dataclass(frozen=True)
class Attempt:
    """A shout for the `CatchTakes` with this number. Once `takes` are enough, they are kept."""

    command: int
    takes: int
    fault: ShoutFault | None = None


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
class Status:
    command: int = -1  # the number of the latest one obeyed, which is 0 once hearing has loaded
    working: bool = False  # sound is arriving
    ready: bool = False  # nothing that the task needs is still being loaded or learnt
    taught: Mapping[str, frozenset[Animal]] = field(default_factory=dict)  # by `voice_key`
    model: ModelStatus = ModelStatus()
    level: Reading = field(default_factory=Reading)

    def taught_by(self, voice: str) -> frozenset[Animal]:
        return self.taught.get(voice_key(voice), frozenset())

    def voice_of(self, player: Player) -> str:
        """`referee teach` keeps a voice under a name, and the box under a profile's id."""
        voices = [player.voice] if player.guest else [player.voice, player.name]
        return max(voices, key=lambda voice: len(self.taught_by(voice)))

    def taught_animals(self, players: Iterable[Player]) -> frozenset[Animal]:
        return frozenset().union(*(self.taught_by(self.voice_of(each)) for each in players))

    def can_hear(self, task: HearShouts) -> bool:
        return set(task.animals) <= self.taught_animals(task.players) | self.model.animals


Report = Shouted | Attempt | Recalled | Status


def voice_key(voice: str) -> str:
    """The same for a name however it was typed: case, accents' form and spaces aside."""
    return tidy(voice.casefold())
