"""Text for the family, kept as a gettext id and its arguments until it is drawn or spoken."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

Argument: TypeAlias = "Text | int | float"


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

    def untranslated(self) -> str:
        return self.plural if self.plural and self.count != 1 else self.id


Text: TypeAlias = "Message | str | tuple[Text, ...]"
"""A plain string is the same in every language, as a name is. A tuple is its parts in a row."""


def in_words(text: Text, translate: Callable[[Message], str] = Message.untranslated) -> str:
    if isinstance(text, str):
        return text
    if isinstance(text, tuple):
        return " ".join(filter(None, (in_words(part, translate) for part in text)))
    template, gaps = translate(text), dict[str, Any](text.arguments)
    for name, argument in gaps.items():
        if isinstance(argument, Message | tuple):
            gaps[name] = in_words(argument, translate)
    words = template.format_map(gaps)
    opens_with_a_word = any(
        template.startswith(f"{{{name}}}") and isinstance(argument, Message)
        for name, argument in text.arguments
    )
    return words[:1].upper() + words[1:] if opens_with_a_word else words


def _(id: str, *, context: str = "") -> Message:
    """A message that is only shown."""
    return Message(id, context=context)


def counted(id: str, plural: str) -> Message:
    return Message(id, plural)


def spoken(id: str, *, context: str = "", **fillings: Iterable[Argument]) -> Message:
    """A message with a clip for each way of filling its gaps. It belongs in a `lines` module."""
    return Message(id, "", context, (), {name: tuple(each) for name, each in fillings.items()})
