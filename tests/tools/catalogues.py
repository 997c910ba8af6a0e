"""Brings every `messages.po` up to date with the source, and says what is left to translate.

python -m tests.tools.catalogues
"""

import ast
import functools
import sys
from datetime import UTC, datetime

from babel.messages import Catalog, extract, pofile

from referee.language import about, catalogue

PACKAGE = about.FOLDERS.parent
_HEADER = {
    "header_comment": "# To correct a sentence, change its msgstr. See docs/languages.md.",
    "project": "Crazy Farm referee",
    "version": "0.1",
    **dict.fromkeys(("msgid_bugs_address", "last_translator", "language_team"), "none"),
}


@functools.cache
def template():
    messages = Catalog()
    found = extract.extract_from_dir(PACKAGE, [("**.py", _messages_in)])
    for file, line, message, _, context in found:
        messages.add(message, locations=[(file, line)], context=context)
    return messages


def _messages_in(file, keywords, comment_tags, options):
    """Babel's own reader knows nothing of a context that is given by keyword."""
    calls = (node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if getattr(call.func, "id", "") in ("_", "spoken", "counted"):
            words = [each.value for each in call.keywords if each.arg == "context"] + call.args
            assert all(isinstance(each, ast.Constant) for each in words), (
                f"{file.name}, line {call.lineno}: a message must be written out"
            )
            kind = "ngettext" if call.func.id == "counted" else "pgettext"
            ids = tuple(each.value for each in words)
            yield call.lineno, kind if len(ids) == 2 else "gettext", ids, []


def folders():
    found = sorted(about.FOLDERS.glob(f"*/{about.FILE}"))
    return [path.parent for path in found if path.parent.name != "en"]


def read(folder):
    with (folder / catalogue.FILE).open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def updated(folder, messages):
    if (folder / catalogue.FILE).exists():
        own = read(folder)
    else:
        own = Catalog(folder.name, **_HEADER, revision_date=datetime.now(UTC), fuzzy=False)
    own.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    return own


def faults(folder, own):
    forms = about.read(folder).forms
    for message in own:
        if message.id:
            english = message.id[-1] if message.pluralizable else message.id
            for words in message.string if message.pluralizable else [message.string]:
                if not words or message.fuzzy:
                    yield f'{folder.name}: "{english}" is not translated'
                elif fault := catalogue.mismatch(english, words, forms):
                    yield f'{folder.name}: "{words}" {fault}'


def write(folder, own):
    with (folder / catalogue.FILE).open("wb") as file:
        pofile.write_po(file, own, width=None, include_lineno=False, ignore_obsolete=True)


def main():
    messages, found = template(), []
    for folder in folders():
        own = updated(folder, messages)
        write(folder, own)
        found += faults(folder, own)
    print("\n".join(found) or "Every message is translated.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
