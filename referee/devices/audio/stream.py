"""Keeping a sound stream open, whatever happens to the card or the server."""

import threading
import time
from collections.abc import Callable
from typing import Any

from referee.devices.audio import portaudio
from referee.devices.audio.portaudio import Card, Direction
from referee.devices.status import DeviceError, FaultKind, StatusReporter
from referee.messages import _
from referee.worker import start_thread

CHECK_EVERY = 0.5
STALLED_AFTER = 1.5  # an unplugged card raises nothing: its callbacks just stop
OPENING_TIME = 5.0
LONGEST_PAUSE = 300.0  # a scan is slow and leaks a little, and a new card ends the pause anyway
CLOSING_TIME = 0.5


class ReopeningStream:
    """Runs `on_block(buffer, frames, times, status)` on PortAudio's thread while there is a card.

    `on_card` hears of each card before its first block, and is given None when it has gone.
    """

    def __init__(
        self,
        status: StatusReporter,
        direction: Direction,
        name: str,
        on_card: Callable[[Card | None], None],
        on_block: Callable[[Any, int, Any, Any], None],
    ) -> None:
        self._status = status
        self._direction: Direction = direction
        self._name = name
        self._on_card = on_card
        self._on_block = on_block
        self._last_block = 0.0
        self._worked = False
        self._plugged_in = portaudio.plugged_in()
        self._error: Exception | None = None
        self._closing = threading.Event()
        self.found = False
        portaudio.keep_stderr()
        self._thread = start_thread(f"sound {direction}", self._keep_open)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(CLOSING_TIME)

    def _keep_open(self) -> None:
        pause = CHECK_EVERY
        while not self._closing.is_set():
            self._plugged_in = portaudio.plugged_in()
            try:
                self._run_stream()
            except Exception as error:
                self._lose(error)
            pause = CHECK_EVERY if self._worked else min(pause * 2, LONGEST_PAUSE)
            retry_at = time.monotonic() + pause
            while not self._closing.wait(CHECK_EVERY):
                if self._cards_changed():
                    pause = CHECK_EVERY
                    break
                if time.monotonic() >= retry_at:
                    break

    def _cards_changed(self) -> bool:
        return portaudio.plugged_in() != self._plugged_in

    def _run_stream(self) -> None:
        self._worked = False
        self._error = None
        with _Alarm(OPENING_TIME, self._stalled):
            stream, card = portaudio.open_stream(self._direction, self._name, self._callback)
        try:
            self._on_card(card)
            with _Alarm(OPENING_TIME, self._stalled):
                portaudio.start_stream(stream)
            self._watch(stream, card)
        finally:
            self._on_card(None)
            portaudio.close_stream(stream)

    def _watch(self, stream: Any, card: Card) -> None:
        """Returns when the stream needs opening afresh."""
        started = time.monotonic()
        while not self._closing.wait(
            CHECK_EVERY if self._worked else portaudio.BLOCK[self._direction]
        ):
            if self._error is not None:
                return self._lose(self._error)
            if self._cards_changed() or stream.closed:
                return None
            if time.monotonic() - max(started, self._last_block) > STALLED_AFTER:
                return self._stalled()
            if self._last_block > started and not self._worked:
                self._worked = self.found = True
                self._status.working(card.name)
        return None

    def _callback(self, buffer: Any, frames: int, times: Any, status: Any) -> None:
        self._last_block = time.monotonic()
        try:
            self._on_block(buffer, frames, times, status)
        except Exception as error:
            self._error = error

    def _stalled(self) -> None:
        self._lose(DeviceError(_("it has stopped answering"), FaultKind.STALLED))

    def _lose(self, cause: Exception) -> None:
        self.found = False
        if not self._closing.is_set():
            self._status.failed(cause)


class _Alarm(threading.Timer):
    """Goes off if the block that it guards takes too long."""

    def __enter__(self) -> None:
        self.daemon = True
        self.start()

    def __exit__(self, *_exception: object) -> None:
        self.cancel()
