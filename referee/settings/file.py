"""The settings as a file. One bad line costs only that line."""

import contextlib
import difflib
import re
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import FieldInfo, replace

from referee import text as typed
from referee.errors import Damaged, Refused, TooNew
from referee.messages import Text, _
from referee.settings.entries import changed, entries, key_of, shown
from referee.settings.values import Devices, Pins, Sections, Settings
from referee.storage import files
from referee.storage.stored_file import StoredFile

FORMAT = 1
_MOST_BAD_LINES = 20
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile("(?:gpio|bcm)? ?([0-9]{1,9}) ?(?:ms|°)?")

S = TypeVar("S", bound=Struct)
Kinds = dict[str, type[Struct]]
"""By heading, which is "" above the first one."""


class _Typed(NamedTuple):
    text: str
    tables: dict[str, dict[str, Any]]  # what is typed for each setting, by heading
    notices: list[Text]


def stored(path: Path, sections: Sections) -> StoredFile[_Typed]:
    return StoredFile(path, partial(_typed, kinds=_kinds(sections)))


def read(path: Path, sections: Sections) -> tuple[Settings, list[Text]]:
    """The settings, and a notice for each thing in the file that could not be used."""
    file = stored(path, sections)
    _text, tables, notices = file.look() or _Typed("", defaultdict(dict), [])
    if file.fault:
        return Settings(), [_("Using the default settings: {fault}")(fault=file.fault.message)]
    settings = replace(
        _section(Settings, "", tables[""], notices),
        pins=_section(Pins, "pins.", tables["pins"], notices),
        devices=_section(Devices, "devices.", tables["devices"], notices),
    )
    for kind in sections:
        own = _section(kind, f"{kind.heading}.", tables[kind.heading], notices)
        settings = settings.with_section(own)
    return settings, [(f"{path.name}:", notice) for notice in dict.fromkeys(notices)]


def save(path: Path, before: Settings, after: Settings, sections: Sections) -> None:
    """Writes only what changed, so the family's own lines and comments stay."""
    file = stored(path, sections)
    found = file.look()
    text, before = (found.text, before) if found else (_template(sections), Settings())
    file.write(with_changes(text, before, after, sections).encode())


def with_changes(text: str, before: Settings, after: Settings, sections: Sections) -> str:
    was = _values(before, sections)
    for (section, key), value in _values(after, sections).items():
        if value != was[section, key]:
            text = changed(text, section, key, value)
    return text


def write_if_missing(path: Path, sections: Sections) -> None:
    """Gives a parent a commented file to edit."""
    if not files.is_there(path):
        files.write_whole(path, _template(sections).encode())


def _template(sections: Sections) -> str:
    shared = Path(__file__).with_name("settings.toml").read_text()
    return shared + "".join(kind.template for kind in sections)


def _kinds(sections: Sections) -> Kinds:
    return {"": Settings, "pins": Pins, "devices": Devices, **{k.heading: k for k in sections}}


def _fields(kind: type[Struct]) -> dict[str, FieldInfo]:
    fields = msgspec.structs.fields(kind)
    return {each.name: each for each in fields if not isinstance(each.default, Struct | frozenset)}


def _values(settings: Settings, sections: Sections) -> dict[tuple[str, str], Any]:
    parts: dict[str, Struct] = {"": settings, "pins": settings.pins, "devices": settings.devices}
    parts |= {kind.heading: settings.section(kind) for kind in sections}
    return {(at, key): getattr(own, key) for at, own in parts.items() for key in _fields(type(own))}


def _typed(path: Path, kinds: Kinds) -> _Typed:
    text = files.read_text(path).rstrip("\0")
    notices: list[Text] = []
    tables: dict[str, dict[str, Any]] = defaultdict(dict)
    known, bad_lines = {heading: _fields(kind) for heading, kind in kinds.items()}, 0

    def note(heading: str, typed_key: str, value: Any) -> None:
        key, prefix = key_of(typed_key), heading and f"{heading}."
        if key in tables[heading]:
            notices.append(_("{key} is set twice; using the last")(key=prefix + key))
        if key in known[heading]:
            tables[heading][key] = value
        elif not heading and key == "format":
            if isinstance(value, int) and value > FORMAT:
                notices.append(TooNew(path, value, FORMAT).message)
        elif heading or not key or key not in kinds:
            notices.append(_unknown(prefix + typed_key, key, kinds))
        elif isinstance(value, dict):
            for inner in value:
                note(key, inner, value[inner])
        else:
            notices.append(_("{key} must be a [{key}] section")(key=key))

    for entry in entries(text):
        if entry.values is None:
            if (bad_lines := bad_lines + 1) > _MOST_BAD_LINES:
                raise Damaged(path, "the settings file is not TOML", entry.number)
            left_out = _("line {number} ({line}) is not key = value, and is left out")
            line = typed.printable(entry.typed.strip()[:40])
            notices.append(left_out(number=entry.number, line=line))
        for key, value in (entry.values or {}).items():
            note("", key, value)
    return _Typed(text, tables, notices)


def _section(kind: type[S], prefix: str, table: dict[str, Any], notices: list[Text]) -> S:
    fields, values = _fields(kind), {}
    for key, value in table.items():
        field = fields[key]
        try:
            values[key] = msgspec.convert(_tidy(value, field.default), field.type, strict=False)
        except msgspec.ValidationError:
            wrong = _("{key} must be {allowed}, not {value}; using {default}")
            given, default = shown(value)[:40], shown(field.default)
            allowed = get_args(field.type)[-1]
            notices.append(wrong(key=prefix + key, allowed=allowed, value=given, default=default))
    try:
        return kind(**values)
    except Refused as refusal:
        # Values that are wrong together, such as a pin used twice, cost one key if that is enough.
        for key in reversed(values):
            with contextlib.suppress(Refused):
                section = kind(**{each: values[each] for each in values if each != key})
                using = _("{key}: {fault}; using {default}")
                default = shown(fields[key].default)
                notices.append(using(key=prefix + key, fault=refusal.message, default=default))
                return section
        using = _("[{section}]: {fault}; using the defaults")
        notices.append(using(section=prefix[:-1], fault=refusal.message))
        return kind()


def _tidy(value: Any, default: Any) -> Any:
    if isinstance(value, list):
        return [
            _tidy(each, (*default, 0)[0] if isinstance(default, tuple) else None) for each in value
        ]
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


def _unknown(typed_key: str, key: str, kinds: Kinds) -> Text:
    homes: dict[str, Text] = {heading: f"[{heading}]" for heading in kinds if heading}
    for heading, kind in kinds.items():
        home = _("{key} under [{section}]") if heading else _("{key}, above the first [section]")
        homes |= {name: home(key=name, section=heading) for name in _fields(kind)}
    for close in difflib.get_close_matches(key, homes, n=1):
        return _("{key} is not a setting; did you mean {meant}?")(key=typed_key, meant=homes[close])
    return _("{key} is not a setting")(key=typed_key)
