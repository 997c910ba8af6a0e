"""Choosing the language. The box speaks the one under the cursor, so nobody needs another."""

from functools import partial

from msgspec.structs import replace

from referee.errors import Refused
from referee.language.language import Language
from referee.ui import lines
from referee.ui.drawing.sprites import PICTURES
from referee.ui.menu import Choice, MenuScene
from referee.ui.scene import Context, Scene


def language_choice(context: Context, back: Scene) -> Choice:
    name = context.announcer.language.about.name
    return Choice("language", lines.LANGUAGE, lambda: context.go(LanguageMenu(context, back)), name)


class LanguageMenu(MenuScene):
    def __init__(self, context: Context, then: Scene, at_first: bool = False) -> None:
        super().__init__(context, lines.LANGUAGE, self._tiles, None if at_first else then)
        self._then, self._at_first = then, at_first
        self._before = self.announcer.language
        self._languages: list[Language] = []
        for code in context.languages.codes:
            try:
                self._languages.append(context.languages[code])
            except Refused as refusal:
                context.notice((f"{code}:", refusal.message), "language")
        self._cursor = [each.code for each in self._languages].index(self._before.code)

    def enter(self) -> None:
        if not self._at_first:
            self._introduce()
            return
        self.announcer.hush()
        for language in self._languages:
            self.context.speak(language)
            self.announcer.then(language.about.name)
        self.context.speak(self._before)
        self.announcer.then(lines.HOW_TO_CHOOSE)

    def barn(self) -> None:
        self._chosen().act()

    def oops(self) -> None:
        if self._back:
            self.context.speak(self._before)
            super().oops()

    def _tiles(self) -> list[Choice]:
        return [
            Choice(_flag(language), language.about.name, partial(self._choose, language))
            for language in self._languages
        ]

    def _move_to(self, cursor: int) -> None:
        self._cursor = cursor % len(self._languages)
        self.announcer.chime("tick")
        self._introduce()

    def _introduce(self) -> None:
        language = self._languages[self._cursor]
        self.context.speak(language)
        self.announcer.say(language.about.name, lines.HOW_TO_CHOOSE)

    def _choose(self, language: Language) -> None:
        self.context.speak(language)
        self.context.change(replace(self.context.settings, language=language.code))
        self.context.ignore_barn(0.5)
        self.context.go(self._then)


def _flag(language: Language) -> str:
    return f"flag_{language.code}" if f"flag_{language.code}" in PICTURES else "language"
