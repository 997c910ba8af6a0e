"""Text for the family, kept as a gettext id and its arguments until it is drawn or spoken."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache, reduce
from string import Formatter
from typing import TypeAlias

Number: TypeAlias = int | float | Decimal
Argument: TypeAlias = "Text | Number"

_LETTER = re.compile(r"\w")


@dataclass(frozen=True)
class Message:
    """Call it to fill its gaps, as in `WINS(who=cow)`. The argument `n` chooses the plural."""

    id: str
    plural: str = ""
    context: str = ""
    arguments: tuple[tuple[str, Argument], ...] = ()
    # For a message that is spoken, all that may fill each gap. Each filling has its own clip.
    fillings: dict[str, tuple[Argument, ...]] | None = field(default=None, compare=False)

    def __call__(self, **arguments: Argument) -> "Message":
        return replace(self, arguments=tuple(sorted(arguments.items())))

    def __str__(self) -> str:
        """In English, as logs and JSON have it."""
        return in_words(self)

    @property
    def count(self) -> int:
        return next(n for name, n in self.arguments if name == "n" and isinstance(n, int))


Text: TypeAlias = "Message | str | tuple[Text, ...]"
"""A plain string is the same in every language, as a name is. A tuple is its parts in a row."""


class Wording:
    """Puts text into words. This one is English, and a language overrides its two methods."""

    def words(self, text: Text) -> str:
        if isinstance(text, str):
            return text
        if isinstance(text, tuple):
            return " ".join(filter(None, map(self.words, text)))
        words, arguments = "", dict(text.arguments)
        for literal, name, spec in pieces(self.template(text)):
            words += literal
            if name:
                argument = arguments[name]
                filling = self.fill(argument, spec)
                # A word that opens a sentence takes a capital. A name stays as it was typed.
                has_an_article = isinstance(argument, str) and not filling.startswith(argument)
                opens = text.id != _LIST.id and not _LETTER.search(words)
                if opens and (has_an_article or isinstance(argument, Message)):
                    filling = filling[:1].upper() + filling[1:]
                words += filling
        return words

    def template(self, message: Message) -> str:
        return message.plural if message.plural and message.count != 1 else message.id

    def fill(self, argument: Argument, spec: str) -> str:
        return format(argument, spec) if isinstance(argument, Number) else self.words(argument)


in_words = Wording().words


@cache
def pieces(template: str) -> list[tuple[str, str | None, str]]:
    """Each run of plain words, with the name and the format spec of the gap that follows it."""
    return [(literal, name, spec or "") for literal, name, spec, _ in Formatter().parse(template)]


def _(id: str, *, context: str = "") -> Message:
    """A message that is only shown."""
    return Message(id, context=context)


def counted(id: str, plural: str) -> Message:
    return Message(id, plural)


def spoken(id: str, *, context: str = "", **fillings: Iterable[Argument]) -> Message:
    """A message with a clip for each way of filling its gaps. It belongs in a `lines` module."""
    return Message(id, "", context, (), {name: tuple(each) for name, each in fillings.items()})


_LIST = _("{some}, {more}")


def in_a_list(texts: Iterable[Text]) -> Text:
    """With commas between them. A list is no sentence, so it takes no capital."""
    return reduce(lambda some, more: _LIST(some=some, more=more), texts)
