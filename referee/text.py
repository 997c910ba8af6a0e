"""Text as people and their editors save it."""

import codecs
import re
import unicodedata
from pathlib import Path

from referee.errors import Refused


def read_bytes(path: Path, most: int) -> bytes:
    """Never reads past the limit, so a huge or endless file is refused at once."""
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise Refused(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > most:
        raise Refused(f"{path}: the file is over the limit of {most >> 20} MB")
    return data


def decode(data: bytes) -> str:
    """UTF-8, or what Windows Notepad calls "Unicode" and "ANSI". Line ends become "\\n"."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        text = data.rstrip(b"\0").decode("utf-8-sig", errors="surrogateescape")
        text = re.sub("[\udc80-\udcff]+", _as_ansi, text)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _as_ansi(stray: re.Match[str]) -> str:
    """Only the bytes that are not UTF-8, so a line added in another editor garbles no other."""
    return stray[0].encode(errors="surrogateescape").decode("cp1252", errors="replace")


def tidy(text: str) -> str:
    """One Unicode form, and no stray spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def word(text: str) -> str:
    return tidy(text).lower()


def printable(text: str) -> str:
    """Safe for a terminal, where a name must not become an escape sequence."""
    return "".join("?" if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
