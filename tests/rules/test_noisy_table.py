"""Format 3: coughs, drumming and shorter duels. Format 2 goes on judging them as it did."""

import pytest

from tests.rules.table import Table

UNDECIDED = ("undecided", None, None)


def shouting(format=3):
    return Table("Lily", "Noah", "Mia", format=format, timing="shouts")


@pytest.mark.parametrize(("format", "duel_ms", "duels"), [(3, None, 2), (2, None, 1), (3, 2500, 1)])
def test_a_pair_who_press_two_seconds_after_a_lone_press(format, duel_ms, duels):
    table = Table("Lily", "Noah", "Mia", format=format, duel_ms=duel_ms)
    for player, at in (("Mia", 0), ("Lily", 2000), ("Noah", 2200)):
        table.buzz(player, at)
    assert len(table.rulings) == duels


@pytest.mark.parametrize(("format", "rulings"), [(3, []), (2, [UNDECIDED])])
def test_a_cough_alone(format, rulings):
    table = shouting(format)
    table.shout(None, at=0, by="Mia", unsure=True)
    assert (table.rulings, bool(table.game.state.rest)) == (rulings, bool(rulings))


@pytest.mark.parametrize(("at", "ruling"), [(1000, UNDECIDED), (1001, ("win", "Lily", "Noah"))])
def test_a_clear_shout_after_an_unsure_one(at, ruling):
    table = shouting()
    table.shout(None, at=0, by="Mia", unsure=True)
    table.shout("cow", at, by="Lily")
    assert table.rulings == [ruling]


@pytest.mark.parametrize(("second", "rulings"), [("Mia", []), ("Noah", [UNDECIDED])])
def test_two_unsure_shouts_are_a_duel_unless_one_player_made_both(second, rulings):
    table = shouting()
    table.shout(None, at=0, by="Mia", unsure=True)
    table.shout(None, at=300, by=second, unsure=True)
    assert table.rulings == rulings


def test_a_cough_does_not_turn_the_losers_grumble_into_a_win():
    table = shouting()
    for by, at in (("Lily", 0), ("Noah", 200), ("Noah", 2000)):
        table.shout(None, at, by)
    table.shout(None, at=2300, by="Mia", unsure=True)
    assert table.rulings == [("win", "Lily", "Noah")]


@pytest.mark.parametrize(
    ("format", "every_ms", "duels"), [(3, 1999, 1), (3, 2000, 3), (2, 1999, 2)]
)
def test_a_child_drums_on_their_buzzer(format, every_ms, duels):
    table = Table("Lily", "Noah", "Mia", format=format)
    for press in range(5):
        table.buzz("Mia", at=press * every_ms)
    assert len(table.rulings) == duels


@pytest.mark.parametrize(
    ("format", "animal", "is_a_false_call"), [(3, None, False), (3, "cow", True), (2, None, True)]
)
def test_a_noise_from_a_player_with_no_match_when_the_box_deals(format, animal, is_a_false_call):
    table = Table("Lily", "Noah", decks=["1a 3c", "2b 4d"], format=format, timing="shouts")
    table.shout(animal, at=table.flip(2) + 1000, by="Lily")
    assert table.rulings == [("no_match", None, "Lily")] * is_a_false_call
    assert bool(table.game.state.duel) is is_a_false_call
