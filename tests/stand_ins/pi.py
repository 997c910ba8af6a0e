"""A stand-in Raspberry Pi, with a GPIO chip and USB ports, for the real lgpio and evdev."""

import atexit
import functools
import os
import shutil
import struct
import subprocess
import tempfile
import time
from pathlib import Path

PI_4, PI_5 = 0xC03114, 0xD04170
HEADER_PINS = range(28)
RISING, FALLING = 1, 2
EV_SYN, EV_KEY = 0, 1
USB, BLUETOOTH, HDMI_CEC = 0x03, 0x05, 0x1E
TAP_S = 0.01
PAD_FACTS = struct.Struct("4H64s64s64s96s96sii")


@functools.cache
def _library():
    folder = tempfile.mkdtemp(prefix="stand-in-")
    atexit.register(shutil.rmtree, folder)
    sources, library = Path(__file__).parent.glob("*.c"), f"{folder}/kernel.so"
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", library, *sources, "-ldl"], check=True)
    return library


class StandInPi:
    """Start the box with `{**os.environ, **pi.env}`. `chips` maps numbers to labels."""

    def __init__(self, revision=PI_4, chips=None):
        self._revision = revision
        self._chips = {0: "pinctrl-bcm2711"} if chips is None else chips

    def __enter__(self):
        self.root = Path(tempfile.mkdtemp(prefix="pi-")).resolve()
        for folder in ("dev/input", "lines", "proc/device-tree/system"):
            (self.root / folder).mkdir(parents=True)
        revision = self.root / "proc/device-tree/system/linux,revision"
        revision.write_bytes(struct.pack(">I", self._revision))
        for number, label in self._chips.items():
            self.add_chip(number, label)
        self._edges = {pin: _open_fifo(self._line(pin, "edges")) for pin in HEADER_PINS}
        self._levels = {}
        for pin in HEADER_PINS:
            self._levels[pin] = os.open(self._line(pin, "level"), os.O_RDWR | os.O_CREAT)
            self.set_level(pin, high=True)
        self.env = {
            "LD_PRELOAD": _library(),
            "STAND_IN_ROOT": str(self.root),
            "GPIOZERO_PIN_FACTORY": "",
        }
        return self

    def __exit__(self, *_):
        for descriptor in [*self._edges.values(), *self._levels.values()]:
            os.close(descriptor)
        shutil.rmtree(self.root)

    def add_chip(self, number, label):
        (self.root / f"dev/gpiochip{number}").write_text(label)

    def set_level(self, pin, high):
        """Changes a pin with no edge, as if it had always been so or the edge was lost."""
        os.pwrite(self._levels[pin], b"1" if high else b"0", 0)

    def is_high(self, pin):
        return os.pread(self._levels[pin], 1, 0) == b"1"

    def driven_at(self, pin):
        """The monotonic time at which the box last set this output."""
        seconds, nanoseconds = struct.unpack("ll", os.pread(self._levels[pin], 16, 1))
        return seconds + nanoseconds / 1e9

    def set_busy(self, pin, busy=True):
        if busy:
            self._line(pin, "busy").touch()
        else:
            self._line(pin, "busy").unlink()

    def edge(self, pin, high, at=None):
        """`at` is the kernel's stamp, in monotonic seconds. Returns it."""
        at = time.monotonic() if at is None else at
        self.set_level(pin, high)
        os.write(self._edges[pin], _event(pin, RISING if high else FALLING, at))
        return at

    def press(self, pin, at=None):
        return self.edge(pin, False, at)

    def release(self, pin, at=None):
        return self.edge(pin, True, at)

    def tap(self, pin):
        """A quick one, of 10 ms."""
        at = self.press(pin)
        time.sleep(TAP_S)
        self.release(pin)
        return at

    def spike(self, pin, at=None):
        """20 µs of noise, which is over before anybody could read the pin."""
        at = time.monotonic() if at is None else at
        away, back = (FALLING, RISING) if self.is_high(pin) else (RISING, FALLING)
        os.write(self._edges[pin], _event(pin, away, at - 20e-6) + _event(pin, back, at))

    def plug_in(self, number, model, port, address="", bus=USB):
        return StandInPad(self.root, f"event{number}", model, port, address, bus)

    def _line(self, pin, kind):
        return self.root / f"lines/{pin}.{kind}"


BUZZ = ("Logitech Buzz(tm) Controller V1", 0x054C, 0x0002, range(0x2C0, 0x2D4))
ENCODER = ("DragonRise Inc.   Generic   USB  Joystick  ", 0x0079, 0x0006, range(0x120, 0x12C))
GAME_PAD = ("Wireless Controller", 0x054C, 0x09CC, range(0x130, 0x13F))
I_PAC = ("Ultimarc I-PAC 2", 0xD209, 0x0420, range(1, 120))
KEYBOARD = ("Gaming keyboard", 0x046D, 0xC31C, [*range(1, 120), 0x2C0])
MOUSE = ("Gaming mouse", 0x046D, 0xC077, range(0x110, 0x122))


class StandInPad:
    """An input device. Like the kernel, it stamps by the wall clock until told otherwise."""

    def __init__(self, root, node, model, port, address, bus):
        name, vendor, product, codes = model
        self._node = root / "dev/input" / node
        self._facts = self._node.with_name(f"facts-{node}")
        self._lamps = root / "sys/class/input" / node / "device/device/leds"
        identity = (bus, vendor, product, 1, name.encode(), port.encode(), address.encode())
        self._facts.write_bytes(
            PAD_FACTS.pack(*identity, _bits(codes), b"", time.CLOCK_REALTIME, 0)
        )
        for handset in range(1, 5) if model is BUZZ else ():
            self._lamp(handset).parent.mkdir(parents=True, exist_ok=True)
            self._lamp(handset).write_text("0")
        self._events = _open_fifo(self._node)

    def report(self, codes, down, at=None):
        """Sends one USB report. `at` is in monotonic seconds. Returns it."""
        at = time.monotonic() if at is None else at
        clock = PAD_FACTS.unpack(self._facts.read_bytes())[-2]
        stamp = at if clock == time.CLOCK_MONOTONIC else at + time.time() - time.monotonic()
        when = divmod(round(stamp * 1e6), 1_000_000)
        events = [*((EV_KEY, code, down) for code in codes), (EV_SYN, 0, 0)]
        os.write(self._events, b"".join(struct.pack("llHHi", *when, *each) for each in events))
        return at

    def tap(self, *codes):
        at = self.report(codes, down=True)
        self.report(codes, down=False)
        return at

    @property
    def is_grabbed(self):
        return bool(PAD_FACTS.unpack(self._facts.read_bytes())[-1])

    def is_lit(self, handset):
        return self._lamp(handset).read_text() == "1"

    def unplug(self):
        self._node.unlink()
        self.report([], down=False)  # wakes the reader
        self._facts.unlink()
        os.close(self._events)

    def _lamp(self, handset):
        return self._lamps / f"0003:054C:0002.0001::buzz{handset}" / "brightness"


def _event(pin, edge, at):
    return struct.pack("QIIII24x", round(at * 1e9), edge, pin, 0, 0)


def _bits(codes):
    return sum(1 << code for code in codes).to_bytes(96, "little")


def _open_fifo(path):
    os.mkfifo(path)
    return os.open(path, os.O_RDWR | os.O_NONBLOCK)
