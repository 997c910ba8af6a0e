"""Which of the state folder's files go into a backup, and writing one."""

import os
from pathlib import Path
from typing import IO

from referee.app.merging import Change, is_wanted, plan
from referee.errors import Refused, Unreadable
from referee.records import played_here
from referee.settings.paths import Paths
from referee.storage import backup_file, files


def write(paths: Paths, target: IO[bytes], itself: Path | None = None) -> list[Refused]:
    """Returns why each file that is missing from it was left out."""
    sources, left_out = _sources(paths)
    sources = {name: path for name, path in sources.items() if path != itself}
    return [*left_out, *backup_file.write(target, sources)]


def save(paths: Paths, path: Path) -> list[Refused]:
    """Raises Refused, with no file changed, if `path` holds anything that would be lost."""
    itself = path.resolve()
    with files.refusing_unwritable(path):
        if files.is_there(itself):
            _check_replaceable(paths, path)
        with files.replacing(itself, private=True) as target:
            return write(paths, target, itself)


def _check_replaceable(paths: Paths, path: Path) -> None:
    """A new or damaged box must not wipe out the family's only good copy."""
    if not path.is_file():
        raise Refused(f"{path}: it is not a file, so choose another name")
    if not path.stat().st_size:
        return
    with path.open("rb") as file:
        try:
            changes = list(plan(backup_file.Backup(file, path), paths))
        except Refused:
            raise Refused(f"{path}: it is not a backup, so choose another name") from None
    for change in changes:
        if isinstance(change, Change) and change.name != played_here.FILE:
            raise Refused(
                f"{path}: it has more of {change.name} than this box has, so choose another name"
            )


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
