"""The terminal: what is spoken, for people, and with --json the rulings, for programs."""

import contextlib
import json
import queue
import sys
import threading
from typing import TextIO

from referee.text import printable

_MOST_WAITING = 10_000


class Console:
    def __init__(self, as_json: bool) -> None:
        self._people = _Printer(sys.stderr if as_json else sys.stdout)
        self._programs = _Printer(sys.stdout) if as_json else None

    def tell(self, line: str) -> None:
        self._people.print(printable(line))

    def event(self, name: str, **fields: object) -> None:
        if self._programs:
            self._programs.print(json.dumps({"event": name, **fields}, separators=(",", ":")))

    def close(self) -> None:
        for printer in filter(None, (self._programs, self._people)):
            printer.close()


class _Printer:
    """Prints on a thread of its own, so that a pipe nobody reads cannot stop the game."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._keep_printing, name="print", daemon=True)
        self._thread.start()

    def print(self, line: str) -> None:
        if self._lines.qsize() < _MOST_WAITING:
            self._lines.put(line)

    def close(self) -> None:
        self._lines.put(None)
        self._thread.join(timeout=1)

    def _keep_printing(self) -> None:
        while (line := self._lines.get()) is not None:
            with contextlib.suppress(OSError, ValueError):
                self._stream.write(line + "\n")
                self._stream.flush()
