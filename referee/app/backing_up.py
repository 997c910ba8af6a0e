"""Which of the state folder's files go into a backup, and writing one."""

import os
from pathlib import Path
from typing import IO

from referee.errors import Refused, Unreadable
from referee.records import summaries
from referee.settings.paths import LOG, Paths
from referee.storage import backup_file, files

_TYPED_BY_THE_FAMILY = "models/spellings.toml"


def write(paths: Paths, target: IO[bytes], itself: Path | None = None) -> list[Refused]:
    """Returns why each file that is missing from it was left out."""
    sources, left_out = _sources(paths)
    sources = {name: path for name, path in sources.items() if path != itself}
    return [*left_out, *backup_file.write(target, sources)]


def save(paths: Paths, path: Path) -> list[Refused]:
    """Raises Refused, with no file changed, if `path` holds anything that would be lost."""
    itself = path.resolve()
    try:
        if files.is_there(itself):
            _check_replaceable(paths, path)
        with files.replacing(itself, private=True) as target:
            return write(paths, target, itself)
    except OSError as error:
        raise Refused(f"{path}: cannot be written: {error.strerror}") from None


def is_wanted(name: str) -> bool:
    """Models are downloaded again, the cache is made again, and the log is this box's own."""
    if name.startswith("models/"):
        return name == _TYPED_BY_THE_FAMILY
    if name.startswith(LOG):
        return False
    return name not in (summaries.CACHE, backup_file.INDEX) and not files.is_draft(name)


def _check_replaceable(paths: Paths, path: Path) -> None:
    """Typing `backup` for `restore` on a new box must not wipe out the family's only copy."""
    if not path.is_file():
        raise Refused(f"{path}: it is not a file, so choose another name")
    if not path.stat().st_size:
        return
    with path.open("rb") as file:
        try:
            names = backup_file.Backup(file, path).entries
        except Refused:
            raise Refused(f"{path}: it is not a backup, so choose another name") from None
    sources = _sources(paths)[0]
    if missing := next((name for name in names if name not in sources), None):
        raise Refused(f"{path}: it has {missing}, which this box has not, so choose another name")


def _sources(paths: Paths) -> tuple[dict[str, Path], list[Refused]]:
    """Links are followed, since a family may keep its games on another disk."""
    sources: dict[str, Path] = {}
    unreadable: list[Refused] = []
    seen = set()

    def note(error: OSError) -> None:
        unreadable.append(Unreadable(Path(error.filename), files.cause_of(error)))

    for folder, inner, names in os.walk(paths.state, onerror=note, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            inner.clear()
            continue
        seen.add(real)
        inner[:] = sorted(name for name in inner if not _leads_back(Path(folder, name), paths))
        for path in (Path(folder, name) for name in sorted(names)):
            name = os.fsencode(path.relative_to(paths.state)).decode(errors="backslashreplace")
            if is_wanted(name) and not files.is_special(path):
                sources[name] = path
    return sources, unreadable


def _leads_back(folder: Path, paths: Paths) -> bool:
    """What such a link leads to is backed up under its own name."""
    return folder.is_symlink() and folder.resolve().is_relative_to(paths.state)
