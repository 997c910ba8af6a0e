"""The settings as a TOML file. One bad line costs only that line."""

import contextlib
import difflib
import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct

from referee import storage
from referee import text as typed
from referee.errors import Refused
from referee.settings.values import Settings

FORMAT = 1
_TEMPLATE = Path(__file__).with_name("settings.toml")
_MOST_BAD_LINES = 20
_LONGEST_ENTRY = 12  # lines: a list may have one for each item
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_BARE = re.compile(r"""([\w -]+?) ?[=:] ?([^ "'\[][^"\\]*|\[[^"'\\]*\])""")
_NUMBER = re.compile("(?:gpio|bcm)? ?([0-9]{1,9}) ?(?:ms|°)?")

S = TypeVar("S", bound=Struct)


def read(path: Path) -> tuple[Settings, list[str]]:
    """The settings, and a notice for each thing in the file that could not be used."""
    if not path.exists():
        return Settings(), []
    try:
        table, notices = _parse(_text(path))
    except Refused as refusal:
        return Settings(), [f"{refusal}; using the default settings"]
    version = table.pop("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        notices.append(f"format {version} is newer than this referee knows ({FORMAT})")
    settings = _section(Settings, table, "", notices)
    return settings, [f"{path.name}: {notice}" for notice in notices]


def save(path: Path, before: Settings, after: Settings) -> None:
    """Writes only what changed, so the family's own lines and comments stay. Raises OSError."""
    import tomlkit

    document = tomlkit.parse(_TEMPLATE.read_text())
    if path.exists():
        try:
            document = tomlkit.parse(_text(path))
        except (Refused, tomlkit.exceptions.TOMLKitError):
            storage.set_aside(path)
    if not path.exists():
        before = Settings()
    for section, key, value in _changes(msgspec.to_builtins(before), msgspec.to_builtins(after)):
        heading = _as_typed(section, document)
        if section and not isinstance(document.get(heading), dict):
            document[heading] = tomlkit.table()
        table: Any = document[heading] if section else document
        table[_as_typed(key, table)] = value
    storage.write_whole(path, tomlkit.dumps(document).encode())


def write_if_missing(path: Path) -> None:
    """Gives a parent a commented file to edit."""
    if not path.exists():
        storage.write_whole(path, _TEMPLATE.read_bytes())


def _changes(before: dict[str, Any], after: dict[str, Any]) -> Iterator[tuple[str, str, Any]]:
    for key, value in after.items():
        if isinstance(value, dict):
            yield from ((key, inner, new) for _, inner, new in _changes(before[key], value))
        elif value != before[key]:
            yield "", key, value


def _text(path: Path) -> str:
    return typed.decode(storage.read_bytes(path))


def _parse(text: str) -> tuple[dict[str, Any], list[str]]:
    if (whole := _toml(text)) is not None:
        return whole, []
    table: dict[str, Any] = {}
    section, lines, number = table, text.split("\n"), 0
    notices: list[str] = []
    while number < len(lines):
        line = lines[number].strip()
        entry, length = _entry(lines[number : number + _LONGEST_ENTRY])
        if entry is None:
            shown = typed.printable(line[:40])
            notices.append(f"line {number + 1} ({shown}) is not key = value, and is left out")
        elif line.startswith("["):
            name = next(iter(entry))
            section = table[name] = table[name] if isinstance(table.get(name), dict) else {}
        else:
            twice = entry.keys() & section.keys()
            notices += [f"{key} is set twice; using line {number + 1}" for key in twice]
            section.update(entry)
        number += length
        if len(notices) > _MOST_BAD_LINES:
            raise Refused("the settings file is not TOML")
    return table, notices


def _entry(lines: list[str]) -> tuple[dict[str, Any] | None, int]:
    """The entry that these lines begin with, and how many of them it takes up."""
    for length in range(1, len(lines) + 1):
        for typed_lines in (lines[:length], map(_as_meant, lines[:length])):
            if (entry := _toml("\n".join(typed_lines))) is not None:
                return entry, length
    return None, 1


def _toml(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None


def _as_meant(line: str) -> str:
    """Curly quotes straightened, and a bare value such as True, yes or 40 ms put in quotes."""
    line = re.sub(r"[“”„\u2018]|\u2019(?!\w)", '"', line).replace("\xa0", " ")
    bare = _BARE.fullmatch(typed.tidy(line.partition("#")[0]))
    return f'"{bare[1]}" = "{bare[2]}"' if bare else line


def _key(typed_key: str) -> str:
    return re.sub("[ -]", "_", typed.word(typed_key))


def _as_typed(key: str, table: Iterable[str]) -> str:
    """The spelling that counts in the file, which is the last."""
    return [key, *(own for own in table if _key(own) == key)][-1]


def _section(kind: type[S], table: dict[str, Any], prefix: str, notices: list[str]) -> S:
    fields = {field.name: field for field in msgspec.structs.fields(kind)}
    values: dict[str, Any] = {}
    for typed_key, value in table.items():
        key = _key(typed_key)
        if key in values:
            notices.append(f"{prefix}{key} is set twice; using the last")
        if key not in fields:
            notices.append(f"{prefix}{typed_key} is not a setting{_meant(key)}")
        elif isinstance(fields[key].default, Struct):
            if isinstance(value, dict):
                values[key] = _section(fields[key].type, value, f"{key}.", notices)
            else:
                notices.append(f"{key} must be a [{key}] section")
        else:
            try:
                tidied = _tidy(value, fields[key].default)
                values[key] = msgspec.convert(tidied, fields[key].type, strict=False)
            except msgspec.ValidationError:
                notices.append(_not_allowed(prefix + key, value, fields[key]))
    return _fitted(kind, values, prefix, notices)


def _fitted(kind: type[S], values: dict[str, Any], prefix: str, notices: list[str]) -> S:
    """Values that are wrong together, such as a pin used twice, cost one key if that is enough."""
    try:
        return kind(**values)
    except Refused as refusal:
        for key in reversed(values):
            with contextlib.suppress(Refused):
                section = kind(**{each: values[each] for each in values if each != key})
                notices.append(f"{prefix}{key}: {refusal}; using {_shown(getattr(section, key))}")
                return section
        notices.append(f"[{prefix[:-1]}]: {refusal}; using the defaults")
        return kind()


def _tidy(value: Any, default: Any) -> Any:
    if isinstance(value, list):
        return [_tidy(each, default[0] if isinstance(default, tuple) else None) for each in value]
    if not isinstance(value, str):
        return value
    if isinstance(default, bool):
        return _SWITCHES.get(typed.word(value), value)
    if isinstance(default, int):
        number = _NUMBER.fullmatch(typed.word(value))
        return int(number[1]) if number else value
    if isinstance(default, tuple):
        return _tidy([each for each in value.strip("[]").split(",") if each.strip()], default)
    return typed.tidy(value)


def _not_allowed(key: str, value: Any, field: msgspec.structs.FieldInfo) -> str:
    notes = (note for note in get_args(field.type) if isinstance(note, Meta))
    allowed = next(note.description for note in notes if note.description)
    return f"{key} must be {allowed}, not {_shown(value)[:40]}; using {_shown(field.default)}"


def _shown(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def _meant(key: str) -> str:
    homes: dict[str, str] = {}
    for name, default in msgspec.to_builtins(Settings()).items():
        if isinstance(default, dict):
            homes |= {inner: f"{inner} under [{name}]" for inner in default}
            homes[name] = f"[{name}]"
        else:
            homes[name] = f"{name}, above the first [section]"
    close = difflib.get_close_matches(key, homes, n=1)
    return f"; did you mean {homes[close[0]]}?" if close else ""
