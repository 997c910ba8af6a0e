import pytest

from referee.hearing.detector.voices import (
    MOST_TAKES,
    Take,
    example_of,
    odd_one_out,
    sounds_like,
    voice_of,
)
from referee.rules.animals import Animal
from tests.hearing.spoken import room, shout


def take(animal, number):
    return room((0.1, shout("Lily", animal, number)))


def test_a_great_many_takes_of_one_sound_are_thinned_out():
    assert len(voice_of([Take("Lily", Animal.COW, take("cow", 0))] * 20).given) == MOST_TAKES


@pytest.mark.parametrize(
    ("animals", "odd"), [("cow cow cow", None), ("cow chick cow", 1), ("cow chick", None)]
)
def test_a_take_of_the_wrong_sound_is_the_odd_one_out(animals, odd):
    assert odd_one_out([take(animal, n) for n, animal in enumerate(animals.split())]) == odd


@pytest.mark.parametrize(("sound", "like"), [("cow", Animal.COW), ("pig", None)])
def test_a_player_who_moos_for_the_pig_too_is_found_out(sound, like):
    given = [example_of(take(animal, 0), Animal(animal)) for animal in ("chick", "cow", "cat")]
    assert sounds_like(example_of(take(sound, 3), Animal.PIG), given) == like
