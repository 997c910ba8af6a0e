"""What the game makes of the hearing service's reports."""

import json
from dataclasses import replace

import pytest

from referee.games.crazy_farm import shout_lines
from referee.hearing.detector.health import ChannelFault
from referee.hearing.messages import ModelStatus
from referee.ui.scenes import roll_call_lines
from tests.app.bench import BARN, MENU, OOPS

THREE = "Lily:chick,Noah:cow,Mia:pig"


def test_a_ruling_is_announced_as_soon_as_the_tie_window_has_been_heard_and_no_sooner(bench):
    table = bench(THREE, timing="shouts")
    table.wait(1)
    table.parts.hearing.lag_s = 0.3
    table.shout(None, by="Mia", ago=0.3)
    table.wait(0.07)
    assert not table.box.in_play.told
    table.wait(0.02)
    assert table.box.in_play.told.latest.winner == "Mia"


def test_a_ruling_does_not_wait_for_ever_on_hearing_that_has_failed(bench):
    table = bench(THREE, timing="shouts")
    table.wait(1)
    table.parts.hearing.lag_s = 60
    table.shout(None, by="Mia", ago=0.3)
    table.wait(1.15)
    assert table.box.in_play.told.latest.winner == "Mia"


def shouted_duel(table):
    """Mia beats Noah. Returns what should be learnt of it."""
    table.wait(1)
    table.shout(None, by="Mia")
    table.shout("pig", by="Noah", ago=0.2)
    return [(pytest.approx(table.now - 0.5), "cow"), (pytest.approx(table.now - 0.2), "pig")]


def confirmed(table):
    return sorted(table.parts.hearing.confirmed.items())


def test_a_duel_is_learnt_from_only_once_it_has_stood_for_a_while(bench):
    table = bench(THREE, timing="shouts")
    due = shouted_duel(table)
    table.wait(3)
    assert confirmed(table) == []
    table.wait(2)
    assert confirmed(table) == due


@pytest.mark.parametrize("after_s", [2, 10])
@pytest.mark.parametrize("choice", ["That was nothing", "Wrong sound"])
def test_a_duel_that_the_table_overrules_teaches_nothing(bench, choice, after_s):
    table = bench(THREE, timing="shouts")
    shouted_duel(table)
    table.wait(after_s)
    table.press(OOPS)
    table.choose(choice)
    table.wait(10)
    assert confirmed(table) == []


def test_a_duel_that_is_taken_back_and_then_redone_teaches_as_if_it_had_stood(bench):
    table = bench(THREE, timing="shouts")
    due = shouted_duel(table)
    table.wait(10)
    for choice in ("That was nothing", "Redo"):
        table.press(OOPS, then=2)
        table.choose(choice)
    assert confirmed(table) == due


def test_a_shout_that_nobody_answers_teaches_nothing_since_it_may_have_been_a_laugh(bench):
    table = bench(THREE, timing="shouts")
    table.wait(1)
    table.shout("cow", by="Mia")
    table.wait(10)
    assert (table.rulings, confirmed(table)) == ([("win", "Mia", "Noah")], [])


def test_when_the_box_deals_hearing_is_told_who_holds_a_match_and_what_to_shout(bench, tmp_path):
    decks = {"Lily": ["1a", "5e"], "Noah": ["2b", "6f"], "Mia": ["1c", "7g"]}
    players = [
        {"name": name, "animal": animal, "deck": decks[name]}
        for name, animal in (one.split(":") for one in THREE.split(","))
    ]
    setup = {"format": 3, "game": "crazy-farm", "timing": "shouts", "players": players}
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "1.jsonl").write_text(json.dumps(setup))
    table = bench()
    table.press(BARN)
    hearing = table.parts.hearing
    assert hearing.matches == {}
    table.wait_until(lambda: hearing.matches)
    assert hearing.matches == {1: {"pig"}, 3: {"chick"}}
    table.wait(0.8)
    table.shout(None, by="Mia")
    began = table.now - 0.5
    table.wait(5)
    assert (hearing.matches, confirmed(table)) == ({}, [(pytest.approx(began), "chick")])


def test_with_real_cards_hearing_is_told_of_no_matches(bench):
    table = bench(THREE, timing="shouts")
    shouted_duel(table)
    assert table.parts.hearing.matches is None


def test_a_shout_that_is_too_doubtful_to_rule_on_is_not_met_with_silence(bench):
    table = bench(THREE, timing="shouts")
    for said in ("", str(shout_lines.MISSED), ""):  # but the box does not go on about it
        table.wait(1)
        table.hears()
        table.parts.speaker.chimes.clear()
        table.shout(None, by="Mia", unsure=True)
        table.wait(2)
        assert (table.hears(), len(table.parts.speaker.chimes), table.rulings) == (said, 1, [])


def test_skip_skips_when_a_seat_has_moved_and_hearing_is_not_ready(bench):
    table = bench(THREE, timing="shouts")
    table.goes_out(1)
    hearing = table.parts.hearing
    hearing.change(working=False, seats=replace(hearing.status.seats, moved=frozenset([2])))
    table.box.rematch()
    table.wait(2)
    assert table.view.title == "Just a moment"
    table.press(BARN)
    assert table.view.title != "Just a moment"


def test_a_broken_microphone_is_named_once(bench):
    table = bench(THREE, timing="shouts")
    for broken in ({2: ChannelFault.NOISY}, {}, {2: ChannelFault.SILENT}):
        table.parts.hearing.change(broken=broken)
        table.wait(1)
    assert table.hears().count(str(roll_call_lines.BROKEN)) == 1
    assert [fault.text for fault in table.screen.faults] == ["Channel 3: it gives only noise"]


def test_both_sides_of_an_experts_card_are_listened_for(bench):
    players = [
        {"name": "Lily", "animal": "chick", "other_side": "cat"},
        {"name": "Noah", "animal": "cow", "other_side": "frog"},
    ]
    task = bench(players, timing="shouts", expert=True).parts.hearing.task
    assert {*task.animals, *task.other_sides} == {"chick", "cat", "cow", "frog"}


def test_slow_hearing_says_so_and_hands_over_to_the_buzzers_until_it_keeps_up(bench):
    table = bench(THREE, timing="shouts")
    table.parts.hearing.change(too_slow=True)
    table.duel(2, 1)
    assert table.hears().startswith(f"{shout_lines.TOO_SLOW} {shout_lines.USE_BUZZERS}")
    assert table.rulings == [("win", "Noah", "Lily")]
    table.parts.hearing.change(too_slow=False)
    table.wait(0.1)
    assert table.hears() == str(shout_lines.CAN_HEAR)


def test_a_box_that_was_taught_nothing_says_that_this_is_why_it_cannot_hear(bench):
    table = bench(THREE, timing="shouts")
    table.parts.hearing.change(model=ModelStatus())
    table.wait(0.1)
    assert table.hears().startswith(f"{shout_lines.NOT_LEARNT} {shout_lines.USE_BUZZERS}")


def test_a_room_that_drowns_shouts_is_remarked_on_but_not_nagged_about(bench):
    table = bench(THREE, timing="shouts")
    table.parts.hearing.change(noisy=True)
    table.wait(5)
    assert not table.parts.speaker.speech  # it may be only a good laugh
    table.wait(60)
    assert len(table.parts.speaker.speech) == 1
    assert str(roll_call_lines.TOO_NOISY) in table.hears()


@pytest.mark.parametrize("timing", ["buzzers", "shouts"])
@pytest.mark.parametrize("button", [MENU, OOPS])
def test_nothing_is_listened_for_while_play_is_held(bench, timing, button):
    table = bench(THREE, timing=timing)
    table.shout("cow", by="Lily", ago=0)
    table.duel(1, 2)
    table.press(button, then=25)
    assert table.parts.hearing.task is None
    table.press(OOPS)
    assert table.parts.hearing.task.animals == ("chick", "cow", "pig")


def test_nothing_is_listened_for_while_the_cards_are_being_dealt(bench):
    table = bench()
    table.box.shouting = True
    table.choose("Crazy Farm")
    table.press(1, 2, BARN, BARN)
    assert (table.screen.held, table.parts.hearing.task) == (True, None)
    table.press(BARN)
    assert table.parts.hearing.task.animals == ("cow", "pig")
