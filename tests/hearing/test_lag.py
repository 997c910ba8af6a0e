"""Hearing that falls behind, on a clock that the test moves."""

import shutil
from functools import partial
from types import SimpleNamespace

import pytest

from referee.hearing import lag
from referee.hearing.detector.detector import Detector
from referee.settings.paths import Paths
from tests.app.room import Table
from tests.hearing.table import table
from tests.hearing.voices.test_seats import GAME, SAMPLE, shouted


@pytest.fixture
def room(tmp_path, monkeypatch):
    shutil.copy(SAMPLE, Paths.at(tmp_path).seats)
    room = Table(Paths.at(tmp_path))
    room.late_s = 0
    monkeypatch.setattr(lag, "time", SimpleNamespace(monotonic=lambda: room.now + room.late_s))
    room.play = partial(room.play, meanwhile=room.settle)  # or the clock would outrun the sound
    room.send(GAME)
    yield room
    room.service.close()


def shout(room, late_s=0):
    room.late_s = late_s
    room.play(table((1, shouted("Lily", "cow")), after_s=1.5))
    room.late_s = 0
    return len(room.shouts), room.status.too_slow


def test_a_little_lateness_is_borne(room):
    assert shout(room, late_s=0.5) == (1, False)


def test_nothing_stale_is_reported_and_hearing_is_heeded_again_once_it_has_kept_up(room):
    assert shout(room, late_s=1.2) == (0, True)
    room.now += lag.FIRST_BACKOFF_S
    assert shout(room) == (0, True)  # on trial
    room.now += lag.TRIAL_S
    assert shout(room) == (1, False)


def test_a_lapse_in_which_nobody_shouts_is_forgiven_unless_it_is_long(room):
    for room.late_s, too_slow in [(1.2, False), (2, True)]:
        room.now += 5
        room.play(table((0, shouted("Lily", "cow")[:1]), after_s=0.2))
        assert room.status.too_slow is too_slow


def test_a_recogniser_that_is_not_needed_is_passed_over_while_hearing_is_behind(room):
    hearing = lag.Lag()
    vosk = lag.SkipWhenBehind(SimpleNamespace(name=lambda *_: "a vote"), hearing)
    for behind_s, vote in [(0.1, "a vote"), (0.3, None), (0.1, "a vote")]:
        hearing.note_sound(room.now - behind_s)
        assert vosk.name([], []) == vote


def test_each_relapse_is_followed_by_a_longer_backoff(room):
    shout(room, late_s=1.2)
    room.now += lag.FIRST_BACKOFF_S + lag.TRIAL_S
    shout(room, late_s=1.2)
    room.now += lag.FIRST_BACKOFF_S + lag.TRIAL_S
    room.play(table((0, shouted("Lily", "cow")[:1]), after_s=0.1))
    assert room.status.too_slow


def test_a_shout_that_hearing_held_back_for_its_answer_is_not_taken_for_slowness(room, monkeypatch):
    feed, held = Detector.feed, []

    def holding_back(self, block, at, signs=None):
        held.extend(feed(self, block, at, signs))
        return [held.pop()] if held and at > held[0].at + 1.4 else []

    monkeypatch.setattr(Detector, "feed", holding_back)
    assert shout(room, late_s=0.2) == (1, False)
