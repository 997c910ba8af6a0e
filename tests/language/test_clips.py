import numpy as np
import soundfile

from referee.games.crazy_farm.speech import lines
from referee.language.clips import every_clip, sentences_in
from referee.language.language import ENGLISH
from referee.ui import chimes
from referee.ui.lines import PLAYER


def test_every_sentence_has_a_clip_and_no_clip_is_spare():
    assert set(every_clip()) == {path.name for path in ENGLISH.clips.iterdir()}


def test_the_clips_are_under_three_megabytes():
    assert sum(path.stat().st_size for path in ENGLISH.clips.iterdir()) < 3_000_000


def test_a_win_is_said_aloud_in_about_a_second():
    for sentence in sentences_in(lines.WINS.about):
        samples, rate = soundfile.read(ENGLISH.clip(sentence))
        assert 0.5 < len(samples) / rate < 1.5
        assert np.abs(samples).max() > 0.5


def test_an_animal_and_a_cheer_take_under_two_seconds_together():
    def longest(*sentences):
        return max(soundfile.info(ENGLISH.clip(each)).duration for each in sentences_in(sentences))

    assert longest(PLAYER) + longest(lines.STREAKS, lines.COMEBACK) < 2


def test_each_seat_has_a_note_of_its_own():
    notes = {np.abs(np.fft.rfft(chimes.chime(f"seat {seat}"))).argmax() for seat in range(1, 6)}
    assert len(notes) == 5
