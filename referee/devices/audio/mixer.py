"""A sound card's own volumes, which most start with 20 dB down, and some with muted."""

import contextlib
import logging
import re
import subprocess
from collections.abc import Iterator

# By name, since turning up a microphone's playback control would make the speaker howl.
OUTPUT_CONTROLS = ("Master", "PCM", "Speaker", "Headphone", "Headset", "Playback", "Digital")
PATIENCE_S = 3.0

log = logging.getLogger(__name__)


def turn_up(alsa_card: str) -> None:
    """To 0 dB, above which a sound card would distort. The box's volume scales its samples."""
    with _logging_failure("speaker"):
        for name, index in re.findall(r"'(.+)',(\d+)", _amixer(alsa_card, "scontrols")):
            if name in OUTPUT_CONTROLS:
                setting = (alsa_card, "sset", f"{name},{index}", "playback")
                shown = _amixer(*setting, "0dB", "unmute")
                if not re.search(r"Playback \S+ \[[1-9]\d*%\].*dB", shown):
                    # It has no scale in dB, or calls its quietest 0 dB.
                    _amixer(*setting, "100%", "unmute")


def turn_on_capture(alsa_card: str) -> None:
    """Every channel of every capture control, at 0 dB. An XVF3800's raw ones can start off."""
    with _logging_failure("microphone"):
        for shown in _amixer(alsa_card, "scontents").split("Simple mixer control ")[1:]:
            control, _, state = shown.partition("\n")
            setting = (alsa_card, "sset", control, "capture")
            if "cvolume" in state:
                has_scale = re.search(r"Capture \S+ \[\d+%\] \[\S+dB\]", state)
                _amixer(*setting, "0dB" if has_scale else "100%")
            if "cswitch" in state:
                _amixer(*setting, "cap")


def _amixer(alsa_card: str, *words: str) -> str:
    command = ["amixer", "-c", alsa_card, *words]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S).stdout


@contextlib.contextmanager
def _logging_failure(part: str) -> Iterator[None]:
    try:
        yield
    except (OSError, subprocess.SubprocessError) as error:
        log.warning("the %s's mixer could not be set: %s", part, error)
