"""One PortAudio stream, as a program of its own, which `stream.py` starts and kills.

PortAudio aborts on a broken ALSA configuration, hangs with a frozen sound server, and lists the
sound cards only once. Here none of that can reach the game.
It imports no numpy, so as to stay small.
"""

import queue
import threading
import time
from array import array
from operator import add
from typing import Any

from referee.devices.audio.without_jack import leave_out_jack
from referee.devices.child_pipes import orders, reports, run

BLOCK_S = {"input": 0.04, "output": 0.02}  # each block's waking is most of the idle cost
BLOCKS_BUFFERED = 3
LONGEST_DELAY_S = 1.0  # a driver that claims more is not keeping time
ALIVE_EVERY = 20  # blocks
BACKLOG = 250  # blocks


class CaptureCallback:
    def __init__(self, rate: int) -> None:
        self._rate = rate

    def __call__(self, buffer: Any, frames: int, times: Any, status: Any) -> None:
        now = time.monotonic()
        # PortAudio's own clock differs between drivers, so only the difference is of use.
        delay = times.currentTime - times.inputBufferAdcTime
        if not frames / self._rate < delay < LONGEST_DELAY_S:
            delay = frames / self._rate
        if reports.qsize() < BACKLOG:
            reports.put(("block", bytes(buffer), now, delay, status.input_overflow))


class Track:
    def __init__(self, number: int, is_speech: bool, start_by: float, samples: bytes) -> None:
        self.number, self.is_speech, self.start_by = number, is_speech, start_by
        self.rest = memoryview(samples).cast("f")
        self.has_started = False


class PlaybackCallback:
    """Mixes chimes at once, and speech in turn."""

    def __init__(self, rate: int) -> None:
        self.arrivals: queue.SimpleQueue[Track] = queue.SimpleQueue()
        self.hushed_up_to = 0  # a cue's number
        self._rate = rate
        self._cues: list[Track] = []
        self._blocks = 0

    def __call__(self, buffer: Any, frames: int, times: Any, _status: Any) -> None:
        if self._blocks % ALIVE_EVERY == 0:
            reports.put(("alive",))
        self._blocks += 1
        buffer[:] = bytes(len(buffer))
        while not self.arrivals.empty():
            self._cues.append(self.arrivals.get())
        if not self._cues:
            return
        now, delay = time.monotonic(), times.outputBufferDacTime - times.currentTime
        if not 0 < delay < LONGEST_DELAY_S:
            delay = BLOCKS_BUFFERED * frames / self._rate
        self._cues = [cue for cue in self._cues if self._stands(cue, now, now + delay)]
        speech = [cue for cue in self._cues if cue.is_speech]
        chimes = [cue for cue in self._cues if not cue.is_speech]
        block = memoryview(buffer).cast("f")
        for count, cue in enumerate(speech[:1] + chimes):
            if not cue.has_started:
                cue.has_started = True
                reports.put(("started", cue.number, now + delay))
            piece, cue.rest = cue.rest[:frames], cue.rest[frames:]
            block[: len(piece)] = array("f", map(add, block, piece)) if count else piece

    def _stands(self, cue: Track, now: float, heard_at: float) -> bool:
        if cue.is_speech and cue.number <= self.hushed_up_to:
            if cue.has_started and len(cue.rest):
                reports.put(("cut", heard_at))
            return False
        return len(cue.rest) > 0 and (cue.has_started or now <= cue.start_by)


def serve(direction: str) -> None:
    leave_out_jack()
    try:
        import sounddevice
    except OSError as error:
        reports.put(("no library", str(error)))
        return
    reports.put(("cards", list(sounddevice.query_devices()), list(sounddevice.default.device)))
    while True:
        index, rate, channels = orders.get()
        callback = CaptureCallback(rate) if direction == "input" else PlaybackCallback(rate)
        kind = sounddevice.RawInputStream if direction == "input" else sounddevice.RawOutputStream
        try:
            stream = kind(
                device=index,
                samplerate=rate,
                channels=channels,
                dtype="float32",
                blocksize=round(rate * BLOCK_S[direction]),
                latency=BLOCKS_BUFFERED * BLOCK_S[direction],
                callback=callback,
            )
            stream.start()
            break
        except sounddevice.PortAudioError as error:
            reports.put(("refused", error.args[0]))
    reports.put(("opened",))
    while isinstance(callback, PlaybackCallback):
        match orders.get():
            case ("play", *cue):
                callback.arrivals.put(Track(*cue))
            case ("hush", number):
                callback.hushed_up_to = number
    threading.Event().wait()  # or the stream would be let go


if __name__ == "__main__":
    run(serve)
