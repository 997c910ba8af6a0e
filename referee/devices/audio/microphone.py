"""The microphone."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from referee.devices.audio import portaudio
from referee.devices.audio.portaudio import Card
from referee.devices.audio.sample_clock import SampleClock
from referee.devices.audio.stream import ReopeningStream
from referee.devices.inputs import Post
from referee.devices.status import Device, StatusReporter
from referee.worker import Worker

BACKLOG = 250  # blocks, or ten seconds; a listener further behind than that misses some


def microphones() -> list[str]:
    return portaudio.names("input")


class Microphone:
    """Calls `on_block(samples, rate, at)` on a thread of its own.

    The samples are float32, shaped (frames, channels), and `at` is the first one's monotonic time.
    """

    def __init__(
        self, post: Post, on_block: Callable[[np.ndarray, int, float], None], name: str = ""
    ) -> None:
        self._on_block = on_block
        self._listener = Worker("microphone")
        self._source: tuple[Card, SampleClock] | None = None
        self._stream = ReopeningStream(
            StatusReporter(post, Device.MICROPHONE), "input", name, self._use, self._take
        )

    @property
    def found(self) -> bool:
        return self._stream.found

    def close(self) -> None:
        self._stream.close()
        self._listener.close()

    def _use(self, card: Card | None) -> None:
        self._source = (card, SampleClock(card.rate)) if card else None

    def _take(self, buffer: Any, frames: int, times: Any, status: Any) -> None:
        now = time.monotonic()
        if (source := self._source) is None:
            return
        card, clock = source
        # PortAudio's own clock differs between drivers, so only the difference is of use.
        delay = times.currentTime - times.inputBufferAdcTime
        if not frames / card.rate < delay < portaudio.LONGEST_DELAY:
            delay = frames / card.rate
        at = clock.place(frames, now - delay, status.input_overflow)
        if self._listener.waiting < BACKLOG:
            samples = np.frombuffer(buffer, np.float32).reshape(frames, card.channels).copy()
            self._listener.add(partial(self._on_block, samples, card.rate, at))
