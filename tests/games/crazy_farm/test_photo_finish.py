from dataclasses import replace

import numpy as np
import pytest

from referee.games.crazy_farm.views import Lane, Oops
from referee.ui.views import Screen
from tests.tools.gallery import COW, DUCK, FINISH, FROG, SETTLED, START
from tests.ui.looking import changed, paint, seen


def race(*claims, **more):
    lanes = tuple(Lane(face, ms) for face, ms in zip((COW, DUCK, FROG), claims, strict=True))
    return Screen(Oops(replace(FINISH, lanes=lanes, **more), "", ()))


def across(claims, lane, now=SETTLED):
    """Where a runner is, found by giving them another animal."""
    screen = race(*claims)
    lanes = list(screen.view.finish.lanes)
    lanes[lane] = replace(lanes[lane], face=replace(lanes[lane].face, picture="pig"))
    other = Screen(Oops(replace(screen.view.finish, lanes=tuple(lanes)), "", ()))
    return np.argwhere(changed(seen(screen, now=now), seen(other, now=now)))[:, 0].mean()


def test_the_winner_is_ahead_and_the_others_are_behind_by_their_margins():
    first, second, third = (across((0, 200, 800), lane) for lane in range(3))
    assert first > 600
    assert first - second == pytest.approx((first - third) / 4, abs=6)


def test_a_player_who_made_no_claim_stays_at_the_start():
    assert across((0, 200, None), 2) < 60


def test_the_runners_start_together_and_stop_as_the_first_reaches_the_line():
    claims, end = (0, 500, 900), START + FINISH.seconds
    assert across(claims, 0, START) == pytest.approx(across(claims, 2, START), abs=6)
    assert paint(race(*claims), now=end - 0.01)[1].moving
    assert not paint(race(*claims), now=end)[1].moving


def test_the_tie_window_and_a_loud_shout_do_not_hide_each_other():
    def race_heard(peak, tie_ms):
        return seen(race(0, None, None, waveform=(peak,) * 100, tie_ms=tie_ms))

    window, loud_window = (race_heard(peak, 40) != race_heard(peak, 80) for peak in (0, 1))
    shout = race_heard(0, 80) != race_heard(1, 80)
    assert loud_window[window].mean() > 0.95
    assert shout[window].mean() > 0.9
