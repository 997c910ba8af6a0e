"""From format 4, players come and go, head starts change, and the game can end at any time."""

import pytest

from referee.errors import Refused
from referee.rules.crazy_farm.events import Buzz, Shout
from referee.rules.crazy_farm.held import Dealing, Hold
from tests.rules.table import Table

TOM = {"name": "Tom", "animal": "duck", "other_side": "donkey"}


def duel(table, first, second, gap_ms=200):
    table.buzz(second, at=table.buzz(first) + gap_ms)


def test_a_head_start_may_be_a_second_and_a_half_but_only_from_format_4():
    table = Table("Lily", "Noah", head_starts={"Lily": 1500}, format=4)
    duel(table, "Noah", "Lily", gap_ms=1400)
    assert (table.rulings, table.latest.verdict.margin_ms) == ([("win", "Lily", "Noah")], 100)
    with pytest.raises(Refused, match="at most 1000 before format 4"):
        Table("Lily", "Noah", head_starts={"Lily": 1001}, format=3)
    with pytest.raises(Refused, match="head_start_ms"):
        Table("Lily", "Noah", head_starts={"Lily": 1501}, format=4)


def test_a_new_head_start_holds_from_the_next_duel():
    table = Table("Lily", "Noah", format=4)
    table.buzz("Noah", at=1000)
    table.event("adjust", at=1100, player="Lily", head_start_ms=600)
    table.buzz("Lily", at=1400)
    duel(table, "Noah", "Lily", gap_ms=400)
    assert table.rulings == [("win", "Noah", "Lily"), ("win", "Lily", "Noah")]


def test_a_ruling_waits_for_a_little_one_only_while_she_could_still_join_the_duel():
    table = Table("Lily", "Noah", "Mia", head_starts={"Lily": 1200}, format=4)
    table.buzz("Noah", at=1000)
    assert table.latest.certain_at == 2240
    table.buzz("Mia", at=1100)
    assert table.latest.certain_at == 1600


@pytest.mark.parametrize(
    ("pressed_at", "ruling"),
    [
        (900, ("win", "Lily", "Noah")),
        (1050, ("tie", "Lily", "Noah")),
        (1200, ("win", "Noah", "Lily")),
    ],
)
def test_a_shy_child_buzzes_while_the_others_shout(pressed_at, ruling):
    table = Table("Lily", "Noah", "Mia", timing="shouts", format=4)
    table.event("adjust", at=0, player="Lily", uses_buzzer=True)
    table.shout("chick", at=1000, by="Noah")
    table.buzz("Lily", at=pressed_at)
    table.buzz("Mia")
    table.shout("pig", by="Lily")
    assert table.rulings == [ruling]


def test_a_newcomer_sits_in_seat_order_and_duels():
    table = Table("Lily", "Noah", "Mia", format=4)
    table.event("leave", player="Noah")
    table.event("join", newcomer={**TOM, "animal": " Duck"})
    table.buzz("Noah")
    duel(table, "tom", "Mia")
    assert table.game.state.setup.names == ("Lily", "Tom", "Mia")
    assert table.rulings == [("win", "Tom", "Mia")]
    assert table.result["animals"] == {"Lily": "chick", "Tom": "duck", "Mia": "pig"}


def test_a_duel_is_disputed_among_those_who_were_there_for_it():
    table = Table("Lily", "Noah", "Mia", expert=True, format=4)
    table.buzz("Lily")
    table.event("leave", player="Mia")
    table.dispute("winner", player="Lily")
    assert table.rulings == [("win", "Lily", None)]  # and not Noah, as the other one of two
    table.event("settle", loser="Mia")
    assert (table.rulings, table.result["animals"]) == (
        [("win", "Lily", "Mia")],
        {"Lily": "chick", "Noah": "cow"},
    )


def test_undo_sends_nobody_away_and_brings_nobody_back():
    table = Table("Lily", "Noah", "Mia", expert=True, format=4)
    duel(table, "Lily", "Noah")
    table.event("join", newcomer=TOM)
    table.event("leave", player="Mia")
    assert table.result["animals"] == {"Lily": "chick", "Noah": "frog", "Tom": "duck"}
    table.event("undo")
    assert table.result["animals"] == {"Lily": "chick", "Noah": "cow", "Tom": "duck"}


@pytest.mark.parametrize(
    ("event", "fields", "cause"),
    [
        ("leave", {"player": "Noah"}, "takes 2 to 5 players, not 1"),
        ("join", {"newcomer": {"name": "Tom", "animal": "cow"}}, "the cow is in play twice"),
        ("join", {"newcomer": {**TOM, "seat": 1}}, "two players are in seat 1"),
        ("join", {"newcomer": {**TOM, "name": "Lily"}}, 'two players are called "Lily"'),
        ("adjust", {"player": "Lily"}, '"adjust" needs'),
        ("out", {"player": "Mia"}, "Mia is not at the table"),
        ("winners", {"players": ["Mia"]}, "Mia is not at the table"),
        ("counts", {"decks": {"Lily": 3}}, "no count for Noah"),
    ],
)
def test_what_cannot_be_is_refused_with_the_cause(event, fields, cause):
    table = Table("Lily", "Noah", "Mia", format=4)
    table.event("leave", player="Mia")
    with pytest.raises(Refused, match=cause):
        table.event(event, **fields)


def test_nobody_comes_or_goes_when_the_box_deals_or_in_an_older_game():
    with pytest.raises(Refused, match='no "leave" when the box deals'):
        Table("Lily", "Noah", "Mia", decks=["1a", "2a", "3a"], format=4).event(
            "leave", player="Mia"
        )
    with pytest.raises(Refused, match='unknown event "leave"'):
        Table("Lily", "Noah", "Mia", format=3).event("leave", player="Mia")


def test_the_table_may_stop_and_count_at_any_time():
    table = Table("Lily", "Noah", format=4)
    table.event("counts", decks={"Lily": 9, "Noah": 9})
    table.buzz("Lily")
    assert (table.result["over"], table.result["winners"], table.rulings) == (True, [], [])
    table.event("winners", players=["Noah"])
    assert (table.result["winners"], table.result["tokens"]) == (["Noah"], 0)
    table.event("undo")
    table.event("undo")
    assert not table.result["over"]


def test_the_record_says_what_play_is_waiting_for():
    table, holds = Table("Lily", "Noah", format=4), []
    for event in ("pause", "resume", "crazy_farm", "pause", "undo", "redo", "resume"):
        table.event(event)
        holds.append(table.game.state.hold)
    assert holds == [Hold.PAUSE, None, Hold.REDEAL, Hold.REDEAL, Hold.PAUSE, Hold.REDEAL, None]


def test_a_typed_record_needs_no_word_that_the_redeal_is_over():
    table = Table("Lily", "Noah", format=4)
    table.buzz("Lily", at=table.event("crazy_farm") + 2000)
    assert (table.rulings, table.game.state.hold) == ([("win", "Lily", "Noah")], None)


@pytest.mark.parametrize(
    ("timing", "events", "is_a_duel"),
    [
        ("buzzers", [Buzz(10_000, "Lily"), Buzz(11_500, "Noah")], True),
        ("buzzers", [Buzz(10_000, "Lily"), Buzz(11_501, "Noah")], False),
        ("buzzers", [Buzz(9_999, "Lily"), Buzz(10_200, "Noah")], False),
        ("buzzers", [Buzz(10_000, "Lily"), Buzz(11_200, "Lily")], False),
        ("buzzers", [Buzz(9_500, "Lily"), Buzz(10_100, "Lily"), Buzz(10_200, "Noah")], False),
        ("buzzers", [Shout(10_000, "cow", "Lily"), Buzz(10_200, "Noah")], False),
        ("shouts", [Shout(10_300, "cow", "Lily"), Shout(10_100, None, "Noah")], True),
        ("shouts", [Shout(10_000, "cow", "Lily"), Shout(10_100, None, "Noah", True)], False),
    ],
)
def test_a_table_that_was_dealing_has_played_on_once_two_players_claim(timing, events, is_a_duel):
    state, dealing = Table("Lily", "Noah", timing=timing, format=4).game.state, Dealing(0)
    duels = [dealing.duel(state, event) for event in events]
    assert duels[-1] == (sorted(events, key=lambda each: each.t) if is_a_duel else [])
