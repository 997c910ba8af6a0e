"""How a device is doing. Logic goes by `device` and `kind`, and never by the words."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from referee.messages import Text


class Device(StrEnum):
    BUZZERS = "buzzers"
    USB_BUZZERS = "usb buzzers"
    TERMINAL = "terminal"
    DISPLAY = "display"
    SPEAKER = "speaker"
    MICROPHONE = "microphone"
    CAMERA = "camera"
    SPEECH_MODEL = "speech model"
    VOICES = "voices"
    POWER = "power"
    STORAGE = "storage"  # the game's record
    FILES = "files"  # any other file


class FaultKind(Enum):
    ABSENT = auto()  # the box has none
    UNPLUGGED = auto()  # the one that was chosen, or in use
    NO_LIBRARY = auto()
    NO_PERMISSION = auto()
    BUSY = auto()
    STALLED = auto()
    DAMAGED = auto()
    SPOILT = auto()  # it works, but what it gives is of no use
    BAD_SETTING = auto()
    UNTAUGHT = auto()
    OTHER = auto()


@dataclass(frozen=True)
class DeviceStatus:
    """A device was found, lost or found again. `detail` is its name, or what is wrong."""

    device: Device
    working: bool
    detail: Text = ""
    kind: FaultKind = FaultKind.OTHER
    path: str = ""  # of what is damaged, if its fix must name that


class DeviceError(Exception):
    def __init__(self, detail: Text, kind: FaultKind = FaultKind.OTHER) -> None:
        super().__init__(detail)
        self.detail, self.kind = detail, kind


class StatusReporter:
    """Posts a status when it changes, so that a retry that fails again says nothing."""

    def __init__(self, post: Callable[[DeviceStatus], None], device: Device) -> None:
        self._post = post
        self._device = device
        self._latest: DeviceStatus | None = None
        self._lock = threading.Lock()

    def working(self, name: Text = "") -> None:
        self._tell(DeviceStatus(self._device, True, name))

    def failed(self, cause: "Text | Exception", kind: FaultKind = FaultKind.OTHER) -> None:
        if isinstance(cause, DeviceError):
            kind, cause = cause.kind, cause.detail
        elif isinstance(cause, Exception):
            cause = cause_of(cause)
        self._tell(DeviceStatus(self._device, False, cause, kind))

    def _tell(self, status: DeviceStatus) -> None:
        with self._lock:
            if status != self._latest:
                self._latest = status
                self._post(status)


def cause_of(error: BaseException) -> str:
    """An error as one line."""
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return " ".join(text.strip("'").split()) or type(error).__name__
