import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from referee.games.crazy_farm.views import Play
from tests.app.bench import BARN, MENU, OOPS, Bench
from tests.games.crazy_farm.test_duels import EXPERTS, THREE
from tests.ui.looking import paint

CORRECTIONS = [
    (["Wrong sound"], [("wrong_sound", "Noah", "Lily")]),
    (["No match"], [("no_match", None, "Lily")]),
    (["Covered"], [("annulled", None, None)]),
    (["Not in the duel"], [("no_match", None, "Lily"), ("win", "Noah", None)]),
    (["Tie", "Noah"], [("tie", None, None)]),
    (["Noah wins!"], [("win", "Noah", "Lily")]),
    (["Who won?", "Mia", "Lily"], [("win", "Mia", "Lily")]),
    (["Who won?", "Noah", "Mia"], [("win", "Noah", "Mia")]),
    (["That was nothing"], []),
]


def oops(table, *labels):
    table.press(OOPS)
    for label in labels:
        table.choose(label)


@pytest.fixture
def table(bench):
    """Lily has beaten Noah, and somebody has pressed Oops."""
    table = bench(THREE)
    table.duel(1, 2)
    table.press(OOPS)
    table.hears()
    return table


@pytest.mark.parametrize(("labels", "rulings"), CORRECTIONS)
def test_menu_steps_and_the_barn_chooses_a_correction(table, labels, rulings):
    for label in labels:
        table.choose(label)
    assert (table.rulings, type(table.view)) == (rulings, Play)


@pytest.mark.parametrize(("labels", "rulings"), CORRECTIONS)
def test_each_picture_can_be_touched(table, labels, rulings):
    for label in labels:
        table.touch(next(tile.key for tile in table.view.tiles if tile.label == label))
    assert (table.rulings, type(table.view)) == (rulings, Play)


def test_each_picture_is_spoken_and_oops_goes_back_one_step(table):
    table.press(MENU)
    assert table.hears() == "Wrong sound"
    table.choose("Who won?")
    assert table.hears().endswith("Who won? Lily")
    table.press(OOPS)
    assert table.view.question == "What happened?"
    table.press(OOPS)
    assert (type(table.view), table.rulings) == (Play, [("win", "Lily", "Noah")])


@pytest.mark.parametrize(("labels", "rulings"), CORRECTIONS)
def test_after_any_dispute_help_tells_exactly_one_player_to_flip(table, labels, rulings):
    for label in labels:
        table.choose(label)
    table.hears()
    table.press(MENU)
    assert table.hears().count("flip") == 1


@pytest.mark.parametrize(("labels", "rulings"), CORRECTIONS)
def test_a_correction_is_answered_in_one_short_sentence(table, labels, rulings):
    *path, last = labels
    for label in path:
        table.choose(label)
    table.hears()
    table.touch(next(tile.key for tile in table.view.tiles if tile.label == last))
    said = table.hears()
    assert (said.count("."), len(said.split()) <= 7) == (1, True), said


@pytest.mark.parametrize(
    ("timing", "claims", "first_page"),
    [
        ("buzzers", (1, 2), ["That was nothing", "Wrong sound", "No match", "Noah wins!"]),
        ("buzzers", (1,), ["That was nothing", "No match", "Wrong sound", "Who won?"]),
        ("shouts", (1, 2), ["That was nothing", "Noah wins!", "Wrong sound", "No match"]),
    ],
)
def test_the_first_page_has_four_choices_with_the_likeliest_first(
    bench, timing, claims, first_page
):
    table = bench(THREE, timing=timing)
    for seat in claims:
        table.wait(0.3)
        table.press(seat, then=0) if timing == "buzzers" else table.shout(None, seat, ago=0)
    table.wait(4)
    table.press(OOPS)
    drawn = {key for _, key in paint(table.parts.screen)[1].targets}
    assert [tile.label for tile in table.view.tiles if tile.key in drawn] == first_page


def test_oops_offers_nothing_that_would_change_nothing(bench):
    def labels():
        table.press(OOPS)
        return {tile.label for tile in table.view.tiles}

    table = bench("Lily:chick,Noah:cow")
    table.press(OOPS)
    assert (table.hears(), table.screen.held) == ("There has been no duel yet.", False)
    table.duel(1, 2)
    assert not labels() & {"Redo", "Earlier duels", "Who lost?", "Not in the duel"}
    table.choose("No match")
    assert "No match" not in labels()
    table.choose("That was nothing")
    oops(table, "That was nothing")
    assert labels() == {"Redo"}


def test_oops_pressed_before_a_ruling_is_certain_shows_that_duel(bench):
    table = bench(THREE)
    table.press(1, OOPS, then=0.01)
    table.wait(0.1)
    assert table.view.finish.title == "Duel 1 of 1: Lily wins!"


def test_a_claim_just_after_a_correction_counts(table):
    table.press(BARN, 3, then=0.1)
    assert table.rulings[-1][:2] == ("win", "Mia")


def test_the_box_says_one_sentence_and_menu_says_how_to_put_the_cards_right(table):
    table.press(MENU, BARN)
    assert (table.hears(), table.view.call.disputed) == ("Wrong sound Lily takes the pile.", True)
    table.press(MENU)
    assert table.view.line == (
        "Wrong sound! Noah! You win! Noah! If the cards have moved, give them back."
        " Lily! Take the winner's pile, and flip next."
    )
    assert table.hears().startswith(table.view.line)


def test_the_race_has_a_lane_for_each_seat_and_a_sound_for_each_claim(table):
    finish, chimes = table.view.finish, table.parts.speaker.chimes
    lanes = [(lane.face.picture, lane.claim_ms, lane.won) for lane in finish.lanes]
    assert lanes == [("chick", 0, True), ("cow", 200, False), ("pig", None, False)]
    chimes.clear()
    table.wait(2)
    assert len(chimes) == 1
    table.wait(2)
    assert (len(chimes), table.hears()) == (2, "By a hop!")


def test_earlier_duels_can_be_paged_through(table):
    table.press(OOPS)
    table.duel(3, 1)
    oops(table, "Earlier duels")
    assert table.view.finish.title == "Duel 1 of 2: Lily wins!"
    table.press(MENU)
    assert table.view.finish.title == "Duel 2 of 2: Mia wins!"


def test_an_experts_animal_can_be_corrected(bench):
    table = bench(EXPERTS, expert=True)
    oops(table, "Wrong animal showing", "Mia")
    assert table.hears().endswith("Mia! You are the sheep! Bah-bah!")
    table = table.unplug()
    assert [face.picture for face in table.faces] == ["chick", "cow", "sheep"]
    table.close()


def test_a_duel_of_shouts_shows_its_waveform(bench):
    table = bench(THREE, timing="shouts")
    table.shout("cow")
    table.wait(3)
    table.press(OOPS)
    assert max(table.view.finish.waveform) == 1


def test_saying_who_lost_is_no_dispute(bench):
    table = bench(EXPERTS, expert=True)
    table.duel(1)
    oops(table, "Who lost?", "Mia")
    (ruling,) = table.result["rulings"]
    assert (ruling["loser"], ruling["disputed"]) == ("Mia", False)


def test_a_dispute_and_its_undoing_outlast_a_power_cut(bench):
    table = bench(EXPERTS, expert=True)
    table.duel(1, 2)
    table.token()
    oops(table, "Wrong sound")
    oops(table, "That was nothing")
    table = table.unplug()
    assert ([face.picture for face in table.faces], table.view.tokens) == (
        ["chick", "frog", "pig"],
        1,
    )
    oops(table, "Redo")
    assert [face.picture for face in table.faces] == ["dog", "cow", "pig"]
    table.close()


def test_the_ending_can_be_undone(table):
    table.press(OOPS)
    table.goes_out(2)
    assert table.result["winners"] == ["Noah"]
    table.press(OOPS, BARN)
    assert (table.result["winners"], type(table.view), table.screen.held) == ([], Play, False)


class Evening(RuleBasedStateMachine):
    """Whatever the table does, undo restores the game, and the record tells the same story."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.table = Bench(Path(self.folder.name), EXPERTS, expert=True)

    def playing(self):
        return type(self.table.view) is Play and not self.table.screen.held

    def undoably(self, act, undo_it):
        table = self.table
        table.wait(4.1)
        before = table.box.in_play.state.position
        act()
        table.wait(3)
        after = table.box.in_play.state.position
        oops(table, "That was nothing")
        assert table.box.in_play.state.position == before
        if not undo_it:
            oops(table, "Redo")
            assert table.box.in_play.state.position == after

    @precondition(playing)
    @rule(seats=st.permutations([1, 2, 3]), gap_ms=st.integers(0, 90), undo_it=st.booleans())
    def duel(self, seats, gap_ms, undo_it):
        self.undoably(lambda: self.table.duel(*seats[:2], gap_ms), undo_it)

    @precondition(lambda self: self.playing() and self.table.rulings)
    @rule(correction=st.sampled_from(CORRECTIONS[:4]), undo_it=st.booleans())
    def dispute(self, correction, undo_it):
        labels, (ruling, *more) = correction
        if more or ruling[0] != self.table.rulings[-1][0]:  # or it is not on offer
            self.undoably(lambda: oops(self.table, *labels), undo_it)

    @precondition(playing)
    @rule(undo_it=st.booleans())
    def token(self, undo_it):
        self.undoably(self.table.token, undo_it)

    @precondition(playing)
    @rule(seat=st.integers(1, 3))
    def out(self, seat):
        self.undoably(lambda: self.table.goes_out(seat), undo_it=True)

    @precondition(lambda self: self.table.box.in_play.state.can_undo)
    @rule()
    def undo(self):
        oops(self.table, "That was nothing")

    @precondition(lambda self: self.table.screen.held and type(self.table.view) is Play)
    @rule()
    def ready(self):
        self.table.wait(2)
        self.table.press(BARN)

    @rule()
    def power_cut(self):
        before = self.table.result
        self.table = self.table.unplug()
        assert self.table.result == before

    @invariant()
    def judging_the_record_gives_the_live_state(self):
        record, live = self.table.record(), self.table.box.in_play.state
        assert record.game.state == live
        assert record.announced == {
            number: ruling.verdict for number, ruling in enumerate(live.position.rulings, 1)
        }

    def teardown(self):
        self.table.close()
        self.folder.cleanup()


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=20, stateful_step_count=20)
