"""Any rate and any number of channels in; one channel at hearing's rate out."""

import numpy as np
import soxr

from referee.hearing.detector.sound import RATE

_MEMORY_S = 10.0
_DEAD = 0.01  # a channel with under this share of the loudest one's power is not connected
_REVERSED = -0.5  # a correlation with the loudest channel that means it is wired backwards
_LOUDEST = 8.0  # float files may pass full scale, but not by this much


class Mono:
    """Converts a stream block by block. Output sample n belongs to the moment n / RATE.

    A plain average would cancel a channel that is wired backwards, and would turn one live
    channel among eight down by 18 dB.
    """

    def __init__(self, rate: float, channels: int) -> None:
        self.rate, self.channels = rate, channels
        self._resampler = None if rate == RATE else soxr.ResampleStream(rate, RATE, 1)
        self._covariance = np.zeros((channels, channels))
        self._weights: np.ndarray | None = None

    def convert(self, block: np.ndarray, last: bool = False) -> np.ndarray:
        """`block` is (frames, channels). Some of its output may come with the next block."""
        block = np.clip(np.nan_to_num(block), -_LOUDEST, _LOUDEST)
        mixed = self._mix(block) if self.channels > 1 and len(block) else block[:, 0]
        samples = np.ascontiguousarray(mixed, np.float32)
        if self._resampler:
            samples = self._resampler.resample_chunk(samples, last=last)
        return samples

    def _mix(self, block: np.ndarray) -> np.ndarray:
        centred = block - block.mean(axis=0)
        self._covariance *= np.exp(-len(block) / self.rate / _MEMORY_S)
        self._covariance += centred.T @ centred
        power = np.diag(self._covariance)
        loudest = power.argmax()
        backwards = self._covariance[loudest] < _REVERSED * np.sqrt(power * power[loudest])
        weights = np.where(backwards, -1.0, 1.0) / np.count_nonzero(power >= _DEAD * power[loudest])
        before = weights if self._weights is None else self._weights
        if np.sum(weights * before * power) < 0:
            weights = -weights  # another channel became the loudest; keep the mix's own sign
        self._weights = weights
        fade = np.linspace(0, 1, len(block))  # a step in the weights would click
        mixed: np.ndarray = (block @ before) * (1 - fade) + (block @ weights) * fade
        return mixed
