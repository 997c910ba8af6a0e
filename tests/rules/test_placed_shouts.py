"""Format 2: shouts of which the box knows who, but not what."""

import pytest

from referee.errors import Refused
from tests.rules.table import Table


def by_shouts(*names, **options):
    return Table(*names or ("Lily", "Noah", "Mia"), format=2, timing="shouts", **options)


@pytest.mark.parametrize(
    ("shouts", "ruling"),
    [
        ([(0, "Lily", None), (80, "Mia", "chick")], ("tie", "Lily", "Mia")),
        ([(0, "Lily", None), (200, "Mia", None), (300, "Noah", None)], ("win", "Lily", None)),
        ([(0, "Lily", None), (200, "Mia", None), (700, "Lily", "cow")], ("win", "Lily", "Noah")),
        ([(0, "Lily", None), (200, "Mia", None), (700, "Lily", "chick")], ("win", "Lily", "Mia")),
        ([(0, "Lily", None), (200, None, "cow")], ("win", "Lily", None)),
        ([(0, "Lily", None), (200, "Mia", None), (0, "Lily", "cow")], ("win", "Lily", "Noah")),
        (
            [(0, "Lily", None), (200, "Mia", None), (0, "Lily", "cat")],
            ("wrong_sound", "Mia", "Lily"),
        ),
    ],
)
def test_a_placed_shout_is_a_claim(shouts, ruling):
    table = by_shouts()
    for at, player, animal in shouts:
        table.shout(animal, at, by=player)
    assert table.rulings == [ruling]


def test_the_only_other_player_who_pressed_loses_to_a_placed_shout():
    table = by_shouts()
    table.buzz("Mia", at=900)
    table.shout(None, at=1000, by="Lily")
    assert table.rulings == [("win", "Lily", "Mia")]


def test_a_shout_that_is_only_unsure_keeps_the_slower_player_from_winning():
    table = by_shouts()
    table.shout(None, at=1000, unsure=True)
    table.shout(None, at=1300, by="Mia")
    assert table.rulings == [("undecided", None, None)]


def test_a_doubtful_shout_that_is_named_later_keeps_its_name():
    table = by_shouts("Lily", "Noah", "Mia", "Tom")
    for at, player in ((0, "Lily"), (200, "Noah"), (1000, "Mia"), (1200, "Tom")):
        table.shout(None, at, by=player)
    table.shout("cow", at=1000, by="Mia")
    assert table.rulings == [("win", "Lily", "Noah"), ("win", "Mia", "Noah")]


def test_by_buzzers_it_is_never_a_wrong_sound():
    table = Table("Lily", "Noah", format=2)
    table.buzz("Lily", at=1000)
    table.shout(None, at=1050, by="Lily")
    assert table.rulings == [("win", "Lily", "Noah")]


@pytest.mark.parametrize(
    ("shouts", "ruling"),
    [
        ([(0, "Lily", None)], ("win", "Lily", "Noah")),
        ([(0, "Lily", None), (200, "Mia", None)], ("win", "Lily", "Mia")),
        ([(0, "Lily", None), (50, "Mia", "chick")], ("tie", "Lily", "Mia")),
        ([(0, "Tom", None)], ("no_match", None, "Tom")),
        ([(0, "Lily", None), (0, "Lily", "duck")], ("wrong_sound", "Noah", "Lily")),
    ],
)
def test_when_the_box_deals_it_is_a_press(shouts, ruling):
    table = by_shouts("Lily", "Noah", "Mia", "Tom", decks=["1a 5e", "1b 6e", "2a 7e", "3c 4f"])
    flipped = table.flip(4)
    for at, player, animal in shouts:
        table.shout(animal, flipped + 1000 + at, by=player)
    assert table.rulings == [ruling]


def test_a_shout_that_says_nothing_is_refused_and_format_1_needs_the_animal():
    with pytest.raises(Refused, match="a shout needs"):
        by_shouts().shout(None)
    with pytest.raises(Refused, match='"animal" is missing'):
        Table("Lily", "Noah", format=1).shout(None, by="Lily")
