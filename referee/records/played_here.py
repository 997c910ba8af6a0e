"""The list of the records that this box began, which tells them from those that were copied in.

It is appended to like a record, and by the same thread, so it is never behind them.
"""

import contextlib
from pathlib import Path

import msgspec

from referee.errors import Refused
from referee.records import reading
from referee.storage import files
from referee.storage.files import Versioned

FILE = "played-here.jsonl"
FORMAT = 1


class _Entry(Versioned):
    file: str


def line(name: str) -> bytes:
    return msgspec.json.encode(_Entry(FORMAT, name)) + b"\n"


def read(path: Path) -> list[str]:
    """Oldest first. A line that cannot be read costs only the knowledge of whose that game was."""
    names = []
    with contextlib.suppress(Refused):
        for each in reading.text_of(path).split("\n") if files.is_there(path) else ():
            with contextlib.suppress(msgspec.DecodeError, RecursionError):
                names.append(msgspec.json.decode(each, type=_Entry).file)
    return names
