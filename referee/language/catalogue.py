"""A language's `messages.po`. It is read as it is, so a correction needs no compiling."""

import gettext
import io
import re
from collections.abc import Collection
from pathlib import Path

from referee.errors import Damaged
from referee.messages import pieces
from referee.storage import files

FILE = "messages.po"

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_LINE = re.compile(rf"(?:(msgctxt|msgid|msgid_plural|msgstr(?:\[[0-9]\])?)\s+)?{_QUOTED}")
_ENTRY = re.compile(r"(msgctxt )?msgid (msgstr |msgid_plural (msgstr\[.\] )+)")
_BAD_LINE = 'it should be as in msgstr "text", with straight quotes, and \\" for a quote inside'


def read(folder: Path, forms: Collection[str]) -> tuple[gettext.NullTranslations, list[Damaged]]:
    """A translation with a fault is left out, and the English is used."""
    path = folder / FILE
    if not files.is_there(path):
        return gettext.NullTranslations(), []
    import polib

    lines, faults = files.read_text(path).split("\n"), []
    for entry_lines in _entries(lines):
        if number := _bad_line(entry_lines):
            faults.append(Damaged(path, _BAD_LINE, number))
            for each in entry_lines:
                lines[each - 1] = ""
    try:
        entries = polib.pofile("\n".join(lines) + "\n", encoding="utf-8")
        for entry in entries.translated_entries():
            for translation in entry.msgstr_plural.values() or [entry.msgstr]:
                if fault := mismatch(entry.msgid_plural or entry.msgid, translation, forms):
                    faults.append(Damaged(path, f'"{translation}" {fault}', entry.linenum))
                    entry.flags.append("fuzzy")
        entries.metadata["Content-Type"] = "text/plain; charset=utf-8"  # however it was saved
        return gettext.GNUTranslations(io.BytesIO(entries.to_binary())), faults
    except (OSError, ValueError, IndexError) as error:
        raise Damaged(path, error) from None


def _entries(lines: list[str]) -> list[dict[int, str]]:
    """Each one's lines by number, since polib gives up on a whole file for one bad line."""
    entries: list[dict[int, str]] = [{}]
    has_an_id = False
    for number, line in enumerate(map(str.strip, lines), 1):
        keyword = line.partition(" ")[0]
        if has_an_id and (keyword in ("msgctxt", "msgid") or line.startswith(("#:", "#,", "#."))):
            entries.append({})
            has_an_id = False
        has_an_id |= keyword.startswith(("msgid", "msgstr"))
        if line:
            entries[-1][number] = line
    return entries


def _bad_line(entry: dict[int, str]) -> int:
    """Its number, or 0."""
    found = {n: _LINE.fullmatch(line) for n, line in entry.items() if not line.startswith("#")}
    if bad := [number for number, match in found.items() if not match]:
        return bad[0]
    keywords = "".join(f"{match[1]} " for match in found.values() if match and match[1])
    return 0 if not found or _ENTRY.fullmatch(keywords) else max(found)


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
