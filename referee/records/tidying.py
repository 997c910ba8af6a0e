"""Values in a record, from how people type them to how the box writes them.

A value of the wrong type is passed on as it is, for the conversion to refuse.
"""

import difflib
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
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
    return {_plain(key): value for key, value in fields.items() if value is not None}


@lru_cache(maxsize=256)
def _plain(key: str) -> str:
    return re.sub(r"[\s_-]+", "_", key.strip().lower())


def near_misses(fields: Fields, known: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each unknown key that is much like a missing one, and that one. Any other is a note."""
    for key in (key for key in fields if key not in known):
        missing = tuple(each for each in known if each not in fields)
        if meant := _meant(key, missing):
            yield key, meant


@lru_cache(maxsize=256)
def _meant(key: str, missing: tuple[str, ...]) -> str | None:
    if f"{key}_ms" in missing:
        return f"{key}_ms"
    return next(iter(difflib.get_close_matches(key, missing, n=1, cutoff=0.72)), None)


def text(tidier: Callable[[str], str]) -> Tidier:
    return lambda value: tidier(value) if isinstance(value, str) else value


card = text(lambda typed: word(typed).replace(" ", ""))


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
