"""A language's `language.toml`: all that the box knows of it besides its sentences."""

import tomllib
from pathlib import Path

from msgspec import Struct

from referee.errors import Damaged
from referee.storage import files
from referee.storage.conversion import convert

FOLDERS = Path(__file__).parent
FILE = "language.toml"
ANY_OTHER = "*"

Forms = dict[str, dict[str, str]]
"""By the form's name, then by the English word. In the entry for `ANY_OTHER`, {} is that word."""


class About(Struct, frozen=True, forbid_unknown_fields=True):
    name: str  # its own
    english_name: str
    letters: str  # of the name keyboard
    espeak: str
    decimal: str = "."
    thousands: str = ","
    piper: str = ""
    vosk: str = ""
    vosk_sha256: str = ""
    spellings: dict[str, list[str]] = {}
    decoys: list[str] = []  # everyday words, which name no animal
    say_as: dict[str, str] = {}  # for words that a synthesiser would say wrongly
    forms: Forms = {}


def read(folder: Path) -> About:
    text = files.read_text(folder / FILE)
    try:
        return convert(tomllib.loads(text), About)
    except ValueError as error:
        raise Damaged(folder / FILE, error) from None
