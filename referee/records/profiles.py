"""Profiles: the people of the family, whichever seat or animal they take."""

import uuid
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from referee import storage
from referee import text as typed
from referee.errors import Refused, TooNew
from referee.records.codec import plainly
from referee.rules.players import LONGEST_HEAD_START_MS

FORMAT = 1
LONGEST_NAME = 16
PORTRAITS = (
    *("rocket", "crown", "rainbow", "flower", "ball", "boat"),
    *("kite", "heart", "moon", "car", "balloon", "butterfly"),
)
_LARGEST_FILE = 1 << 20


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


class _Version(Struct):
    format: int


class _Stored(_Version):
    profiles: list[Profile]


def read(path: Path) -> dict[str, Profile]:
    if not path.exists():
        return {}
    text = typed.decode(typed.read_bytes(path, _LARGEST_FILE))
    try:
        if (version := msgspec.json.decode(text, type=_Version).format) > FORMAT:
            raise TooNew(f"{path}: format {version} is newer than this referee knows ({FORMAT})")
        return {profile.id: profile for profile in msgspec.json.decode(text, type=_Stored).profiles}
    except msgspec.ValidationError as error:
        raise Refused(f"{path}: {plainly(error)}") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refused(f"{path}: {error}") from None


def write(path: Path, profiles: Iterable[Profile]) -> None:
    data = msgspec.json.encode(_Stored(FORMAT, list(profiles)))
    storage.write_whole(path, msgspec.json.format(data) + b"\n")
