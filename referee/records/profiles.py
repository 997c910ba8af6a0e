"""Profiles: the people of the family, whichever seat or animal they take."""

import uuid
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from referee import text as typed
from referee.errors import Damaged, Refused
from referee.messages import Text, _
from referee.records.tidying import near_misses, plain_keys, text, tidied
from referee.rules.players import LONGEST_HEAD_START_MS
from referee.storage import files
from referee.storage.conversion import convert
from referee.storage.stored_file import StoredFile

FORMAT = 2  # in format 1 a head start was set by hand, and was at most a second
LONGEST_NAME = 16
MOST_PROFILES = 200
PORTRAITS = (
    *("rocket", "crown", "rainbow", "flower", "ball", "boat"),
    *("kite", "heart", "moon", "car", "balloon", "butterfly"),
)
_LEFT_OUT = _("{file}: profile {number} cannot be read, and is left out")
_RESET = _('{file}: the "{key}" of profile {number} cannot be used, and is reset')
_MISSPELT = _('{file}: "{key}" in profile {number} is left out; did you mean "{meant}"?')


class Profile(Struct, frozen=True):
    id: Annotated[str, Meta(min_length=1, max_length=200)]
    portrait: str
    name: Annotated[str, Meta(max_length=100)] = ""
    head_start_ms: Annotated[int, Meta(ge=0, le=LONGEST_HEAD_START_MS)] = 0
    little_one: bool = False

    def __post_init__(self) -> None:
        if self.portrait not in PORTRAITS:
            raise Refused(f'"portrait" must be one of {", ".join(PORTRAITS)}')

    @classmethod
    def new(cls, portrait: str) -> "Profile":
        return cls(uuid.uuid4().hex[:12], portrait)

    @property
    def label(self) -> str:
        return typed.tidy(self.name) or self.portrait.title()


class _Stored(files.Versioned):
    profiles: list[Any]


def stored(path: Path) -> StoredFile[tuple[dict[str, Profile], list[Text]]]:
    return StoredFile(path, read)


def read(path: Path) -> tuple[dict[str, Profile], list[Text]]:
    """The profiles by id, and a notice for each value that could not be used."""
    entries = files.read_json(path, _Stored, FORMAT).profiles if files.is_there(path) else []
    if len(entries) > MOST_PROFILES:
        raise Damaged(path, f"there are over {MOST_PROFILES} profiles")
    known: dict[str, Profile] = {}
    notices: list[Text] = []
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict):
            notices.append(_LEFT_OUT(file=path.name, number=number))
            continue
        given = tidied(plain_keys(entry), {"portrait": text(typed.word)})
        for key, meant in near_misses(given, Profile.__struct_fields__):
            notices.append(_MISSPELT(file=path.name, number=number, key=key[:40], meant=meant))
        profile = Profile(f"profile-{number}", _spare_portrait(known, entries))
        for key in Profile.__struct_fields__:
            value = given.get(key, None if key in ("id", "portrait") else getattr(profile, key))
            try:
                profile = convert(msgspec.structs.asdict(profile) | {key: value}, Profile)
            except Refused:
                notices.append(_RESET(file=path.name, number=number, key=key))
        if "little_one" not in given:
            profile = replace(profile, little_one=profile.head_start_ms > 0)
        if twin := known.get(profile.id):
            if typed.folded(twin.label) == typed.folded(profile.label):
                continue  # the same person, pasted back in from another box
            notices.append(_RESET(file=path.name, number=number, key="id"))
            profile = replace(profile, id=f"profile-{number}")
        if profile.portrait in (each.portrait for each in known.values()):
            profile = replace(profile, portrait=_spare_portrait(known, entries, profile.portrait))
        known[profile.id] = profile
    return known, notices


def _spare_portrait(known: dict[str, Profile], entries: list[Any], otherwise: str = "") -> str:
    """Children know themselves by their picture, so two who share one are given one each."""
    taken: list[object] = [each.portrait for each in known.values()]
    taken += [each.get("portrait") for each in entries if isinstance(each, dict)]
    return next((each for each in PORTRAITS if each not in taken), otherwise or PORTRAITS[0])


def as_json(profiles: Iterable[Profile]) -> bytes:
    return files.as_json(_Stored(FORMAT, list(profiles)))


def called(name: str, profiles: Iterable[Profile]) -> Profile | None:
    """The one profile that goes by this name, in any letter case."""
    named = [each for each in profiles if typed.folded(each.label) == typed.folded(name)]
    return named[0] if len(named) == 1 else None
