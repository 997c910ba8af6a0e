"""A microphone that is broken from the start, or breaks in the middle of a game."""

import numpy as np
import pytest

from referee.hearing.detector.health import ChannelFault, ChannelWatch
from referee.hearing.detector.sound import RATE
from tests.hearing.table import MICROPHONES, THREE, detector, hear, shouted, table, who

DUELS = [(1, "Lily", "cow"), (1.3, "Noah", "chick"), (5, "Zoë", "chick"), (5.3, "Lily", "cat")]


def with_dropouts(channel):
    return channel * (np.arange(len(channel)) % 1600 > 400)


def noise(size):
    return lambda channel: np.random.default_rng(5).normal(0, size, len(channel))


BREAKS = {
    "dead": (np.zeros_like, ChannelFault.SILENT),
    "hiss only": (noise(1e-4), ChannelFault.SILENT),
    "loud noise": (noise(0.05), ChannelFault.NOISY),
    "dropouts": (with_dropouts, ChannelFault.DROPOUTS),
    "reversed": (np.negative, ChannelFault.REVERSED),
}


def game(microphones, damage=np.copy, from_s=0):
    places = MICROPHONES[microphones]
    sound = table(*((at, shouted(by, of, microphones=places)) for at, by, of in DUELS), after_s=1.5)
    sound[round(from_s * RATE) :, 1] = damage(sound[round(from_s * RATE) :, 1])
    return sound


def watched(sound):
    watch = ChannelWatch(sound.shape[1])
    watch.feed(sound)
    return watch


@pytest.mark.parametrize("microphones", ["square", "pair"])
@pytest.mark.parametrize("from_s", [0, 4])
@pytest.mark.parametrize("kind", BREAKS)
def test_a_broken_microphone_is_named_and_play_goes_on_without_it(microphones, from_s, kind):
    damage, fault = BREAKS[kind]
    sound = game(microphones, damage, from_s)
    assert watched(sound).faults == {1: fault}
    firsts = [one for one in hear(sound, detector(THREE, microphones)) if one.at % 4 < 1.15]
    assert who(firsts) == ["Lily", "Zoë"]


@pytest.mark.parametrize("microphones", MICROPHONES)
@pytest.mark.parametrize("gain", [0.002, 1, 30])
def test_sound_microphones_are_never_blamed(microphones, gain):
    places = MICROPHONES[microphones]
    sound = table(*((at, shouted(by, of, microphones=places)) for at, by, of in DUELS))
    watch = watched(np.round((sound * gain).clip(-1, 1) * 2**15) / 2**15)
    assert (watch.faults, set(watch.signs)) == ({}, {1})


def test_a_muted_array_is_no_one_channels_fault():
    watch = watched(np.zeros((3 * RATE, 4), np.float32))
    assert (watch.faults, watch.signs) == ({}, (1, 1, 1, 1))


def test_a_microphone_that_comes_back_is_used_again():
    watch = watched(game("square", np.zeros_like))
    for _ in range(3):
        watch.feed(game("square"))
    assert (watch.faults, watch.signs) == ({}, (1, 1, 1, 1))
