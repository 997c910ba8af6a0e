from dataclasses import replace

import numpy as np
import pytest

from referee.games.crazy_farm.views import Lane, Oops
from referee.ui.views import Screen
from tests.ui.gallery import COW, DUCK, FINISH, START
from tests.ui.looking import changed, paint, seen


def race(*presses):
    return Screen(Oops(replace(FINISH, lanes=(Lane(COW, (0, 1000)), Lane(DUCK, presses)))))


def test_presses_lie_where_their_times_put_them():
    def place(ms):
        return np.argwhere(changed(seen(race()), seen(race(ms))))[:, 0].mean()

    assert place(400) - place(200) == pytest.approx((place(800) - place(200)) / 3, abs=2)
    assert place(200) < place(400)


def test_the_replay_reaches_a_press_at_the_slowed_time():
    def boldness(seconds):
        now = START + seconds
        return abs(seen(race(500), now=now) - seen(race(), now=now)).max()

    reached = 0.5 * FINISH.slowed
    assert boldness(reached - 0.5) < boldness(reached + 0.5) / 2


def test_the_replay_ends_at_the_last_press():
    end = START + FINISH.slowed
    assert paint(race(), now=end - 0.01)[1].moving
    assert not paint(race(), now=end)[1].moving


def test_the_tie_window_and_a_loud_shout_do_not_hide_each_other():
    def race_heard(peak, tie_ms):
        return seen(Screen(Oops(replace(FINISH, waveform=(peak,) * 100, tie_ms=tie_ms))))

    window, loud_window = (race_heard(peak, 40) != race_heard(peak, 80) for peak in (0, 1))
    shout = race_heard(0, 80) != race_heard(1, 80)
    assert loud_window[window].mean() > 0.95
    assert shout[window].mean() > 0.9
