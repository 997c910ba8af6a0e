"""The box's own voice and chimes, come back through a small speaker and a room."""

import numpy as np
import pytest

from referee.hearing.detector.echo import EchoCanceller
from referee.hearing.detector.sound import RATE
from tests.hearing.spoken import shout, spoken
from tests.hearing.table import (
    MICROPHONES,
    THREE,
    detector,
    hear,
    shouted,
    table,
    through_the_speaker,
    who,
)

pytestmark = pytest.mark.parametrize("microphones", ["square", "one"])

TICKS = np.arange(RATE // 2) / RATE
CHIME = (0.4 * np.sin(2 * np.pi * 660 * TICKS) * np.exp(-8 * TICKS)).astype(np.float32)


def announcement():
    return spoken("Lily wins, so swap your piles and play on", "Zoë")


def told_of(clips, microphones):
    echo = EchoCanceller()
    for at, clip in clips:
        echo.add(clip, at)
    return detector(THREE, microphones, echo=echo), echo


@pytest.mark.parametrize("late", [-0.02, 0.3])
def test_the_box_never_hears_itself_even_making_an_animals_sound(microphones, late):
    clips = [(1, shout("Lily", "cow")), (3, CHIME), (5, announcement())]
    sound = table(*((at + late, through_the_speaker(clip, microphones)) for at, clip in clips))
    assert hear(sound, detector(THREE, microphones))  # as it would, if it were not told
    assert hear(sound, told_of(clips, microphones)[0]) == []


@pytest.mark.parametrize("clip", [announcement, lambda: CHIME])
def test_a_shout_over_the_box_is_heard(microphones, clip):
    meow = shouted("Noah", "cat", 3, microphones=MICROPHONES[microphones])
    sound = table((1.08, through_the_speaker(clip(), microphones)), (1.4, meow))
    [heard] = hear(sound, told_of([(1, clip())], microphones)[0])
    # One microphone loses the soft "m" under the box's voice, and begins at the vowel.
    onset = pytest.approx(1.4, abs=0.08 if microphones == "one" else 0.04)
    assert (heard.player, heard.unsure, heard.at) == ("Noah", False, onset)


def test_a_speaker_that_the_microphone_cannot_hear_hides_nothing(microphones):
    sound = table((1, shouted("Noah", "cat", microphones=MICROPHONES[microphones])))
    assert who(hear(sound, told_of([(0.5, announcement())], microphones)[0])) == ["Noah"]


def test_what_the_box_was_stopped_from_saying_may_be_shouted(microphones):
    by, echo = told_of([(0, np.pad(shout("Lily", "cow"), (RATE, 0)))], microphones)
    echo.stop(0.5)
    sound = table((1, shouted("Lily", "cow", microphones=MICROPHONES[microphones])))
    assert who(hear(sound, by)) == ["Lily"]
