"""A language's `messages.po`. It is read as it is, so a correction needs no compiling."""

import gettext
import io
import logging
from collections.abc import Collection
from pathlib import Path

from referee import storage
from referee.errors import Damaged
from referee.messages import pieces
from referee.text import decode

FILE = "messages.po"

log = logging.getLogger(__name__)


def read(folder: Path, forms: Collection[str]) -> gettext.NullTranslations:
    """A translation that does not fit its message is left out, and the English is used."""
    path = folder / FILE
    if not path.exists():
        return gettext.NullTranslations()
    import polib

    text = decode(storage.read_bytes(path))
    try:
        entries = polib.pofile(text, encoding="utf-8")
        for entry in entries.translated_entries():
            for translation in entry.msgstr_plural.values() or [entry.msgstr]:
                if fault := mismatch(entry.msgid_plural or entry.msgid, translation, forms):
                    log.warning('%s, line %d: "%s" %s', path, entry.linenum, translation, fault)
                    entry.flags.append("fuzzy")
        entries.metadata["Content-Type"] = "text/plain; charset=utf-8"  # however it was saved
        return gettext.GNUTranslations(io.BytesIO(entries.to_binary()))
    except (OSError, ValueError, IndexError) as error:
        raise Damaged(path, error) from None


def mismatch(english: str, translation: str, forms: Collection[str]) -> str:
    """What is wrong with a translation's gaps, if anything is."""
    specs = {name: spec for _, name, spec in pieces(english) if name}
    try:
        gaps = [(name, spec) for _, name, spec in pieces(translation) if name is not None]
    except ValueError:
        return "has a stray brace"
    for name, spec in gaps:
        if name not in specs:
            return f"has {{{name}}}, which the English has not"
        if spec != specs[name] and (specs[name] or spec not in forms):
            return f"has {{{name}:{spec}}}, which is neither the English format nor a form"
    # A plural form may spell its number out.
    lost = specs.keys() - {name for name, _ in gaps} - {"n"}
    return f"lacks {{{min(lost)}}}" if lost else ""
