"""The terminal: what is spoken, for people, and with --json the rulings, for programs."""

import contextlib
import json
import sys
from typing import TextIO

from referee.language.language import ENGLISH
from referee.messages import Text
from referee.text import printable
from referee.worker import Worker

_MOST_WAITING = 10_000


class Console:
    def __init__(self, as_json: bool) -> None:
        self.language = ENGLISH
        self._as_json = as_json
        self._people, self._programs = Worker("printing"), Worker("printing JSON")

    def tell(self, text: Text) -> None:
        stream = sys.stderr if self._as_json else sys.stdout
        _print(self._people, stream, printable(self.language.words(text)))

    def event(self, name: str, **fields: object) -> None:
        if self._as_json:
            line = json.dumps({"event": name, **fields}, separators=(",", ":"))
            _print(self._programs, sys.stdout, line)

    def close(self) -> None:
        self._programs.close(wait_s=1)
        self._people.close(wait_s=1)
        # The last flush of a stream that nobody reads would wait for ever.
        if not (self._programs if self._as_json else self._people).has_ended:
            sys.stdout = None
        if self._as_json and not self._people.has_ended:
            sys.stderr = None


def _print(printer: Worker, stream: TextIO, line: str) -> None:
    """On a thread of its own, so that a pipe nobody reads cannot stop the game."""

    def write() -> None:
        with contextlib.suppress(OSError, ValueError):  # whoever was reading has gone
            stream.write(line + "\n")
            stream.flush()

    if printer.waiting < _MOST_WAITING:
        printer.add(write)
