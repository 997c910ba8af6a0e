import numpy as np
import pytest

from referee.devices.audio.sample_clock import SampleClock

RATE, FRAMES = 48000, 1920
BLOCK = FRAMES / RATE


@pytest.mark.parametrize("drift", [-300e-6, 0, 300e-6])
def test_ten_minutes_of_late_blocks_stay_smooth_and_true(drift):
    true = 1000 + np.arange(15000) * BLOCK * (1 + drift)
    lateness = np.random.default_rng(1).exponential(0.004, len(true))
    clock = SampleClock(RATE)
    placed = np.array([clock.place(FRAMES, at) for at in true + lateness])
    assert np.abs(placed - true)[50:].max() < 0.002
    assert np.abs(np.diff(placed) - BLOCK).max() < 0.00025


def test_a_backlog_that_arrives_at_once_keeps_its_times():
    true = 1000 + np.arange(100) * BLOCK
    seen = np.where((true > 1001) & (true < 1001.8), 1001.8, true)
    clock = SampleClock(RATE)
    assert [clock.place(FRAMES, at) for at in seen] == pytest.approx(true, abs=1e-6)


@pytest.mark.parametrize(("is_flagged", "blocks_needed"), [(True, 1), (False, 27)])
def test_lost_sound_moves_the_clock_on(is_flagged, blocks_needed):
    clock = SampleClock(RATE)
    for count in range(50):
        clock.place(FRAMES, 1000 + count * BLOCK)
    for count in range(blocks_needed):
        true = 1003 + count * BLOCK
        placed = clock.place(FRAMES, true, overflowed=is_flagged)
    assert placed == pytest.approx(true, abs=1e-6)
