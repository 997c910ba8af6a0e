"""Reading stored files, and writing them so that a power cut leaves the old or the new, whole."""

import contextlib
import errno
import os
import tempfile
from pathlib import Path
from typing import TypeVar

import msgspec

from referee.conversion import convert
from referee.errors import Damaged, Refused, TooNew
from referee.messages import Text, _
from referee.text import decode

_CAUSES = {
    errno.ENOSPC: _("No space left on device"),
    errno.EROFS: _("Read-only file system"),
    errno.EACCES: _("Permission denied"),
    errno.EIO: _("Input/output error"),
}


class Versioned(msgspec.Struct):
    """What each of our JSON files begins with."""

    format: int


V = TypeVar("V", bound=Versioned)


def read_bytes(path: Path, most: int = 1 << 20) -> bytes:
    """Never reads past the limit, so a huge or endless file is refused at once."""
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise Damaged(path, f"cannot be read: {error.strerror}") from None
    if len(data) > most:
        raise Damaged(path, f"the file is over the limit of {most >> 20} MB")
    return data


def read_json(path: Path, kind: type[V], newest: int, data: bytes | None = None) -> V:
    """Raises Damaged or TooNew. `data` is for JSON that has come out of an archive at `path`."""
    data = read_bytes(path) if data is None else data
    try:
        fields = msgspec.json.decode(decode(data))
        if (version := convert(fields, Versioned).format) <= newest:
            return convert(fields, kind)
    except (Refused, msgspec.DecodeError, RecursionError) as error:
        raise Damaged(path, error) from None
    raise TooNew(path, version, newest)


def write_json(path: Path, content: Versioned) -> None:
    write_whole(path, msgspec.json.format(msgspec.json.encode(content)) + b"\n")


def cause_of(error: OSError) -> Text:
    return _CAUSES.get(error.errno or 0, error.strerror or str(error))


def sync(path: Path) -> None:
    """Force a file, or a folder's list of names, to the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step, making its folder if need be. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    sync(path.parent)


def clear_drafts(*folders: Path) -> None:
    """Removes what `write_whole` left in these folders when the process was killed."""
    for drafts in (each for folder in folders for each in folder.glob(".?*.????????/")):
        with contextlib.suppress(OSError):  # anything else in it makes it somebody else's folder
            if os.listdir(drafts) in ([], ["draft"]):
                (drafts / "draft").unlink(missing_ok=True)
                drafts.rmdir()


def set_aside(path: Path) -> Path:
    """Rename a damaged file, so that it is neither lost nor tripped over again."""
    aside, copy = path.with_name(f"{path.name}.damaged"), 1
    while aside.exists():
        copy += 1
        aside = path.with_name(f"{path.name}.damaged-{copy}")
    return path.rename(aside)
