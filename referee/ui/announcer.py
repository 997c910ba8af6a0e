"""The box's speech and chimes."""

from collections.abc import Callable, Sequence

from referee.devices.audio import sounds
from referee.devices.audio.speaker import Speaker
from referee.language.language import ENGLISH
from referee.messages import Message, Text
from referee.ui import chimes

Speech = Message | str
"""A spoken message, or a name. What has no clip is said by espeak-ng."""

AFTER_A_NAME = "after a name"  # the context of a message that goes on from one
_FOLLOWS_WITHIN_S = 4.0


class RecordedName(str):
    """A player's name in their own voice. As text it is whatever can be printed for them."""

    sound: sounds.Samples

    def __new__(cls, text: str, sound: sounds.Samples) -> "RecordedName":
        name = super().__new__(cls, text)
        name.sound = sound
        return name


class Announcer:
    def __init__(self, speaker: Callable[[], Speaker], tell: Callable[[str], None]) -> None:
        """`tell` is given all that is said, in print."""
        self._speaker, self._tell = speaker, tell
        self.language = ENGLISH
        self.chimes_only = False

    @property
    def speaking(self) -> bool:
        return self._speaker().speaking

    def say(self, *sentences: Speech) -> None:
        """Cuts off whatever is being said."""
        self.hush()
        self.then(*sentences)

    def cue(self, *sentences: Speech) -> None:
        """As `say`, but it has finished as soon as the last word has."""
        self.hush()
        self.then(*sentences, is_a_cue=True)

    def then(self, *sentences: Speech, is_a_cue: bool = False) -> None:
        """Follows what is being said, unless it would be stale by then."""
        if not sentences:
            return
        self._tell(self.in_print(sentences))
        if not self.chimes_only:
            said = list(filter(None, map(self._sound, sentences)))
            if is_a_cue and said:
                said[-1] = sounds.Trimmed(said[-1])
            self._speaker().say(said, _FOLLOWS_WITHIN_S)

    def show(self, text: Text) -> None:
        """In print only."""
        self._tell(self.language.words(text))

    def hush(self) -> None:
        self._speaker().hush()

    def chime(self, name: str) -> None:
        self._speaker().chime(sounds.Samples(chimes.chime(name), chimes.RATE))

    def play(self, sound: sounds.Sound) -> None:
        """As speech, so that it can be cut off, but heard in chimes-only mode too."""
        self.hush()
        self._speaker().say([sound])

    def _sound(self, sentence: Speech) -> sounds.Sound | None:
        if isinstance(sentence, RecordedName):
            return sentence.sound
        reading = self.language.reading_of(sentence)
        return self.language.clip(sentence) or (sounds.Words(*reading) if reading else None)

    def in_print(self, sentences: Sequence[Speech]) -> str:
        """A comma stands for the pause between two labels, and "!" for that after a name."""
        said = [self.language.words(sentence) for sentence in sentences]
        line = said[0]
        for place, words in enumerate(said[1:], 1):
            after_a_name = isinstance(sentences[place - 1], str)
            if line[-1:].isalnum() and not (words.isdigit() or _goes_on(sentences[place])):
                opens = not words[-1:].isalnum() or any(map(_goes_on, sentences[place + 1 :][:1]))
                line += "!" if after_a_name and opens else ","
            line += f" {words}"
        return line


def _goes_on(sentence: Speech) -> bool:
    """Whether it is the rest of a sentence that a name began, such as "flips"."""
    return isinstance(sentence, Message) and sentence.context == AFTER_A_NAME
