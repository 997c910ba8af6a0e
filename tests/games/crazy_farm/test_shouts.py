"""What the game makes of the listening service's reports."""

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


@pytest.mark.parametrize(
    ("choice", "was_nothing"), [("That was nothing", True), ("Wrong sound", False)]
)
def test_hearing_is_told_of_a_duel_that_did_not_stand(bench, choice, was_nothing):
    table = bench(THREE, timing="shouts")
    table.wait(1)
    began = table.now - 0.5
    table.shout("cow", by="Mia")
    table.wait(4)
    assert table.parts.hearing.taken_back == []
    table.press(OOPS)
    table.choose(choice)
    [duel] = table.parts.hearing.taken_back
    assert (duel.start < began < duel.end < began + 3, duel.was_nothing) == (True, was_nothing)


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
