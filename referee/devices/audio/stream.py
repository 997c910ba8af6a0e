"""Keeping a sound stream open, whatever happens to the card, the server or PortAudio itself."""

import contextlib
import logging
import os
import threading
import time
from collections.abc import Callable

from referee.devices.audio import portaudio, sound_cards
from referee.devices.audio.sound_cards import Card, Direction
from referee.devices.child_pipes import Message
from referee.devices.child_process import ChildEnded, ChildProcess, ChildStalled, next_pause
from referee.devices.status import DeviceError, FaultKind, StatusReporter
from referee.messages import _
from referee.worker import start_thread

CHECK_EVERY = 0.5
STALLED_AFTER = 1.5  # an unplugged sound card raises nothing: its callbacks just stop
OPENING_TIME = 15.0  # a small Pi that is busy takes seconds to start Python
ALSA_CONFIG = "/usr/share/alsa/alsa.conf"

Report = Message

log = logging.getLogger(__name__)

_scanning = threading.Lock()  # a scan opens every card, which another would then find busy
_cards: dict[Direction, list[Card]] = {"input": [], "output": []}
_in_use: set[Direction] = set()


def known_cards(direction: Direction) -> list[Card]:
    """All that the latest scan found. The speaker's scans list the microphones too."""
    return _cards[direction]


def names(direction: Direction) -> list[str]:
    """The sound cards to choose from, likeliest first."""
    return list(dict.fromkeys(card.name for card in sound_cards.choose(_cards[direction])))


class ReopeningStream:
    """Runs `portaudio.py` on the sound card called `name`, or else the likeliest.

    `prepare` is given each sound card first, and returns how many channels to open.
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
        if (process := self._process) and process.is_flowing.is_set():
            process.send(*order)

    def close(self) -> None:
        self._closing.set()
        if process := self._process:
            process.kill()

    def _keep_open(self) -> None:
        pause = 0.0
        while not self._closing.is_set():
            try:
                self._run()
                continue
            except Exception as error:
                if self._closing.is_set():
                    return
                if not isinstance(error, DeviceError | ChildEnded):
                    log.exception("the sound %s failed", self._direction)
                pause = next_pause(pause, had_worked=self.found)
                self.found = False
                self._status.failed(_in_words(error))
            retry_at = time.monotonic() + pause
            while not self._closing.wait(CHECK_EVERY):
                if self._cards_changed():
                    pause = 0.0
                    break
                if time.monotonic() >= retry_at:
                    break

    def _cards_changed(self) -> bool:
        return sound_cards.plugged_in(self._direction) != self._plugged_in

    def _run(self) -> None:
        """Returns when the sound cards or the favourite change. Raises if the stream is lost."""
        with contextlib.ExitStack() as ending:
            with _scanning:
                self._plugged_in = sound_cards.plugged_in(self._direction)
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
                process.watch(0)
            if self._cards_changed():
                return  # it must be opened again, so nobody is yet told that it works
            self.found = True
            self._on_card(card)
            while not self._cards_changed() and self.favourite in (favourite, card.name):
                process.watch(CHECK_EVERY)

    def _open(self, process: "_Process") -> Card:
        kind, *found = process.reply(OPENING_TIME)
        if kind == "no library":
            raise DeviceError(found[0], FaultKind.NO_LIBRARY)
        devices, (default_input, default_output) = found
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
            match process.reply(OPENING_TIME):
                case ("refused", cause):
                    refusal = _("{name} would not open: {cause}")(name=card.name, cause=cause)
                    problem = DeviceError(refusal, FaultKind.BUSY)
                case _:
                    return card
        raise problem


class _Process(ChildProcess):
    def __init__(self, direction: Direction, on_report: Callable[[Report], None]) -> None:
        self._on_report = on_report
        self.is_flowing = threading.Event()
        self.reported_at = time.monotonic()
        env = {}
        if "ALSA_CONFIG_PATH" in os.environ or os.path.exists(ALSA_CONFIG):
            # ALSA splits this at spaces, so our file is named from its own folder.
            env["ALSA_CONFIG_PATH"] = f"{os.environ.get('ALSA_CONFIG_PATH', ALSA_CONFIG)}:hdmi.conf"
        super().__init__(portaudio.__file__, direction, env=env, take=self._take)

    def watch(self, wait_s: float) -> None:
        """Raises if it ends within this time, or has stalled."""
        self.check(wait_s)
        if time.monotonic() - self.reported_at > STALLED_AFTER:
            raise ChildStalled

    def _take(self, report: Report) -> bool:
        if report[0] in ("no library", "cards", "refused", "opened"):
            return False
        self.reported_at = time.monotonic()
        self.is_flowing.set()
        self._on_report(report)
        return True


def _in_words(error: Exception) -> Exception:
    if isinstance(error, ChildStalled):
        return DeviceError(_("it has stopped answering"), FaultKind.STALLED)
    if isinstance(error, ChildEnded):
        return DeviceError(_("the sound library has crashed"), FaultKind.DAMAGED)
    return error
