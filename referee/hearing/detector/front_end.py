"""One to four channels in; their recent sound, their clock and their features out."""

import bisect
from collections.abc import Iterator, Sequence

import numpy as np

from referee.hearing.detector import features, sound
from referee.hearing.detector.direction.signature import Signature
from referee.hearing.detector.echo import EchoCanceller
from referee.hearing.detector.features import HOP, OVERLAP, STEP, Features
from referee.hearing.detector.sound import RATE, Block, Floats, undamaged

STRIDE = 2 * STEP  # the fewest samples worked on at once; fewer would cost more than they save
STRIDE_OVER_ECHO = 4 * STEP
LONGEST_STRIDE = 16 * STEP  # when catching up; more would not stay in the processor's cache
ECHO_WINDOW = sound.span(72)  # enough for the echo canceller to find the speaker's way here
KEPT = 2 * RATE
_BAND_OF_BIN = sound.MEL_FILTERS[features.BINS].argmax(axis=1)


class FrontEnd:
    """Places in the stream are counted in samples."""

    def __init__(self, directions: Sequence[Signature], echo: EchoCanceller) -> None:
        self.features, self._echo = Features(directions), echo
        self.done = 0
        self._sound = np.zeros((KEPT, directions[0].channels), np.float32)
        self._waiting = self._sound[:0]
        # Each block keeps its own time, so that lost sound never moves what came before it.
        self._starts: list[int] = []
        self._times: list[float] = []

    def time_of(self, place: float) -> float:
        if not self._starts:
            return -np.inf
        block = max(bisect.bisect_right(self._starts, place) - 1, 0)
        return self._times[block] + (place - self._starts[block]) / RATE

    def excerpt(self, start: int, length: int) -> Block:
        return sound.excerpt(self._sound, start - self.done + KEPT, length)

    def feed(self, block: Block, at: float) -> Iterator[Floats]:
        """The features of each stride. `at` is the time of the first sample, in seconds."""
        stale = max(bisect.bisect_right(self._starts, self.done - KEPT) - 1, 0)
        del self._starts[:stale], self._times[:stale]
        self._starts.append(self.done + len(self._waiting))
        self._times.append(at)
        self._waiting = np.concatenate([self._waiting, block])
        while length := min(len(self._waiting) // STRIDE * STRIDE, LONGEST_STRIDE):
            now = self.time_of(self.done)
            if speaking := self._echo.heard_between(now, now + length / RATE):
                if length < STRIDE_OVER_ECHO:
                    break
                length = STRIDE_OVER_ECHO
            stride, self._waiting = undamaged(self._waiting[:length]), self._waiting[length:]
            flat = self._sound.reshape(-1)  # which numpy shifts in place, without a copy
            flat[: -stride.size], flat[-stride.size :] = flat[stride.size :], stride.ravel()
            self.done += length
            gains = self._echo_gains(length // HOP) if speaking else None
            yield self.features.of(self._sound[-OVERLAP - length :], gains)

    def ending(self, length: int) -> tuple[Block, float]:
        """A block and its time, with which to end the stream in silence."""
        tick = np.concatenate([self._sound[-HOP:], self._waiting])[-HOP:]
        # Mirrored and faded, since a sudden stop is a click.
        fading = tick[::-1] * np.linspace(1, 0, len(tick), dtype=np.float32)[:, None] ** 2
        at = self.time_of(self.done + len(self._waiting))
        return np.pad(fading, ((0, length + STRIDE_OVER_ECHO), (0, 0))), at

    def _echo_gains(self, frames: int) -> Floats:
        """Wiener gains as [frame, bin]. They are every channel's, so directions are kept."""
        at = self.time_of(self.done - ECHO_WINDOW)
        kept, _ = self._echo.split(np.ascontiguousarray(self._sound[-ECHO_WINDOW:, 0]), at)
        before_the_last = np.arange(frames)[::-1] * HOP / sound.HOP
        gains: Floats = kept[len(kept) - 1 - before_the_last.round().astype(int)][:, _BAND_OF_BIN]
        return gains
