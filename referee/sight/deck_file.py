"""A learnt deck as a file: a zip of `deck.json` and a small picture of each face."""

import io
import zipfile
import zlib
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from referee.errors import Damaged
from referee.sight.messages import FACES, LearntDeck
from referee.storage import files
from referee.storage.stored_file import StoredFile

FORMAT = 1
INDEX = "deck.json"
LARGEST_FILE, LARGEST_FACE = 20 << 20, 300_000


class _Index(files.Versioned):
    card_width: Annotated[float, Meta(ge=0.002, le=1)]


def stored(path: Path) -> StoredFile[LearntDeck]:
    return StoredFile(path, read)


def read(path: Path) -> LearntDeck:
    """Raises Refused."""
    files.refuse_special(path)
    content = files.read_bytes(path, LARGEST_FILE)

    def member(name: str) -> bytes:
        if name not in archive.namelist():
            raise Damaged(path, f"it is not a whole deck, as it has no {name}")
        if archive.getinfo(name).file_size > LARGEST_FACE:
            raise Damaged(path, f"{name} is over the limit of {LARGEST_FACE // 1000} kB")
        return archive.read(name)

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            index = files.read_json(path, _Index, FORMAT, member(INDEX))
            return LearntDeck({card: member(f"{card}.jpg") for card in FACES}, index.card_width)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, OverflowError):
        raise Damaged(path, "it is not a deck that `referee learn-deck` or the box made") from None


def as_bytes(deck: LearntDeck) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(zipfile.ZipInfo(INDEX), files.as_json(_Index(FORMAT, deck.card_width)))
        for card, jpeg in deck.faces.items():
            archive.writestr(zipfile.ZipInfo(f"{card}.jpg"), jpeg)
    return content.getvalue()
