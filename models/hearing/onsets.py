"""Where a dry take truly begins. Training and the benchmark both mark shouts by this."""

import numpy as np

from referee.hearing.detector.sound import RATE, Samples, decibels

TICK = RATE // 200
BODY_DB, START_DB = 18, 24  # below its loudest
BODY_TICKS, HUSH_TICKS = 6, 7
FADE = RATE // 50
RUMBLE = np.hanning(161) / 80  # passes what is below about 100 Hz


def onset(take: Samples) -> int:
    """The sample from which it stays within START_DB of its loudest, up to its first syllable.

    A faint breath or a click that a hush parts from the shout is not its beginning.
    """
    take = take - np.convolve(take, RUMBLE, "same")
    powers = np.mean(take[: len(take) // TICK * TICK].reshape(-1, TICK) ** 2, axis=1)
    levels = decibels(np.convolve(powers, [0.5, 0.5])[:-1])
    levels -= decibels(np.convolve(powers, np.ones(8) / 8).max())
    held = np.convolve(levels > -BODY_DB, np.ones(BODY_TICKS))[BODY_TICKS - 1 :]
    start = int(held.argmax())
    for tick in range(start, -1, -1):
        if start - tick > HUSH_TICKS:
            break
        if levels[tick] > -START_DB:
            start = tick
    return start * TICK


def from_onset(take: Samples, margin: int) -> Samples:
    """Without whatever came before it, and beginning so many samples in."""
    cut = np.pad(take, (margin, 0))[onset(take) :]
    return cut * ((np.arange(len(cut), dtype=np.float32) - margin) / FADE + 1).clip(0, 1)
