"""Finding the Raspberry Pi's pins."""

import contextlib
import fcntl
import importlib
import math
import os
import struct
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from referee.devices.status import DeviceError, FaultKind
from referee.messages import Text, _

HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
GPIO_GET_CHIPINFO_IOCTL = 0x8044B401
CHIP_INFO = struct.Struct("32s32sI")

TIMED_OUT = 2  # in place of a level
LONGEST_TIMEOUT_S = 300

LGPIO_SETTLES_IN = 0.02
"""Opening a chip starts lgpio's edge thread, which finds no pins and goes to sleep. If all the pins
are claimed as it does so, it misses being woken, and no button ever works."""


def open_pins() -> tuple[Any, Text]:
    """A gpiozero pin factory, and its name."""
    if chosen := os.environ.get("GPIOZERO_PIN_FACTORY"):
        from gpiozero import Device

        if chosen.lower() == "lgpio":
            _import_lgpio()
        Device.ensure_pin_factory()
        return Device.pin_factory, _("{driver} pins")(driver=chosen)

    chips = sorted(Path("/dev").glob("gpiochip[0-9]*"))
    if not chips or not _is_a_pi():
        raise DeviceError(_("this computer has no GPIO pins"), FaultKind.ABSENT)
    number, label = _header_among(chips)
    _import_lgpio()
    # Named outright, since gpiozero would quietly fall back on drivers with no kernel stamps.
    from gpiozero.pins.lgpio import LGPIOFactory

    factory = LGPIOFactory(chip=number)
    time.sleep(LGPIO_SETTLES_IN)
    return factory, label


def set_timeout(pin: Any, after_s: float) -> bool:
    """Asks for one `TIMED_OUT` this long after the pin's latest edge, or with 0 for none.

    Returns whether it will come. gpiozero has no call for this, and only lgpio can do it.
    """
    if type(pin).__name__ != "LGPIOPin" or after_s > LONGEST_TIMEOUT_S:
        return False
    micros = math.ceil(after_s * 1e6)
    sys.modules["lgpio"].gpio_set_watchdog_micros(pin.factory._handle, pin._number, micros)
    return True


def _is_a_pi() -> bool:
    from gpiozero.exc import PinUnknownPi
    from gpiozero.pins.local import get_pi_revision

    try:
        get_pi_revision()
    except PinUnknownPi:
        return False
    return True


def _header_among(chips: list[Path]) -> tuple[int, str]:
    """Chip numbers change from one kernel to the next. Labels do not."""
    problem = DeviceError(_("no GPIO chip belongs to the pin header"))
    for chip in chips:
        try:
            label = _label_of(chip)
        except PermissionError:
            refusal = _("no permission to open {path}")(path=str(chip))
            problem = DeviceError(refusal, FaultKind.NO_PERMISSION)
            continue
        if label in HEADER_LABELS:
            return int(chip.name.removeprefix("gpiochip")), label
    raise problem


def _label_of(chip: Path) -> str:
    """Not asked of lgpio, which stops every thread for 100 ms when it closes a chip."""
    with chip.open("r+b", buffering=0) as device:
        answer = fcntl.ioctl(device, GPIO_GET_CHIPINFO_IOCTL, bytes(CHIP_INFO.size))
    _name, label, _lines = CHIP_INFO.unpack(answer)
    return str(label.rstrip(b"\0").decode())


def _import_lgpio() -> None:
    """The import makes a FIFO in the working directory, and needs no name for it afterwards."""
    if "lgpio" not in sys.modules:
        home = os.getcwd()
        with tempfile.TemporaryDirectory() as scratch:
            os.chdir(scratch)
            try:
                with contextlib.suppress(ModuleNotFoundError):
                    importlib.import_module("lgpio")
            finally:
                os.chdir(home if os.access(home, os.X_OK) else "/")
    if not hasattr(sys.modules.get("lgpio"), "gpiochip_open"):  # one release is an empty file
        raise DeviceError(_("{library} is not installed")(library="lgpio"), FaultKind.NO_LIBRARY)
