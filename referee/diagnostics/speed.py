"""This machine's start-up time, and the load of hearing and of sight."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable

from referee.devices.status import cause_of
from referee.language.language import ENGLISH
from referee.language.names import SOUNDS

PATIENCE_S = 120
_NO_DEVICES = {"SDL_VIDEODRIVER": "dummy", "GPIOZERO_PIN_FACTORY": "mock"}
_SILENT = "chimes_only = true\nlisten = false\n"


def measured() -> dict[str, float | str]:
    """One that fails gives its cause, which is as worth reporting as a figure."""
    trials: dict[str, Callable[[], float]] = {
        "start_up_s": _start_up_s,
        "hearing_percent_of_a_core": lambda: 100 * _hearing(),
        "sight_percent_of_a_core": lambda: 100 * _sight(),
    }
    figures: dict[str, float | str] = {}
    for name, trial in trials.items():
        try:
            figures[name] = round(trial(), 2)
        except Exception as error:
            figures[name] = cause_of(error)
    return figures


def _start_up_s() -> float:
    """Of a new box, until presses count, with no real display or pins."""
    with tempfile.TemporaryDirectory() as state:
        with open(os.path.join(state, "settings.toml"), "w") as settings:
            settings.write(_SILENT)
        command = [sys.executable, "-m", "referee", "play", "--json", "--state-dir", state]
        began, nothing = time.monotonic(), subprocess.DEVNULL
        with subprocess.Popen(
            command,
            env=os.environ | _NO_DEVICES,
            stdin=nothing,
            stdout=subprocess.PIPE,
            stderr=nothing,
        ) as box:
            assert box.stdout
            (alarm := threading.Timer(PATIENCE_S, box.kill)).start()
            is_ready, seconds = b"ready" in box.stdout.readline(), time.monotonic() - began
            alarm.cancel()
            box.kill()
    if not is_ready:
        raise RuntimeError("the box did not start")
    return seconds


def _hearing() -> float:
    from referee.hearing import trial

    clips = {animal: ENGLISH.clip(sound) for animal, sound in list(SOUNDS.items())[:5]}
    return trial.share_of_a_core({animal: clip for animal, clip in clips.items() if clip})


def _sight() -> float:
    from referee.sight import trial

    return trial.share_of_a_core()
