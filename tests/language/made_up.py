"""A language that the box has never met, added as anyone would add one: as a folder.

It is English in Cyrillic letters, so it has every sentence, and any Latin letter is a leak.
"""

import shutil
import string

from babel.messages import Catalog

from referee.language import about
from referee.messages import pieces
from tests.tools import catalogues

LETTERS = "АБЦДЕФГХИЙКЛМНОПЧРСТУВШЖЫЗ"
_CYRILLIC = str.maketrans(string.ascii_letters, LETTERS.lower() + LETTERS)


def _respelt(english):
    return "".join(
        words.translate(_CYRILLIC) + (f"{{{name}{spec and ':'}{spec}}}" if name else "")
        for words, name, spec in pieces(english)
    )


def made_up(tmp_path, monkeypatch, **facts):
    """Returns its folder. Its code is xx, and the box has only English beside it."""
    folder = tmp_path / "languages" / "xx"
    folder.mkdir(parents=True)
    shutil.copytree(about.FOLDERS / "en", folder.with_name("en"), ignore=lambda *_: ["clips"])
    facts = {
        "name": "Выдуманный",
        "english_name": "Made-up",
        "letters": LETTERS,
        "espeak": "ru",
        "piper": "xx_XX-anna-low",
        "vosk": "xx/model.zip",
        **facts,
    }
    (folder / about.FILE).write_text("".join(f'{k} = "{v}"\n' for k, v in facts.items()), "utf-8")
    own = Catalog("ru", fuzzy=False)  # for its three plural forms
    for message in filter(lambda message: message.id, catalogues.template()):
        if message.pluralizable:
            one, many = map(_respelt, message.id)
            own.add(message.id, (one, many, f"{many}ов"))
        else:
            own.add(message.id, _respelt(message.id), context=message.context)
    catalogues.write(folder, own)
    monkeypatch.setattr(about, "FOLDERS", folder.parent)
    return folder
