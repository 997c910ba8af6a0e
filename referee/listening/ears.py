"""The box's ears: microphone, taught voices and Vosk, on a thread of their own.

Scenes only leave requests here, so hearing never holds up a press or raises into the game.
"""

from __future__ import annotations

import logging
import queue
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from referee.devices.audio.level import Reading
from referee.devices.audio.microphone import Microphone
from referee.devices.inputs import Input
from referee.devices.status import Device, StatusReporter, cause_of
from referee.listening.heard import Game, Lesson, Purpose, Shouted
from referee.rules.animals import Animal
from referee.settings.paths import Paths
from referee.worker import start_thread

if TYPE_CHECKING:
    from referee.listening.attention import Attention

LINGER_S = 20.0  # the microphone stays on through a short pause, to be ready when play goes on
LOST_AFTER_S = 1.0
LOOK_EVERY_S = 0.1
STARTING_S = 3.0  # a question asked in the box's first moments waits for the voices to be read
CLOSING_S = 3.0
BACKLOG = 500  # blocks, or ten seconds

log = logging.getLogger(__name__)

_Job = Callable[["Attention"], None]


class Ears:
    """A voice is a profile's id, a player's name, or "guest-<seat>"."""

    def __init__(
        self,
        post: Callable[[Input | Shouted], None],
        paths: Paths,
        microphone_name: str,
        open_microphone: Callable[..., Microphone] = Microphone,
    ) -> None:
        self._post, self._paths = post, paths
        self._open_microphone = partial(open_microphone, post, self._on_block, microphone_name)
        self._microphone: Microphone | None = None
        self._purpose: Purpose = None
        self._off_at = 0.0
        self._last_block_at: float | None = None
        self._attention: Attention | None = None
        self._started = threading.Event()
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread = start_thread("ears", self._run)

    def listen_for(self, animals: Sequence[Animal], voices: Sequence[str]) -> None:
        """Post `Shouted` for these animals. The microphone stays off if none could be named."""
        self._turn_to(Game(tuple(animals), tuple(voices)))

    def catch(self, lesson: Lesson) -> None:
        self._turn_to(lesson)

    def open(self) -> None:
        """Turn the microphone on for the level meter, and listen for nothing."""
        self._turn_to("meter")

    def rest(self) -> None:
        self._turn_to(None)

    @property
    def working(self) -> bool:
        return self._last_block_at is not None

    @property
    def ready(self) -> bool:
        """Whether the voices or the model needed for the latest request have finished loading."""
        attention = self._attention
        if attention is None:
            return self._started.is_set()
        return attention.purpose is self._purpose and attention.ready

    def meter(self) -> Reading:
        return self._attention.level.reading if self._attention else Reading()

    def recent(self, start: float, end: float) -> np.ndarray:
        """The 16 kHz sound from exactly `start`, or nothing if none of it is remembered."""
        if not self._attention:
            return np.zeros(0, np.float32)
        return self._attention.memory.between(start, end)

    def playback(self, samples: np.ndarray, rate: int, at: float) -> None:
        self._jobs.put(lambda attention: attention.playback(samples, rate, at))

    def playback_stopped(self, at: float) -> None:
        self._jobs.put(lambda attention: attention.playback_stopped(at))

    def can_hear(self, animals: Sequence[Animal], voices: Sequence[str]) -> bool:
        return set(animals) <= self.taught_animals(voices) | self.vosk_animals()

    def taught(self, voice: str) -> bool:
        return bool(self.taught_animals([voice]))

    def taught_animals(self, voices: Sequence[str]) -> frozenset[Animal]:
        attention = self._once_started()
        return attention.book.animals(voices) if attention else frozenset()

    def vosk_animals(self) -> frozenset[Animal]:
        attention = self._once_started()
        return attention.vosk.animals if attention else frozenset()

    def vosk_passed(self, animal: Animal) -> bool | None:
        attention = self._once_started()
        return attention.vosk.passed(animal) if attention else None

    def keep(self, voice: str, animal: Animal, takes: Sequence[np.ndarray]) -> None:
        if attention := self._once_started():
            attention.book.keep(voice, animal, takes)
            attention.vosk.doubt(animal)

    def forget(self, voice: str) -> None:
        if attention := self._once_started():
            attention.book.forget(voice)

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(CLOSING_S)

    def _once_started(self) -> Attention | None:
        self._started.wait(STARTING_S)
        return self._attention

    def _turn_to(self, purpose: Purpose) -> None:
        self._purpose = purpose
        self._jobs.put(lambda attention: attention.turn_to(purpose))

    def _on_block(self, block: np.ndarray, rate: int, at: float) -> None:
        def feed(attention: Attention) -> None:
            self._last_block_at = time.monotonic()
            attention.feed(block, rate, at)

        if self._jobs.qsize() < BACKLOG:
            self._jobs.put(feed)

    def _run(self) -> None:
        try:
            self._attention = attention = self._load()
        except Exception as error:
            log.exception("hearing could not start")
            StatusReporter(self._post, Device.MICROPHONE).failed(cause_of(error))
            while self._jobs.get():
                pass  # or requests would pile up
            return
        finally:
            self._started.set()
        look_at = 0.0
        while job := self._next_job():
            try:
                job(attention)
                if time.monotonic() >= look_at:
                    look_at = time.monotonic() + LOOK_EVERY_S
                    self._look_around(attention)
            except Exception:
                log.exception("hearing failed, and carries on")
                attention.start_afresh()
        attention.close()
        if self._microphone:
            self._microphone.close()

    def _load(self) -> Attention:
        from referee.listening.attention import Attention
        from referee.listening.speech_model import SpeechModel
        from referee.listening.voice_files import VoiceStore
        from referee.listening.voicebook import Voicebook

        book = Voicebook(VoiceStore(self._paths.voices), StatusReporter(self._post, Device.VOICES))
        vosk = SpeechModel(self._paths.models, StatusReporter(self._post, Device.SPEECH_MODEL))
        return Attention(self._post, book, vosk)

    def _next_job(self) -> _Job | None:
        try:
            return self._jobs.get(timeout=LOOK_EVERY_S)
        except queue.Empty:
            return lambda attention: None

    def _look_around(self, attention: Attention) -> None:
        now = time.monotonic()
        attention.keep_up()
        if attention.has_a_use:
            self._off_at = now + LINGER_S
            self._microphone = self._microphone or self._open_microphone()
        elif self._microphone and (attention.purpose or now > self._off_at):
            self._microphone.close()
            self._microphone = None
        last = self._last_block_at
        if last is not None and now - last > LOST_AFTER_S and self._jobs.empty():
            self._last_block_at = None
            attention.sound_lost()
