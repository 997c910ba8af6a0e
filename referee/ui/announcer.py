"""The box's speech and chimes."""

from typing import TYPE_CHECKING

from referee.devices.audio.sounds import Samples, Sound, Words
from referee.language.clips import Name, clip
from referee.settings.values import LOUDNESS
from referee.ui import chimes

if TYPE_CHECKING:
    from referee.app.box import Box
    from referee.devices.audio.speaker import Speaker

_FOLLOWS_WITHIN_S = 4.0


class Announcer:
    def __init__(self, box: "Box") -> None:
        self._box = box

    def say(self, *sentences: str) -> None:
        """Cuts off whatever is being said."""
        self.hush()
        self.then(*sentences)

    def then(self, *sentences: str) -> None:
        """Follows what is being said, unless it would be stale by then."""
        if not sentences:
            return
        self._box.console.tell(_in_print(sentences))
        if not self._box.settings.chimes_only:
            sounds = [Words(each) if isinstance(each, Name) else clip(each) for each in sentences]
            self._speaker().say(sounds, _FOLLOWS_WITHIN_S)

    def hush(self) -> None:
        self._box.parts.speaker.hush()

    def chime(self, name: str) -> None:
        self._speaker().chime(Samples(chimes.chime(name), chimes.RATE))

    def play(self, sound: Sound) -> None:
        """As speech, so that it can be cut off, but heard in chimes-only mode too."""
        self.hush()
        self._speaker().say([sound])

    def _speaker(self) -> "Speaker":
        speaker = self._box.parts.speaker
        speaker.volume(LOUDNESS[self._box.settings.volume])
        return speaker


def _in_print(sentences: tuple[str, ...]) -> str:
    """A comma stands for the pause between two labels."""
    line = sentences[0]
    for sentence in sentences[1:]:
        line += (
            f", {sentence}" if line[-1:].isalnum() and not sentence.isdigit() else f" {sentence}"
        )
    return line
