"""`referee doctor --report`: what a developer needs to know, with no voices, pictures or names."""

import contextlib
import errno
import getpass
import json
import os
import platform
import re
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

import msgspec

from referee.cli import logs
from referee.diagnostics import speed
from referee.errors import Refused
from referee.games.registry import FORMATS
from referee.hearing.voices.files import VoiceStore
from referee.records import profiles, summaries, table
from referee.records.archive import Archive
from referee.settings.paths import Paths
from referee.settings.values import Settings
from referee.storage import files

FORMAT = 1
PACKAGE = "crazy-farm-referee"
LOG_LINES = 300
_MARK = "referee_report"
_QUOTED = re.compile(r'"[^"]*"')  # a refusal quotes what it refuses
# Any word of a complaint about a file may be a name, so only these are kept of it.
_ABOUT_A_FILE = re.compile(r"STATE/|: files: |\.(jsonl|voice)\b", re.IGNORECASE)
_HARMLESS = (
    r"^[\d :,-]+ referee[\w.]*:",
    r"\b(profiles|table|settings|usb-buzzers|seats|deck|played-here)\.(jsonl?|toml|zip)\b",
    r"\.(?i:jsonl|voice)\b|\b(games|voices)/|\bline \d+",
    r"damaged|cannot be (read|written)|newer|set aside|not saved",
    *(re.escape(os.strerror(code)) for code in errno.errorcode),
)


def check_writable(path: Path) -> None:
    """Only an earlier report is replaced."""
    files.check_writable(path)
    if not files.is_there(path):
        return
    with contextlib.suppress(Refused):
        if path.is_file() and (
            (content := files.read_bytes(path)) == b"" or _MARK.encode() in content[:99]
        ):
            return
    raise Refused(f"{path}: it is not a report, so choose another name")


def save(path: Path, paths: Paths, settings: Settings, checks: dict[str, Any]) -> None:
    with files.refusing_unwritable(path):
        files.write_whole(path, _made(paths, settings, checks).encode(errors="replace"))


def _made(paths: Paths, settings: Settings, checks: dict[str, Any]) -> str:
    hide = _Hiding(paths)
    own = [one for one in checks["checks"] if one["name"] not in ("files", "settings")]
    about_files = [one for one in checks["checks"] if one not in own]
    report = {
        _MARK: FORMAT,
        "versions": dict(_versions()),
        "machine": _machine(),
        "speed": speed.measured(),
        "settings": hide.within(
            msgspec.to_builtins(msgspec.structs.replace(settings, games=frozenset()))
        ),
        **hide.within(checks | {"checks": own}),
        "files": [hide.in_a_complaint(one["found"]) for one in about_files],
        "log": [hide.in_a_complaint(line) for line in logs.kept_lines(paths.log)[-LOG_LINES:]],
    }
    return json.dumps(report, indent=1, ensure_ascii=False) + "\n"


def _versions() -> Iterator[tuple[str, str]]:
    needed = (
        re.split(r"[^\w.-]", one)[0]
        for one in metadata.requires(PACKAGE) or ()
        if "extra ==" not in one
    )
    yield "python", platform.python_version()
    for name in (PACKAGE, *needed, "lgpio", "evdev"):
        with contextlib.suppress(metadata.PackageNotFoundError):
            yield name, metadata.version(name)


def _machine() -> dict[str, object]:
    facts: dict[str, object] = {"kernel": platform.release(), "processor": platform.machine()}
    facts["cores"] = os.cpu_count()
    facts["memory_mb"] = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 1_000_000
    with contextlib.suppress(OSError):
        facts["system"] = platform.freedesktop_os_release().get("PRETTY_NAME")
    with contextlib.suppress(OSError):
        facts["model"] = Path("/proc/device-tree/model").read_text().rstrip("\0")
    return facts


class _Hiding:
    """Takes out every name that the box knows, and the places where one that it doesn't may be."""

    def __init__(self, paths: Paths) -> None:
        self._folders = {str(paths.state): "STATE", str(Path.home()): "HOME"}
        known = {part for name in _names(paths) for part in (name, *name.split()) if part}
        names = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        self._names = re.compile(rf"(?<![^\W_])(?:{names or '(?!)'})(?![^\W_])", re.IGNORECASE)

    def within(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: one if key == "name" else self.within(one) for key, one in value.items()}
        if isinstance(value, list | tuple):
            return [self.within(one) for one in value]
        if not isinstance(value, str):
            return value
        for folder, mark in self._folders.items():
            value = value.replace(folder, mark) if len(folder) > 1 else value
        return self._names.sub("NAME", value)

    def in_a_complaint(self, line: str) -> str:
        line = str(self.within(line))
        if line.lstrip().startswith('File "'):  # of a traceback
            return line
        if _ABOUT_A_FILE.search(line):
            return " … ".join(found[0] for found in re.finditer("|".join(_HARMLESS), line))
        return _QUOTED.sub('"…"', line)


def _names(paths: Paths) -> Iterator[str]:
    known, _notices = profiles.stored(paths.profiles).look() or ({}, [])
    yield from (profile.name for profile in known.values())
    last = table.stored(paths.table).look()
    yield from (player.name for player in (last.players if last else ()) if not player.guest)
    for game in summaries.gather(Archive(paths.games, FORMATS)).played:
        yield from (one.name for one in game.parts if not (one.guest or one.computer))
    yield from (take.player for take in VoiceStore(paths.voices).load().takes)
    with contextlib.suppress(OSError, KeyError):
        yield from {getpass.getuser(), os.environ.get("SUDO_USER", "")} - {"referee", "root"}
