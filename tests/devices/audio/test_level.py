import numpy as np
import pytest

from referee.devices.audio.level import LevelMeter, LevelWarning


def hear(level, loudness, seconds):
    """Noise at this fraction of full scale, on the second of two channels."""
    blocks = np.random.default_rng(0).normal(0, loudness, (round(seconds * 50), 320, 1)) * [0, 1]
    for block in np.clip(blocks, -1, 1):
        level.feed(block, 16000)
    return level.reading


def test_the_meter_jumps_with_a_shout_and_falls_back():
    level = LevelMeter()
    assert hear(level, 0.0003, 4).level < 0.2
    assert hear(level, 0.2, 0.02).level > 0.7
    assert hear(level, 0.0003, 0.1).level > 0.5
    assert hear(level, 0.0003, 1).level < 0.2
    assert level.reading.warning is None


@pytest.mark.parametrize(
    ("loudness", "warning"),
    [(0.9, LevelWarning.CLIPPING), (0.1, LevelWarning.LOUD_ROOM), (0, LevelWarning.MUTED)],
)
def test_a_warning_lasts_as_long_as_its_cause(loudness, warning):
    level = LevelMeter()
    assert hear(level, loudness, 4).warning == warning
    assert hear(level, 0.002, 4).warning is None


def test_a_microphone_that_loses_samples_is_warned_of_until_it_stops():
    level = LevelMeter()
    blocks = np.random.default_rng(0).normal(0, 0.005, (300, 320, 1))
    for block in blocks * (np.arange(320) % 4 > 0)[:, None]:
        level.feed(block, 16000)
    assert level.reading.warning == LevelWarning.DROPOUTS
    for block in blocks:
        level.feed(block, 16000)
    assert level.reading.warning is None
