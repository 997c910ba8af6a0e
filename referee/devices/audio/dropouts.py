"""Finding lost samples in each channel by itself, so that it works when all channels lose them."""

import numpy as np

MOST_ZEROS = 0.1  # of a block's samples
AUDIBLE = 30 / 32768  # sound of this size is exactly zero in about one sample in 75
LEAST_BLOCKS, REMEMBERED_BLOCKS = 10, 200


class Dropouts:
    def __init__(self, channels: int) -> None:
        self.channels = channels
        self._audible, self._with_gaps = np.zeros((2, channels))  # counts of recent blocks

    def feed(self, block: np.ndarray) -> None:
        sizes = np.abs(block)
        heard = np.count_nonzero(sizes, axis=0)
        is_audible = (sizes > AUDIBLE).sum(axis=0) > heard / 2
        has_gaps = is_audible & (heard < (1 - MOST_ZEROS) * len(block))
        kept = 1 - is_audible / REMEMBERED_BLOCKS
        self._audible = kept * self._audible + is_audible
        self._with_gaps = kept * self._with_gaps + has_gaps

    def found_in(self, channel: int) -> bool:
        """A noise gate leaves zeros too, but only in the blocks where a sound begins or ends."""
        return bool(self._with_gaps[channel] >= max(LEAST_BLOCKS, self._audible[channel] / 2))
