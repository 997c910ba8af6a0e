"""Supervising a program that holds a library which may crash or hang. `child_pipes` is its end."""

import contextlib
import logging
import os
import pickle
import queue
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from referee.devices.child_pipes import Message
from referee.worker import Worker, start_thread

FIRST_PAUSE_S, LONGEST_PAUSE_S = 1.0, 300.0  # starting a child over and over would slow the game
_ASKED_TO_END = (signal.SIGKILL, signal.SIGTERM)  # by the box, and by systemd

log = logging.getLogger(__name__)


class ChildEnded(Exception):
    """It crashed, or was killed for not answering."""


class ChildStalled(ChildEnded):
    """It did not answer in time."""


class ChildProcess:
    """Runs a Python file, from that file's folder. Only `reply`, `check` and `wait` wait for it.

    `take` sees each of its messages first, on a thread of its own. Those for which it returns False
    are replies.
    """

    def __init__(
        self,
        program: str,
        *arguments: str,
        env: Mapping[str, str] | None = None,
        take: Callable[[Message], bool] = lambda _message: False,
    ) -> None:
        imports = os.pathsep.join(map(os.path.abspath, sys.path))  # the same code as the box's
        self._process = subprocess.Popen(
            [sys.executable, "-P", program, *arguments],
            cwd=Path(program).parent,
            env={**os.environ, **(env or {}), "PYTHONPATH": imports},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # ALSA prints every underrun
            process_group=0,  # Ctrl-C is for the box, which then ends this process itself
        )
        self.pid = self._process.pid
        self._replies: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        self._name = f"{Path(program).parent.name}.{Path(program).stem}"
        self._writer = Worker(f"to {self._name}")  # a frozen child's pipe fills up
        start_thread(f"from {self._name}", partial(self._read, take))

    def send(self, *message: object) -> None:
        self._writer.add(partial(self._write, message))

    def reply(self, patience_s: float) -> Message:
        """Raises ChildEnded, or ChildStalled if none comes in time."""
        if (reply := self.check(patience_s)) is None:
            self.kill()
            raise ChildStalled
        return reply

    def check(self, wait_s: float) -> Message | None:
        """A reply, if one comes within this time. Raises ChildEnded."""
        try:
            reply = self._replies.get(timeout=wait_s)
        except queue.Empty:
            return None
        if reply is None:
            self._replies.put(None)  # for whoever asks next
            raise ChildEnded
        return reply

    def wait(self) -> None:
        self._process.wait()

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self.wait()
        if (number := -self._process.returncode) > 0 and number not in _ASKED_TO_END:
            log.warning("%s crashed: %s", self._name, signal.strsignal(number))
        self._writer.add(self._close_pipe)
        self._writer.close()

    def _write(self, message: Message) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # `check` reports its end
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def _close_pipe(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def _read(self, take: Callable[[Message], bool]) -> None:
        assert self._process.stdout
        try:
            with self._process.stdout as pipe:
                while True:
                    if isinstance(message := pickle.load(pipe), str):
                        log.warning("%s crashed: %s", self._name, message.rstrip())
                    elif not take(message):
                        self._replies.put(message)
        except (EOFError, pickle.UnpicklingError):
            pass  # it has ended, perhaps in mid-message
        finally:
            self._replies.put(None)


def next_pause(last_s: float, had_worked: bool) -> float:
    """How long to wait before starting a child again: longer after each failure in a row."""
    return 0.0 if had_worked else min(max(2 * last_s, FIRST_PAUSE_S), LONGEST_PAUSE_S)
