"""Which USB cameras there are, by names that outlast being unplugged."""

import os
import re
from pathlib import Path

from referee.devices.status import DeviceError, FaultKind
from referee.messages import _
from referee.text import folded

_BY_ID = Path("/dev/v4l/by-id")  # udev lists only USB cameras here, and not a Pi's own codecs
_LINK = re.compile(r"usb-(.+)-video-index0")


def cameras() -> dict[str, Path]:
    try:
        links = filter(None, map(_LINK.fullmatch, sorted(os.listdir(_BY_ID))))
    except OSError:
        return {}
    return {link[1].replace("_", " "): _BY_ID / link[0] for link in links}


def find(wanted: str) -> tuple[str, Path]:
    """`wanted` is a part of its name. Raises DeviceError."""
    for name, path in cameras().items():
        if folded(wanted.replace("_", " ")) in folded(name):
            return name, path
    raise DeviceError(_("{name} is not plugged in")(name=wanted), FaultKind.UNPLUGGED)
