"""One language: its words for a message, and its clip."""

import gettext
from pathlib import Path

from referee.language.clips import clip_name
from referee.messages import Message, Text, in_words


class Language:
    def __init__(self, code: str = "en") -> None:
        self.clips = Path(__file__).parent / code / "clips"
        self._catalogue = gettext.NullTranslations()

    def words(self, text: Text) -> str:
        return in_words(text, self._translate)

    def clip(self, message: Message) -> Path:
        return self.clips / clip_name(message)

    def _translate(self, message: Message) -> str:
        if message.plural:
            return self._catalogue.ngettext(message.id, message.plural, message.count)
        if message.context:
            return self._catalogue.pgettext(message.context, message.id)
        return self._catalogue.gettext(message.id)


ENGLISH = Language()
