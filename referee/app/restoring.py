"""Merging a backup into the state folder."""

import contextlib
import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from referee.app.merging import Change, Kept, plan
from referee.errors import Refused
from referee.settings.paths import Paths
from referee.storage import files
from referee.storage.backup_file import Backup

_BLOCK = 4096  # the least that a file takes on the disk


@dataclass
class Restored:
    written: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # newer here than in the backup
    set_aside: list[Path] = field(default_factory=list)
    left_alone: list[Refused] = field(default_factory=list)


def restore(backup: Backup, paths: Paths) -> Restored:
    """Each file is written in one step, so a restore that was cut off can simply be run again."""
    with files.alone_in(paths.state, "a referee is using this folder, so stop it first"):
        steps = list(plan(backup, paths))
        changes = [step for step in steps if isinstance(step, Change)]
        _check_room(changes, paths.state)
        restored = Restored(
            kept=[step.name for step in steps if isinstance(step, Kept)],
            left_alone=[step for step in steps if isinstance(step, Refused)],
        )
        for change in changes:
            try:
                _make(change, paths, restored)
            except OSError as error:
                path = paths.state / change.name
                restored.left_alone.append(Refused(f"{path}: cannot be written: {error.strerror}"))
        return restored


def _check_room(changes: list[Change], state: Path) -> None:
    if not (state.is_dir() and os.access(state, os.W_OK)):
        raise Refused(f"{state}: it is not a folder that can be written to")
    needed = sum(len(change.content()) + _BLOCK for change in changes)
    if needed > shutil.disk_usage(state).free:
        raise Refused(f"{state}: there is no room for the backup's {needed / 1e6:.1f} MB")


def _make(change: Change, paths: Paths, restored: Restored) -> None:
    path, entry = paths.state / change.name, change.entry
    if is_a_voice := path.is_relative_to(paths.voices):
        paths.voices.mkdir(0o700, exist_ok=True)
    is_private = is_a_voice or bool(entry and entry.private)
    if change.displaces:
        aside = files.unused_name(path, ".before-restore")
        files.write_whole(aside, path.read_bytes(), is_private)
        restored.set_aside.append(aside)
    if not is_a_voice:
        path.parent.mkdir(parents=True, exist_ok=True)
    files.write_whole(path, change.content(), is_private)
    restored.written.append(change.name)
    if entry:
        with contextlib.suppress(OSError):  # the time only decides which file a later restore takes
            os.utime(path, ns=(entry.modified_ns, entry.modified_ns))
