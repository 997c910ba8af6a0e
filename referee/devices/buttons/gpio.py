"""Buzzers, lights and control buttons on the Pi's pins."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from referee.devices.buttons.debounce import Switch
from referee.devices.buttons.gpio_chip import open_pins
from referee.devices.inputs import Button, Control, Post
from referee.devices.status import StatusReporter, cause_of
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
        self._news = StatusReporter(post, "buzzers")
        self._button_pins: dict[Button, int] = dict(enumerate(buzzers, start=1))
        self._button_pins.update(controls.items())
        self._light_pins = dict(enumerate(lights, start=1))
        self._factory: Any = None
        self._name = ""
        self._inputs: dict[Switch, Any] = {}
        self._outputs: dict[int, Any] = {}
        self._listeners: list[Callable[[float, int], None]] = []  # gpiozero holds them weakly
        self._lit: set[int] = set()
        self._read_open: dict[Switch, float] = {}
        self._mishap = ""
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
                self._note_mishap(f"light {seat}", error)

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        self._thread.join(timeout=1)
        for seat in self._light_pins:
            self.light(seat, False)
        for pin in self._inputs.values():
            with contextlib.suppress(Exception):
                pin.when_changed = None
        if self._factory is not None and not _is_shared(self._factory):
            with contextlib.suppress(Exception):
                self._factory.close()
        self._inputs, self._outputs = {}, {}

    def _claim_missing(self) -> None:
        if self._factory is None:
            try:
                self._factory, self._name = open_pins()
            except Exception as error:
                self._news.failed(cause_of(error))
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
        problems = [f"pin {number}: {cause}" for number, cause in self.pin_faults.items()]
        if self._mishap:
            problems.append(self._mishap)
        if problems:
            self._news.failed("; ".join(problems))
        else:
            self._news.working(self._name)

    def _drive(self, seat: int, pin: Any) -> None:
        pin.output_with_state(seat in self._lit)
        self._outputs[seat] = pin

    def _listen(self, switch: Switch, pin: Any) -> None:
        def on_edge(ticks: float, level: int) -> None:
            try:
                self._edge(switch, ticks, level)
            except Exception as error:  # it would end the one thread that serves every pin
                self._note_mishap(f"button {switch.button}", error)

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

    def _note_mishap(self, where: str, error: Exception) -> None:
        log.debug("%s failed", where, exc_info=error)
        self._mishap = f"{where}: {cause_of(error)}"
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
                self._note_mishap("pins", error)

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
            for switch, _ in read_open.items() & self._read_open.items():
                switch.edge(False, now)
            self._read_open = read_open


def _is_shared(factory: Any) -> bool:
    from gpiozero import Device

    return factory is Device.pin_factory
