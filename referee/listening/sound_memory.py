"""The last few seconds of what the microphone heard. It is never written to disk."""

from collections import deque

import numpy as np

from referee.hearing.mono import Mono
from referee.hearing.sound import RATE, Samples

KEPT_S = 15.0
_JUMP_S = 0.02  # between blocks; any more means that sound was lost


class SoundMemory:
    def __init__(self) -> None:
        self._blocks: deque[tuple[float, Samples]] = deque()
        self._mono: Mono | None = None
        self.heard_up_to = 0.0
        self._held_s = 0.0  # given to the resampler, and not yet given back

    def add(self, block: np.ndarray, rate: int, at: float) -> tuple[Samples, float]:
        """A microphone's block as the recogniser wants it, with its first sample's time."""
        mono = self._mono
        same_card = mono and (mono.rate, mono.channels) == (rate, block.shape[1])
        if not mono or not same_card or abs(at - self.heard_up_to) > _JUMP_S:
            mono = self._mono = Mono(rate, block.shape[1])
            self._held_s = 0.0
        samples, start = mono.convert(block), at - self._held_s
        self._held_s += len(block) / rate - len(samples) / RATE
        self.heard_up_to = at + len(block) / rate
        if len(samples):
            self._blocks.append((start, samples))
        while self._blocks and self._blocks[0][0] < start - KEPT_S:
            self._blocks.popleft()
        return samples, start

    def since(self, start: float) -> list[tuple[float, Samples]]:
        return [(at, part) for at, part in self._blocks if at + len(part) / RATE > start]

    def between(self, start: float, end: float) -> Samples:
        """Begins exactly at `start`, with silence for what was not heard; empty if none was."""
        blocks = [(at, block) for at, block in self.since(start) if at < end]
        if not blocks or start < blocks[-1][0] - 2 * KEPT_S:
            return np.zeros(0, np.float32)
        end = min(end, blocks[-1][0] + len(blocks[-1][1]) / RATE)
        sound = np.zeros(max(round((end - start) * RATE), 0), np.float32)
        for at, block in blocks:
            offset = round((at - start) * RATE)
            place = sound[max(offset, 0) : offset + len(block)]
            place[:] = block[max(-offset, 0) :][: len(place)]
        return sound
