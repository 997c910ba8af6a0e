"""USB buzzers, which need no soldering."""

import contextlib
import math
import select
import threading
import time
from pathlib import Path

from referee.devices.buttons.debounce import SETTLE, Switch
from referee.devices.buttons.usb_pad import Keyboard, Pad
from referee.devices.buttons.usb_seats import SEATS, Plug, UsbSeats
from referee.devices.inputs import Button, Post
from referee.devices.status import Device, DeviceError, FaultKind, StatusReporter, cause_of
from referee.messages import _
from referee.worker import start_thread

NODES = Path("/dev/input")
LOOK_EVERY = 1.0
NONE_PLUGGED_IN = DeviceError(_("none are plugged in"), FaultKind.ABSENT)


class UsbBuzzers:
    """A new button takes the lowest free seat, and `memory` is the file that remembers it.

    A keyboard with `encoder` in its name is taken for buzzers that type keys.
    """

    def __init__(self, post: Post, memory: Path, encoder: str = "") -> None:
        self._post = post
        self._status = StatusReporter(post, Device.USB_BUZZERS)
        self._encoder = encoder
        self._pads: dict[Path, Pad] = {}
        self._others: dict[tuple[Path, int], Keyboard | None] = {}
        self._switches: dict[tuple[Pad, int], Switch] = {}
        self._unplugged: dict[Plug, str] = {}
        self._lit: set[int] = set()
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._seats = UsbSeats(memory)
        self._look()
        self._thread = start_thread("usb buzzers", self._watch)

    @property
    def found(self) -> bool:
        return bool(self._pads)

    @property
    def switches(self) -> list[Switch]:
        """Those that have been pressed, or were found closed."""
        return list(self._switches.values())

    @property
    def keyboards(self) -> list[str]:
        """The names of those that are not taken for buzzers."""
        return list(dict.fromkeys(each.name for each in self._others.values() if each))

    def has_light(self, seat: int) -> bool:
        button = self._button_at(seat)
        return button is not None and button[0].is_buzz

    def light(self, seat: int, on: bool) -> None:
        if on == (seat in self._lit):
            return
        self._lit ^= {seat}
        if button := self._button_at(seat):
            pad, code = button
            pad.light(code, on)

    def catch_up(self) -> None:
        """Posts every press that the kernel has stamped so far."""
        with self._lock:
            for node, pad in list(self._pads.items()):
                self._read(node, pad)

    def forget(self) -> None:
        """The next button pressed is seat 1 again."""
        for seat in SEATS:
            self.light(seat, False)
        with self._lock:
            self._seats.forget()
            self._unplugged.clear()

    def close(self) -> None:
        for seat in SEATS:
            self.light(seat, False)
        self._closing.set()  # the thread closes the devices, as it may be waiting on them
        self._seats.close(wait_s=1)

    def _button_at(self, seat: int) -> tuple[Pad, int] | None:
        if learned := self._seats.at(seat):
            for pad in list(self._pads.values()):
                if pad.plug == learned.plug:
                    return pad, learned.code
        return None

    def _watch(self) -> None:
        look_at = time.monotonic() + LOOK_EVERY
        while True:
            due = min([look_at, *(switch.due_at for switch in self.switches)])
            self._wait(max(0.0, due - time.monotonic()))
            if self._closing.is_set():
                break
            self.catch_up()
            with self._lock:
                for switch in self._switches.values():
                    for release in switch.settle(time.monotonic()):
                        self._post(release)
            if time.monotonic() >= look_at:
                self._look()
                look_at = time.monotonic() + LOOK_EVERY
        with self._lock:
            while self._pads:
                self._pads.popitem()[1].device.close()

    def _wait(self, timeout: float) -> None:
        if pads := list(self._pads.values()):
            with contextlib.suppress(OSError, ValueError):  # `catch_up` found one unplugged
                select.select(pads, [], [], timeout)
        else:
            self._closing.wait(timeout)

    def _read(self, node: Path, pad: Pad) -> None:
        try:
            while True:
                for code, is_down, at in pad.edges():
                    if switch := self._switch_for(pad, code, is_down, at):
                        for heard in switch.edge(is_down, at):
                            self._post(heard)
        except BlockingIOError:
            pass  # there is no more
        except OSError:
            self._unplug(node, pad)

    def _switch_for(self, pad: Pad, code: int, is_down: bool, at: float) -> Switch | None:
        switch = self._switches.get((pad, code))
        if switch and (not is_down or at - switch.last_edge < SETTLE):
            return switch  # a press ends as the button it began as, even if seats were forgotten
        button = self._button_for(pad, code)
        if button is None and is_down and pad.can_be_seat(code):
            button = self._seats.learn(pad.plug, code, self._present())
        if button is None:
            return None
        if switch is None or switch.button != button:
            self._drop_switch(pad, code)
            switch = self._switches[pad, code] = Switch(button)
        return switch

    def _drop_switch(self, pad: Pad, code: int) -> None:
        if switch := self._switches.pop((pad, code), None):
            for release in switch.edge(False, time.monotonic()) + switch.settle(math.inf):
                self._post(release)

    def _button_for(self, pad: Pad, code: int) -> Button | None:
        return pad.control(code) or self._seats.seat_of(pad.plug, code)

    def _present(self) -> set[Plug]:
        return {pad.plug for pad in self._pads.values()}

    def _unplug(self, node: Path, pad: Pad) -> None:
        for code in [code for owner, code in self._switches if owner is pad]:
            self._drop_switch(pad, code)
        del self._pads[node]
        self._unplugged[pad.plug] = pad.name
        with contextlib.suppress(OSError):
            pad.device.close()
        self._report(NONE_PLUGGED_IN)

    def _look(self) -> None:
        absence = NONE_PLUGGED_IN
        new: dict[Path, Pad] = {}
        others: dict[tuple[Path, int], Keyboard | None] = {}
        for node in sorted(set(NODES.glob("event*")) - set(self._pads), key=_number):
            try:
                identity = (node, node.stat().st_ino)  # a name is reused by the next device
                if identity in self._others:
                    others[identity] = self._others[identity]
                elif isinstance(found := Pad.open(node, self._encoder), Pad):
                    found.tell_from([*self._pads.values(), *new.values()])
                    new[node] = found
                else:
                    others[identity] = found
            except ImportError:
                missing = _("{library} is not installed")(library="evdev")
                absence = DeviceError(missing, FaultKind.NO_LIBRARY)
            except PermissionError:
                pass  # a desktop grants access to game devices, and to no others
            except OSError as error:
                absence = DeviceError(f"{node}: {cause_of(error)}")
        self._others = others
        with self._lock:
            self._pads.update(new)
            for pad in new.values():
                self._welcome(pad)
            self._report(absence)

    def _welcome(self, pad: Pad) -> None:
        self._seats.follow(pad.plug, self._present())
        for code in pad.down:
            if button := self._button_for(pad, code):
                switch = self._switches[pad, code] = Switch(button)
                self._post(switch.hold(time.monotonic()))
        for seat in list(self._lit):
            if (learned := self._seats.at(seat)) and learned.plug == pad.plug:
                pad.light(learned.code, True)

    def _report(self, absence: DeviceError) -> None:
        needed = {learned.plug for seat in SEATS if (learned := self._seats.at(seat))}
        needed -= self._present()
        missing = [name for plug, name in self._unplugged.items() if plug in needed]
        if missing:
            self._status.failed(_("{name} was unplugged")(name=min(missing)), FaultKind.UNPLUGGED)
        elif not self._pads:
            self._status.failed(absence)
        elif self._seats.problem:
            self._status.failed(self._seats.problem)
        else:
            self._status.working(", ".join(pad.name for pad in self._pads.values()))


def _number(node: Path) -> int:
    return int(node.name.removeprefix("event"))
