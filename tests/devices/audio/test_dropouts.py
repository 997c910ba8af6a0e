import numpy as np
import pytest

from referee.diagnostics.channels import Channels

RATE, BLOCK = 16000, 640


def failed(size, kept_of_period, channels):
    samples = np.random.default_rng(0).normal(0, size, (RATE * 4, channels))
    samples = (samples * 32768).round().astype(np.float32) / 32768
    kept, period = kept_of_period
    samples[np.arange(len(samples)) % period >= kept] = 0
    watched = Channels(lambda channels: {})
    for block in samples.reshape(-1, BLOCK, channels):
        watched.feed(block, RATE)
    return [str(each.found) for each in watched.findings(range(channels)) if not each.passed]


@pytest.mark.parametrize("channels", [1, 4])
@pytest.mark.parametrize("kept_of_period", [(1, 4), (3, 4), (16, 64), (256, 1024)])
def test_samples_that_every_channel_loses_are_found(kept_of_period, channels):
    assert failed(0.01, kept_of_period, channels) == ["its sound keeps dropping out"] * channels


@pytest.mark.parametrize(
    ("size", "kept_of_period"), [(0.01, (1, 1)), (5e-5, (1, 1)), (0.05, (5000, 9000))]
)
def test_a_room_a_very_quiet_room_and_a_noise_gate_pass(size, kept_of_period):
    assert failed(size, kept_of_period, 4) == []
