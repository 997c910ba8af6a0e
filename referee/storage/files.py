"""Reading stored files, and writing them so that a power cut leaves the old or the new, whole."""

import contextlib
import errno
import fcntl
import glob
import logging
import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, TypeVar

import msgspec

from referee.errors import Damaged, Refused, TooNew, Unreadable
from referee.messages import Text, _
from referee.storage.conversion import convert
from referee.text import decode

_LIKELY_SIZE = 1 << 17  # a read asks for all the memory that it might need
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

log = logging.getLogger(__name__)


def is_there(path: Path) -> bool:
    """Where that cannot be found out, it is taken to be, so that reading it names the cause."""
    try:
        path.lstat()
    except OSError as error:
        return error.errno not in (errno.ENOENT, errno.ENOTDIR)
    return True


def is_special(path: Path) -> bool:
    """A pipe or a device, which could keep a reader waiting for ever."""
    try:
        mode = path.stat().st_mode
    except OSError:
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


def refuse_special(path: Path) -> None:
    if is_special(path):
        raise Unreadable(path, _("it is not an ordinary file"))


def unused_name(path: Path, suffix: str) -> Path:
    """Beside `path`, with a number after the suffix if it needs one."""
    name, copy = path.with_name(path.name + suffix), 1
    while os.path.lexists(name):
        copy += 1
        name = path.with_name(f"{path.name}{suffix}-{copy}")
    return name


def read_bytes(path: Path, most: int = 1 << 20) -> bytes:
    """Never reads past the limit, so a huge or endless file is refused at once."""
    try:
        with path.open("rb") as file:
            data = file.read(min(most, _LIKELY_SIZE) + 1)
            if len(data) > _LIKELY_SIZE:
                data += file.read(most + 1 - len(data))
    except OSError as error:
        raise Unreadable(path, cause_of(error)) from None
    if len(data) > most:
        raise Damaged(path, f"the file is over the limit of {most >> 20} MB")
    return data


def read_text(path: Path) -> str:
    data = read_bytes(path)
    try:
        return decode(data)
    except Refused as refusal:
        raise Damaged(path, refusal) from None


def read_json(path: Path, kind: type[V], newest: int, data: bytes | None = None) -> V:
    """Raises Refused. `data` is for JSON that has come out of an archive at `path`."""
    data = read_bytes(path) if data is None else data
    try:
        fields = msgspec.json.decode(data := decode(data).encode())
        if (version := convert(fields, Versioned).format) <= newest:
            return convert(fields, kind)
    except msgspec.DecodeError as error:
        cause, _mark, place = str(error).partition(" (byte ")
        end = int(re.sub(r"\D", "", place) or len(data.rstrip()))
        if "trailing comma" in cause:  # which is noticed only at the bracket after it
            end = data.rfind(b",", 0, end + 1)
        raise Damaged(path, cause, data.count(b"\n", 0, end) + 1) from None
    except (Refused, RecursionError) as error:
        raise Damaged(path, error) from None
    raise TooNew(path, version, newest)


def as_json(content: Versioned) -> bytes:
    return msgspec.json.format(msgspec.json.encode(content)) + b"\n"


def cause_of(error: OSError) -> Text:
    return _CAUSES.get(error.errno or 0, error.strerror or str(error))


def sync(path: Path) -> None:
    """Force a file, or a folder's list of names, to the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def refusing_unwritable(name: Path | str) -> Iterator[None]:
    """For a file that a user has named, whose trouble is theirs to put right."""
    try:
        yield
    except OSError as error:
        raise Refused(f"{name}: cannot be written: {error.strerror}") from None


def check_writable(path: Path) -> None:
    """Raises Refused, so that no long job is done for a file that cannot be kept."""
    nearest = next(filter(is_there, path.absolute().parents), path)
    with refusing_unwritable(path):
        tempfile.TemporaryFile(dir=nearest).close()


def write_whole(path: Path, content: bytes, private: bool = False) -> None:
    """Replace a file in one step, making its folder if need be. Raises OSError."""
    with replacing(path, private) as file:
        file.write(content)


@contextlib.contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[IO[bytes]]:
    """The same, for content that is written piece by piece."""
    path.parent.mkdir(0o700 if private else 0o777, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
        draft = Path(folder, "draft")
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    sync(path.parent)


def is_draft(name: str) -> bool:
    return bool(re.search(r"(^|/)\.[^/]+\.[^/]{8}/draft$", name))


def clear_drafts(*folders: Path) -> None:
    """Removes what `write_whole` left in these folders when the process was killed."""
    found = (Path(f, each) for f in folders for each in glob.glob(".?*.????????/", root_dir=f))
    for drafts in found:
        with contextlib.suppress(OSError):  # anything else in it makes it somebody else's folder
            if os.listdir(drafts) in ([], ["draft"]):
                (drafts / "draft").unlink(missing_ok=True)
                drafts.rmdir()


@contextlib.contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """An empty folder to prepare something in, which is gone afterwards."""
    shutil.rmtree(folder, ignore_errors=True)  # left by a power cut
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def put_in_place(folder: Path, target: Path) -> Path:
    """Renames a folder once all of it is on the disk."""
    for path in [*folder.rglob("*"), folder]:
        sync(path)
    folder.rename(target)
    sync(target.parent)
    return target


@contextlib.contextmanager
def alone_in(folder: Path, if_in_use: str) -> Iterator[None]:
    """The lock is on the folder itself, so it holds on a disk that is full or read-only."""
    with contextlib.ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refused(f"{folder}: {if_in_use}") from None
        except OSError:
            log.info("no lock", exc_info=True)  # whatever uses the folder will name the cause
        yield
