import numpy as np
import pytest

from referee.hearing.voices import MOST_TAKES, Take, Voices, learn, odd_one_out, taught_alike
from tests.hearing.family import IN_PLAY, takes, voices
from tests.hearing.spoken import room, shout

COW, CHICK, CAT, PIG = IN_PLAY


def whose(some):
    return set(zip(some.players, some.animals, strict=True))


def test_what_is_learnt_survives_being_stored(tmp_path):
    np.savez(tmp_path / "learnt.npz", **voices().to_arrays())
    recalled = Voices.from_arrays(np.load(tmp_path / "learnt.npz", allow_pickle=False))
    np.testing.assert_equal(vars(recalled), vars(voices()))


def test_a_great_many_takes_of_one_sound_are_thinned_out():
    assert 3 < len(learn(takes(("Lily",), (COW,)) * 20).players) <= MOST_TAKES


def test_absent_players_takes_are_used_only_for_what_someone_here_has_not_taught():
    family = learn(takes(("Lily", "Zoë"), (COW, CHICK)) + takes(("Noah",), (COW,)))
    assert whose(family.at_table([COW, CHICK], {"Lily", "Noah"})) == {
        ("Lily", "cow"),
        ("Noah", "cow"),
        ("Lily", "chick"),
        ("Zoë", "chick"),
    }


@pytest.mark.parametrize(
    ("animals", "odd"), [("cow cow cow", None), ("cow chick cow", 1), ("cow chick", None)]
)
def test_a_take_of_the_wrong_sound_is_the_odd_one_out(animals, odd):
    sounds = [room((0.1, shout("Lily", a, n))) for n, a in enumerate(animals.split())]
    assert odd_one_out(sounds) == odd


def test_a_player_who_moos_for_the_pig_too_is_found_out():
    moos = [Take("Lily", PIG, room((0.1, shout("Lily", COW, n)))) for n in (3, 4)]
    family = takes(("Lily",), (COW, CHICK, CAT)) + moos + takes(("Noah",))
    assert taught_alike(family) == [("Lily", COW, PIG)]
