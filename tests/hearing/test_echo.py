"""The box's own voice and chimes, come back through a small speaker and a room."""

import numpy as np
import pytest
import soxr

from referee.hearing.sound import RATE
from tests.hearing.family import echoing, hear, listener, named
from tests.hearing.spoken import room, shout, spoken

TICKS = np.arange(RATE // 2) / RATE
CHIME = (0.4 * np.sin(2 * np.pi * 660 * TICKS) * np.exp(-8 * TICKS)).astype(np.float32)


def through_the_speaker(samples):
    """Strained, and played by a clock that runs 50 parts in a million fast."""
    return echoing(soxr.resample(np.tanh(2 * samples) / 2, RATE * 1.00005, RATE))


def announcement():
    return spoken("Lily wins, so swap your piles and play on", "Zoë")


@pytest.mark.parametrize("late", [-0.02, 0.05, 0.3])
def test_the_box_never_hears_itself_even_making_an_animals_sound(late):
    clips = [(1, shout("Lily", "cow")), (3, CHIME), (5, announcement())]
    sound = room(*((at + late, through_the_speaker(clip)) for at, clip in clips), after_s=1.5)
    assert hear(sound)  # as it would, if it were not told
    told = listener()
    for at, clip in clips:
        told.playback(clip, at)
    assert hear(sound, told) == []


@pytest.mark.parametrize("clip", [announcement, lambda: CHIME])
def test_a_shout_over_the_box_is_heard(clip):
    by = listener()
    by.playback(clip(), 1)
    [heard] = hear(room((1.08, through_the_speaker(clip())), (1.4, shout("Noah", "cat"))), by)
    assert (heard.animal, heard.unsure, heard.at) == ("cat", False, pytest.approx(1.4, abs=0.04))


def test_a_speaker_that_the_microphone_cannot_hear_hides_nothing():
    by = listener()
    by.playback(announcement(), 0.5)
    assert named(hear(room((1, shout("Noah", "pig"))), by)) == [("pig", "Noah")]


def test_what_the_box_was_stopped_from_saying_may_be_shouted():
    by, moo = listener(), shout("Lily", "cow")
    by.playback(np.pad(moo, (RATE, 0)), 0)
    by.playback_stopped(0.5)
    assert named(hear(room((1, moo)), by)) == [("cow", "Lily")]
