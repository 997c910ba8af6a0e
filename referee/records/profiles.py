"""Profiles: the people of the family, whichever seat or animal they take."""

import uuid
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from referee import storage
from referee import text as typed
from referee.errors import Refused
from referee.rules.players import LONGEST_HEAD_START_MS

FORMAT = 1
LONGEST_NAME = 16
PORTRAITS = (
    *("rocket", "crown", "rainbow", "flower", "ball", "boat"),
    *("kite", "heart", "moon", "car", "balloon", "butterfly"),
)


class Profile(Struct, frozen=True):
    id: Annotated[str, Meta(min_length=1)]
    portrait: str
    name: Annotated[str, Meta(max_length=100)] = ""
    head_start_ms: Annotated[int, Meta(ge=0, le=LONGEST_HEAD_START_MS)] = 0

    def __post_init__(self) -> None:
        if self.portrait not in PORTRAITS:
            raise Refused(f'"portrait" must be one of {", ".join(PORTRAITS)}')

    @classmethod
    def new(cls, portrait: str) -> "Profile":
        return cls(uuid.uuid4().hex[:12], portrait)

    @property
    def label(self) -> str:
        return typed.tidy(self.name) or self.portrait.title()


class _Stored(storage.Versioned):
    profiles: list[Profile]


def read(path: Path) -> dict[str, Profile]:
    stored = storage.read_json(path, _Stored, FORMAT).profiles if path.exists() else []
    return {profile.id: profile for profile in stored}


def write(path: Path, profiles: Iterable[Profile]) -> None:
    storage.write_json(path, _Stored(FORMAT, list(profiles)))
