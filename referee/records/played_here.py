"""The list of the records that this box began, which tells them from those that were copied in.

It is appended to like a record, and by the same thread, so it is never behind them.
"""

import contextlib
from collections.abc import Iterable
from pathlib import Path

import msgspec

from referee.errors import Damaged, Refused, TooNew
from referee.records import reading
from referee.storage import files
from referee.storage.files import Versioned
from referee.storage.stored_file import StoredFile
from referee.text import is_unicode

FILE = "played-here.jsonl"
FORMAT = 1
_NOT_AN_ENTRY = (msgspec.DecodeError, UnicodeError, RecursionError)


class _Entry(Versioned):
    file: str = ""


def lines(names: Iterable[str]) -> bytes:
    entries = (_Entry(FORMAT, name) for name in names if is_unicode(name))
    return b"".join(msgspec.json.encode(entry) + b"\n" for entry in entries)


def stored(path: Path) -> StoredFile[list[str]]:
    return StoredFile(path, _read_whole)


def read(path: Path) -> list[str]:
    """Oldest first. A line that cannot be read costs only the knowledge of whose that game was."""
    with contextlib.suppress(Refused):
        return _read_whole(path)
    with contextlib.suppress(Refused):
        return names_in(files.read_bytes(path, reading.LARGEST_FILE))
    return []


def names_in(content: bytes) -> list[str]:
    """Those on the lines that can be read."""
    names = []
    for line in content.splitlines():
        with contextlib.suppress(*_NOT_AN_ENTRY):
            names.append(msgspec.json.decode(line[line.find(b'{"') :], type=_Entry).file)
    return [name for name in names if name]


def _read_whole(path: Path) -> list[str]:
    *whole, last = reading.text_of(path).split("\n")
    names = []
    for number, line in enumerate(whole if reading.is_cut_short(last) else [*whole, last], 1):
        if line.strip():
            try:
                entry = msgspec.json.decode(line, type=_Entry)
            except _NOT_AN_ENTRY as error:
                raise Damaged(path, error, number) from None
            if entry.format > FORMAT:
                raise TooNew(path, entry.format, FORMAT, number)
            names.append(entry.file)
    return names
