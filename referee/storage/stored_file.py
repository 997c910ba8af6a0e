"""A family's file, which is never lost or written over because it could not be read."""

import contextlib
import logging
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from referee.errors import Damaged, Refused
from referee.storage import files

T = TypeVar("T")

_SET_ASIDE = re.compile(r"([^.].*)\.damaged(-[0-9]+)?")

log = logging.getLogger(__name__)


class StoredFile(Generic[T]):
    """A damaged file is set aside. One that is unreadable, or too new, is left alone."""

    def __init__(self, path: Path, read: Callable[[Path], T], private: bool = False) -> None:
        """`read` raises Damaged, Unreadable or TooNew."""
        self.path, self._read, self._private = path, read, private
        self.fault: Refused | None = None  # why it could not be loaded
        self.kept_as: Path | None = None

    def look(self) -> T | None:
        """None if it is missing or has a fault. Nothing on the disk changes."""
        self.fault = self.kept_as = None
        try:
            files.refuse_special(self.path)
            return self._read(self.path) if files.is_there(self.path) else None
        except Refused as refusal:
            self.fault = refusal.with_traceback(None)
            return None

    def load(self) -> T | None:
        """The same, for the box that will go on to write it."""
        content = self.look()
        if self.fault:
            log.warning("%s", self.fault)
        with contextlib.suppress(OSError):  # `write` tries again
            self._set_aside_if_damaged()
        return content

    def write(self, content: bytes) -> None:
        """Raises OSError, or Refused if the file must be left alone."""
        if self.fault and not isinstance(self.fault, Damaged) and files.is_there(self.path):
            raise self.fault.with_traceback(None)
        self._set_aside_if_damaged()
        files.write_whole(self.path, content, self._private)
        self.fault = None

    def troubles(self) -> list[str]:
        """What is wrong with it, and with each version of it that was set aside."""
        self.look()
        aside = troubles_set_aside(self.path.parent, self._read, self.path.name.__eq__)
        return [str(self.fault), *aside] if self.fault else aside

    def _set_aside_if_damaged(self) -> None:
        if not isinstance(self.fault, Damaged) or self.kept_as or not files.is_there(self.path):
            return
        self.kept_as = self.path.rename(files.unused_name(self.path, ".damaged"))


def name_before(name: str) -> str | None:
    """What a file was called, if it has been set aside."""
    return match[1] if (match := _SET_ASIDE.fullmatch(name)) else None


def troubles_set_aside(
    folder: Path, read: Callable[[Path], object], wanted: Callable[[str], bool]
) -> list[str]:
    """The line and the cause of each, which are found by reading it again."""
    try:
        names = sorted(name for name in os.listdir(folder) if ".damaged" in name)
    except OSError:
        return []
    troubles = []
    for name in names:
        if (before := name_before(name)) and wanted(before):
            (file := StoredFile(folder / name, read)).look()
            troubles.append(
                f"{file.fault} (set aside: correct it and name it {before}, or delete it)"
                if file.fault
                else f"{file.path}: it was set aside, but reads well now: name it {before}"
            )
    return troubles
