"""Runs the box in real time: the game on a thread of its own, the display on the main one."""

import contextlib
import logging
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from referee.app import first_language
from referee.app.box import Box, Inputs
from referee.app.console import Console
from referee.app.hardware import Hardware
from referee.app.recording import Recorder, prepare
from referee.app.recording_game import RecordingGame
from referee.devices.inputs import Control, Quit
from referee.devices.keys import key_label
from referee.devices.power_supply import PowerSupply
from referee.devices.status import Device
from referee.devices.watchdog import Watchdog
from referee.diagnostics.wiring import CONTROLS
from referee.games.registry import SECTIONS
from referee.language.language import Language
from referee.messages import Text, _, in_a_list
from referee.settings import file as settings_file
from referee.settings.paths import Paths
from referee.storage import files

LONGEST_SLEEP_S = 1.0  # the watchdog is fed each time round
_PARTS_FOUND_BY_S = 5.0

log = logging.getLogger(__name__)


def run(
    paths: Paths,
    settings_path: Path,
    as_json: bool,
    begin: Callable[[Box], None],
    player: Callable[[Box], None] | None = None,
    language: Language | None = None,
    record: Path | None = None,
) -> None:
    """`begin` opens the first scene. A `player` is given a turn after every tick, as in a demo.

    `language` takes the place of the setting, and `record` is a folder to keep one game in.
    """
    sys.setswitchinterval(0.001)  # or drawing would add 5 ms between a press and its light
    inputs: Inputs = queue.SimpleQueue()
    alone = files.alone_in(paths.state, "another referee is already using this folder")
    with alone, _quitting_on_signals(inputs), contextlib.ExitStack() as closing:
        settings, notices = settings_file.read(settings_path, SECTIONS)
        console = Console(as_json)
        closing.callback(console.close)
        recorder = Recorder(prepare(record), paths) if record else None
        if recorder:
            closing.callback(recorder.close, wait_s=5)
        parts = Hardware(inputs.put, paths, settings, recorder)
        closing.callback(parts.close)
        box = Box(parts, console, paths, settings, settings_path, time.monotonic())
        closing.callback(box.disk.close)
        box.recording = RecordingGame(box, recorder) if recorder else None
        may_ask = not (as_json or player)  # a script or a demo could not answer
        first_language.choose(box, paths, settings_path, language, may_ask)
        for notice in notices:
            box.notice(notice, "settings")
        box.disk.write_settings_if_missing()
        loop = _Loop(box, inputs, player)
        thread = threading.Thread(target=loop.run, args=(begin,), name="game", daemon=True)
        thread.start()
        parts.display.run(loop.stopped)
        thread.join()
    if not box.finished:
        raise SystemExit(1)  # the game's thread has printed why


class _Loop:
    def __init__(
        self,
        box: Box,
        inputs: Inputs,
        player: Callable[[Box], None] | None,
    ) -> None:
        self._box = box
        self._inputs = inputs
        self._player = player
        self._watchdog = Watchdog()
        self._supply = PowerSupply(inputs.put)
        self._began = box.now
        self._ready = self._introduced = False
        self._failed_at = -float("inf")
        self.stopped = threading.Event()

    def run(self, begin: Callable[[Box], None]) -> None:
        try:
            with self._carrying_on():
                begin(self._box)
            self._watchdog.ready()
            wake_at = 0.0
            while not self._box.finished:
                with self._carrying_on():
                    wake_at = self._turn(wake_at)
                self._watchdog.feed()
            self._watchdog.stopping()
        finally:
            self.stopped.set()

    def _turn(self, wake_at: float) -> float:
        box = self._box
        wait_s = min(wake_at - time.monotonic(), LONGEST_SLEEP_S if self._introduced else 0.05)
        wake_at = box.turn(self._inputs, time.monotonic, wait_s)
        self._supply.check(box.now)
        if not self._introduced:
            self._introduce()
        if self._player:
            self._player(box)
            return min(wake_at, box.now + 0.02)
        return wake_at

    def _introduce(self) -> None:
        box = self._box
        if not self._ready and box.scene.ready():
            self._ready = True
            box.console.event("ready")
        if self._ready and (
            Device.SPEAKER in box.faults.status or box.now > self._began + _PARTS_FOUND_BY_S
        ):
            self._introduced = True
            box.console.tell(_parts_found(box.equipment))
            if box.equipment.keys and not box.equipment.display.found:
                box.console.tell(_keys(box.equipment))

    @contextlib.contextmanager
    def _carrying_on(self) -> Iterator[None]:
        """A mistake in one scene must not end the evening: the record still holds the game."""
        try:
            yield
        except Exception as error:
            log.exception("the box has made a mistake")
            box, again = self._box, self._box.now < self._failed_at + 1
            if again and box.scene is box.home:
                raise
            self._failed_at = box.now
            box.notice(_("Something went wrong: {cause}")(cause=repr(error)))
            try:
                (box.go_home if again else box.carry_on)()
            except Exception:
                log.exception("the game could not be reopened")
                box.go_home()


def _keys(parts: Hardware) -> Text:
    each = (
        _("{what}: {detail}")(
            what=CONTROLS[b] if isinstance(b, Control) else b, detail=key_label(key)
        )
        for b, key in parts.keys.items()
    )
    return _("Keys: {keys}")(keys=in_a_list(each))


def _parts_found(parts: Hardware) -> Text:
    found = {
        _("buzzers"): parts.gpio.found,
        _("USB buzzers"): parts.usb.found,
        _("keyboard"): bool(parts.display.keys or parts.terminal.keys),
        _("display"): parts.display.found,
        _("speaker"): parts.speaker.found,
    }
    there, missing = ([part for part in found if found[part] is want] for want in (True, False))
    line = _("Found: {parts}.")(parts=in_a_list(there)) if there else _("Found: no parts.")
    return (line, _("Not found: {parts}.")(parts=in_a_list(missing))) if missing else line


@contextlib.contextmanager
def _quitting_on_signals(inputs: Inputs) -> Iterator[None]:
    numbers = (signal.SIGINT, signal.SIGTERM)
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = [signal.signal(number, lambda number, frame: inputs.put(Quit())) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)
