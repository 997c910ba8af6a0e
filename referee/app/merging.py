"""What a restore does with each file of a backup. Nothing here changes the disk."""

import hashlib
import io
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec
from msgspec.structs import replace

from referee.app import stored_files
from referee.errors import Damaged, Refused
from referee.games.registry import FORMATS, SECTIONS
from referee.language.languages import is_automatic
from referee.records import played_here, profiles, summaries, table
from referee.records.archive import Archive
from referee.settings import file as settings_file
from referee.settings.paths import LOG, Paths
from referee.settings.values import Settings
from referee.storage import files
from referee.storage.backup_file import INDEX, LARGEST_FILE_MB, Backup, Entry
from referee.text import decode

_ById = dict[str, Any]
_TYPED_BY_THE_FAMILY = "models/spellings.toml"


@dataclass(frozen=True)
class Change:
    name: str
    content: Callable[[], bytes]  # a whole backup may not fit in memory
    entry: Entry | None = None  # None for a file that is made from both
    displaces: bool = False  # whether the box's own file has something that this one lacks


@dataclass(frozen=True)
class Kept:
    """The box's own file is newer than the backup's."""

    name: str


class _Profiles(files.Versioned):
    profiles: list[Any]


def is_wanted(name: str) -> bool:
    """Models are downloaded again, the cache is made again, and the log is this box's own."""
    if name.startswith("models/"):
        return name == _TYPED_BY_THE_FAMILY
    if name.startswith(LOG):
        return False
    return name not in (summaries.CACHE, INDEX) and not files.is_draft(name)


def plan(backup: Backup, paths: Paths) -> Iterator[Change | Kept | Refused]:
    """A Refused is a file of the box's that cannot be read, and so is left alone."""
    steps = list(_files(backup, paths))
    adds_games = any(isinstance(step, Change) and _is_a_game(step.name) for step in steps)
    if adds_games or played_here.FILE in backup.entries:
        yield from _own_games(backup, paths)
    yield from steps


def _files(backup: Backup, paths: Paths) -> Iterator[Change | Kept | Refused]:
    is_a_new_box = not (files.is_there(paths.games) or files.is_there(paths.profiles))
    # Settings come first, since a restore that is cut off later leaves a box that is not new.
    for name in sorted(backup.entries, key=lambda name: name != paths.settings.name):
        if name == played_here.FILE or not is_wanted(name):
            continue
        path, entry, content = paths.state / name, backup.entries[name], partial(backup.read, name)
        if not files.is_there(path):
            yield Change(name, content, entry)
            continue
        try:
            ours, theirs = _read(path), content()
        except Refused as refusal:
            yield refusal
            continue
        if ours == theirs:
            continue
        is_newer = entry.modified_ns > path.stat().st_mtime_ns
        if _is_a_game(name):
            yield from _game(Change(name, content, entry), ours, theirs, paths)
        elif (_is_damaged(name, ours) or _is_refused(path, paths)) and not _is_damaged(
            name, theirs
        ):
            yield Change(name, content, entry, displaces=True)
        elif path == paths.profiles and (both := _profiles_in(path, ours, theirs)):
            yield from _profiles(path, *both, is_newer)
        elif path == paths.table and table.stored(path).look():
            if is_newer and not _is_damaged(name, theirs):  # it changes with every game
                yield Change(name, content, entry)
        elif path == paths.settings and is_a_new_box and not is_newer:
            yield _settings_for_a_new_box(path, theirs)
        elif is_newer and not _is_damaged(name, theirs):
            yield Change(name, content, entry, displaces=True)
        else:
            yield Kept(name)


def _read(path: Path) -> bytes:
    files.refuse_special(path)
    return files.read_bytes(path, LARGEST_FILE_MB << 20)


def _is_a_game(name: str) -> bool:
    return name.startswith("games/") and name.lower().endswith(".jsonl")


def _game(change: Change, ours: bytes, theirs: bytes, paths: Paths) -> Iterator[Change]:
    """A record only grows. If neither is the start of the other, both are kept."""
    if theirs.startswith(ours):
        yield change
    elif not ours.startswith(theirs):
        name, digest = PurePosixPath(change.name), hashlib.sha256(theirs).hexdigest()[:12]
        beside = str(name.with_stem(f"{name.stem[:50]}-{digest}"))
        if not files.is_there(paths.state / beside):
            yield Change(beside, change.content, change.entry)


def _own_games(backup: Backup, paths: Paths) -> Iterator[Change | Refused]:
    """The box goes on with its own latest game, unless the backup shows a later one after it."""
    archive = Archive(paths.games, FORMATS)
    has_a_list = played_here.FILE in backup.entries
    theirs = played_here.names_in(backup.read(played_here.FILE)) if has_a_list else []
    listed = played_here.stored(archive.own_list)
    listed.look()
    if listed.fault and not isinstance(listed.fault, Damaged):
        yield listed.fault
        return
    ours, latest = archive.own_names(), archive.latest()
    if latest is None or latest.name in theirs:
        names = [*ours, *theirs]
    else:
        names = [*theirs, *ours, latest.name]
    names = list(dict.fromkeys(reversed(names)))[::-1]
    if names != ours:
        content = partial(played_here.lines, names)
        yield Change(played_here.FILE, content, displaces=bool(listed.fault))


def _profiles_in(path: Path, ours: bytes, theirs: bytes) -> tuple[_ById, _ById] | None:
    """Each entry stays as it was written, so that no key of it is lost."""

    def by_id(content: bytes) -> _ById:
        entries = files.read_json(path, _Profiles, profiles.FORMAT, content).profiles
        return {repr(one.get("id", one) if isinstance(one, dict) else one): one for one in entries}

    try:
        return by_id(ours), by_id(theirs)
    except Refused:
        return None


def _profiles(path: Path, ours: _ById, theirs: _ById, is_newer: bool) -> Iterator[Change | Kept]:
    """Everyone in either file. Someone who is in both is as the newer file has them."""
    merged = ours | {key: each for key, each in theirs.items() if is_newer or key not in ours}
    if len(merged) > profiles.MOST_PROFILES:
        raise Refused(f"{path}: restoring would make over {profiles.MOST_PROFILES} profiles")
    if merged != ours:
        content = partial(files.as_json, _Profiles(profiles.FORMAT, list(merged.values())))
        yield Change(path.name, content, displaces=merged | ours != merged)
    elif merged | theirs != merged:
        yield Kept(path.name)


def _settings_for_a_new_box(path: Path, theirs: bytes) -> Change | Kept:
    """A box writes its settings when it first starts, so only what was chosen there is newer."""
    defaults, chosen = Settings(), settings_file.read(path, SECTIONS)[0]
    if is_automatic(chosen.language):  # which a new box sets by itself
        chosen = replace(chosen, language=defaults.language)
    try:
        text = settings_file.with_changes(decode(theirs), defaults, chosen, SECTIONS)
    except Refused:
        return Kept(path.name)
    return Change(path.name, text.encode)


def _is_refused(path: Path, paths: Paths) -> bool:
    """Whether the box would set its own file aside as damaged."""
    for file in stored_files.single_files(paths, paths.settings):
        if file.path == path:
            file.look()
            return isinstance(file.fault, Damaged)
    return False


def _is_damaged(name: str, content: bytes) -> bool:
    """As far as can be told without knowing the kind of file."""
    if not content.strip(b"\0"):
        return True
    try:
        if name.endswith(".json"):
            msgspec.json.decode(decode(content))
        elif name.endswith(".toml"):
            decode(content)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return True
    is_a_zip = name.endswith(".voice") or content.startswith(b"PK\3\4")
    return is_a_zip and not zipfile.is_zipfile(io.BytesIO(content))
