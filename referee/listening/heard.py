"""What the ears are asked for, and what they tell the box. Importing it loads nothing heavy."""

from collections import deque
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from referee.rules.animals import Animal

if TYPE_CHECKING:
    from referee.hearing.sound import Samples


@dataclass(frozen=True)
class Shouted:
    """A shout that began at `at`, in seconds on `time.monotonic()`. It is posted later."""

    at: float
    animal: Animal
    voice: str | None  # whose it is, if the box was taught that voice and is sure
    unsure: bool = False


@dataclass(frozen=True)
class Caught:
    """A shout made to teach the box, or to check that Vosk knows it."""

    samples: "Samples | None"  # None if it cannot be learnt from...
    fault: str = ""  # ...and then why not


@dataclass(frozen=True)
class Game:
    """Shouts of these animals are wanted, from these voices."""

    animals: tuple[Animal, ...]
    voices: tuple[str, ...]


@dataclass(frozen=True)
class Lesson:
    """Takes of one animal are wanted. They are put in `caught` as they come."""

    animal: Animal
    check_among: tuple[Animal, ...] = ()  # if given, Vosk is asked to tell it from these
    caught: deque[Caught] = field(default_factory=deque)


Purpose = Game | Lesson | Literal["meter"] | None
