"""Buzzers, lights and control buttons on the Pi's pins."""

import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from referee.devices.buttons.debounce import Switch
from referee.devices.buttons.gpio_chip import open_pins
from referee.devices.inputs import Button, Control, Post
from referee.devices.status import Device, FaultKind, StatusReporter, cause_of
from referee.messages import Message, Text, _, counted
from referee.worker import start_thread

CHECK_EVERY = 1.0
"""Seconds between looks for missing pins and lost edges."""

BELIEVABLE = 60.0
"""A stamp further than this many seconds from now is on some other clock."""

MISHAP_SHOWN_FOR = 10.0
"""Seconds for which a passing error is reported, so that somebody can see it."""

log = logging.getLogger(__name__)


class Gpio:
    """Switches go to ground, and a light is on when its pin is high. Numbers are BCM."""

    def __init__(
        self,
        post: Post,
        buzzers: Sequence[int],
        lights: Sequence[int],
        controls: Mapping[Control, int],
    ) -> None:
        self._post = post
        self._status = StatusReporter(post, Device.BUZZERS)
        self._button_pins: dict[Button, int] = dict(enumerate(buzzers, start=1))
        self._button_pins.update(controls.items())
        self._light_pins = dict(enumerate(lights, start=1))
        self._factory: Any = None
        self._name: Text = ""
        self._inputs: dict[Switch, Any] = {}
        self._outputs: dict[int, Any] = {}
        self._listeners: list[Callable[[float, int], None]] = []  # gpiozero holds them weakly
        self._lit: set[int] = set()
        self._read_open: dict[Switch, float] = {}
        self._mishap: Text = ""
        self._mishap_at = 0.0
        self._lock = threading.RLock()
        self._wake = threading.Event()
        self._closed = False
        self.pin_faults: Mapping[int, str] = {}
        """Why each pin that could not be claimed was refused."""
        self._claim_missing()
        self._thread = start_thread("gpio", self._watch)

    @property
    def found(self) -> bool:
        return bool(self._inputs)

    @property
    def switches(self) -> list[Switch]:
        """Each knows its measured bounce, and whether it is stuck."""
        return list(self._inputs)

    def light(self, seat: int, on: bool) -> None:
        if on:
            self._lit.add(seat)
        else:
            self._lit.discard(seat)
        if pin := self._outputs.get(seat):
            try:
                pin.state = on
            except Exception as error:
                self._note_mishap(_("light {number}: {cause}"), error, seat)

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        self._thread.join(timeout=1)
        for seat in self._light_pins:
            self.light(seat, False)
        try:
            for pin in self._inputs.values():
                pin.when_changed = None
            if self._factory is not None and not _is_shared(self._factory):
                self._factory.close()
        except Exception:
            log.warning("the pins could not be let go", exc_info=True)
        self._inputs, self._outputs = {}, {}

    def _claim_missing(self) -> None:
        if self._factory is None:
            try:
                self._factory, self._name = open_pins()
            except Exception as error:
                self._status.failed(error)
                return
        faults: dict[int, str] = {}
        listening = {switch.button for switch in self._inputs}
        for button, number in self._button_pins.items():
            try:
                if button not in listening:
                    self._listen(Switch(button), self._factory.pin(number))
            except Exception as error:
                faults[number] = cause_of(error)
        for seat, number in self._light_pins.items():
            try:
                if seat not in self._outputs:
                    self._drive(seat, self._factory.pin(number))
            except Exception as error:
                faults[number] = cause_of(error)
        self.pin_faults = faults
        self._report()

    def _report(self) -> None:
        if faults := self.pin_faults:
            refusal = counted("pin {pins}: {cause}", "pins {pins}: {cause}")
            pins, cause = ", ".join(map(str, faults)), next(iter(faults.values()))
            self._status.failed(refusal(n=len(faults), pins=pins, cause=cause), FaultKind.BUSY)
        elif self._mishap:
            self._status.failed(self._mishap)
        else:
            self._status.working(self._name)

    def _drive(self, seat: int, pin: Any) -> None:
        pin.output_with_state(seat in self._lit)
        self._outputs[seat] = pin

    def _listen(self, switch: Switch, pin: Any) -> None:
        def on_edge(ticks: float, level: int) -> None:
            try:
                self._edge(switch, ticks, level)
            except Exception as error:  # it would end the one thread that serves every pin
                self._note_mishap(_("button {number}: {cause}"), error, switch.button)

        if pin.function != "input":
            pin.function = "input"
        if pin.pull != "up":
            pin.pull = "up"
        pin.bounce = None  # lgpio's filter would move the stamps and swallow short taps
        pin.edges = "both"
        with self._lock:
            pin.when_changed = on_edge
            self._listeners.append(on_edge)
            self._inputs[switch] = pin
            if not pin.state:
                self._post(switch.hold(time.monotonic()))

    def _edge(self, switch: Switch, ticks: float, level: int) -> None:
        now = time.monotonic()
        at = ticks if abs(ticks - now) < BELIEVABLE else now
        with self._lock:
            for heard in switch.edge(not level, at):
                self._post(heard)
        self._wake.set()

    def _note_mishap(self, message: Message, error: Exception, number: Button = 0) -> None:
        mishap = message(number=number, cause=cause_of(error))
        if mishap != self._mishap:
            log.warning("%s", mishap, exc_info=error)
        self._mishap = mishap
        self._mishap_at = time.monotonic()
        self._report()

    def _watch(self) -> None:
        check_at = time.monotonic() + CHECK_EVERY
        while not self._closed:
            due = min([check_at, *(switch.settles_at for switch in self.switches)])
            self._wake.wait(max(0.0, due - time.monotonic()))
            self._wake.clear()
            now = time.monotonic()
            try:
                self._settle(now)
                if now >= check_at:
                    check_at = now + CHECK_EVERY
                    self._check(now)
            except Exception as error:
                self._note_mishap(_("pins: {cause}"), error)

    def _settle(self, now: float) -> None:
        with self._lock:
            for switch in self._inputs:
                for release in switch.settle(now):
                    self._post(release)

    def _check(self, now: float) -> None:
        if self._mishap and now - self._mishap_at > MISHAP_SHOWN_FOR:
            self._mishap = ""
        self._claim_missing()
        # If its last edge was lost, a switch would seem held and miss its next press. Reading
        # open twice with no edge between rules out an edge that is merely still on its way.
        with self._lock:
            read_open = {
                switch: switch.last_edge
                for switch, pin in self._inputs.items()
                if switch.closed and pin.state
            }
            for switch, _edge in read_open.items() & self._read_open.items():
                switch.edge(False, now)
            self._read_open = read_open


def _is_shared(factory: Any) -> bool:
    import gpiozero

    return factory is gpiozero.Device.pin_factory
