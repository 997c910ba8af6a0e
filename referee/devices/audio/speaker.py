"""The speaker: chimes at once, and speech in turn."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from referee.devices.audio import clips, portaudio
from referee.devices.audio.portaudio import Card
from referee.devices.audio.sounds import Sound
from referee.devices.audio.stream import ReopeningStream
from referee.devices.inputs import Post
from referee.devices.status import Device, StatusReporter
from referee.worker import Worker

CHIME_FRESH_FOR = 0.5
MOST_WAITING = 32
USUAL_DELAY = portaudio.BLOCKS_BUFFERED * portaudio.BLOCK["output"]


def speakers() -> list[str]:
    return portaudio.names("output")


@dataclass(eq=False)
class _Cue:
    sounds: Sequence[Sound]
    start_by: float
    samples: np.ndarray | None = None  # None until they are decoded
    played: int = 0

    def is_over(self, now: float) -> bool:
        if self.samples is not None and (self.played or not len(self.samples)):
            return self.played >= len(self.samples)
        return now > self.start_by


class Speaker:
    """`on_sound(samples, rate, at)` hears of all that is played; `on_hush(at)` of cut speech."""

    def __init__(
        self,
        post: Post,
        name: str = "",
        on_sound: Callable[[np.ndarray, int, float], None] | None = None,
        on_hush: Callable[[float], None] | None = None,
    ) -> None:
        self.on_sound = on_sound
        self.on_hush = on_hush
        self._level = 1.0
        self._card: Card | None = None
        self._chimes: deque[_Cue] = deque(maxlen=MOST_WAITING)
        self._speech: deque[_Cue] = deque(maxlen=MOST_WAITING)
        self._next_block_at = 0.0
        self._lock = threading.Lock()
        self._quick_jobs = Worker("chimes")  # never behind a slow espeak-ng
        self._slow_jobs = Worker("speech")
        self._stream = ReopeningStream(
            StatusReporter(post, Device.SPEAKER), "output", name, self._use, self._fill
        )

    @property
    def found(self) -> bool:
        return self._stream.found

    @property
    def speaking(self) -> bool:
        now = time.monotonic()
        with self._lock:
            return self._card is not None and not all(cue.is_over(now) for cue in self._speech)

    def volume(self, level: float) -> None:
        """Scales the samples of whatever starts next, from 0 to 1."""
        self._level = max(0.0, min(1.0, level))

    def chime(self, sound: Sound) -> None:
        cue = _Cue([sound], time.monotonic() + CHIME_FRESH_FOR)
        with self._lock:
            self._chimes.append(cue)
        self._quick_jobs.add(partial(self._decode, cue))

    def say(self, sounds: Sequence[Sound], fresh_for: float = 1.5) -> None:
        """Speaks after what is being said, unless that would be over `fresh_for` seconds late."""
        cue = _Cue(tuple(sounds), time.monotonic() + fresh_for)
        with self._lock:
            self._speech.append(cue)
        self._slow_jobs.add(partial(self._decode, cue))

    def hush(self) -> None:
        with self._lock:
            was_cut = any(cue.played for cue in self._speech)
            for cue in self._speech:
                cue.start_by = 0.0
            self._speech.clear()
            if was_cut and self.on_hush:
                self._quick_jobs.add(partial(self.on_hush, self._next_block_at))

    def close(self) -> None:
        self._stream.close()
        self._quick_jobs.close()
        self._slow_jobs.close()

    def _use(self, card: Card | None) -> None:
        if card is None:
            self.hush()
        with self._lock:
            self._card = card
            self._chimes.clear()
            waiting = list(self._speech)  # said before there was a card, and so a rate
        if card is not None:
            for cue in waiting:
                self._slow_jobs.add(partial(self._decode, cue))
            self._quick_jobs.add(clips.warm_up)

    def _decode(self, cue: _Cue) -> None:
        card = self._card
        if card is not None and cue.samples is None and time.monotonic() <= cue.start_by:
            cue.samples = clips.render(cue.sounds, card.rate) * np.float32(self._level)

    def _fill(self, buffer: Any, frames: int, times: Any, _status: Any) -> None:
        now = time.monotonic()
        block = np.frombuffer(buffer, np.float32)
        block.fill(0)
        card = self._card
        if card is None or not (self._chimes or self._speech):
            return
        delay = times.outputBufferDacTime - times.currentTime
        heard_at = now + (delay if 0 < delay < portaudio.LONGEST_DELAY else USUAL_DELAY)
        with self._lock:
            self._next_block_at = heard_at + frames / card.rate
            for cues in (self._chimes, self._speech):
                for cue in [cue for cue in cues if cue.is_over(now)]:
                    cues.remove(cue)
            for cue in [*self._chimes, *list(self._speech)[:1]]:
                self._mix(cue, block, card.rate, heard_at)
        np.clip(block, -1, 1, out=block)

    def _mix(self, cue: _Cue, block: np.ndarray, rate: int, heard_at: float) -> None:
        if cue.samples is None:
            return
        if not cue.played and self.on_sound:
            self._quick_jobs.add(partial(self.on_sound, cue.samples, rate, heard_at))
        piece = cue.samples[cue.played : cue.played + len(block)]
        block[: len(piece)] += piece
        cue.played += len(piece)
