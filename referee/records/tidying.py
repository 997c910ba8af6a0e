"""Values in a record, from how people type them to how the box writes them.

A value of the wrong type is passed on as it is, for the conversion to refuse.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from referee.errors import Refused
from referee.records.game_format import Fields, Tidiers
from referee.text import tidy, word

Tidier = Callable[[Any], Any]


def tidied(fields: Fields, tidiers: Tidiers) -> Fields:
    return {key: tidiers[key](value) if key in tidiers else value for key, value in fields.items()}


def plain_keys(fields: Fields) -> Fields:
    """A null is as good as leaving the key out."""
    return {key.strip().lower(): value for key, value in fields.items() if value is not None}


def text(tidier: Callable[[str], str]) -> Tidier:
    return lambda value: tidier(value) if isinstance(value, str) else value


def each(tidier: Tidier) -> Tidier:
    return lambda value: list(map(tidier, value)) if isinstance(value, list) else value


def mapping(keys: Tidier, values: Tidier = lambda value: value) -> Tidier:
    return lambda value: (
        {keys(key): values(value[key]) for key in value} if isinstance(value, dict) else value
    )


def one_of(allowed: Iterable[str], what: str, joiner: str = " ") -> Tidier:
    choices = [str(choice) for choice in allowed]

    def chosen(typed: Any) -> Any:
        if typed in choices:
            return typed
        if typed is None:
            raise Refused(f'"{what}" is missing')
        name = re.sub("[ _-]+", joiner, word(typed)) if isinstance(typed, str) else ""
        if name not in choices:
            raise Refused(f"unknown {what} {_quoted(typed)}: use one of {', '.join(choices)}")
        return name

    return chosen


def spelt_as(names: tuple[str, ...], typed: str) -> str:
    """The set-up's spelling of a name, if it has one."""
    typed = tidy(typed)
    alike = [name for name in names if name.casefold() == typed.casefold()]
    return alike[0] if len(alike) == 1 else typed


def player(names: tuple[str, ...]) -> Tidier:
    def named(typed: Any) -> str:
        name = typed if typed in names or not isinstance(typed, str) else spelt_as(names, typed)
        if name not in names:
            raise Refused(f"{_quoted(typed)} is not one of the players: {', '.join(names)}")
        return names[names.index(name)]  # one copy of a name serves a whole record

    return named


def _quoted(value: Any) -> str:
    quoted = msgspec.json.encode(value).decode()
    return quoted if len(quoted) <= 60 else quoted[:60] + "…"
