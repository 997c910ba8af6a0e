"""A Pi's alarm for a supply under 4.63 V, at which it can misbehave and corrupt its SD card."""

import contextlib
import math
from pathlib import Path

from referee.devices.inputs import Post
from referee.devices.status import Device, StatusReporter
from referee.messages import _

SENSORS = Path("/sys/class/hwmon")
CHECK_EVERY_S = 0.5  # the kernel holds each alarm for 2 s
SHOWN_S = 30.0  # a weak supply dips only under load, and the warning must not flicker


class PowerSupply:
    """On a computer that has no such alarm, it reports nothing."""

    def __init__(self, post: Post) -> None:
        self._status = StatusReporter(post, Device.POWER)
        self._alarm = _find_alarm()
        self._checked_at = self._dipped_at = -math.inf

    def check(self, now: float) -> None:
        if self._alarm is None or now < self._checked_at + CHECK_EVERY_S:
            return
        self._checked_at = now
        with contextlib.suppress(OSError):
            if self._alarm.read_text().strip() == "1":
                self._dipped_at = now
            if now < self._dipped_at + SHOWN_S:
                self._status.failed(_("its voltage is too low"))
            else:
                self._status.working()


def _find_alarm() -> Path | None:
    for name in SENSORS.glob("*/name"):
        with contextlib.suppress(OSError):
            if name.read_text().strip() == "rpi_volt":
                return name.with_name("in0_lcrit_alarm")
    return None
