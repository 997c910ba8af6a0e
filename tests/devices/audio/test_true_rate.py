import numpy as np
import pytest

from referee.devices.audio.true_rate import RateMeter

FRAMES = 1764  # 40 ms, at the rate that is claimed


def rates(true, seconds, lateness=lambda times: times):
    times = 1000 + np.arange(0, seconds, FRAMES / true)
    times += np.random.default_rng(0).exponential(0.004, len(times))
    meter = RateMeter(44100)
    return [meter.count(FRAMES, at) for at in lateness(times)]


@pytest.mark.parametrize("true", [16000, 32000, 48000])
def test_the_true_rate_is_found_within_three_seconds(true):
    assert rates(true, 3)[-1] == true


def test_a_microphone_that_keeps_losing_sound_is_given_the_rate_that_it_manages():
    assert rates(38000, 12)[-1] == pytest.approx(38000, abs=200)


@pytest.mark.parametrize(
    "lateness",
    [
        lambda times: np.ceil(times * 10) / 10,  # in bursts
        lambda times: np.where(times % 5 < 1, np.ceil(times), times),  # stalls, then catches up
        lambda times: times + 0.4 * (times // 7),  # gaps that nobody flagged
    ],
)
def test_late_or_lost_blocks_are_not_taken_for_another_rate(lateness):
    assert set(rates(44100, 600, lateness)) == {44100}
