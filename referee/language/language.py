"""One language: its words for a message, and its clip."""

import re
from pathlib import Path

from referee.language import about, catalogue
from referee.language.clips import clip_name, made_clip_name
from referee.language.saying_names import spelt_for_a_voice
from referee.messages import Argument, Message, Number, Text, Wording


class Language(Wording):
    def __init__(self, folder: Path, made: Path | None = None) -> None:
        """`made` is the folder of clips that were made on this machine. Raises Refused."""
        self.code = folder.name
        self.about = about.read(folder)
        self.espeak = self.about.espeak
        self.clips = folder / "clips"
        self.ships_clips = self.clips.is_dir()
        self._made = {path.name: path for path in made.glob("*.ogg")} if made else {}
        self._catalogue, self.faults = catalogue.read(folder, self.about.forms)
        self._marks = str.maketrans({".": self.about.decimal, ",": self.about.thousands})

    def clip(self, speech: Message | str) -> Path | None:
        if made := self._made.get(made_clip_name(self.own_reading_of(speech))):
            return made
        if self.ships_clips and isinstance(speech, Message):
            return self.clips / clip_name(speech)
        return None

    def reading_of(self, speech: Message | str) -> tuple[str, str] | None:
        """What to read, and in which of espeak-ng's voices. None if it would only be spelt out."""
        if isinstance(speech, Message):
            return self.aloud(speech), self.espeak
        return spelt_for_a_voice(self.aloud(speech), self.about.letters, self.espeak)

    def own_reading_of(self, speech: Message | str) -> str:
        """The same, or "" unless it is for this language's own voice."""
        words, voice = self.reading_of(speech) or ("", "")
        return words if voice == self.espeak else ""

    def aloud(self, text: Text) -> str:
        """Its words, spelt for a synthesiser."""
        words = self.words(text)
        for written, said in self.about.say_as.items():
            words = re.sub(rf"\b{re.escape(written)}\b", said.replace("\\", ""), words, flags=re.I)
        return words

    def template(self, message: Message) -> str:
        if message.plural:
            return self._catalogue.ngettext(message.id, message.plural, message.count)
        if message.context:
            return self._catalogue.pgettext(message.context, message.id)
        return self._catalogue.gettext(message.id)

    def fill(self, argument: Argument, spec: str) -> str:
        """In a translation, `{who:dative}` asks for that form of the word in the gap."""
        form = self.about.forms.get(spec)
        if isinstance(argument, Number):
            words = format(argument, spec if form is None else "").translate(self._marks)
        else:
            words = self.words(argument)
        if form is None:
            return words
        if isinstance(argument, Message) and argument.id in form:
            return form[argument.id]
        return form.get(about.ANY_OTHER, "{}").replace("{}", words)


ENGLISH = Language(about.FOLDERS / "en")
