"""Format 2: the rest after a duel, and claims that may or may not open the next."""

import pytest

from referee.errors import Refused
from referee.rules.crazy_farm.rest import Rest
from referee.rules.crazy_farm.setup import rest_ms_for
from tests.rules.table import Table

FIRST = ("win", "Lily", "Noah")


def after_a_duel(**options):
    """It closes at 2700, and its rest ends at 4200."""
    table = Table("Lily", "Noah", "Mia", "Tom", **{"format": 2} | options)
    table.buzz("Lily", at=1000)
    table.buzz("Noah", at=1200)
    return table


@pytest.mark.parametrize(
    ("presses", "more"),
    [
        ({"Lily": 4199}, []),
        ({"Lily": 4200}, [("win", "Lily", None)]),
        ({"Noah": 4199}, []),
        ({"Noah": 4200}, [("win", "Noah", None)]),
        ({"Mia": 2700}, [("win", "Mia", None)]),
        ({"Mia": 1701}, []),
        ({"Mia": 1701, "Tom": 3201}, [("win", "Mia", "Tom")]),
        ({"Mia": 1701, "Tom": 3202}, [("win", "Tom", None)]),
        ({"Mia": 2000, "Tom": 2030}, [("tie", "Mia", "Tom")]),
        ({"Mia": 2000, "Noah": 2600}, []),
        ({"Mia": 2000, "Noah": 2800}, [("win", "Mia", "Noah")]),
        ({"Noah": 3000, "Lily": 3200}, []),
        ({"Noah": 3000, "Lily": 3200, "Mia": 3400}, [("win", "Noah", "Mia")]),
        ({"Noah": 4100, "Lily": 4300}, [("win", "Noah", "Lily")]),
    ],
    ids=str,
)
def test_who_presses_after_a_duel(presses, more):
    table = after_a_duel()
    for player, at in presses.items():
        table.buzz(player, at)
    assert table.rulings == [FIRST, *more]


def test_a_third_player_within_half_a_second_is_part_of_the_duel():
    table = after_a_duel()
    table.buzz("Mia", at=1700)
    assert table.rulings == [("win", "Lily", None)]


@pytest.mark.parametrize(("every_ms", "duels"), [(999, 1), (1000, 2)])
def test_a_loser_who_keeps_pressing_is_mashing(every_ms, duels):
    table = after_a_duel()
    for press in range(1, 6):
        table.buzz("Noah", at=1200 + press * every_ms)
    assert len(table.rulings) == duels


def test_after_a_lone_press_or_a_tie_one_more_press_is_not_a_duel():
    for presses in (["Lily"], ["Lily", "Mia"]):
        table = Table("Lily", "Noah", "Mia", format=2)
        for player in presses:
            table.buzz(player, at=1000)
        table.buzz("Mia", at=3600)
        assert len(table.rulings) == 1


@pytest.mark.parametrize("event", ["crazy_farm", "redo"])
@pytest.mark.parametrize("at", [2000, 3000])
def test_a_token_or_the_like_ends_the_rest_and_begins_none(event, at):
    table = after_a_duel()
    table.event(event, at=at)
    table.buzz("Lily", at=3100)
    assert table.rulings == [FIRST, ("win", "Lily", None)]


def test_a_doubtful_claim_does_not_outlast_a_token():
    table = after_a_duel()
    table.buzz("Noah", at=3000)
    table.event("crazy_farm", at=3100)
    table.buzz("Mia", at=3200)
    assert table.rulings == [FIRST, ("win", "Mia", None)]


def test_undo_takes_back_the_second_pair_and_leaves_the_first():
    table = after_a_duel()
    table.buzz("Mia", at=2000)
    table.buzz("Tom", at=2200)
    assert (table.latest.duel.opened, table.latest.verdict.margin_ms) == (2000, 200)
    table.event("undo", at=2300)
    assert table.rulings == [FIRST]


def test_what_is_shouted_after_a_doubtful_press_goes_with_its_duel():
    table = after_a_duel()
    table.buzz("Mia", at=2000)
    table.buzz("Noah", at=3000)
    table.shout("duck", at=2100, by="Mia")  # recognised late
    assert table.rulings == [FIRST, ("win", "Mia", "Tom")]


def test_an_answer_given_before_a_doubt_is_confirmed_is_of_the_earlier_duel():
    table = Table("Lily", "Noah", "Mia", "Tom", format=2)
    table.buzz("Lily", at=1000)
    table.buzz("Mia", at=3600)
    table.event("settle", at=3700, loser="Noah")
    table.buzz("Tom", at=3800)
    assert table.rulings == [FIRST, ("win", "Mia", "Tom")]


def test_head_starts_count_in_a_duel_that_began_as_a_doubt():
    table = after_a_duel(head_starts={"Tom": 300})
    table.buzz("Mia", at=2000)
    table.buzz("Tom", at=2200)
    assert table.rulings == [FIRST, ("win", "Tom", "Mia")]


def test_the_state_says_who_rests_and_until_when():
    table = after_a_duel()
    assert table.game.state.rest == Rest(2700, 4200, "Lily", ("Noah",))
    table.buzz("Noah", at=4000)
    assert (table.game.state.rest.ends, table.game.state.quiet_at) == (4200, 5500)


def test_the_rest_can_be_shortened_or_left_out():
    assert [rest_ms_for(duel_ms) for duel_ms in (1500, 2000, 4000)] == [1125, 1500, 1500]
    none, changed = after_a_duel(rest_ms=0), after_a_duel()
    changed.event("set", at=1500, rest_ms=300)
    for table in (none, changed):
        table.buzz("Lily", at=3000)
        assert len(table.rulings) == 2


def test_format_1_and_games_that_the_box_deals_have_no_rest():
    old = after_a_duel(format=1, rest_ms="unknown")
    old.buzz("Lily", at=2800)
    dealt = Table("Lily", "Noah", decks=["1a 2b", "1b 3c"], format=2)
    dealt.buzz("Lily", at=dealt.flip(2) + 1000)
    assert (len(old.rulings), old.game.state.rest, dealt.game.state.rest) == (2, None, None)


def test_a_winner_of_two_who_goes_on_mooing_wins_only_once():
    table = Table("Lily", "Noah", format=2, timing="shouts")
    for animal, at in (("cow", 1000), ("chick", 1200), ("cow", 3000), ("chick", 3300)):
        table.shout(animal, at)
    assert table.rulings == [FIRST]


def test_a_second_pair_of_unknown_voices_get_their_own_ruling():
    table = Table("Lily", "Noah", "Mia", "Tom", format=2, timing="shouts")
    for animal, at in (("cow", 1000), ("chick", 1200), ("duck", 2200), ("pig", 2400)):
        table.shout(animal, at)
    assert table.rulings == [FIRST, ("win", "Mia", "Tom")]


@pytest.mark.parametrize(
    ("later", "flips"), [({}, "Mia"), ({"Lily": 100, "Noah": 300}, "Noah"), ({"Lily": 100}, None)]
)
def test_one_player_flips_after_a_bystander_is_found_out(later, flips):
    table = Table("Lily", "Noah", "Mia", format=2)
    for player, at in {"Mia": 0, **later}.items():
        table.buzz(player, at)
    table.dispute("not_in_duel")
    assert table.game.state.position.flips_next == flips


def test_the_table_corrects_an_experts_animal():
    table = after_a_duel(expert=True)
    table.event("face_up", player="Noah", animal="cow")
    assert table.result["animals"]["Noah"] == "cow"
    table.event("undo")
    assert table.result["animals"]["Noah"] == "frog"
    with pytest.raises(Refused, match="has the cow and the frog"):
        table.event("face_up", player="Noah", animal="pig")
