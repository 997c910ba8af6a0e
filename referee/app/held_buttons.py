"""Buttons that stay down: a buzzer that is leant on or shorted, and Menu held to shut down."""

import math
from collections.abc import Iterator

from referee.app.console import Console
from referee.devices.inputs import Button, Control, Held, Press, Release
from referee.language.names import colour
from referee.messages import Message, _
from referee.ui.views import Fault

STUCK_S = 2.0
SHUT_DOWN_S = 3.0
BLINK_S = 0.25
_STUCK = {
    Control.BARN: _("The barn button is stuck down"),
    Control.OOPS: _("The oops button is stuck down"),
    Control.MENU: _("The menu button is stuck down"),
}


class HeldButtons:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._stuck_from: dict[Button, float] = {}
        self._shut_down_at = math.inf
        self._told: set[Fault] = set()

    def note(self, change: Press | Held | Release) -> None:
        """A Menu button that was shorted from the start is stuck, and shuts nothing down."""
        self._stuck_from.pop(change.button, None)
        if change.button is Control.MENU:
            self._shut_down_at = math.inf
        if change.button is Control.MENU and isinstance(change, Press):
            self._shut_down_at = change.at + SHUT_DOWN_S
        elif not isinstance(change, Release):
            self._stuck_from[change.button] = change.at + STUCK_S

    def asks_to_shut_down(self, now: float) -> bool:
        """Once for each long press."""
        if asks := now >= self._shut_down_at:
            self._shut_down_at = math.inf
        return asks

    def changes(self, now: float) -> Iterator[float]:
        """The moments at which a light or a fault may change."""
        yield from (self._shut_down_at, *self._stuck_from.values())
        if self._stuck(now):
            yield (now // BLINK_S + 1) * BLINK_S

    def blink(self, lit: frozenset[int], now: float) -> frozenset[int]:
        stuck = {button for button in self._stuck(now) if isinstance(button, int)}
        return lit | stuck if now // BLINK_S % 2 else lit - stuck

    def faults(self, now: float) -> tuple[Fault, ...]:
        faults = tuple(Fault("buzzer", _is_stuck(button)) for button in self._stuck(now))
        for fault in set(faults) - self._told:
            self._console.tell(fault.text)
        self._told = set(faults)
        return faults

    def _stuck(self, now: float) -> list[Button]:
        return [button for button, since in self._stuck_from.items() if now >= since]


def _is_stuck(button: Button) -> Message:
    if isinstance(button, Control):
        return _STUCK[button]
    return _("The {colour} buzzer is stuck down")(colour=colour(button))
