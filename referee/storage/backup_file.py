"""A backup: a zip of the files under their own names, with an index that lists them."""

import contextlib
import os
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import IO, Annotated

import msgspec

from referee.errors import Damaged, Refused, Unreadable
from referee.storage import files

FORMAT = 1
INDEX = "referee-backup.json"
MOST_FILES = 100_000
MOST_MB = 2000
LARGEST_FILE_MB = 200
_MB = 1 << 20
_LARGEST_INDEX = 32 * _MB
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


class Entry(msgspec.Struct, frozen=True):
    modified_ns: Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]  # a zip's own times have no zone
    private: bool = False


class _Index(files.Versioned):
    files: dict[str, Entry]


def write(target: IO[bytes], sources: Mapping[str, Path]) -> list[Refused]:
    """Returns why each file that is missing from it was left out."""
    index, size = _Index(FORMAT, {}), 0
    left_out: list[Refused] = []
    with zipfile.ZipFile(target, "w") as archive:
        for name, path in sources.items():
            try:
                status, content = path.stat(), files.read_bytes(path, LARGEST_FILE_MB * _MB)
            except OSError as error:
                if files.is_there(path):  # a running box may have deleted it
                    left_out.append(Unreadable(path, files.cause_of(error)))
                continue
            except Refused as refusal:
                left_out.append(refusal)
                continue
            _check_limits(path.parent, len(index.files) + 1, size := size + len(content))
            is_private = not status.st_mode & stat.S_IROTH
            index.files[name] = Entry(max(status.st_mtime_ns, 0), is_private)
            archive.writestr(name, content, zipfile.ZIP_DEFLATED)
        archive.writestr(INDEX, files.as_json(index), zipfile.ZIP_DEFLATED)
    return left_out


class Backup:
    """Making one checks all of it, and raises Refused if any of it is wrong."""

    def __init__(self, source: IO[bytes], path: Path) -> None:
        self.path = path
        with self._refusing("it is not a zip file, or it is cut short"):
            self._archive = zipfile.ZipFile(source)
        members = [each for each in self._archive.infolist() if not each.filename.endswith("/")]
        sizes = {each.filename: each.file_size for each in members}
        if INDEX not in sizes:
            raise Damaged(path, f"it was not made by `referee backup`, since it has no {INDEX}")
        if sizes.pop(INDEX) > _LARGEST_INDEX:
            raise Damaged(path, f"{INDEX} is over the limit of {_LARGEST_INDEX // _MB} MB")
        _check_limits(path, len(sizes), sum(sizes.values()))
        for member in members:
            self._check(member)
        self.entries = files.read_json(path, _Index, FORMAT, self.read(INDEX)).files
        if odd := sorted(sizes.keys() ^ self.entries.keys()):
            raise Damaged(path, f"its files differ from its index, starting with {odd[0]}")
        folders = {str(folder) for name in sizes for folder in PurePosixPath(name).parents}
        if len(members) > len(sizes) + 1 or folders & sizes.keys():
            raise Damaged(path, "two things in it have the same name")
        for name in self.entries:
            self.read(name)

    def read(self, name: str) -> bytes:
        size = self._archive.getinfo(name).file_size  # asking for no more bounds the memory used
        with self._refusing(f"{name} is damaged"), self._archive.open(name) as file:
            return file.read(size + 1)

    def _check(self, member: zipfile.ZipInfo) -> None:
        name = member.filename
        parts = name.split("/")
        if {"", ".", ".."}.intersection(parts):
            raise Damaged(self.path, f"{name} is not a path inside the state folder")
        if len(name.encode()) > 2000 or max(len(part.encode()) for part in parts) > 255:
            raise Damaged(self.path, f"the name that begins {name[:40]} is too long")
        if member.file_size > LARGEST_FILE_MB * _MB:
            raise Damaged(self.path, f"{name} is over the limit of {LARGEST_FILE_MB} MB")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Damaged(self.path, f"{name} is not compressed as `referee backup` does it")

    @contextlib.contextmanager
    def _refusing(self, cause: str) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise Damaged(self.path, cause) from error


@contextlib.contextmanager
def opened(source: IO[bytes], path: Path) -> Iterator[Backup]:
    """A zip is read from its end, so one that comes through a pipe is copied to a file first."""
    if stat.S_ISREG(os.fstat(source.fileno()).st_mode):
        yield Backup(source, path)
        return
    if source.isatty() or source.read(2) != b"PK":
        raise Damaged(path, "it is not a zip file")
    with tempfile.TemporaryFile() as copy:
        copy.write(b"PK")
        while chunk := source.read(_MB):
            copy.write(chunk)
            _check_limits(path, 0, copy.tell() - 2 * _LARGEST_INDEX)  # names take room too
        yield Backup(copy, path)


def _check_limits(path: Path, count: int, size: int) -> None:
    if count > MOST_FILES or size > MOST_MB * _MB:
        raise Damaged(path, f"it is over a backup's limit of {MOST_FILES:,} files or {MOST_MB} MB")
