from dataclasses import replace

import numpy as np
import pygame
import pytest

from referee.games.crazy_farm.views import Dealt
from referee.ui.drawing.palette import INK
from referee.ui.views import Screen
from tests.language.reading import Reader
from tests.tools.gallery import FIVE, SETTLED, START, WIN, hands
from tests.ui.looking import changed, paint, seen

MM_PER_PIXEL = 108 / 800


def table(top="4c", **state):
    return Screen(Dealt(hands(FIVE, "1a", "2b", top, "6d", "7e"), 0, None, **state))


@pytest.mark.parametrize("size", [(800, 480), (320, 240)], ids=str)
def test_a_flipped_card_is_whole_on_its_first_frame(size):
    def difference(now):
        one, other = (table(top, flipped=3, flipped_since=START) for top in ("4c", "5f"))
        return changed(seen(one, size, now), seen(other, size, now)).sum()

    assert difference(START) == difference(SETTLED) > 0


def test_a_ruling_neither_hides_nor_moves_the_cards():
    def card(**state):
        return changed(seen(table("4c", **state)), seen(table("5f", **state)))

    assert (card() == card(call=WIN)).all()


def test_a_pile_flies_from_the_winner_to_the_losers_deck():
    def flying_at(seconds):
        three = Screen(Dealt(hands(FIVE[:3], "1a", "2b", "3c"), 0, None, call=WIN))
        below_banner = np.s_[:, 80:]
        moving, still = (seen(three, now=now) for now in (START + seconds, SETTLED))
        return np.argwhere(changed(moving[below_banner], still[below_banner])).mean(axis=0)

    (early_x, early_y), (late_x, late_y) = flying_at(0.03), flying_at(0.47)
    assert early_x < 800 / 3 < late_x < 2 * 800 / 3
    assert early_y < late_y


def test_on_a_flat_display_the_far_players_card_faces_them():
    def number(layout):
        one, other = (Dealt(hands(FIVE[:2], "1a", top), 0, None) for top in ("4c", "7c"))
        pixels = changed(*(seen(Screen(each, layout=layout)) for each in (one, other)))
        across, down = (np.flatnonzero(pixels.any(axis=axis)) for axis in (1, 0))
        return pixels[across[0] : across[-1] + 1, down[0] : down[-1] + 1]

    assert (number("table") == number("upright")[::-1, ::-1]).all()
    assert (number("table") != number("upright")).any()


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_number_has_that_many_dots_of_three_millimetres_on_the_five_inch_display(players):
    def dots(top):
        shown = Dealt(hands(FIVE[:players], *[""] * (players - 1), top), 0, None)
        surface, _ = paint(Screen(shown, layout="table"))
        blots = pygame.mask.from_threshold(surface, INK, (2, 2, 2)).connected_components(300)
        boxes = [(blot.count(), blot.get_bounding_rects()[0]) for blot in blots]
        return [
            box.width
            for area, box in boxes
            if abs(box.width - box.height) <= 2 and area > 0.68 * box.width**2
        ]

    for number in range(1, 8):
        widths = dots(f"{number}d")
        assert len(widths) == number
        assert min(widths) * MM_PER_PIXEL > 3


def test_a_deck_is_a_stack_that_grows_and_has_no_figure_to_mistake_for_a_card():
    def with_deck(cards):
        first, second = hands(FIVE[:2], "", "")
        return Screen(Dealt((replace(first, deck=cards), second), 3, None))

    reader = Reader()
    reader.look_at(with_deck(7))
    empty = seen(with_deck(0))
    sizes = [changed(empty, seen(with_deck(cards))).sum() for cards in (1, 13, 25, 49)]
    assert (reader.texts, sizes) == (set(), sorted({*sizes} - {0}))
