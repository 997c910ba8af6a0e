"""The microphone."""

import logging
import queue
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from referee.devices.audio import portaudio
from referee.devices.audio.portaudio import Card
from referee.devices.audio.sample_clock import SampleClock
from referee.devices.audio.stream import ReopeningStream
from referee.devices.inputs import Post
from referee.devices.status import StatusReporter
from referee.worker import start_thread

BACKLOG = 250  # blocks, or ten seconds; a listener further behind than that misses some

log = logging.getLogger(__name__)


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
        self._blocks: queue.Queue[tuple[np.ndarray, int, float] | None] = queue.Queue()
        self._source: tuple[Card, SampleClock] | None = None
        start_thread("microphone", self._deliver)
        self._line = ReopeningStream(
            StatusReporter(post, "microphone"), "input", name, self._use, self._take
        )

    @property
    def found(self) -> bool:
        return self._line.found

    def close(self) -> None:
        self._line.close()
        self._blocks.put(None)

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
        if self._blocks.qsize() < BACKLOG:
            samples = np.frombuffer(buffer, np.float32).reshape(frames, card.channels).copy()
            self._blocks.put((samples, card.rate, at))

    def _deliver(self) -> None:
        while block := self._blocks.get():
            try:
                self._on_block(*block)
            except Exception:
                log.debug("a block of sound was not taken", exc_info=True)
