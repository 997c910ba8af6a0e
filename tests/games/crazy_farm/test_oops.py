import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from referee.games.crazy_farm.views import Oops, Play
from tests.app.bench import BARN, MENU, OOPS, Bench
from tests.games.crazy_farm.test_duels import EXPERTS, THREE

BY_BUTTONS = [
    ((BARN, BARN), "wrong_sound", [("wrong_sound", "Noah", "Lily")]),
    ((BARN, MENU), "no_match", [("no_match", None, "Lily")]),
    ((BARN, 1), "covered", [("annulled", None, None)]),
    ((BARN, 2), "not_in_duel", [("no_match", None, "Lily"), ("win", "Noah", None)]),
    ((MENU, 1, BARN), "tie", [("tie", None, None)]),
    ((3, BARN), "seat 3", [("win", "Mia", "Lily")]),
    ((MENU, MENU), "undo", []),
]


@pytest.fixture
def table(bench):
    """Lily has beaten Noah, and somebody has pressed Oops."""
    table = bench(THREE)
    table.duel(1, 2)
    table.press(OOPS)
    table.hears()
    return table


@pytest.mark.parametrize(("buttons", "key", "rulings"), BY_BUTTONS)
def test_a_correction_takes_at_most_three_presses(table, buttons, key, rulings):
    table.press(*buttons)
    assert (table.rulings, type(table.view)) == (rulings, Play)


@pytest.mark.parametrize(("buttons", "key", "rulings"), BY_BUTTONS)
def test_a_correction_takes_one_touch(table, buttons, key, rulings):
    table.touch(key)
    assert (table.rulings, type(table.view)) == (rulings, Play)


def test_the_table_can_name_both_players_or_a_tie_with_someone_who_never_pressed(table):
    table.press(2, 3)
    assert table.rulings == [("win", "Noah", "Mia")]
    table.press(OOPS, MENU, 1, 3)
    assert table.result["rulings"][0]["players"] == ["Lily", "Mia"]


def test_the_box_says_how_to_put_the_cards_right(table):
    table.press(BARN)
    table.hears()
    table.press(BARN)
    assert table.hears() == (
        "Wrong sound! If the cards have moved, cow gives them back."
        " Chick takes the winner's pile, and flips next."
    )
    assert table.view.call.disputed


def test_oops_closes_by_itself_and_changes_nothing(table):
    table.press(3)
    table.wait(13)
    assert (type(table.view), table.rulings) == (Play, [("win", "Lily", "Noah")])


def test_the_photo_finish_comes_first_and_is_replayed_slowly_with_a_sound_each(table):
    finish, chimes = table.view.finish, table.parts.speaker.chimes
    assert [(lane.face.picture, lane.presses) for lane in finish.lanes] == [
        ("chick", (0,)),
        ("cow", (200,)),
    ]
    chimes.clear()
    table.wait(2)
    assert len(chimes) == 1
    table.wait(2)
    assert len(chimes) == 2


def test_earlier_duels_can_be_paged_through(table):
    table.press(OOPS)
    table.duel(3, 1)
    table.press(OOPS, MENU, 2)
    assert table.view.finish.title == "Duel 1 of 2: Chick wins!"
    table.press(BARN)
    assert table.view.finish.title == "Duel 2 of 2: Pig wins!"


def test_a_duel_of_shouts_shows_its_waveform(bench):
    table = bench(THREE, timing="shouts")
    table.shout("cow")
    table.wait(3)
    table.press(OOPS)
    assert max(table.view.finish.waveform) == 1


def test_saying_who_lost_is_no_dispute(bench):
    table = bench(EXPERTS, expert=True)
    table.duel(1)
    table.press(OOPS, 3)
    (ruling,) = table.result["rulings"]
    assert (ruling["loser"], ruling["disputed"]) == ("Mia", False)


def test_a_dispute_and_its_undoing_outlast_a_power_cut(bench):
    table = bench(EXPERTS, expert=True)
    table.duel(1, 2)
    table.press(BARN, OOPS, BARN, BARN, OOPS, MENU, MENU)
    table = table.unplug()
    assert ([face.picture for face in table.view.faces], table.view.tokens) == (
        ["chick", "frog", "pig"],
        1,
    )
    table.press(OOPS, MENU, BARN)
    assert [face.picture for face in table.view.faces] == ["dog", "cow", "pig"]
    table.close()


def test_the_ending_can_be_undone(table):
    table.press(OOPS, MENU, BARN, 2)
    assert table.result["winners"] == ["Noah"]
    table.press(OOPS)
    assert type(table.view) is Oops
    table.press(MENU, MENU)
    assert (table.result["winners"], type(table.view)) == ([], Play)


class Evening(RuleBasedStateMachine):
    """Whatever the table does, undo restores the game, and the record tells the same story."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.table = Bench(Path(self.folder.name), EXPERTS, expert=True)

    def playing(self):
        return type(self.table.view) is Play

    def undoably(self, act, undo_it):
        table = self.table
        table.wait(3)
        before = table.box.match.state.position
        act()
        table.wait(3)
        after = table.box.match.state.position
        table.press(OOPS, MENU, MENU)
        assert table.box.match.state.position == before
        if not undo_it:
            table.press(OOPS, MENU, BARN)
            assert table.box.match.state.position == after

    @precondition(playing)
    @rule(seats=st.permutations([1, 2, 3]), gap_ms=st.integers(0, 90), undo_it=st.booleans())
    def duel(self, seats, gap_ms, undo_it):
        self.undoably(lambda: self.table.duel(*seats[:2], gap_ms), undo_it)

    @precondition(lambda self: self.playing() and self.table.rulings)
    @rule(buttons=st.sampled_from(BY_BUTTONS[:4]), undo_it=st.booleans())
    def dispute(self, buttons, undo_it):
        self.undoably(lambda: self.table.press(OOPS, *buttons[0]), undo_it)

    @precondition(playing)
    @rule(undo_it=st.booleans())
    def token(self, undo_it):
        self.undoably(lambda: self.table.press(BARN), undo_it)

    @precondition(playing)
    @rule(seat=st.integers(1, 3))
    def out(self, seat):
        self.undoably(lambda: self.table.press(MENU, BARN, seat), undo_it=True)

    @precondition(lambda self: self.table.box.match.state.can_undo)
    @rule()
    def undo(self):
        self.table.press(OOPS, MENU, MENU)

    @rule()
    def power_cut(self):
        before = self.table.result
        self.table = self.table.unplug()
        assert self.table.result == before

    @invariant()
    def judging_the_record_gives_the_live_state(self):
        record, live = self.table.record(), self.table.box.match.state
        assert record.game.state == live
        assert record.announced == {
            number: ruling.verdict for number, ruling in enumerate(live.position.rulings, 1)
        }

    def teardown(self):
        self.table.close()
        self.folder.cleanup()


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=20, stateful_step_count=20)
