"""Keys typed at a terminal, for a box with no display."""

import contextlib
import os
import re
import select
import termios
import threading
import time
import tty
from collections.abc import Mapping
from typing import Any

from referee.devices.inputs import Button, Post, Press, Release
from referee.devices.keys import KEY_NAMES, button_for
from referee.devices.status import Device, FaultKind, StatusReporter
from referee.messages import _
from referee.worker import start_thread

STDIN = 0
CHECK_EVERY = 0.25
REPEAT_GAP = 0.1  # the same key again within this many seconds is being held down
KEYS = {" ": "space", "\n": "return", "\x7f": "backspace", "\b": "backspace", "\x1b": "escape"}
ARROWS_AND_SUCH = re.compile(r"\x1b(\[[0-9;]*[A-Za-z~]|O[A-Za-z])")


class Terminal:
    """A terminal never says that a key came up, so each press is released at once."""

    def __init__(self, post: Post) -> None:
        self._post = post
        self._status = StatusReporter(post, Device.TERMINAL)
        self._typed_at: dict[Button, float] = {}
        self._closing = threading.Event()
        self._modes = _take_over()
        self.found = self._modes is not None
        if self.found:
            self._status.working()
            self._thread = start_thread("terminal", self._read)

    @property
    def keys(self) -> Mapping[Button, str]:
        return KEY_NAMES if self.found else {}

    def close(self) -> None:
        if self._modes is None:
            return
        self._closing.set()
        self._thread.join()
        with contextlib.suppress(termios.error):
            termios.tcsetattr(STDIN, termios.TCSANOW, self._modes)
        self._modes = None
        self.found = False

    def _read(self) -> None:
        with contextlib.suppress(OSError):
            while not self._closing.is_set():
                if select.select([STDIN], [], [], CHECK_EVERY)[0]:
                    if not (typed := os.read(STDIN, 1024)):
                        break
                    self._press(typed.decode(errors="ignore"), time.monotonic())
        if not self._closing.is_set():
            self.found = False
            self._status.failed(_("the terminal was closed"), FaultKind.UNPLUGGED)

    def _press(self, typed: str, at: float) -> None:
        for letter in ARROWS_AND_SUCH.sub("", typed):
            button = button_for(KEYS.get(letter, letter))
            if button is None:
                continue
            if at - self._typed_at.get(button, -REPEAT_GAP) >= REPEAT_GAP:
                self._post(Press(button, at))
                self._post(Release(button, at))
            self._typed_at[button] = at


def _take_over() -> list[Any] | None:
    """Has keys arrive one by one and unechoed. Returns the modes to restore, if it could."""
    # The installed box has the console only so that SDL can read the keyboard's layout.
    if not os.isatty(STDIN) or os.environ.get("REFEREE_TERMINAL_KEYS") == "0":
        return None
    with contextlib.suppress(OSError):  # it need not be our controlling terminal
        if os.tcgetpgrp(STDIN) != os.getpgrp():
            return None  # a background job that touches the terminal is stopped
    try:
        modes = termios.tcgetattr(STDIN)
        tty.setcbreak(STDIN)
    except termios.error:
        return None
    return modes
