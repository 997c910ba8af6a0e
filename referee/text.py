"""Text as people and their editors save it."""

import re
import unicodedata

from charset_normalizer import from_bytes

from referee.errors import Refused

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the last two are Notepad's "Unicode" and "ANSI"
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> str:
    """The first encoding that fits. Line ends become "\\n"."""
    # With a sample of one letter, no unusual name can make good UTF-8 look like something else.
    best = from_bytes(data, steps=1, chunk_size=1, threshold=99, cp_isolation=_ENCODINGS).best()
    if best is None:
        raise Refused("this is not text: save it as UTF-8")
    return str(best).replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """One Unicode form, and no stray spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def word(text: str) -> str:
    return tidy(text).lower()


def folded(name: str) -> str:
    """The same for a name however it was typed."""
    return tidy(name.casefold())


def printable(text: str) -> str:
    """Safe for a terminal, where a name must not become an escape sequence, or reverse a line."""
    return _CONTROLS.sub("?", text)


def is_unicode(name: str) -> bool:
    """False for a file name whose bytes are not UTF-8, which JSON cannot hold."""
    return not re.search(r"[\ud800-\udfff]", name)


def listed(names: tuple[str, ...]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)
