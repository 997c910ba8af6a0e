"""Entering a name with the buttons, by touch or on a keyboard."""

from collections.abc import Callable

from referee.errors import Refused
from referee.messages import _
from referee.text import tidy
from referee.ui import lines
from referee.ui.menu import BACK
from referee.ui.scene import Context, Scene
from referee.ui.views import Hint, Keypad

_AFTER_THE_LETTERS = ("-", "space", "delete", "done")
_JUMP = 5


class NameEntry(Scene):
    takes_typing = True

    def __init__(
        self,
        context: Context,
        picture: str,
        text: str,
        longest: int,
        keep: Callable[[str], None],
        back: Scene,
    ) -> None:
        """`keep` may raise Refused, and the name can then be changed."""
        super().__init__(context)
        self._picture = picture
        self._text = text
        self._longest = longest
        self._keep = keep
        self._back = back
        self._letters = (*self.announcer.language.about.letters, *_AFTER_THE_LETTERS)
        self._cursor = 0

    def enter(self) -> None:
        self.announcer.say(lines.SPELL, lines.OR_TYPE)

    def view(self) -> Keypad:
        return Keypad(
            self._picture, capitalised(self._text), self._letters, self._cursor, lines.OR_TYPE
        )

    def hints(self) -> tuple[Hint, ...]:
        moves = Hint("buzzer", "next", _("Next")), Hint("menu", "later", _("Jump"))
        return (*moves, Hint("barn", "yes", _("Choose")), BACK)

    def buzz(self, seat: int, at: float) -> None:
        self._cursor = (self._cursor + 1) % len(self._letters)

    def menu(self) -> None:
        self._cursor = (self._cursor + _JUMP) % len(self._letters)

    def barn(self) -> None:
        self.touch(self._letters[self._cursor])

    def oops(self) -> None:
        self.context.go(self._back)

    def touch(self, key: str) -> None:
        if key not in self._letters:
            return
        self._cursor = self._letters.index(key)
        self.typed(" " if key == "space" else key.lower())

    def typed(self, letter: str) -> None:
        self.announcer.chime("tick")
        if letter == "done":
            self._finish()
        elif letter == "delete":
            self._text = self._text[:-1]
        elif len(self._text) < self._longest:
            self._text += letter

    def _finish(self) -> None:
        try:
            self._keep(tidy(self._text))
        except Refused as refusal:
            self.context.notice(_("{word}")(word=refusal.message), "name")
        else:
            self.context.go(self._back)


def capitalised(name: str) -> str:
    """A word that was typed with capitals, such as McKay, keeps them."""
    return " ".join(word.title() if word.islower() else word for word in name.split(" "))
