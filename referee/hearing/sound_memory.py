"""The last few seconds of what the microphone heard. It is never written to disk."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import soxr

from referee.hearing.detector.health import ChannelWatch, Signs
from referee.hearing.detector.sound import RATE, Samples, undamaged

KEPT_S = 15.0  # of one channel
WHOLE_S = 3.0  # of them all
_JUMP_S = 0.02  # between blocks; any more means that sound was lost


@dataclass(frozen=True, eq=False)
class Chunk:
    """A block at the hearing's rate, with its first sample's time."""

    at: float
    channels: np.ndarray  # [frame, channel]
    signs: Signs
    mono: Samples  # of one channel that works

    @property
    def end(self) -> float:
        return self.at + len(self.mono) / RATE


class SoundMemory:
    def __init__(self) -> None:
        self.heard_up_to = 0.0
        self._sounds: deque[Chunk] = deque()
        self._whole: deque[Chunk] = deque()
        self._source: tuple[int, int] | None = None
        self._resampler: soxr.ResampleStream | None = None
        self.watch = ChannelWatch(1)
        self._held_s = 0.0  # given to the resampler, and not yet given back

    def add(
        self, block: np.ndarray, rate: int, at: float, microphones: Sequence[int]
    ) -> Chunk | None:
        """`microphones` are the channels that are known to be such, if any are."""
        source = (rate, block.shape[1])
        if source != self._source or abs(at - self.heard_up_to) > _JUMP_S:
            if self._source and source[1] != self._source[1]:
                self._whole.clear()
            self._source, self._held_s = source, 0.0
            self._resampler = None if rate == RATE else soxr.ResampleStream(rate, RATE, source[1])
        block = undamaged(block)
        channels = self._resampler.resample_chunk(block) if self._resampler else block
        start, self.heard_up_to = at - self._held_s, at + len(block) / rate
        self._held_s += len(block) / rate - len(channels) / RATE
        if not len(channels):
            return None
        if self.watch.channels != source[1]:
            self.watch = ChannelWatch(source[1])
        signs = self.watch.feed(channels)
        working = next(n for n in (*microphones, *range(len(signs))) if signs[n])
        sound = Chunk(start, channels, signs, channels[:, working].copy())
        for kept, chunk, seconds in (
            (self._whole, sound, WHOLE_S),
            (self._sounds, replace(sound, channels=sound.mono[:, None]), KEPT_S),
        ):
            kept.append(chunk)
            while kept[0].at < start - seconds:
                kept.popleft()
        return sound

    def since(self, start: float) -> list[Chunk]:
        return [sound for sound in self._whole if sound.end > start]

    def close(self) -> None:
        self._resampler = self._source = None  # soxr complains at exit of one that is still held

    def between(self, start: float, end: float) -> Samples:
        """Begins exactly at `start`, with silence for what was not heard; empty if none was."""
        sounds = [sound for sound in self._sounds if sound.end > start and sound.at < end]
        if not sounds or start < sounds[-1].at - 2 * KEPT_S:
            return np.zeros(0, np.float32)
        samples = np.zeros(max(round((min(end, sounds[-1].end) - start) * RATE), 0), np.float32)
        for sound in sounds:
            offset = round((sound.at - start) * RATE)
            place = samples[max(offset, 0) : offset + len(sound.mono)]
            place[:] = sound.mono[max(-offset, 0) :][: len(place)]
        return samples
