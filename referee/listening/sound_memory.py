"""The last few seconds of what the microphone heard. It is never written to disk."""

from collections import deque
from dataclasses import dataclass

import numpy as np
import soxr

from referee.hearing.mono import Mono
from referee.hearing.sound import RATE, Samples

KEPT_S = 15.0
_JUMP_S = 0.02  # between blocks; any more means that sound was lost


@dataclass(frozen=True, eq=False)
class Chunk:
    """A block at the hearing's rate, with its first sample's time."""

    at: float
    channels: np.ndarray  # [frame, channel]
    mono: Samples

    @property
    def end(self) -> float:
        return self.at + len(self.mono) / RATE


class SoundMemory:
    def __init__(self) -> None:
        self.heard_up_to = 0.0
        self._sounds: deque[Chunk] = deque()
        self._source: tuple[int, int] | None = None
        self._resampler: soxr.ResampleStream | None = None
        self._mono = Mono(RATE, 1)
        self._held_s = 0.0  # given to the resampler, and not yet given back

    def add(self, block: np.ndarray, rate: int, at: float, microphone: int | None) -> Chunk | None:
        """`microphone` is a channel that is known to be one. Without it, all of them are mixed."""
        source = (rate, block.shape[1])
        if source != self._source or abs(at - self.heard_up_to) > _JUMP_S:
            if self._source and source[1] != self._source[1]:
                self._sounds.clear()
            self._source, self._held_s = source, 0.0
            self._resampler = None if rate == RATE else soxr.ResampleStream(rate, RATE, source[1])
        channels = self._resampler.resample_chunk(block) if self._resampler else block
        start, self.heard_up_to = at - self._held_s, at + len(block) / rate
        self._held_s += len(block) / rate - len(channels) / RATE
        if not len(channels):
            return None
        if self._mono.channels != source[1]:
            self._mono = Mono(RATE, source[1])
        mono = (
            self._mono.convert(channels) if microphone is None else channels[:, microphone].copy()
        )
        self._sounds.append(Chunk(start, channels, mono))
        while self._sounds[0].at < start - KEPT_S:
            self._sounds.popleft()
        return self._sounds[-1]

    def since(self, start: float) -> list[Chunk]:
        return [sound for sound in self._sounds if sound.end > start]

    def latest(self, seconds: float) -> np.ndarray:
        """Every channel of at least so much."""
        sounds = self.since(self._sounds[-1].end - seconds)
        return np.concatenate([sound.channels for sound in sounds])

    def between(self, start: float, end: float) -> Samples:
        """Begins exactly at `start`, with silence for what was not heard; empty if none was."""
        sounds = [sound for sound in self.since(start) if sound.at < end]
        if not sounds or start < sounds[-1].at - 2 * KEPT_S:
            return np.zeros(0, np.float32)
        samples = np.zeros(max(round((min(end, sounds[-1].end) - start) * RATE), 0), np.float32)
        for sound in sounds:
            offset = round((sound.at - start) * RATE)
            place = samples[max(offset, 0) : offset + len(sound.mono)]
            place[:] = sound.mono[max(-offset, 0) :][: len(place)]
        return samples
