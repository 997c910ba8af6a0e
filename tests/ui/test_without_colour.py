"""What a colour-blind player can tell apart, on the smallest displays."""

from dataclasses import replace
from itertools import combinations

import pygame
import pytest

from referee.games.crazy_farm.drawing.cards import PATTERN_INKS
from referee.games.crazy_farm.views import Dealt
from referee.rules.seats import SEATS
from referee.ui.drawing import shapes
from referee.ui.drawing.palette import SEAT_INKS
from referee.ui.drawing.sprites import rasterise
from referee.ui.views import Menu, Screen
from tests.tools.gallery import FIVE, GALLERY, HOME, hands
from tests.ui.looking import changed, greys, paint, seen

ALL_INKS = (*PATTERN_INKS.values(), *SEAT_INKS.values())
SMALL = [(480, 320), (320, 240), (240, 320)]


def table(top):
    return Screen(Dealt(hands(FIVE, top, "1a", "1a", "1a", "1a"), 0, None))


@pytest.mark.parametrize("size", SMALL, ids=str)
def test_the_seven_patterns_differ_over_much_of_a_card(size):
    cards = {pattern: seen(table(f"4{pattern}"), size) for pattern in "abcdefg"}
    patterned = sum(changed(cards["a"], card) for card in cards.values()) > 0
    assert patterned.sum() > 1000
    for one, other in combinations(cards, 2):
        assert changed(cards[one], cards[other]).sum() > 0.4 * patterned.sum(), (one, other)


@pytest.mark.parametrize("size", SMALL, ids=str)
def test_the_seven_numbers_differ(size):
    cards = {number: seen(table(f"{number}c"), size) for number in range(1, 8)}
    for one, other in combinations(cards, 2):
        assert changed(cards[one], cards[other]).sum() > 30, (one, other)


def test_a_cards_colour_is_its_patterns_whoever_holds_it():
    def inks(*tops):
        surface, _ = paint(Screen(Dealt(hands(FIVE[:2], *tops), 0, None)), (320, 240))
        masks = {ink: pygame.mask.from_threshold(surface, ink, (1, 1, 1)) for ink in ALL_INKS}
        return {ink for ink, mask in masks.items() if mask.count() > 800}

    for pattern, ink in PATTERN_INKS.items():
        assert inks(f"1{pattern}", "") == inks("", f"6{pattern}") == {ink}
    assert len(set(ALL_INKS)) == 7 + len(SEATS)


def test_seats_shapes_differ_in_outline_alone():
    outlines = {
        seat: pygame.mask.from_surface(rasterise(shapes.seat_shape(seat), (16, 16)))
        for seat in SEATS
    }
    for one, other in combinations(SEATS, 2):
        shared = outlines[one].overlap_area(outlines[other], (0, 0))
        assert outlines[one].count() + outlines[other].count() - 2 * shared >= 16, (one, other)


def test_buzzers_would_differ_even_if_they_were_one_colour():
    white = {seat: greys(rasterise(shapes.seat_buzzer(seat), (48, 48))) > 240 for seat in SEATS}
    for one, other in combinations(SEATS, 2):
        assert (white[one] != white[other]).sum() >= 20, (one, other)


@pytest.mark.parametrize("size", SMALL, ids=str)
def test_the_cursor_shows(size):
    first, second = (seen(Screen(Menu("Home", HOME, cursor)), size) for cursor in (0, 1))
    assert changed(first, second).sum() > 1000


@pytest.mark.parametrize("seat", SEATS)
def test_a_lit_seat_shows(seat):
    dark = GALLERY["play_win"]
    lit = replace(dark, lit=frozenset({seat}))
    assert changed(seen(dark, (320, 240)), seen(lit, (320, 240))).sum() > 200
