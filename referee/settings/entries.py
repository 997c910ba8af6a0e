"""A settings file as its entries. It is TOML, or as near to it as a parent types."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from referee.text import tidy, word

_LONGEST_ENTRY = 100  # lines: a list may have one for each item, and comments between them
_BARE = re.compile(r"""([\w -]+?) ?[=:] ?([^ "'\[][^"\\]*|\[[^"'\\]*\])""")


@dataclass
class Entry:
    """A heading, a key with its value, a comment or a blank line."""

    typed: str
    number: int  # of its first line
    heading: str  # that it is or stands under
    values: dict[str, Any] | None  # None if it cannot be read


def entries(text: str) -> Iterator[Entry]:
    lines, at, heading = text.removesuffix("\n").split("\n"), 0, ""
    meant = [_as_meant(line) for line in lines]
    while at < len(lines):
        ends = range(at + 1, min(at + _LONGEST_ENTRY, len(lines)) + 1)
        tries = ((end, _toml("\n".join(each[at:end]))) for end in ends for each in (lines, meant))
        end, values = next((each for each in tries if each[1] is not None), (at + 1, None))
        if values and lines[at].lstrip().startswith("["):
            heading = next(iter(values))
        elif values and heading:
            values = {heading: values}
        yield Entry("\n".join(lines[at:end]), at + 1, key_of(heading), values)
        at = end


def changed(text: str, section: str, key: str, value: Any) -> str:
    """With one value set. Every other line stays as it was typed, and so does its comment."""
    found = list(entries(text))
    for entry in reversed(found):
        own = entry.values or {}
        if section:
            own = next((t for n, t in own.items() if key_of(n) == section and type(t) is dict), {})
        if spellings := [each for each in own if key_of(each) == key]:
            prefix = "" if entry.heading == section else f"{section}."
            lines = (_line(prefix + k, v) for k, v in {**own, spellings[-1]: value}.items())
            entry.typed = "\n".join(lines) + _comment(entry.typed)
            return "".join(f"{each.typed}\n" for each in found)
    typed = [entry.typed for entry in found]
    under = [n for n, entry in enumerate(found, 1) if entry.heading == section and entry.values]
    if section and not under:
        typed += ["", f"[{section}]"]
    typed.insert(max(under, default=len(typed) if section else 0), _line(key, value))
    return "".join(f"{each}\n" for each in typed)


def key_of(typed: str) -> str:
    return re.sub("[ -]", "_", word(typed))


def shown(value: Any) -> str:
    """As TOML and JSON both write it."""
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()


def _line(key: str, value: Any) -> str:
    return f"{re.sub(r'[^.0-9A-Za-z-]', '_', key)} = {shown(value)}"


def _comment(typed: str) -> str:
    """The first # that is not inside a value."""
    for mark in re.finditer(" *#(?=.*\\Z)", typed):
        before = typed[: mark.start()]
        if _toml(before) or _toml(_as_meant(before)):
            return typed[mark.start() :]
    return ""


def _toml(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None


def _as_meant(line: str) -> str:
    """Curly quotes straightened, and a bare value such as True, yes or 40 ms put in quotes."""
    line = re.sub(r"[“”„\u2018]|\u2019(?!\w)", '"', line).replace("\xa0", " ")
    bare = _BARE.fullmatch(tidy(line.partition("#")[0]))
    return f'"{bare[1]}" = "{bare[2]}"' if bare else line
