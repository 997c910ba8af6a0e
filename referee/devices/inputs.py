"""What devices tell the box. Every `at` is in seconds on `time.monotonic()`, stamped at source."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from referee.devices.status import DeviceStatus


class Control(StrEnum):
    BARN = "barn"
    OOPS = "oops"
    MENU = "menu"


Button = int | Control
"""A seat's buzzer (1 to 5), or a control button."""


@dataclass(frozen=True)
class Press:
    button: Button
    at: float


@dataclass(frozen=True)
class Release:
    button: Button
    at: float


@dataclass(frozen=True)
class Held:
    """A switch was already closed when it was found. It is no press, but a Release may follow."""

    button: Button
    at: float


@dataclass(frozen=True)
class Touch:
    """A finger or a click, in pixels of the upright picture."""

    x: int
    y: int
    at: float


@dataclass(frozen=True)
class Typed:
    letter: str  # or "delete", "done" or "cancel"


@dataclass(frozen=True)
class Shown:
    """The first frame of the picture with this `number` has reached the display."""

    number: int
    at: float


@dataclass(frozen=True)
class CaughtUp:
    """Every press up to `at` has been posted. It comes only when asked for."""

    at: float


@dataclass(frozen=True)
class Quit:
    """The window was closed, or the process was asked to stop."""


Input = Press | Release | Held | Touch | Typed | Shown | CaughtUp | DeviceStatus | Quit

Post = Callable[[Input], None]
"""Hands an input to the box from any thread. It never blocks and never raises."""
