import numpy as np
import pytest

from referee.hearing.detector.direction.channels import usable_channels
from tests.hearing.spoken import spoken
from tests.hearing.table import levelled, shouted, table

RAW = table((0.3, shouted("Lily", "chick")), (1.5, shouted("Noah", "cow")))
MIXED = RAW.mean(axis=1)
HISS = np.random.default_rng(0).normal(0, 1e-5, len(RAW))
PLAYED = np.resize(levelled(spoken("whose turn is it")), len(RAW))
PROCESSED = {
    "late": np.roll(MIXED, 700),
    "late and turned up": np.tanh(8 * np.roll(MIXED, 200)),
    "turned up": 4 * MIXED,
    "a louder copy": 3 * RAW[:, 0],
}


def channels(*columns):
    return usable_channels(np.column_stack(columns).astype(np.float32))


def test_raw_microphones_are_all_used():
    assert channels(RAW) == [0, 1, 2, 3]
    assert channels(RAW[:, :2]) == [0, 1]


@pytest.mark.parametrize("processed", PROCESSED)
@pytest.mark.parametrize("loopback", [0 * HISS, HISS, PLAYED], ids=["off", "idle", "playing"])
def test_processed_and_loopback_channels_are_left_out(processed, loopback):
    assert channels(PROCESSED[processed], RAW, loopback) == [1, 2, 3, 4]


def test_two_processed_channels_before_the_raw_ones_are_left_out():
    assert channels(PROCESSED["late"], PROCESSED["late and turned up"], RAW) == [2, 3, 4, 5]


def test_a_pair_is_found_beside_processed_and_loopback_channels():
    assert channels(PROCESSED["late"], RAW[:, :2], PLAYED) == [1, 2]


def test_a_dead_microphone_is_left_out():
    assert channels(RAW[:, :2], HISS, RAW[:, 3]) == [0, 1, 3]
    assert channels(HISS, RAW[:, 0]) == [1]
    assert channels(0 * RAW) == []


@pytest.mark.parametrize("gain", [1, 0.5, -1])
def test_a_stereo_microphone_that_repeats_one_signal_counts_as_one(gain):
    assert len(channels(RAW[:, 0], gain * RAW[:, 0] + HISS)) == 1
