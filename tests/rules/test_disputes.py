import pytest

from referee.errors import Refused
from tests.rules.table import Table


@pytest.fixture
def table():
    """Noah has just beaten Lily, in the expert variant."""
    table = Table("Lily", "Noah", "Mia", expert=True)
    table.buzz("Noah", at=1000)
    table.buzz("Lily", at=1200)
    return table


@pytest.mark.parametrize(
    ("reason", "more", "rulings", "turned"),
    [
        ("wrong_sound", {}, [("wrong_sound", "Lily", "Noah")], {"frog"}),
        ("no_match", {}, [("no_match", None, "Noah")], set()),
        ("covered", {}, [("annulled", None, None)], set()),
        ("not_in_duel", {}, [("no_match", None, "Noah"), ("win", "Lily", None)], set()),
        ("tie", {"players": ["Mia", "Noah"]}, [("tie", "Noah", "Mia")], set()),
        ("winner", {"player": "Mia"}, [("win", "Mia", "Noah")], {"frog"}),
        ("winner", {"player": "Noah"}, [("win", "Noah", "Lily")], {"dog"}),
        ("winner", {"player": "Lily", "loser": "Mia"}, [("win", "Lily", "Mia")], {"sheep"}),
    ],
)
def test_a_dispute_changes_the_ruling_and_the_animals_follow(table, reason, more, rulings, turned):
    table.dispute(reason, **more)
    assert table.rulings == rulings
    assert table.result["rulings"][0]["disputed"]
    assert set(table.result["animals"].values()) - {"chick", "cow", "pig"} == turned


def test_a_second_dispute_is_still_about_whoever_claimed_first(table):
    table.dispute("wrong_sound")
    table.dispute("no_match")
    assert table.rulings == [("no_match", None, "Noah")]


def test_undo_goes_back_to_the_start_and_redo_comes_forward_again(table):
    table.dispute("covered")
    table.event("crazy_farm")
    latest = table.result
    for _ in range(5):
        table.event("undo")
    assert (table.rulings, table.result["tokens"]) == ([], 0)
    for _ in range(5):
        table.event("redo")
    assert table.result == latest


def test_a_new_duel_leaves_nothing_to_redo(table):
    table.event("undo")
    table.buzz("Mia")
    table.event("redo")
    assert table.rulings == [("win", "Mia", None)]


def test_who_lost_is_still_known_after_a_token_is_turned_back(table):
    table.buzz("Mia")
    table.event("crazy_farm")
    table.event("settle", loser="Noah")
    table.event("undo")
    assert (table.rulings[-1], table.result["tokens"]) == (("win", "Mia", "Noah"), 0)
    table.event("undo")
    assert table.rulings == [("win", "Noah", "Lily")]


@pytest.mark.parametrize(
    ("discards", "winners"),
    [(None, []), ({"Lily": 2, "Mia": 1}, ["Mia"]), ({"Lily": 1, "Mia": 1}, ["Lily", "Mia"])],
)
def test_the_smallest_deck_wins_and_then_the_smallest_pile(table, discards, winners):
    for _ in range(3):
        table.event("crazy_farm")
    table.buzz("Noah")
    table.event("counts", decks={"Lily": 4, "Noah": 9, "Mia": 4}, discards=discards)
    assert (table.result["over"], table.result["winners"], len(table.rulings)) == (True, winners, 1)


@pytest.mark.parametrize(
    ("event", "fields", "cause"),
    [
        ("dispute", {"reason": "winner"}, 'needs the "player"'),
        ("dispute", {"reason": "winner", "player": "Mia", "loser": "Mia"}, "both win and lose"),
        ("dispute", {"reason": "tie", "players": ["Mia"]}, "two or more"),
        ("winners", {"players": ["Mia"]}, "after the third token"),
        ("flip", {}, "with real cards"),
    ],
)
def test_a_refused_event_changes_nothing(table, event, fields, cause):
    before = table.game.state
    with pytest.raises(Refused, match=cause):
        table.event(event, **fields)
    assert table.game.state is before
