from dataclasses import replace

import numpy as np
import pygame
import pytest

from referee.games.crazy_farm.drawing.calls import KIND_PICTURES
from referee.games.crazy_farm.views import Call, Move, Play
from referee.language.units import duration
from referee.rules.animals import Animal
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.palette import GOLD, SEAT_COLOURS
from referee.ui.views import Screen, Seats
from tests.tools.gallery import COW, DUCK, FIRST_WORD, FIVE, REDEAL, START, SWAP, WIN
from tests.ui.looking import changed, paint, pixels, seen


def playing(call, **state):
    return Screen(Play(1, call, **state))


@pytest.mark.parametrize("size", [(800, 480), (320, 240), (480, 800)], ids=str)
def test_the_winner_and_the_headline_stay_put_as_more_becomes_known(size):
    def where(call):
        others = replace(call, title="", faces=(DUCK,))
        return seen(playing(call), size) != seen(playing(others), size)

    assert (where(FIRST_WORD) == where(WIN)).all()
    assert pixels(playing(FIRST_WORD), size) != pixels(playing(WIN), size)


@pytest.mark.parametrize("size", [(800, 480), (320, 240)], ids=str)
def test_on_a_flat_display_the_ruling_reads_from_both_sides(size):
    def flat(title):
        return seen(replace(playing(replace(WIN, title=title)), layout="table"), size)

    words = flat("Cow wins!") != flat("")
    across, down = (np.flatnonzero(words.any(axis=axis)) for axis in (1, 0))
    both = words[across[0] : across[-1] + 1, down[0] : down[-1] + 1]
    assert (both == both[::-1, ::-1]).all()


def test_the_winner_is_big_on_the_very_first_frame():
    cow, duck = (playing(replace(FIRST_WORD, faces=(face,))) for face in (COW, DUCK))
    columns = changed(seen(cow, now=START), seen(duck, now=START)).any(axis=1)
    assert columns.sum() > 200


def test_the_arrow_says_whose_pile_goes_to_whom():
    calls = [
        replace(WIN, faces=(giver,), moves=(Move(giver, taker),))
        for giver, taker in [(COW, DUCK), (DUCK, COW), (COW, COW), (COW, None)]
    ]
    calls.append(replace(WIN, kind="tie", faces=(COW, DUCK), moves=SWAP))
    assert len({pixels(playing(call)) for call in calls}) == len(calls)


def test_each_kind_of_ruling_can_be_told_without_reading():
    frames = {pixels(playing(Call(kind, "", (COW,), (Move(COW, DUCK),)))) for kind in KIND_PICTURES}
    assert len(frames) == len(KIND_PICTURES)


def test_a_late_answers_light_does_not_look_like_a_win():
    stage = np.s_[:, 90:]
    dark = playing(WIN)
    lit = replace(dark, lit=frozenset({DUCK.seat}))
    assert (seen(dark)[stage] == seen(lit)[stage]).all()


@pytest.mark.parametrize(
    ("ms", "words"), [(0, "0 ms"), (0.4, "0.4 ms"), (132.4, "132 ms"), (1640, "1.6 s")]
)
def test_a_margin_is_as_exact_as_it_needs_to_be(ms, words):
    assert str(duration(ms)) == words


@pytest.mark.parametrize("winner", FIVE, ids=lambda face: face.picture)
def test_a_win_is_gold_in_every_seat_so_that_a_red_one_is_no_error(winner):
    surface, _ = paint(replace(playing(replace(WIN, faces=(winner,))), won=True))
    gold, red = (
        pygame.mask.from_threshold(surface, each, (2, 2, 2)) for each in (GOLD, SEAT_COLOURS[1])
    )
    assert gold.count() > 800 * 480 / 2 > 20 * red.count()


@pytest.mark.parametrize("layout", ["upright", "table"])
@pytest.mark.parametrize("size", [(800, 480), (480, 320)], ids=str)
def test_a_ruling_shows_two_animals_and_the_winner_is_a_third_of_the_display_high(layout, size):
    animals = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Canvas, "picture", lambda _, name, area: animals.append((name, area.height)))
        paint(replace(playing(WIN), layout=layout), size)
    (winner, tall), (loser, less_tall) = (each for each in animals if each[0] in set(Animal))
    assert (winner, loser, tall > size[1] / 3, tall > less_tall) == ("cow", "duck", True, True)


def test_a_press_in_held_play_makes_the_awaited_button_jump():
    held = replace(playing(REDEAL), held=True)
    assert changed(seen(held), seen(replace(held, answered_at=START), now=START + 0.3)).sum() > 5000


def test_a_head_start_is_visible_on_the_smallest_display():
    def with_badge(badge):
        return pixels(
            Screen(Seats("", "buzzer", (replace(COW, badge=badge), *FIVE[1:]))), (320, 240)
        )

    assert len({with_badge(each) for each in ("", "head_start", "buzzer")}) == 3
