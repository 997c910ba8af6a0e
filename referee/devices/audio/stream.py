"""Keeping a sound stream open, whatever happens to the card, the server or PortAudio itself."""

import contextlib
import logging
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from referee.devices.audio import portaudio, sound_cards
from referee.devices.audio.sound_cards import Card, Direction
from referee.devices.status import DeviceError, FaultKind, StatusReporter
from referee.messages import _
from referee.worker import start_thread

CHECK_EVERY = 0.5
STALLED_AFTER = 1.5  # an unplugged card raises nothing: its callbacks just stop
OPENING_TIME = 15.0  # a small Pi that is busy takes seconds to start Python
LONGEST_PAUSE = 300.0  # a scan is slow, and a new card ends the pause anyway
ALSA_CONFIG = "/usr/share/alsa/alsa.conf"

Report = tuple[Any, ...]

log = logging.getLogger(__name__)

_scanning = threading.Lock()  # a scan opens every card, which another would then find busy
_cards: dict[Direction, list[Card]] = {"input": [], "output": []}
_in_use: set[Direction] = set()


def known_cards(direction: Direction) -> list[Card]:
    """All that the latest scan found. The speaker's scans list the microphones too."""
    return _cards[direction]


def names(direction: Direction) -> list[str]:
    """The cards to choose from, likeliest first."""
    return list(dict.fromkeys(card.name for card in sound_cards.choose(_cards[direction])))


class ReopeningStream:
    """Runs `portaudio.py` on the card called `name`, or else the likeliest, while there is one.

    `prepare` is told of each card before it is opened, and returns how many channels to open.
    `on_card` hears of it once it is open, and is given None when it has gone.
    """

    def __init__(
        self,
        status: StatusReporter,
        direction: Direction,
        name: str,
        favourite: str,
        prepare: Callable[[Card], int],
        on_card: Callable[[Card | None], None],
        on_report: Callable[[Report], None],
    ) -> None:
        self._status = status
        self._direction: Direction = direction
        self._name, self.favourite = name, favourite
        self._prepare, self._on_card, self._on_report = prepare, on_card, on_report
        self._process: _Process | None = None
        self._plugged_in = sound_cards.plugged_in(direction)
        self._closing = threading.Event()
        self.found = False

    def start(self) -> None:
        start_thread(f"sound {self._direction}", self._keep_open)

    def send(self, *order: object) -> None:
        """It can block until a frozen process has been killed."""
        if (process := self._process) and process.is_flowing.is_set():
            process.send(*order)

    def close(self) -> None:
        self._closing.set()
        if process := self._process:
            process.kill()

    def _keep_open(self) -> None:
        pause = CHECK_EVERY
        while not self._closing.is_set():
            self._plugged_in = sound_cards.plugged_in(self._direction)
            try:
                self._run()
                continue
            except Exception as error:
                if self._closing.is_set():
                    return
                if not isinstance(error, DeviceError):
                    log.exception("the sound %s failed", self._direction)
                pause = CHECK_EVERY if self.found else min(pause * 2, LONGEST_PAUSE)
                self.found = False
                self._status.failed(error)
            retry_at = time.monotonic() + pause
            while not self._closing.wait(CHECK_EVERY):
                if self._cards_changed():
                    pause = CHECK_EVERY
                    break
                if time.monotonic() >= retry_at:
                    break

    def _cards_changed(self) -> bool:
        return sound_cards.plugged_in(self._direction) != self._plugged_in

    def _run(self) -> None:
        """Returns when the cards or the favourite have changed. Raises if the stream is lost."""
        with contextlib.ExitStack() as ending:
            with _scanning:
                self._process = process = _Process(self._direction, self._on_report)
                ending.callback(process.close)
                if self._closing.is_set():
                    return
                favourite, card = self.favourite, self._open(process)
                _in_use.add(self._direction)
            ending.callback(_in_use.discard, self._direction)
            ending.callback(self._on_card, None)
            process.reported_at = time.monotonic()
            while not process.is_flowing.wait(CHECK_EVERY):
                process.check(0)
            self.found = True
            self._on_card(card)
            while not self._cards_changed() and self.favourite in (favourite, card.name):
                process.check(CHECK_EVERY)

    def _open(self, process: "_Process") -> Card:
        devices, (default_input, default_output) = process.reply()[1:]
        both: dict[Direction, int] = {"input": default_input, "output": default_output}
        for direction, default in both.items():
            if direction == self._direction or direction not in _in_use:
                _cards[direction] = sound_cards.listed(devices, default, direction)
        problem = DeviceError(_("none is plugged in"), FaultKind.ABSENT)
        if self._name:
            missing = _("{name} is not plugged in")(name=self._name)
            problem = DeviceError(missing, FaultKind.UNPLUGGED)
        for card in sound_cards.choose(_cards[self._direction], self._name, self.favourite):
            process.send(card.index, card.rate, self._prepare(card))
            match process.reply():
                case ("refused", cause):
                    refusal = _("{name} would not open: {cause}")(name=card.name, cause=cause)
                    problem = DeviceError(refusal, FaultKind.BUSY)
                case _:
                    return card
        raise problem


class _Process:
    def __init__(self, direction: Direction, on_report: Callable[[Report], None]) -> None:
        program, env = Path(portaudio.__file__), dict(os.environ)
        if "ALSA_CONFIG_PATH" in env or os.path.exists(ALSA_CONFIG):
            # ALSA splits this at spaces, so our file is named from its own folder.
            env["ALSA_CONFIG_PATH"] = f"{env.get('ALSA_CONFIG_PATH', ALSA_CONFIG)}:hdmi.conf"
        self._process = subprocess.Popen(
            [sys.executable, "-P", program, direction],
            cwd=program.parent,
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # ALSA prints every underrun
            process_group=0,  # out of reach of Ctrl-C
        )
        self._replies: queue.SimpleQueue[Report] = queue.SimpleQueue()
        self._sending = threading.Lock()
        self.is_flowing = threading.Event()
        self.reported_at = time.monotonic()
        start_thread(f"sound {direction} reports", lambda: self._read(on_report))

    def send(self, *order: object) -> None:
        assert self._process.stdin
        with self._sending, contextlib.suppress(OSError, ValueError):  # `check` reports its end
            pickle.dump(order, self._process.stdin)
            self._process.stdin.flush()

    def reply(self) -> Report:
        if reply := self._next(OPENING_TIME):
            return reply
        raise _stalled()

    def check(self, wait_s: float) -> None:
        """Raises if it ends within this time, or has stalled."""
        self._next(wait_s)
        if time.monotonic() - self.reported_at > STALLED_AFTER:
            raise _stalled()

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        assert self._process.stdin
        with self._sending, contextlib.suppress(OSError):
            self._process.stdin.close()

    def _next(self, wait_s: float) -> Report | None:
        try:
            reply = self._replies.get(timeout=wait_s)
        except queue.Empty:
            return None
        match reply:
            case ("no library", cause):
                raise DeviceError(cause, FaultKind.NO_LIBRARY)
            case ("ended",):
                raise DeviceError(_("the sound library has crashed"), FaultKind.DAMAGED)
        return reply

    def _read(self, on_report: Callable[[Report], None]) -> None:
        assert self._process.stdout
        try:
            with self._process.stdout as pipe:
                while True:
                    report = pickle.load(pipe)
                    if report[0] in ("no library", "cards", "refused", "opened"):
                        self._replies.put(report)
                    else:
                        self.reported_at = time.monotonic()
                        self.is_flowing.set()
                        on_report(report)
        except (EOFError, pickle.UnpicklingError):
            pass  # it has ended, perhaps in mid-report
        finally:
            self._replies.put(("ended",))


def _stalled() -> DeviceError:
    return DeviceError(_("it has stopped answering"), FaultKind.STALLED)
