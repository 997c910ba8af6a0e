"""Buzzers, lights and control buttons on the Pi's pins."""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from referee.devices.buttons.debounce import BUZZER_CONTACT, CONTROL_CONTACT, Switch
from referee.devices.buttons.gpio_chip import TIMED_OUT, open_pins, set_timeout
from referee.devices.inputs import Button, Control, Post
from referee.devices.status import Device, FaultKind, StatusReporter, cause_of
from referee.messages import Message, Text, _, counted
from referee.worker import start_thread

CHECK_EVERY = 1.0
"""Seconds between looks for missing pins and lost edges."""

BELIEVABLE = 60.0
"""A stamp further than this many seconds from now is on some other clock."""

LOOK_AGAIN = 0.001
"""Seconds between looks at a pin whose edge is on its way."""

LOST_AFTER = 0.5
"""Seconds of waiting after which that edge is taken to be lost."""

MISHAP_SHOWN_FOR = 10.0
"""Seconds for which a passing error is reported, so that somebody can see it."""

log = logging.getLogger(__name__)


@dataclass
class _Wait:
    moment: float
    then: Callable[[], None]
    looked_at: float
    waited: float = 0.0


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
        self._read_up_to = -math.inf  # lgpio hands over the edges of all pins in order
        self._can_time_out: set[Switch] = set()
        self._timing_out: Switch | None = None
        self._waiting: deque[_Wait] = deque()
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

    def after(self, moment: float, then: Callable[[], None]) -> None:
        """Calls `then`, on another thread, once every press up to this past moment is posted."""
        self._waiting.append(_Wait(moment, then, time.monotonic()))
        self._wake.set()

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
                    contact = CONTROL_CONTACT if isinstance(button, Control) else BUZZER_CONTACT
                    self._listen(Switch(button, contact), self._factory.pin(number))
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
            if level == TIMED_OUT:
                self._can_time_out.discard(switch)
            else:
                self._can_time_out.add(switch)
                for heard in switch.edge(not level, at):
                    self._post(heard)
            self._read_up_to = at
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
            self._wake.clear()
            now = time.monotonic()
            due = now + CHECK_EVERY
            try:
                if now >= check_at:
                    check_at = now + CHECK_EVERY
                    self._check(now)
                with self._lock:
                    self._settle()
                    self._end_waits()
                    due = min([check_at, *(switch.due_at for switch in self._inputs)])
            except Exception as error:
                self._note_mishap(_("pins: {cause}"), error)
            pause = due - time.monotonic()
            # Something overdue is waiting for an edge.
            self._wake.wait(LOOK_AGAIN if self._waiting or due <= now else pause)

    def _settle(self) -> None:
        for switch, pin in self._inputs.items():
            now = time.monotonic()
            # The pin itself is asked, since the edge that ended a spike may be still on its way.
            if now >= switch.confirms_at and not pin.state:
                for press in switch.confirm(now):
                    self._post(press)
            for release in switch.settle(now):
                self._post(release)

    def _end_waits(self) -> None:
        while self._waiting:
            wait = self._waiting[0]
            now = time.monotonic()
            # Time for which this thread was held up does not count, as lgpio's were too.
            wait.waited += min(now - wait.looked_at, 2 * LOOK_AGAIN)
            wait.looked_at = now
            if wait.waited < LOST_AFTER and not self._has_read(wait.moment):
                return
            self._time_out(None)
            self._waiting.popleft().then()

    def _has_read(self, moment: float) -> bool:
        """lgpio can send a time-out after a pin's latest edge, behind all earlier edges."""
        moment = max((switch.undecided_until(moment) for switch in self._inputs), default=moment)
        if moment > time.monotonic():
            return False
        if self._read_up_to < moment and self._can_time_out:
            switch = max(self._can_time_out, key=lambda each: each.last_edge)
            if self._time_out(switch, moment - switch.last_edge):
                return False
        # With no time-out to be had, a pin that is closed shows that its edge is on its way.
        return self._read_up_to >= moment or all(
            switch.closed or pin.state for switch, pin in self._inputs.items()
        )

    def _time_out(self, switch: Switch | None, after_s: float = 0) -> bool:
        if self._timing_out and self._timing_out is not switch:
            set_timeout(self._inputs[self._timing_out], 0)
        self._timing_out = switch
        return switch is not None and set_timeout(self._inputs[switch], after_s + 2e-6)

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
                switch.lose_edge(now)
            self._read_open = read_open


def _is_shared(factory: Any) -> bool:
    import gpiozero

    return factory is gpiozero.Device.pin_factory
