"""What each check found, and for each failure its fix in one line."""

import json
import shutil
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

from referee.devices.inputs import Button
from referee.devices.status import Device, DeviceStatus, FaultKind, cause_of
from referee.messages import Message, Text, _
from referee.sight.messages import View
from referee.storage import files, mounts

LEAST_FREE_MB = 20
SLOW_SYNC_S = 2.0


@dataclass(frozen=True)
class Finding:
    picture: str
    label: Message
    passed: bool | None  # None if it has not been put to the test
    found: Text
    fix: Text = ""
    is_essential: bool = False  # whether this failure spoils games, or only makes them plainer
    button: Button | None = None
    bounce_ms: float | None = None

    @property
    def detail(self) -> Text:
        return _("{finding}.")(finding=self.found), self.fix


PICTURES_AND_LABELS = {
    Device.BUZZERS: ("buzzer", _("Buzzers")),
    Device.USB_BUZZERS: ("usb", _("USB buzzers")),
    Device.DISPLAY: ("display", _("Display")),
    Device.SPEAKER: ("speaker", _("Speaker")),
    Device.MICROPHONE: ("microphone", _("Microphone")),
    Device.CAMERA: ("camera", _("Camera")),
    Device.SPEECH_MODEL: ("shout", _("Speech model")),
    Device.STORAGE: ("storage", _("Storage")),
    Device.POWER: ("power", _("Power supply")),
}
IN_MEMORY = _("games are kept only in memory, and a restart will erase them")
STILL_CHECKING = _("still checking")

_RUN = _("Run: {command}")
_SOUND_FIXES = {
    FaultKind.NO_LIBRARY: _RUN(command="sudo apt install libportaudio2"),
    FaultKind.DAMAGED: _("Correct or delete /etc/asound.conf and ~/.asoundrc."),
    FaultKind.STALLED: _("Unplug it and plug it in again, or restart the computer."),
    FaultKind.BUSY: _("Close the program that is using it, or choose another in Settings."),
    FaultKind.UNPLUGGED: _("Plug it in, or choose another in Settings."),
}
_FIXES = {  # the fix for OTHER suits any kind that has none of its own
    Device.BUZZERS: {
        FaultKind.NO_LIBRARY: _("Run systemd/install.sh, which installs it."),
        FaultKind.NO_PERMISSION: _("Run: sudo usermod -aG gpio $USER, then log in again."),
        FaultKind.OTHER: _("Plug in USB buzzers, or play by keyboard in a window or a terminal."),
    },
    Device.USB_BUZZERS: {
        FaultKind.NO_LIBRARY: _RUN(command="sudo apt install python3-evdev"),
        FaultKind.UNPLUGGED: _("Plug it in again."),
        FaultKind.OTHER: _("Choose Learn the USB buzzers again in Settings."),
    },
    Device.DISPLAY: {
        FaultKind.NO_LIBRARY: _RUN(command="sudo apt install libegl1 libgles2 libgl1-mesa-dri"),
        FaultKind.BAD_SETTING: _(
            "Check the panel's line in config.txt and `framebuffer` in the settings."
        ),
        FaultKind.DAMAGED: _("Install the referee again."),
        FaultKind.OTHER: _("Check its cable and power. The box also plays without one."),
    },
    Device.POWER: {
        FaultKind.OTHER: _("Use the official power supply, and try it without an inline switch.")
    },
    Device.SPEAKER: {**_SOUND_FIXES, FaultKind.OTHER: _("Plug in a USB speaker.")},
    Device.MICROPHONE: {
        **_SOUND_FIXES,
        FaultKind.BAD_SETTING: _("Correct `microphone_channels` in the settings."),
        FaultKind.OTHER: _("Plug in a USB microphone to play by shouts. Buzzers need none."),
    },
    Device.CAMERA: {
        FaultKind.NO_PERMISSION: _("Run: sudo usermod -aG video $USER, then log in again."),
        FaultKind.BUSY: _SOUND_FIXES[FaultKind.BUSY],
        FaultKind.UNPLUGGED: _SOUND_FIXES[FaultKind.UNPLUGGED],
        FaultKind.BAD_SETTING: _("Use another USB camera."),
        FaultKind.OTHER: _SOUND_FIXES[FaultKind.STALLED],
    },
    Device.SPEECH_MODEL: {
        FaultKind.BAD_SETTING: _("Correct that file, or delete it."),
        FaultKind.DAMAGED: _("Delete {path}, then run `referee models install`."),
        FaultKind.UNTAUGHT: _("Give those animals in a roll call."),
        FaultKind.OTHER: _("A roll call needs none. Or run `referee models install`."),
    },
}

_VIEW_FIXES = {
    View.DARK: _("Switch on a lamp, and take any cover off the lens."),
    View.COVERED: _("Put a card on the table, and point the camera at it."),
    View.BLURRED: _("Wipe the lens, and focus it on the table."),
}


def of_device(device: Device, status: DeviceStatus | None) -> Finding:
    """What a device has said of itself."""
    picture, label = PICTURES_AND_LABELS[device]
    if status is None:
        waiting = STILL_CHECKING if device is Device.SPEECH_MODEL else _("still looking")
        return Finding(picture, label, None, waiting)
    if status.working:
        return Finding(picture, label, True, status.detail or _("it works"))
    fix = _FIXES[device].get(status.kind, _FIXES[device][FaultKind.OTHER])
    return Finding(
        picture, label, False, status.detail, fix(**dict(fix.arguments), path=status.path)
    )


def of_camera(status: DeviceStatus | None, view: View | None) -> Finding:
    finding = of_device(Device.CAMERA, status)
    if not finding.passed:
        return finding
    if view is None:
        return of_device(Device.CAMERA, None)
    found = _("{what}: {detail}")(what=finding.found, detail=view.value)
    return replace(finding, passed=view is View.CLEAR, found=found, fix=_VIEW_FIXES.get(view, ""))


def check_storage(state: Path) -> Finding:
    """Writes and syncs a small file, which on a worn SD card takes seconds."""
    try:
        folder = next(each for each in (state, *state.parents) if each.exists())
        free_mb = shutil.disk_usage(folder).free // 1_000_000
        if free_mb < LEAST_FREE_MB:
            found = _("only {free_mb} MB is free")(free_mb=free_mb)
            return of_storage(False, found, _("Delete some files on this disk."))
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            began = time.monotonic()
            files.write_whole(Path(scratch, "trial"), b"trial\n")
            took = time.monotonic() - began
    except OSError as error:
        fix = _(
            "Make it a folder that the box may write to. "
            "An SD card that turns read-only is worn out."
        )
        return of_storage(False, f"{state}: {cause_of(error).lower()}", fix)
    if mounts.is_in_memory(state):
        fix = _("Turn off the overlay file system in raspi-config, or use a folder on a disk.")
        return replace(of_storage(False, IN_MEMORY, fix), is_essential=False)
    if took > SLOW_SYNC_S:
        return slow_storage(took)
    found = _("{free_mb:,} MB free, and saving takes {ms} ms")
    return of_storage(True, found(free_mb=free_mb, ms=round(took * 1000)))


def slow_storage(seconds: float) -> Finding:
    found = _("saving takes {seconds} s or more")(seconds=round(seconds))
    return of_storage(False, found, _("A power cut would lose that much play: get a faster card."))


def of_storage(passed: bool | None, found: Text, fix: Text = "") -> Finding:
    return Finding(*PICTURES_AND_LABELS[Device.STORAGE], passed, found, fix, passed is False)


def of_keyboard(name: str) -> Finding:
    line = f"`encoder = {json.dumps(name, ensure_ascii=False)}`"
    fix = _("If buzzers are wired to it, put {line} under [devices] in the settings.")
    return Finding("usb", _("Keyboard"), None, _("{name} types keys")(name=name), fix(line=line))


def of_settings(notice: Text) -> Finding:
    return Finding("settings", _("Settings"), False, notice, _("Correct that line, or delete it."))


def of_file(trouble: str) -> Finding:
    return Finding("storage", _("Files"), False, (_("Not in use:"), trouble))
