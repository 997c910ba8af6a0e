"""The folder of game records. They are numbered, because a Pi's date can go backwards."""

import codecs
import os
import re
from pathlib import Path

from referee import storage
from referee.records import reading
from referee.records.game_format import Formats
from referee.rules.players import Setup


class Archive:
    def __init__(self, folder: Path, formats: Formats) -> None:
        self.folder = folder
        self.formats = formats
        self._highest = 0

    def names(self) -> list[str]:
        """Oldest first."""
        return sorted(filter(_is_record, self._listed()), key=_age)

    def latest(self) -> Path | None:
        name = max(filter(_is_record, self._listed()), key=_age, default=None)
        return self.folder / name if name else None

    def read(self, path: Path) -> reading.Record:
        return reading.read(path, self.formats)

    def new_path(self, setup: Setup) -> Path:
        """Counts on from games that are set aside, or not yet saved, too."""
        self._highest = max([self._highest, *(_age(name)[0] for name in self._listed())]) + 1
        return self.folder / f"{self._highest:06}-{setup.game}.jsonl"

    def _listed(self) -> list[str]:
        try:
            return os.listdir(self.folder)
        except OSError:
            return []


def _is_record(name: str) -> bool:
    return name.endswith(".jsonl") and not name.startswith(".")


def _age(name: str) -> tuple[int, str]:
    number = re.match("[0-9]+", name)
    return int(number[0]) if number else 0, name


def mend(path: Path) -> None:
    """Makes a readable record fit to append to: plain UTF-8 that ends with a whole line."""
    data = path.read_bytes()
    text = reading.text_of(path)
    whole, end, last = text.rpartition("\n")
    if last:
        text = whole + end if reading.is_cut_short(last) else text + "\n"
    if text.encode() != data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n"):
        storage.write_whole(path, text.encode())
