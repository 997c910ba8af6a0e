"""The folder of game records, the box's own and those that were copied in."""

import contextlib
import os
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

from referee.errors import Unreadable
from referee.messages import _
from referee.records import played_here, reading
from referee.records.game_format import Formats
from referee.records.open_record import OpenRecord
from referee.records.start_times import StartTimes
from referee.records.writing import RecordWriter
from referee.rules.players import Setup
from referee.storage import stored_file
from referee.storage.files import cause_of, is_there, refuse_special

_STAMP = "%Y%m%d-%H%M%S"
_STAMPED = re.compile(r"[2-8][0-9]{7}-[0-9]{6}(?=-)")
_NUMBERED = re.compile(r"[0-9]{6}-(?P<game>[a-z-]+)\.jsonl")  # as releases before 0.3 named them
# Those releases count on from the highest number, even if that is the date in a newer name.
_AFTER_A_STAMP = re.compile(r"[2-8][0-9]{7}-(?P<game>[a-z-]+)\.jsonl")
_DEEPEST = 50  # folders inside folders
_TOO_DEEP = _("it is inside too many folders")
_NUMBER = re.compile("[0-9]*")


class Archive:
    def __init__(self, folder: Path, formats: Formats) -> None:
        self.folder = folder
        self.formats = formats
        self.start_times = StartTimes()
        self.own_list = folder.with_name(played_here.FILE)
        self._newest = ""  # the stamp of the latest new game, which may not be saved yet

    def names(self) -> list[str]:
        """Oldest first. One in a folder of its own is named as `folder/file`."""
        return self.listing()[0]

    def listing(self) -> tuple[list[str], list[Unreadable]]:
        """The names, and the folders that could not be listed."""
        names, unreadable = self._listed()
        return sorted(filter(_is_record, names), key=_age), unreadable

    def own_names(self) -> list[str]:
        """Those that were begun on this box, since it has kept a list. Some may be gone."""
        return played_here.read(self.own_list)

    def latest(self) -> Path | None:
        """The box's own latest game. If it has listed none of these, the one it likeliest wrote."""
        names = {name for name in self._listed()[0] if _is_record(name) and "/" not in name}
        name = next((name for name in reversed(self.own_names()) if name in names), None)
        if name:
            name = max([name, *self._begun_by_older_releases(names)], key=_age)
        name = name or max(names, key=lambda n: (self._is_numbered(n), _age(n)), default=None)
        return self.folder / name if name else None

    def read(self, path: Path) -> reading.Record:
        refuse_special(path)
        return reading.read(path, self.formats)

    def begin(self, setup: Setup, writer: RecordWriter) -> tuple[OpenRecord, str]:
        """A new record, and an id for its game that no other box will choose."""
        game_id = os.urandom(6).hex()
        path = self.folder / f"{self._next_stamp()}-{setup.game}-{game_id}.jsonl"
        writer.append(self.own_list, played_here.lines([path.name]))
        self.start_times.note_new_game(path.name)
        return OpenRecord(writer, self.formats, path), game_id

    def adopt(self, path: Path, writer: RecordWriter) -> None:
        """Lists a game from an earlier release, or from a backup."""
        if path.name not in self.own_names():
            writer.append(self.own_list, played_here.lines([path.name]))

    def troubles(self) -> list[str]:
        """Records that were set aside, and misnamed ones."""
        misnamed = (
            f"{self.folder / name}: only a file whose name ends in .jsonl is read as a game"
            for name in self._listed()[0]
            if not _is_record(name) and ".json" in name.lower()
            if not stored_file.name_before(name)
        )
        aside = stored_file.troubles_set_aside(self.folder, self.read, _is_record)
        return [*aside, *sorted(misnamed)]

    def unreadable(self) -> list[Unreadable]:
        return self._listed()[1]

    def _is_numbered(self, name: str) -> bool:
        return bool((match := _NUMBERED.fullmatch(name)) and match["game"] in self.formats)

    def _begun_by_older_releases(self, names: set[str]) -> list[str]:
        """Those that are not listed, since such a release keeps no list."""
        numbers = {_age(name)[0] for name in names}
        return [
            name
            for name in names.difference(self.own_names())
            if (match := _AFTER_A_STAMP.fullmatch(name)) and match["game"] in self.formats
            if _age(name)[0] - 1 in numbers
        ]

    def _next_stamp(self) -> str:
        """The time in UTC, but always after every other: a Pi's date can go backwards."""
        names = self._listed()[0]
        stamps = [match[0] for name in names if (match := _STAMPED.match(name))]
        stamps += [_day_after(_age(name)[0]) for name in names if _AFTER_A_STAMP.fullmatch(name)]
        now = datetime.now(UTC).strftime(_STAMP)
        for stamp in sorted([*stamps, self._newest], reverse=True):
            with contextlib.suppress(ValueError):  # a name may only look like a date
                after = datetime.strptime(stamp, _STAMP) + timedelta(seconds=1)
                now = max(now, after.strftime(_STAMP))
                break
        self._newest = now
        return now

    def _listed(self) -> tuple[list[str], list[Unreadable]]:
        names: list[str] = []
        unreadable: list[Unreadable] = []
        folders, seen = [""], set()
        for inner in folders:
            folder = self.folder / inner
            if (real := os.path.realpath(folder)) in seen:  # a link may lead round in a circle
                continue
            seen.add(real)
            if inner.count("/") > _DEEPEST:
                unreadable.append(Unreadable(folder, _TOO_DEEP))
                continue
            try:
                found = sorted(os.listdir(folder))
            except OSError as error:
                if is_there(folder):
                    unreadable.append(Unreadable(folder, cause_of(error)))
                continue
            for name in (inner + each for each in found if not each.startswith((".", "__"))):
                if _is_record(name) or not os.path.isdir(self.folder / name):
                    names.append(name)
                else:
                    folders.append(f"{name}/")
        return names, unreadable


def _day_after(number: int) -> str:
    """The first stamp that sorts after this number, which need not be a date."""
    day = datetime(number // 10_000, 1, 1)
    while int(day.strftime("%Y%m%d")) <= number:
        day += timedelta(days=1)
    return day.strftime(_STAMP)


def _is_record(name: str) -> bool:
    return name.lower().endswith(".jsonl")


def _age(name: str) -> tuple[int, str, str]:
    file = name.rpartition("/")[2]
    number = _NUMBER.match(file)
    return int(number[0] or 0) if number else 0, file, name
