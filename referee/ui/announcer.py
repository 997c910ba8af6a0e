"""The box's speech and chimes."""

from collections.abc import Callable
from itertools import pairwise

from referee.devices.audio import sounds
from referee.devices.audio.speaker import Speaker
from referee.language.language import ENGLISH
from referee.messages import Message, Text
from referee.ui import chimes

Speech = Message | str
"""A spoken message, or a name. What has no clip is said by espeak-ng."""

_FOLLOWS_WITHIN_S = 4.0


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

    def then(self, *sentences: Speech) -> None:
        """Follows what is being said, unless it would be stale by then."""
        if not sentences:
            return
        self._tell(self._in_print(sentences))
        if not self.chimes_only:
            self._speaker().say(list(filter(None, map(self._sound, sentences))), _FOLLOWS_WITHIN_S)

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
        reading = self.language.reading_of(sentence)
        return self.language.clip(sentence) or (sounds.Words(*reading) if reading else None)

    def _in_print(self, sentences: tuple[Speech, ...]) -> str:
        """A comma stands for the pause between two labels, and "!" for that after a name."""
        line = self.language.words(sentences[0])
        for before, sentence in pairwise(sentences):
            words = self.language.words(sentence)
            if line[-1:].isalnum() and not words.isdigit():
                line += "!" if isinstance(before, str) and not words[-1:].isalnum() else ","
            line += f" {words}"
        return line
