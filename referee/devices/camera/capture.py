"""Reading a camera through OpenCV. It may hang, so this belongs in a child process."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2

from referee.devices.status import DeviceError, FaultKind
from referee.messages import _

WIDTH, HEIGHT, FPS = 1920, 1080, 15  # the driver gives the nearest that the camera has
FROZEN_S = 2.0
_MJPEG = cv2.VideoWriter.fourcc(*"MJPG")
_OLDEST_STAMP_S = 2.0


@dataclass(frozen=True)
class Shot:
    at: float  # on the monotonic clock
    jpeg: bytes


def shots(path: Path) -> Iterator[Shot]:
    """At most FPS a second, and not yet decoded. It ends only by raising DeviceError."""
    camera = _opened(path)
    try:
        latest, due = Shot(time.monotonic(), b""), 0.0
        while True:
            is_read, encoded = camera.read()
            now = time.monotonic()
            if not (is_read or os.access(path, os.F_OK)):
                raise DeviceError(_("it was unplugged"), FaultKind.UNPLUGGED)
            jpeg = encoded.tobytes() if is_read else latest.jpeg
            if jpeg == latest.jpeg:  # a sensor's noise makes every true frame different
                if not is_read or now > latest.at + FROZEN_S:
                    raise DeviceError(_("its picture has frozen"), FaultKind.STALLED)
                continue
            stamp = camera.get(cv2.CAP_PROP_POS_MSEC) / 1000
            latest = Shot(stamp if now - _OLDEST_STAMP_S < stamp <= now else now, jpeg)
            if latest.at >= due:
                due = latest.at + 0.8 / FPS
                yield latest
    finally:
        camera.release()


def _opened(path: Path) -> cv2.VideoCapture:
    if not os.access(path, os.R_OK | os.W_OK):
        raise DeviceError(_("Permission denied"), FaultKind.NO_PERMISSION)
    camera = cv2.VideoCapture(str(path), cv2.CAP_V4L2)
    if not camera.isOpened():
        raise DeviceError(_("another program is using it"), FaultKind.BUSY)
    camera.set(cv2.CAP_PROP_FOURCC, _MJPEG)
    camera.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
    camera.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
    camera.set(cv2.CAP_PROP_FPS, FPS)
    camera.set(cv2.CAP_PROP_CONVERT_RGB, 0)
    if camera.get(cv2.CAP_PROP_FOURCC) != _MJPEG:
        camera.release()
        raise DeviceError(_("it does not give MJPEG pictures"), FaultKind.BAD_SETTING)
    return camera
