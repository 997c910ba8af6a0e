"""A settings file as its entries. It is TOML, or as near to it as a parent types."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import msgspec

from referee.text import tidy, word

_LONGEST_ENTRY = 100  # lines: a list may have one for each item, and comments between them
_BARE = re.compile(r"""([\w -]+?) ?[=:] ?([^ "'\[][^"\\]*|\[[^"'\\]*\])""")
_ENDS_A_VALUE = re.compile(r"\]|\"{3}|'{3}")


@dataclass
class Entry:
    """A heading, a key with its value, a comment or a blank line."""

    typed: str
    meant: str  # as TOML
    number: int  # of its first line
    heading: str  # that it is or stands under
    values: dict[str, Any] | None  # None if it cannot be read


def entries(text: str) -> Iterator[Entry]:
    lines, at, heading = text.removesuffix("\n").split("\n"), 0, ""
    meant = [_as_meant(line) for line in lines]
    while at < len(lines):
        later = range(at + 1, min(at + _LONGEST_ENTRY, len(lines)))
        ends = chain([at + 1], (n + 1 for n in later if _ENDS_A_VALUE.search(lines[n])))
        tries = ((end, "\n".join(each[at:end])) for end in ends for each in (lines, meant))
        end, toml = next((each for each in tries if _toml(each[1]) is not None), (at + 1, "?"))
        values = _toml(toml)
        if values and lines[at].lstrip().startswith("["):
            heading = next(iter(values))
        elif values and heading:
            values = {heading: values}
        yield Entry("\n".join(lines[at:end]), toml, at + 1, key_of(heading), values)
        at = end


def changed(text: str, section: str, key: str, value: Any) -> str:
    """With one value set. Every other line stays as it was typed, and so does its comment."""
    import tomlkit

    found = list(entries(text))
    typed = [entry.typed for entry in found]
    within = [(n, keys) for n, entry in enumerate(found) for keys in _keys_in(entry, section)]
    place, keys = next((e for e in reversed(within) if key_of(e[1][-1]) == key), (None, ()))
    if place is None and within and not found[within[-1][0]].heading and section:
        # The section is dotted keys or an inline table, so it may have no heading as well.
        place, keys = within[-1][0], (within[-1][1][0], key)
    if place is not None:
        document = tomlkit.parse(found[place].meant + "\n")
        table: Any = document[keys[0]] if keys[1:] else document
        table[keys[-1]] = value
        typed[place] = document.as_string().rstrip("\n")
    else:
        under = [n for n, entry in enumerate(found, 1) if entry.heading == section and entry.values]
        if section and not under:
            typed += ["", f"[{section}]"]
        line = tomlkit.dumps({key: value}).rstrip("\n")
        typed.insert(max(under, default=len(typed) if section else 0), line)
    return "".join(f"{each}\n" for each in typed)


def _keys_in(entry: Entry, section: str) -> Iterator[tuple[str, ...]]:
    """The way to each of this section's values in the entry's own text."""
    for name, value in (entry.values or {}).items():
        if not section and not entry.heading:
            yield (name,)
        elif section and key_of(name) == section and isinstance(value, dict):
            keys = value or ([] if entry.heading else [""])
            yield from ((key,) if entry.heading else (name, key) for key in keys)


def key_of(typed: str) -> str:
    return re.sub("[ -]", "_", word(typed))


def shown(value: Any) -> str:
    """As TOML and JSON both write it."""
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()


def _toml(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None


def _as_meant(line: str) -> str:
    """Curly quotes straightened, and a bare value such as True, yes or 40 ms put in quotes."""
    line = re.sub(r"[“”„\u2018]|\u2019(?!\w)", '"', line).replace("\xa0", " ")
    setting = line.partition("#")[0].rstrip()
    if not (bare := _BARE.fullmatch(tidy(setting))):
        return line
    key = bare[1] if re.fullmatch("[0-9A-Za-z_-]+", bare[1]) else f'"{bare[1]}"'
    return f'{key} = "{bare[2]}"{line[len(setting) :]}'
