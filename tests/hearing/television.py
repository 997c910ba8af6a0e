"""A microphone with automatic gain, in a room where a television talks without a pause."""

import numpy as np

from tests.hearing.spoken import RATE, spoken

_NEWS = "and now the weather for the rest of the week which will be cloudy with some rain later on"


def over_television(samples, seconds, at_s=1.5):
    """The gain brings every fifth of a second to the same level, the shout's as well."""
    sound = np.resize(spoken(_NEWS), seconds * RATE)
    sound[round(at_s * RATE) :][: len(samples)] += samples * 4 * sound.std() / samples.std()
    window = np.ones(RATE // 5) / (RATE // 5)
    return (
        0.1 * sound / np.sqrt(np.convolve(sound**2, window, "same") + 1e-2 * sound.var())
    ).astype(np.float32)
