from random import Random
from statistics import mean

import pytest

from referee.rules.crazy_farm import head_starts
from tests.rules.evenings import ADULT, CHILD, game, head_starts_after, share

FAMILY = {"Noah": ADULT, "Lily": CHILD}


@pytest.mark.parametrize("gives_up", [0, 0.7])
def test_by_the_third_game_the_child_wins_about_half_of_the_duels(gives_up):
    shares = []
    for rng in map(Random, range(12)):
        given = head_starts_after(2, FAMILY, rng, gives_up)
        shares.append(share(game(FAMILY, given, rng, duels=400), "Lily"))
    assert 0.4 <= mean(shares) <= 0.6


@pytest.mark.parametrize("speed", [ADULT, CHILD])
def test_equals_are_offered_nothing(speed):
    for rng in map(Random, range(15)):
        assert head_starts_after(2, {"Noah": speed, "Lily": speed}, rng, gives_up=0.3) == {}


def test_a_child_who_never_presses_is_offered_the_most_that_cannot_win_by_copying():
    table = game({"Noah": ADULT, "Lily": (2000, 100)}, {}, Random(0), gives_up=1)
    assert head_starts.suggest([table]) == head_starts.Suggestion("Lily", 500)


def test_the_child_among_three_is_the_one_offered_a_head_start():
    table = game({**FAMILY, "Mia": ADULT}, {}, Random(0), gives_up=0.5, duels=40)
    assert head_starts.suggest([table]).player == "Lily"


def test_too_big_a_head_start_is_lowered_rather_than_matched():
    table = game({"Noah": ADULT, "Lily": ADULT}, {"Lily": 400}, Random(0))
    suggestion = head_starts.suggest([table])
    assert suggestion.player == "Lily"
    assert suggestion.head_start_ms <= 50
