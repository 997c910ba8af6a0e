"""What each check found, and for each failure its fix in one line."""

import shutil
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from referee import storage
from referee.devices.inputs import Button, DeviceStatus
from referee.devices.status import cause_of
from referee.errors import Refused
from referee.rules.animals import Animal

LEAST_FREE_MB = 20
SLOW_SYNC_S = 2.0


@dataclass(frozen=True)
class Finding:
    picture: str
    label: str
    passed: bool | None  # None if it has not been put to the test
    found: str
    fix: str = ""
    is_essential: bool = False  # whether this failure spoils games, or only makes them plainer
    button: Button | None = None
    bounce_ms: float | None = None

    @property
    def detail(self) -> str:
        return f"{self.found[:1].upper()}{self.found[1:]}. {self.fix}".strip()


# For each part: words in the cause, and the fix. The last suits any cause.
_PORTAUDIO = ("PortAudio library", "Run: sudo apt install libportaudio2")
_STALLED = ("stopped answering", "Unplug it and plug it in again, or restart the computer.")
_BUSY = ("would not open", "Close the program that is using it, or choose another in Settings.")
_CHOSEN = ("not plugged in", "Plug it in, or choose another in Settings.")
_FIXES = {
    "buzzers": (
        ("lgpio", "Run systemd/install.sh, which installs it."),
        ("permission", "Run: sudo usermod -aG gpio $USER, then log in again."),
        ("", "Plug in USB buzzers, or play by keyboard in a window or a terminal."),
    ),
    "usb buzzers": (
        ("evdev", "Run: sudo apt install python3-evdev"),
        ("unplugged", "Plug it in again."),
        ("", "Choose Learn the USB buzzers again in Settings."),
    ),
    "display": (
        ("EGL", "Run: sudo apt install libegl1 libgles2 libgl1-mesa-dri"),
        ("/dev/fb", "Check the panel's line in config.txt and `framebuffer` in the settings."),
        ("could not be drawn", "Install the referee again."),
        ("", "Check its cable and power. The box also plays without one."),
    ),
    "speaker": (_PORTAUDIO, _STALLED, _BUSY, _CHOSEN, ("", "Plug in a USB speaker.")),
    "microphone": (
        *(_PORTAUDIO, _STALLED, _BUSY, _CHOSEN),
        ("", "Plug in a USB microphone to play by shouts. Buzzers need none."),
    ),
}
_PICTURES = {"buzzers": "buzzer", "usb buzzers": "usb"}


def of_part(part: str, news: DeviceStatus | None) -> Finding:
    """What a device has said of itself."""
    picture, label = _PICTURES.get(part, part), part.capitalize().replace("Usb", "USB")
    if news is None:
        return Finding(picture, label, None, "still looking")
    if news.working:
        return Finding(picture, label, True, news.detail)
    fix = next(fix for words, fix in _FIXES[part] if words in news.detail)
    return Finding(picture, label, False, news.detail, fix)


def of_speech_model(models: Path) -> Finding:
    """Loads the model, which takes seconds."""
    from referee.listening.model_install import installed
    from referee.listening.vosk_recogniser import try_out
    from referee.listening.vosk_spellings import Spellings

    def failure(found: str, fix: str) -> Finding:
        return Finding("shout", "Speech model", False, found, fix)

    model = installed(models)
    if model is None:
        return failure("none is installed", "Run `referee models install`, or teach your voices.")
    try:
        spellings = Spellings.for_models_in(models)
    except Refused as refusal:
        return failure(str(refusal), "Correct that file, or delete it.")
    try:
        heard = try_out(model, spellings)
    except Refused:
        return failure("it is damaged", f"Delete {model}, then run `referee models install`.")
    if unheard := [animal for animal in Animal if animal not in heard]:
        return failure(f"it cannot hear {', '.join(unheard)}", "Teach the box those sounds.")
    return Finding("shout", "Speech model", True, f"it has words for all {len(heard)} animals")


def of_storage(state: Path) -> Finding:
    """Writes and syncs a small file, which on a tired card takes seconds."""
    try:
        folder = next(each for each in (state, *state.parents) if each.exists())
        free_mb = shutil.disk_usage(folder).free // 1_000_000
        if free_mb < LEAST_FREE_MB:
            return storage_failure(f"only {free_mb} MB is free", "Delete some files on this disk.")
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            began = time.monotonic()
            storage.write_whole(Path(scratch, "trial"), b"trial\n")
            took = time.monotonic() - began
    except OSError as error:
        fix = "Make it a folder that the box may write to. A card that turns read-only is worn out."
        return storage_failure(f"{state}: {cause_of(error).lower()}", fix)
    if took > SLOW_SYNC_S:
        return slow_storage(took)
    found = f"{free_mb:,} MB free, and saving takes {took * 1000:.0f} ms"
    return Finding("storage", "Storage", True, found)


def slow_storage(seconds: float) -> Finding:
    fix = "A power cut would lose that much play: get a faster card."
    return storage_failure(f"saving takes {seconds:.0f} s or more", fix)


def storage_failure(found: str, fix: str) -> Finding:
    return Finding("storage", "Storage", False, found, fix, is_essential=True)


def of_settings(notice: str) -> Finding:
    return Finding("settings", "Settings", False, notice, "Correct that line, or delete it.")
