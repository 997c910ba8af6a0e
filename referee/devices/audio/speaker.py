"""The speaker: chimes at once, and speech in turn."""

import itertools
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from referee.devices.audio import clips, mixer, stream
from referee.devices.audio.delay import SpeakerDelay
from referee.devices.audio.sound_cards import SOUND_SERVERS, Card, choose
from referee.devices.audio.sounds import Sound
from referee.devices.inputs import Post
from referee.devices.status import Device, StatusReporter
from referee.worker import Worker

CHIME_FRESH_FOR = 0.5
REPORTED_WITHIN = 1.0
MOST_WAITING = 64


def speakers() -> list[str]:
    return stream.names("output")


@dataclass(eq=False)
class _Cue:
    number: int
    sounds: Sequence[Sound]
    is_speech: bool
    over_at: float  # until it starts, the latest that it may
    samples: np.ndarray | None = None  # None until they are decoded


class Speaker:
    """`on_sound(samples, rate, at)` hears of all that is played; `on_hush(at)` of cut speech.

    With no `name` it chooses, and tries first the output that it was last `heard_on`.
    """

    def __init__(
        self,
        post: Post,
        name: str = "",
        heard_on: str = "",
        on_sound: Callable[[np.ndarray, int, float], None] = lambda *_sound: None,
        on_hush: Callable[[float], None] = lambda _at: None,
    ) -> None:
        self.delay = SpeakerDelay(on_sound, on_hush)
        """Give it the microphone's blocks, and those times allow for a late speaker."""
        self._status = StatusReporter(post, Device.SPEAKER)
        self._level = 1.0
        self._card: Card | None = None
        self._cues: dict[int, _Cue] = {}
        self._numbers = itertools.count(1)
        self._lock = threading.Lock()
        self._quick_jobs = Worker("chimes")  # never behind a slow espeak-ng
        self._slow_jobs = Worker("speech")
        self._stream = stream.ReopeningStream(
            self._status, "output", name, heard_on, lambda _card: 1, self._use, self._on_report
        )
        self._stream.start()

    @property
    def found(self) -> bool:
        return self._stream.found

    @property
    def output(self) -> str:
        """The name of the one in use, if any is."""
        card = self._card
        return card.name if card else ""

    @property
    def guesses(self) -> list[str]:
        """The outputs that may be empty sockets. On a desktop, its own choice is trusted."""
        cards = stream.known_cards("output")
        if any(card.name in SOUND_SERVERS for card in cards):
            return []
        return list(dict.fromkeys(card.name for card in choose(cards) if card.alsa_card))

    @property
    def speaking(self) -> bool:
        now = time.monotonic()
        with self._lock:
            has_speech = any(cue.is_speech and now <= cue.over_at for cue in self._cues.values())
        return has_speech and self._card is not None

    def prefer(self, output: str) -> None:
        """Changes over to this one while it is there, unless another was chosen by name."""
        self._stream.favourite = output

    def volume(self, level: float) -> None:
        """Scales the samples of whatever starts next, from 0 to 1."""
        self._level = max(0.0, min(1.0, level))

    def chime(self, sound: Sound) -> None:
        self._add([sound], False, CHIME_FRESH_FOR)

    def say(self, sounds: Sequence[Sound], fresh_for: float = 1.5) -> None:
        """Speaks after what is being said, unless that would be over `fresh_for` seconds late."""
        self._add(tuple(sounds), True, fresh_for)

    def hush(self) -> None:
        with self._lock:
            speech = [number for number, cue in self._cues.items() if cue.is_speech]
            for number in speech:
                self._cues.pop(number).over_at = 0.0
        if speech:
            self._quick_jobs.add(partial(self._stream.send, "hush", speech[-1]))

    def close(self) -> None:
        self._stream.close()
        self._quick_jobs.close()
        self._slow_jobs.close()

    def _add(self, sounds: Sequence[Sound], is_speech: bool, fresh_for: float) -> None:
        now = time.monotonic()
        with self._lock:
            recent = (each for each in self._cues.values() if now < each.over_at + REPORTED_WITHIN)
            self._cues = {each.number: each for each in recent}
            if len(self._cues) < MOST_WAITING:
                cue = _Cue(next(self._numbers), sounds, is_speech, now + fresh_for)
                self._cues[cue.number] = cue
                (self._slow_jobs if is_speech else self._quick_jobs).add(partial(self._play, cue))

    def _use(self, card: Card | None) -> None:
        if card is None:
            was_speaking, self._card = self.speaking, None
            self.hush()
            if was_speaking:
                self._on_report(("cut", time.monotonic()))
            return
        self.delay.card_is(card.name)
        if card.alsa_card:
            mixer.turn_up(card.alsa_card)
        with self._lock:
            self._card = card
            for cue in self._cues.values():  # said before there was a card, and so a rate
                self._slow_jobs.add(partial(self._play, cue))
        self._quick_jobs.add(clips.warm_up)
        self._status.working(card.name)

    def _play(self, cue: _Cue) -> None:
        card = self._card
        if card is None or cue.samples is not None or time.monotonic() > cue.over_at:
            return
        cue.samples = clips.render(cue.sounds, card.rate) * np.float32(self._level)
        if len(cue.samples):
            self._stream.send("play", cue.number, cue.is_speech, cue.over_at, cue.samples.tobytes())
        else:
            cue.over_at = 0.0

    def _on_report(self, report: stream.Report) -> None:
        match report:
            case ("started", number, at):
                cue, card = self._cues.get(number), self._card
                if cue and card and cue.samples is not None:
                    cue.over_at = at + len(cue.samples) / card.rate
                    sound = (cue.samples, card.rate, at, cue.is_speech)
                    self._quick_jobs.add(partial(self.delay.played, *sound))
            case ("cut", at):
                self._quick_jobs.add(partial(self.delay.hushed, at))
