import numpy as np
import pytest

from referee.devices.audio.clips import render
from referee.devices.audio.delay import SpeakerDelay
from referee.devices.audio.sounds import Words

RATE, BLOCK = 16000, 640
PLAYED_AT = 1.0


@pytest.fixture(scope="module")
def sentence():
    return render([Words("Cow wins! Pig takes the cards.")], RATE)


def room(sound, delay_s, loudness=0.2):
    """Five seconds of a ringing room, with hiss, and with somebody talking."""
    rng = np.random.default_rng(0)
    ringing = rng.normal(0, 0.04, 4000) * np.exp(-np.arange(4000) / 1000)
    heard = loudness * np.convolve(sound, np.r_[0.6, ringing])
    samples = rng.normal(0, 0.002, 5 * RATE)
    talk = render([Words("Whose turn is it? I think that it is mine, not yours.")], RATE)
    samples[: len(talk)] += 0.05 * talk[: len(samples)]
    start = round((PLAYED_AT + delay_s) * RATE)
    samples[start : start + len(heard)] += heard[: len(samples) - start]
    return samples.astype(np.float32)[:, None]


def listen(sound, samples):
    """The times at which the sound is said to be heard, each with when that was said."""
    told, now = [], PLAYED_AT
    delay = SpeakerDelay(lambda _samples, _rate, at: told.append((at, now)), lambda at: None)
    delay.played(sound, RATE, PLAYED_AT, is_speech=True)
    for start in range(0, len(samples), BLOCK):
        now = (start + BLOCK) / RATE
        delay.heard(samples[start : start + BLOCK], RATE, start / RATE)
    return delay, told


@pytest.mark.parametrize("late_s", [0.6, 1.2])
def test_a_late_speaker_is_found_early_in_its_first_sentence(sentence, late_s):
    delay, told = listen(sentence, room(sentence, late_s))
    assert delay.seconds == pytest.approx(late_s, abs=0.005)
    at, when = told[-1]
    assert at == pytest.approx(PLAYED_AT + late_s, abs=0.005)
    assert when < at + 0.35
    delay.played(sentence, RATE, 10, is_speech=False)
    assert told[-1][0] == pytest.approx(10 + late_s, abs=0.005)


def test_a_prompt_speakers_times_are_left_alone(sentence):
    delay, told = listen(sentence, room(sentence, 0.01))
    assert delay.seconds == pytest.approx(0.01, abs=0.005)
    assert [at for at, _ in told] == [PLAYED_AT]


def test_a_speaker_that_the_microphone_cannot_hear_is_given_no_delay(sentence):
    assert listen(sentence, room(sentence, 0.6, loudness=0))[0].seconds is None


@pytest.mark.parametrize("opens_after_s", [0.1, 0.5, 1.0, 1.4])
def test_speech_that_is_cut_short_just_before_the_microphone_opens_is_no_error(
    sentence, opens_after_s
):
    delay = SpeakerDelay(lambda *sound: None, lambda at: None)
    delay.played(sentence, RATE, PLAYED_AT, is_speech=True)
    delay.hushed(PLAYED_AT + 0.02)
    hiss = np.random.default_rng(0).normal(0, 0.002, (BLOCK, 1)).astype(np.float32)
    for block in range(100):
        delay.heard(hiss, RATE, PLAYED_AT + opens_after_s + block * BLOCK / RATE)
    assert delay.seconds is None
