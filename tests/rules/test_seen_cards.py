"""Real cards under a camera."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.errors import Refused
from referee.rules.game import Game
from tests.rules.table import FARM, Table

NAMES = ("Lily", "Noah", "Mia", "Tom")


def showing(*cards, **options):
    table = Table(*NAMES[: len(cards)], format=4, **options)
    for name, card in zip(NAMES, cards, strict=False):
        see(table, name, card, 1000)
    return table


def see(table, player, card, at=None):
    return table.event("seen", at, player=player, card=card)


@pytest.mark.parametrize(
    ("hidden", "read_at", "ruling"),
    [
        (False, 5500, ("win", "Lily", "Noah")),
        (False, 5501, ("no_match", None, "Lily")),
        (True, 6500, ("win", "Lily", "Noah")),
        (True, 6501, ("win", "Lily", None)),
    ],
)
def test_a_card_that_is_read_soon_after_a_claim_counts_for_it(hidden, read_at, ruling):
    table = showing("1a", "2b", "5e", duel_ms=1000)
    if hidden:
        see(table, "Noah", "hidden", 4900)
    table.buzz("Lily", 5000)
    see(table, "Noah", "1c", read_at)
    assert table.rulings == [ruling]


@pytest.mark.parametrize(("at", "kind"), [(5500, "annulled"), (5501, "no_match")])
def test_a_claim_is_too_late_for_half_a_second_and_then_false(at, kind):
    table = showing("1a", "1b", "5e")
    see(table, "Noah", "3c", 5000)
    table.buzz("Lily", at)
    assert table.latest.kind == kind


def test_the_card_that_covers_one_match_may_make_another():
    table = showing("1a", "1b", "5e")
    see(table, "Noah", "5c", 4800)
    table.buzz("Lily", 5000)
    table.buzz("Mia", 5400)
    assert table.rulings == [("annulled", None, None), ("win", "Mia", "Noah")]


def test_a_laugh_opens_no_duel_and_does_not_use_up_the_laughers_claim():
    table = showing("1a", "2b", "5e", timing="shouts")
    table.shout(None, 5000, by="Lily")
    see(table, "Noah", "1c", 6000)
    table.shout("cow", 6800, by="Lily")
    table.shout("chick", 7200, by="Noah")
    assert (table.rulings, table.latest.verdict.margin_ms) == ([("win", "Lily", "Noah")], 400)


@pytest.mark.parametrize("onlooker_at", [4970, 5000, 5030, 5300])
def test_an_onlooker_who_is_level_or_later_counts_for_nothing(onlooker_at):
    table = showing("1a", "1b", "5e")
    table.buzz("Lily", 5000)
    table.buzz("Mia", onlooker_at)
    assert table.rulings == [("win", "Lily", "Noah")]


def test_two_who_match_tie_but_two_with_different_matches_do_not():
    table = showing("1a", "1b", "5e", "5f")
    table.buzz("Lily", 5000)
    table.buzz("Mia", 5010)
    table.buzz("Mia", 15000)
    table.buzz("Tom", 15010)
    assert table.rulings == [("win", "Lily", "Noah"), ("tie", "Mia", "Tom")]


def test_two_false_callers_cost_only_the_first():
    table = showing("1a", "2b", "5e")
    table.buzz("Lily", 5000)
    table.buzz("Noah", 5200)
    assert table.rulings == [("no_match", None, "Lily")]


def test_one_of_two_matches_is_not_guessed():
    table = showing("1a", "1b", "5a")
    table.buzz("Lily")
    assert table.rulings == [("win", "Lily", None)]


def test_a_slow_loser_whom_the_box_could_not_name_makes_no_false_call():
    table = showing("1a", "1b", "5a", "7g")
    table.buzz("Lily")
    table.buzz("Mia")
    table.buzz("Tom")
    assert table.rulings == [("win", "Lily", None), ("no_match", None, "Tom")]


def test_a_little_one_is_not_accused_when_the_first_presser_has_already_lifted_her_pile():
    table = showing("1a", "1b", "5e")
    table.event("adjust", 2000, player="Noah", head_start_ms=1500)
    table.buzz("Lily", 5000)
    see(table, "Lily", "none", 5400)
    table.buzz("Noah", 6000)
    assert table.rulings == [("win", "Lily", "Noah")]


@pytest.mark.parametrize(
    ("animal", "ruling"),
    [("cow", ("tie", "Lily", "Noah")), ("pig", ("wrong_sound", "Noah", "Lily"))],
)
def test_naming_the_wrong_opponent_loses_a_dead_heat(animal, ruling):
    table = showing("1a", "1b", "5e", timing="shouts")
    table.shout(animal, 5000, by="Lily")
    table.shout("chick", 5050, by="Noah")
    assert table.rulings == [ruling]


def test_a_match_is_ruled_on_once_though_a_hand_passes_over_it_and_again_after_an_undo():
    table = showing("1a", "1b", "5e")
    table.buzz("Lily")
    see(table, "Lily", "hidden")
    see(table, "Lily", "1a")
    table.buzz("Noah")
    assert table.rulings == [("win", "Lily", "Noah")]
    table.event("undo")
    table.buzz("Noah")
    assert table.rulings == [("win", "Noah", "Lily")]


def test_the_same_two_cards_match_again_when_they_come_round_again():
    table = showing("1a", "1b", "5e")
    table.buzz("Lily")
    see(table, "Lily", "none")
    see(table, "Lily", "1a")
    table.buzz("Noah")
    assert table.rulings == [("win", "Lily", "Noah"), ("win", "Noah", "Lily")]


def test_a_loser_who_calls_after_the_next_flip_is_wrong():
    table = showing("1a", "1b", "5e")
    table.buzz("Lily")
    see(table, "Lily", "none")
    see(table, "Noah", "3c")
    table.buzz("Noah")
    assert table.rulings[1:] == [("no_match", None, "Noah")]


@pytest.mark.parametrize(
    ("mias", "ruling"),
    [("5e", ("wrong_sound", "Noah", "Lily")), ("hidden", ("win", "Lily", "Noah"))],
)
def test_naming_the_wrong_opponent_is_held_against_nobody_while_a_pile_is_unread(mias, ruling):
    table = showing("1a", "1b", mias, timing="shouts")
    table.shout("pig", by="Lily")
    assert table.rulings == [ruling]


def test_an_unknown_voice_is_the_one_who_matches_the_player_named():
    table = showing("1a", "2b", "1e", timing="shouts")
    table.shout("cow")
    table.shout("pig")
    assert table.rulings == [("win", "Lily", "Mia")]


def test_the_table_overrules_a_misread_card():
    table = showing("1a", "2b", "5e")
    table.buzz("Lily")
    table.dispute("winner", player="Lily", loser="Mia")
    assert table.rulings == [("win", "Lily", "Mia")]


@pytest.mark.parametrize(
    ("reason", "ruling"),
    [
        ("winner", ("win", "Lily", "Noah")),
        ("wrong_sound", ("wrong_sound", "Noah", "Lily")),
        ("tie", ("tie", "Lily", "Noah")),
    ],
)
def test_overruling_the_camera_finds_the_opponent_who_also_pressed(reason, ruling):
    table = showing("1a", "2b", "5e")
    table.buzz("Lily", 5000)
    table.buzz("Noah", 5200)
    table.dispute(reason, player="Lily")
    assert table.rulings == [ruling]


def test_a_sighting_is_no_step_for_undo():
    table = showing("1a", "1b", "5e")
    table.buzz("Lily")
    see(table, "Lily", "none")
    table.event("undo")
    assert table.rulings == []


@pytest.mark.parametrize(
    ("first", "second", "apart", "tokens"),
    [
        ("seen", "barn", 20_000, 1),
        ("barn", "seen", 20_000, 1),
        ("seen", "seen", 20_000, 1),
        ("seen", "barn", 20_001, 2),
        ("barn", "seen", 20_001, 2),
        ("barn", "barn", 1000, 2),
    ],
)
def test_one_crazy_farm_card_turns_one_token(first, second, apart, tokens):
    table = showing("1a", "2b")
    for how, at in ((first, 5000), (second, 5000 + apart)):
        table.event("crazy_farm", at) if how == "barn" else see(table, "Lily", "crazy", at)
    assert table.result["tokens"] == tokens


@pytest.mark.parametrize(("redone", "again", "tokens"), [(11_000, 12_000, 1), (28_000, 45_000, 2)])
def test_a_token_that_is_redone_counts_from_when_its_card_was_seen(redone, again, tokens):
    table = showing("1a", "2b")
    see(table, "Noah", "crazy", 9000)
    table.event("undo", 10_000)
    table.event("redo", redone)
    table.event("crazy_farm", again)
    assert table.result["tokens"] == tokens


def test_a_redeal_ends_with_the_first_card_on_a_cleared_table():
    table = showing("1a", "2b", "5e")
    for player, card in [("Lily", "crazy"), ("Lily", "none"), ("Lily", "4d"), ("Noah", "none")]:
        see(table, player, card)  # she deals herself a card face up, while Mia's pile is there
    see(table, "Mia", "none")
    assert table.game.state.hold == "redeal"
    see(table, "Lily", "none")
    see(table, "Noah", "6f")
    assert (table.game.state.hold, table.result["tokens"]) == (None, 1)


def test_a_sighting_is_typed_in_any_case_and_must_be_of_a_card():
    table = showing(" 1A ", "1 b", "None")
    table.buzz("Lily")
    assert table.rulings == [("win", "Lily", "Noah")]
    with pytest.raises(Refused, match='"9z" is not a card'):
        see(table, "Lily", "9z")
    with pytest.raises(Refused, match='unknown event "seen"'):
        see(Table("Lily", "Noah", format=3), "Lily", "1a")
    with pytest.raises(Refused, match='no "seen" when the box deals'):
        see(Table("Lily", "Noah", format=4, decks=["1a", "2b"]), "Lily", "1a")


CARDS = ["1a", "1b", "2b", "3c", "4d", "none", "hidden"]
ANIMALS = ["chick", "cow", "pig", None]
MOMENTS = st.lists(
    st.tuples(
        st.integers(0, 9000), st.sampled_from(NAMES[:3]), st.sampled_from(CARDS + 2 * ANIMALS)
    ),
    max_size=30,
    unique_by=lambda moment: moment[0],
)


def played(moments, timing):
    table = Table(*NAMES[:3], format=4, timing=timing)
    for at, player, what in moments:
        if what in CARDS:
            see(table, player, what, at)
        elif timing == "buzzers":
            table.buzz(player, at)
        else:
            table.shout(what, at, by=None if what and at % 3 == 0 else player, unsure=at % 7 == 0)
    return table


@settings(max_examples=150)
@given(MOMENTS, st.sampled_from(["buzzers", "shouts"]))
def test_sightings_that_arrive_late_give_the_result_of_the_record(moments, timing):
    table = played(moments, timing)
    assert table.result == Game(FARM.start(table.setup), table.game.events).state.result()


@settings(max_examples=100)
@given(MOMENTS, st.sampled_from(["buzzers", "shouts"]))
def test_a_camera_that_reads_nothing_changes_no_ruling(moments, timing):
    claims = [moment for moment in moments if moment[2] not in CARDS]
    blind = [(at, player, "hidden" if what in CARDS else what) for at, player, what in moments]
    assert played(blind, timing).result == played(claims, timing).result
