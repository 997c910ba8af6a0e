"""One USB device with buttons: a set of Sony Buzz! handsets, an arcade encoder or a game pad."""

import contextlib
import fcntl
import itertools
import struct
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.devices.buttons.usb_seats import Plug
from referee.devices.inputs import Control

# From the kernel's input.h and input-event-codes.h.
EV_SYN, EV_KEY = 0, 1
SYN_DROPPED = 3
BUS_USB, BUS_BLUETOOTH = 3, 5
EVIOCSCLOCKID = 0x400445A0
KEY_A, BTN_LEFT, BTN_TOUCH = 30, 0x110, 0x14A
JOYSTICK_BUTTONS = range(0x120, 0x140)
EXTRA_BUTTONS = range(0x2C0, 0x2E8)

BUZZ_MODELS = ("054c:0002", "054c:1000")
BUZZ_BUTTONS = 5  # a handset's are red, yellow, green, orange and blue
BUZZ_CONTROLS = {1: Control.MENU, 2: Control.BARN, 3: Control.OOPS}  # a slap may catch the blue
PAD_CONTROLS = {
    0x129: Control.BARN,  # an encoder's buttons 10, 11 and 12
    0x12A: Control.OOPS,
    0x12B: Control.MENU,
    0x13B: Control.BARN,  # a game pad's Start, Select and Home
    0x13A: Control.OOPS,
    0x13C: Control.MENU,
}
KEYS, TYPING_KEYS = range(1, 0x100), range(1, 112)
KEY_CONTROLS = {28: Control.BARN, 14: Control.OOPS, 1: Control.MENU}  # Enter, Backspace, Escape
KEYBOARD_ENCODERS = ("d209:", "16c0:", "1b4f:")  # Ultimarc; Xin-Mo and Teensy; Makey Makey
INPUT_FACTS = Path("/sys/class/input")


class Keyboard(NamedTuple):
    """A true one, or an encoder of an unknown make: nothing tells them apart."""

    name: str


class Pad:
    def __init__(self, device: Any, types_keys: bool) -> None:
        # Stamps are on the wall clock unless we ask.
        fcntl.ioctl(device.fd, EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
        self.device = device
        self._types_keys = types_keys
        if types_keys:
            device.grab()  # or the display and the console would take its keys too
        model = _model(device)
        self.plug = Plug(device.phys, model, address=device.uniq)
        self.name = _name(device)
        self.is_buzz = model in BUZZ_MODELS
        self.down: set[int] = set(device.active_keys())
        self._report: dict[int, bool] = {}  # a read may end half way through one

    @classmethod
    def open(cls, node: Path, encoder: str = "") -> "Pad | Keyboard | None":
        """None for a mouse, a touch screen or anything else without buttons."""
        import evdev

        with contextlib.ExitStack() as unless_kept:
            device = unless_kept.enter_context(contextlib.closing(evdev.InputDevice(str(node))))
            codes = set(device.capabilities().get(EV_KEY, ()))
            is_named = bool(encoder) and encoder.casefold() in _name(device).casefold()
            is_encoder = is_named or _model(device).startswith(KEYBOARD_ENCODERS)
            has_keys = not codes.isdisjoint(TYPING_KEYS)
            types_keys = is_encoder and has_keys
            is_other = codes & {KEY_A, BTN_LEFT, BTN_TOUCH} or not any(map(_is_game_button, codes))
            if is_other and not types_keys:
                # A television's remote control has keys too, on the HDMI socket.
                is_plugged_in = device.info.bustype in (BUS_USB, BUS_BLUETOOTH)
                return Keyboard(_name(device)) if has_keys and is_plugged_in else None
            pad = cls(device, types_keys)
            unless_kept.pop_all()
            return pad

    def tell_from(self, others: "Iterable[Pad]") -> None:
        """The kernel numbers one encoder's devices in the same order every time."""
        taken = {each.plug for each in others}
        plugs = (replace(self.plug, unit=unit) for unit in itertools.count())
        self.plug = next(plug for plug in plugs if plug not in taken)

    def fileno(self) -> int:
        return int(self.device.fd)

    def control(self, code: int) -> Control | None:
        if self.is_buzz:
            return BUZZ_CONTROLS.get((code - EXTRA_BUTTONS.start) % BUZZ_BUTTONS)
        return PAD_CONTROLS.get(code) or (KEY_CONTROLS.get(code) if self._types_keys else None)

    def can_be_seat(self, code: int) -> bool:
        if self.is_buzz:
            return (code - EXTRA_BUTTONS.start) % BUZZ_BUTTONS == 0
        is_button = _is_game_button(code) or (self._types_keys and code in KEYS)
        return is_button and self.control(code) is None

    def edges(self) -> Iterator[tuple[int, bool, float]]:
        """Each button that changed, whether it is down, and when. One report has one time."""
        for event in self.device.read():
            if event.type == EV_KEY:
                self._report[event.code] = bool(event.value)
            elif event.type == EV_SYN:
                if event.code == SYN_DROPPED:  # presses whose time was lost cannot be judged
                    self._report = dict.fromkeys(self.down - set(self.device.active_keys()), False)
                report, self._report = self._report, {}
                yield from self._changes(report, event.timestamp())

    def light(self, code: int, on: bool) -> None:
        if not self.is_buzz:
            return
        handset = (code - EXTRA_BUTTONS.start) // BUZZ_BUTTONS + 1
        lamps = INPUT_FACTS / Path(self.device.path).name / "device/device/leds"
        with contextlib.suppress(OSError):  # many systems let only root light them
            for lamp in lamps.glob(f"*buzz{handset}/brightness"):
                lamp.write_text("1" if on else "0")

    def _changes(self, report: dict[int, bool], at: float) -> Iterator[tuple[int, bool, float]]:
        for code, is_down in report.items():
            if is_down != (code in self.down):
                self.down ^= {code}
                yield code, is_down, at


def _name(device: Any) -> str:
    return " ".join(device.name.split())


def _model(device: Any) -> str:
    return f"{device.info.vendor:04x}:{device.info.product:04x}"


def _is_game_button(code: int) -> bool:
    return code in JOYSTICK_BUTTONS or code in EXTRA_BUTTONS
