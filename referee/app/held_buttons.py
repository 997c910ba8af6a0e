"""Buttons that stay down: a buzzer that is leant on or shorted, and Menu held to shut down."""

import math
from typing import TYPE_CHECKING

from referee.devices.inputs import Button, Control, Held, Press, Release
from referee.rules.seats import COLOURS
from referee.ui.views import Fault

if TYPE_CHECKING:
    from referee.app.box import Box

STUCK_S = 2.0
SHUT_DOWN_S = 3.0
BLINK_S = 0.25


class Buttons:
    def __init__(self, box: "Box") -> None:
        self._box = box
        self._down: dict[Button, Press | Held] = {}
        self._told: set[Fault] = set()

    def note(self, change: Press | Held | Release) -> None:
        if isinstance(change, Release):
            self._down.pop(change.button, None)
        else:
            self._down[change.button] = change

    def asks_to_shut_down(self) -> bool:
        """Once for each long press. A Menu button that was shorted from the start never does."""
        menu = self._down.get(Control.MENU)
        if isinstance(menu, Press) and self._box.reached(menu.at + SHUT_DOWN_S):
            del self._down[Control.MENU]
            return True
        return False

    def blink(self, lit: frozenset[int]) -> frozenset[int]:
        stuck = {button for button in self._stuck() if isinstance(button, int)}
        if not stuck:
            return lit
        beat = math.floor(self._box.now / BLINK_S)
        self._box.reached((beat + 1) * BLINK_S)
        return lit | stuck if beat % 2 else lit - stuck

    def faults(self) -> tuple[Fault, ...]:
        faults = tuple(Fault("buzzer", f"{_named(each)} is stuck down") for each in self._stuck())
        for fault in set(faults) - self._told:
            self._box.console.tell(fault.text)
        self._told = set(faults)
        return faults

    def _stuck(self) -> list[Button]:
        return [
            button
            for button, down in self._down.items()
            if (isinstance(down, Held) or button is not Control.MENU)
            and self._box.reached(down.at + STUCK_S)
        ]


def _named(button: Button) -> str:
    return f"The {COLOURS[button]} buzzer" if isinstance(button, int) else f"The {button} button"
