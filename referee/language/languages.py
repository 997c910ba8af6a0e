"""The languages that the box has: each is a folder with a `language.toml`."""

import os
import re
import unicodedata
from pathlib import Path

from referee.errors import Refused
from referee.language import about
from referee.language.language import Language
from referee.messages import _
from referee.text import word

AUTOMATIC = "auto"
"""The setting until a language is chosen."""

_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in gettext's order


class Languages:
    """Each is read when it is first wanted."""

    def __init__(self, made_clips: Path) -> None:
        self._folders, self._made_clips = about.FOLDERS, made_clips
        self._read: dict[str, Language] = {}
        codes = (path.parent.name for path in self._folders.glob(f"*/{about.FILE}"))
        self.codes = sorted(codes, key=lambda code: (code != "en", code))

    def __getitem__(self, code: str) -> Language:
        if code not in self._read:
            self._read[code] = Language(self._folders / code, self._made_clips / code)
        return self._read[code]

    def named(self, typed: str) -> Language:
        """By its code, a locale such as fr_CA.UTF-8, its own name or its English one."""
        if code := self._code_of(typed):
            return self[code]
        known = {code: about.read(self._folders / code) for code in self.codes}
        for code, each in known.items():
            if _plain(typed) in (_plain(each.name), _plain(each.english_name)):
                return self[code]
        choices = ", ".join(f"{code} ({each.name})" for code, each in known.items())
        unknown = _('"{language}" is not one of the languages: {choices}')
        raise Refused(unknown(language=typed[:40], choices=choices))

    def of_the_locale(self) -> Language | None:
        locales = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "").split(":")
        return next((self[code] for code in map(self._code_of, locales) if code), None)

    def of_the_setting(self, setting: str) -> Language:
        if is_automatic(setting):
            return self.of_the_locale() or self["en"]
        return self.named(setting)

    def _code_of(self, locale: str) -> str | None:
        whole = re.split("[.@]", word(locale))[0].replace("-", "_")
        codes = {code.lower(): code for code in self.codes}
        return codes.get(whole) or codes.get(whole.partition("_")[0])


def is_automatic(setting: str) -> bool:
    return word(setting) in (AUTOMATIC, "")


def _plain(name: str) -> str:
    """Without accents, which another language's keyboard may lack."""
    letters = unicodedata.normalize("NFD", word(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
