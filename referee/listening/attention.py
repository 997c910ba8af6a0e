"""What becomes of the microphone's sound: shouts for a game, takes for a lesson, or nothing.

Only the ears' own thread changes anything here.
"""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import soxr

from referee.devices.audio.level import LevelMeter
from referee.hearing.listener import Heard, Listener
from referee.hearing.sound import RATE, Samples
from referee.hearing.takes import BadTake, TakeCatcher, cut_take
from referee.listening.heard import Caught, Game, Lesson, Purpose, Shouted
from referee.listening.sound_memory import SoundMemory
from referee.listening.speech_model import SpeechModel
from referee.listening.voicebook import Voicebook

WARM_UP_S = 1.0  # a new listener first hears this much of the past, to know the room
ECHO_S = 0.15  # how long the box's own voice hangs in the room
_SAME_SHOUT_S = 0.05  # two listeners may place one shout this far apart
_OWN_SOUNDS_KEPT = 4


@dataclass
class _Playback:
    samples: Samples
    at: float
    stopped_at: float | None = None

    @property
    def end(self) -> float:
        end = self.at + len(self.samples) / RATE
        return end if self.stopped_at is None else min(end, self.stopped_at)


class Attention:
    def __init__(self, tell: Callable[[Shouted], None], book: Voicebook, vosk: SpeechModel) -> None:
        self._tell, self.book, self.vosk = tell, book, vosk
        self.level = LevelMeter()
        self.memory = SoundMemory()
        self.purpose: Purpose = None
        self._deaf_until = -math.inf  # shouts that began before this are not for the game
        self._latest = -math.inf  # when the last shout that was told of began
        self._listener: Listener | None = None
        self._listens_with: tuple[object, ...] = ()
        self._catcher = TakeCatcher()
        self._own: deque[_Playback] = deque(maxlen=_OWN_SOUNDS_KEPT)

    @property
    def has_a_use(self) -> bool:
        """Whether the microphone is worth having on."""
        if not isinstance(self.purpose, Game):
            return self.purpose is not None
        taught = {take.animal for take in self.book.takes}
        return not (taught | self.vosk.animals).isdisjoint(self.purpose.animals)

    @property
    def ready(self) -> bool:
        """False while something that its purpose needs is still being loaded or learnt."""
        if isinstance(self.purpose, Lesson):
            return not (self.purpose.check_among and self.vosk.loading)
        if not isinstance(self.purpose, Game) or not self.has_a_use:
            return True
        all_taught = self.book.animals(self.purpose.voices) >= set(self.purpose.animals)
        return self.book.learnt and (all_taught or not self.vosk.loading)

    def turn_to(self, purpose: Purpose) -> None:
        if not (isinstance(purpose, Game) and isinstance(self.purpose, Game)):
            self._listener, self._deaf_until = None, self.memory.heard_up_to
        self._catcher = TakeCatcher()
        if isinstance(purpose, Game):
            self.vosk.start()
            if purpose != self.purpose:  # back from a menu, the head need not be fitted again
                self._expect(purpose)
        elif isinstance(purpose, Lesson) and purpose.check_among:
            self.vosk.start()
        self.purpose = purpose
        self.keep_up()

    def keep_up(self) -> None:
        """Follow what has loaded, been learnt or been forgotten in the background."""
        if isinstance(self.purpose, Game) and self.has_a_use:
            self.book.learn()
            self.vosk.attend_to(self.purpose.animals, self.book.takes)

    def feed(self, block: np.ndarray, rate: int, at: float) -> None:
        self.level.feed(block, rate)
        if isinstance(self.purpose, Game):
            self._renew_listener(self.purpose, at)
        samples, at = self.memory.add(block, rate, at)
        if not len(samples):
            return
        if isinstance(self.purpose, Lesson):
            self._catch(self.purpose, samples, at)
        elif self._listener and isinstance(self.purpose, Game):
            self._pass_on(self.purpose, self._listener.feed(samples, at))

    def sound_lost(self) -> None:
        """Tell of a shout that the microphone's loss cut short now, not when it comes back."""
        if self._listener and isinstance(self.purpose, Game):
            self._pass_on(self.purpose, self._listener.finish())
        self.start_afresh()

    def start_afresh(self) -> None:
        self._listener, self._catcher, self.level = None, TakeCatcher(), LevelMeter()

    def playback(self, samples: np.ndarray, rate: int, at: float) -> None:
        sound = _Playback(soxr.resample(samples, rate, RATE), at)
        self._own.append(sound)
        if self._listener:
            self._listener.playback(sound.samples, at)

    def playback_stopped(self, at: float) -> None:
        for sound in self._own:
            if sound.at <= at < sound.end:
                sound.stopped_at = at
        if self._listener:
            self._listener.playback_stopped(at)

    def close(self) -> None:
        self.memory = SoundMemory()  # soxr complains at exit of a resampler that is still held
        self.book.close()
        self.vosk.close()

    def _renew_listener(self, game: Game, at: float) -> None:
        voices, recogniser = self.book.voices, self.vosk.recogniser
        if self._listener and self._listens_with == (voices, recogniser):
            return
        self._listener = listener = Listener(voices, recogniser)
        self._listens_with = (voices, recogniser)
        self._deaf_until = max(self._deaf_until, self._latest + _SAME_SHOUT_S)
        self._expect(game)
        for sound in self._own:
            if sound.end > at - WARM_UP_S:
                listener.playback(sound.samples, sound.at)
                if sound.stopped_at is not None:
                    listener.playback_stopped(sound.stopped_at)
        for then, samples in self.memory.since(at - WARM_UP_S):
            self._pass_on(game, listener.feed(samples, then))

    def _expect(self, game: Game) -> None:
        if self._listener:
            self._listener.expect(game.animals, [self.book.name_of(v) for v in game.voices])

    def _pass_on(self, game: Game, shouts: list[Heard]) -> None:
        for shout in shouts:
            if shout.at > self._deaf_until:
                voices = {self.book.name_of(voice): voice for voice in game.voices}
                voice = voices.get(shout.player) if shout.player else None
                self._tell(Shouted(shout.at, shout.animal, voice, shout.unsure))
                self._latest = max(self._latest, shout.at)

    def _catch(self, lesson: Lesson, samples: Samples, at: float) -> None:
        if any(sound.at - ECHO_S < at < sound.end + ECHO_S for sound in self._own):
            self._catcher = TakeCatcher()  # a take must hold the player's voice alone
            return
        for recording in self._catcher.feed(samples, at):
            try:
                take = cut_take(recording)
            except BadTake as bad:
                lesson.caught.append(Caught(None, bad.reason))
                continue
            if self.vosk.recogniser and lesson.check_among:
                self.vosk.recogniser.try_on(lesson.animal, [take], lesson.check_among)
            lesson.caught.append(Caught(take))
