from dataclasses import replace

import numpy as np
import pygame
import pytest

from referee.games.crazy_farm.drawing.calls import KIND_PICTURES
from referee.games.crazy_farm.views import Call, Move, Play
from referee.language.units import duration
from referee.ui.drawing.palette import SEAT_COLOURS
from referee.ui.views import Screen
from tests.tools.gallery import COW, DUCK, FIRST_WORD, FIVE, START, SWAP, WIN
from tests.ui.looking import changed, paint, pixels, seen


def playing(call, **state):
    return Screen(Play(FIVE, 1, call, **state))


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


def test_a_win_floods_the_screen_with_the_winners_colour():
    surface, _ = paint(replace(playing(WIN), flood=COW.seat))
    flooded = pygame.mask.from_threshold(surface, SEAT_COLOURS[COW.seat], (2, 2, 2))
    assert flooded.count() > 800 * 480 / 4


def test_the_winner_is_big_on_the_very_first_frame():
    cow, duck = (playing(replace(FIRST_WORD, faces=(face,))) for face in (COW, DUCK))
    columns = changed(seen(cow, now=START), seen(duck, now=START)).any(axis=1)
    assert columns.sum() > 200


def test_the_arrow_says_whose_pile_goes_to_whom():
    moves = [(Move(COW, DUCK),), (Move(DUCK, COW),), (Move(COW, COW),), SWAP]
    assert len({pixels(playing(replace(WIN, moves=each))) for each in moves}) == len(moves)


def test_each_kind_of_ruling_can_be_told_without_reading():
    frames = {pixels(playing(Call(kind, "", (COW,)))) for kind in KIND_PICTURES}
    assert len(frames) == len(KIND_PICTURES)


def test_a_late_answers_light_does_not_look_like_a_win():
    stage = np.s_[:, :280]
    dark = playing(WIN)
    lit = replace(dark, lit=frozenset({DUCK.seat}))
    assert (seen(dark)[stage] == seen(lit)[stage]).all()


@pytest.mark.parametrize(
    ("ms", "words"), [(0, "0 ms"), (0.4, "0.4 ms"), (132.4, "132 ms"), (1640, "1.6 s")]
)
def test_a_margin_is_as_exact_as_it_needs_to_be(ms, words):
    assert str(duration(ms)) == words


def test_a_head_start_is_visible_on_the_smallest_display():
    def with_head_start(ms):
        faces = (replace(COW, head_start_ms=ms, note="3 duels"), *FIVE[1:])
        return pixels(Screen(Play(faces, 0, WIN)), (320, 240))

    assert len({with_head_start(ms) for ms in (0, 100, 200)}) == 3
