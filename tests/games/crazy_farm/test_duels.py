"""Crazy Farm with real cards, from the first press to the ruling."""

import re

import pytest

from referee.devices.inputs import Held, Press, Release
from referee.devices.status import DeviceStatus
from referee.ui.views import Notice
from tests.app.bench import BARN, MENU, OOPS

TWO = "Lily:chick,Noah:cow"
THREE = "Lily:chick,Noah:cow,Mia:pig"
EXPERTS = [
    {"name": "Lily", "animal": "chick", "other_side": "dog"},
    {"name": "Noah", "animal": "cow", "other_side": "frog"},
    {"name": "Mia", "animal": "pig", "other_side": "sheep"},
]


def test_a_press_lights_and_chimes_at_once_and_is_ruled_after_the_tie_window(bench):
    table = bench(THREE)
    table.press(2, then=0)
    assert (table.lights, len(table.parts.speaker.chimes)) == ({2}, 1)
    table.wait(0.039)
    assert not table.console.events
    table.wait(0.002)
    assert table.hears().startswith("Noah! You win!")
    assert [face.picture for face in table.view.call.faces] == ["cow"]


def test_the_loser_is_added_when_known_and_never_guessed(bench):
    table = bench(THREE)
    table.press(2, then=0.3)
    (move,) = table.view.call.moves
    assert (move.giver.picture, move.taker) == ("cow", None)
    table.press(3, then=0)
    (move,) = table.view.call.moves
    assert (move.giver.picture, move.taker.picture) == ("cow", "pig")
    told = [(each["event"], each["margin_ms"]) for each in table.console.events]
    assert told == [("ruling", None), ("amended", 300)]


def test_when_three_press_the_voice_names_no_loser_since_the_record_has_none(bench):
    table = bench(THREE)
    table.press(1, then=0.1)
    table.press(2, then=0.2)
    table.press(3, then=4)
    assert (table.rulings, table.view.call.moves[0].taker) == ([("win", "Lily", None)], None)
    assert table.hears() == "Lily! You win! The loser takes the winner's pile, and flips next."


def test_the_winners_light_goes_out_when_the_box_is_ready_again(bench):
    table = bench(TWO)
    table.press(1, 2, then=0.5)
    assert (table.lights, table.view.ready) == ({1}, False)
    table.wait(1)
    assert (table.lights, table.screen.won, table.view.ready) == ({1}, True, True)
    table.wait(1.5)
    assert (table.lights, table.screen.won) == (set(), False)


def test_a_shorter_duel_has_a_shorter_rest_and_the_light_shows_it(bench, tmp_path):
    (tmp_path / "settings.toml").write_text("duel_ms = 1000\n")
    table = bench(THREE)
    table.press(1, then=1.7)
    assert table.lights == {1}
    table.wait(0.1)
    assert table.lights == set()


def test_a_sulking_loser_and_a_gloating_winner_begin_no_duel(bench):
    table = bench(THREE)
    table.press(1, then=2.7)
    table.hears()
    table.press(2, 1, then=0.3)
    table.wait(5)
    assert (table.rulings, table.hears()) == ([("win", "Lily", None)], "")


def test_a_second_pair_who_duel_straight_after_the_first_get_their_ruling(bench):
    table = bench(THREE + ",Tom:duck")
    table.press(1, then=0.2)
    table.press(2, then=1)
    table.press(3, 4, then=0.2)
    assert table.rulings == [("win", "Lily", "Noah"), ("win", "Mia", "Tom")]
    assert (table.view.call.title, table.screen.won) == ("Mia wins!", True)


def test_players_are_called_by_their_animals_where_names_cannot_be_spoken(bench):
    table = bench(TWO)
    table.box.profiles.can_say_names = False
    table.duel(1)
    assert table.hears() == "Chick wins! Cow. Take the winner's pile, and flip next."
    assert table.view.call.title == "Chick wins!"


def test_praise_comes_last_and_once_a_round_for_a_streak_or_a_comeback(bench):
    table, said = bench(TWO), []
    for winner in (1, 1, 1, 1, 2, 1, 1, 1):
        table.duel(winner, 3 - winner)
        said.append(re.split("flip next.|flips.", table.hears())[1].strip())
        if len(said) == 4:
            table.token()
            table.hears()
    assert said == ["", "", "Three in a row!", "", "What a comeback!", "", "", ""]


def test_the_hints_fade_once_play_is_under_way(bench):
    table, faint = bench(TWO), []
    for _ in range(3):
        table.duel(1)
        faint.append(table.screen.faint_hints)
    table.press(OOPS)
    assert (faint, table.screen.faint_hints) == ([False, False, True], False)


def test_the_rosette_is_not_for_a_loser_whose_animal_was_called_first(bench):
    table = bench(THREE, timing="shouts")
    table.shout("cow")
    assert (table.view.call.title, table.view.call.kind) == ("Noah was called first!", "lost")
    assert not table.screen.won


def test_an_award_is_true_and_nobody_gets_one_for_being_there(bench):
    table = bench(THREE + ",Tom:duck,Ada:cat")
    for winner, loser, gap_ms in [(1, 2, 400), (1, 4, 400), (2, 1, 90), (1, 2, 300), (3, 4, 300)]:
        table.duel(winner, loser, gap_ms)
    table.hears()
    table.goes_out(5)
    awards = [face.award for face in table.view.faces]
    assert awards == ["Most duels won", "The closest win", "", "", ""]
    assert table.hears().endswith("win the game! Lily, Most duels won, Noah, The closest win")


def test_a_new_table_is_told_by_name_who_takes_the_pile_and_flips(bench):
    table = bench(THREE)
    for _ in range(3):
        table.duel(1, 3)
        assert table.hears().startswith(
            "Lily! You win! Mia! Take the winner's pile, and flip next."
        )


def test_a_loser_who_answers_late_is_named_after_all(bench):
    table = bench(THREE)
    table.press(1, then=1.5)
    assert table.hears() == "Lily! You win! The loser takes the winner's pile, and flips next."
    table.press(3)
    assert table.hears() == "Mia! Take the winner's pile, and flip next."


def test_a_tie_says_who_swaps_and_who_goes_on(bench):
    table = bench(THREE)
    table.duel(1, 3, gap_ms=30)
    assert table.hears() == (
        "It's a tie! Lily, Mia! Swap piles, and put them under your decks."
        " Go on to the left of whoever flipped last."
    )


@pytest.mark.parametrize(
    ("then_a_token", "words"),
    [(False, "Mia! You were next to flip."), (True, "The player to the left of the dealer flips.")],
)
def test_after_a_power_cut_the_box_says_whose_turn_it_was(bench, then_a_token, words):
    table = bench(THREE)
    table.duel(1, 3)
    if then_a_token:
        table.token()
    table = table.unplug()
    assert f"{words} If cards have been flipped since" in table.hears()
    table.close()


def test_a_new_duel_cuts_speech_off(bench):
    table = bench(TWO)
    table.token()
    hushes = table.parts.speaker.hushes
    table.press(1, then=0)
    assert table.parts.speaker.hushes == hushes + 1


def test_mashing_makes_no_sound(bench):
    table = bench(TWO)
    table.press(1, then=0.2)
    chimes = len(table.parts.speaker.chimes)
    table.press(*[1] * 30, then=0.2)
    assert (len(table.parts.speaker.chimes), len(table.rulings)) == (chimes, 1)


def test_an_earlier_press_that_arrives_second_still_wins(bench):
    table = bench(THREE, tie_ms=0)
    table.send(Press(1, table.now))
    table.send(Press(2, table.now - 0.1))
    table.wait(1)
    assert [(each["event"], each["winner"]) for each in table.console.events] == [
        ("ruling", "Noah")
    ]


def test_with_head_starts_no_press_is_shown_or_sounded_until_the_ruling(bench):
    table = bench([{**EXPERTS[0], "head_start_ms": 400}, EXPERTS[1]])
    before = table.screen, table.parts.speaker.hushes
    table.press(2, then=0.3)
    assert (table.screen, table.parts.speaker.hushes) == before
    assert not table.parts.speaker.chimes
    table.press(1, then=0)
    assert (table.rulings, table.lights) == ([("win", "Lily", "Noah")], {1})
    assert table.view.call.faces[0].badge == "head_start"


@pytest.mark.parametrize("down", [Press, Held])
def test_a_stuck_buzzer_blinks_and_the_others_carry_on(bench, down):
    table = bench(THREE)
    table.send(down(3, table.now))
    table.wait(5)
    blinks = set()
    for _ in range(4):
        table.wait(0.25)
        blinks.add(3 in table.lights)
    assert blinks == {True, False}
    assert table.screen.faults[0].text == "The yellow buzzer is stuck down"
    table.duel(1, 2)
    assert table.rulings[-1] == ("win", "Lily", "Noah")
    table.send(Release(3, table.now))
    assert (table.screen.faults, table.lights) == ((), set())


def test_a_double_press_of_barn_turns_one_token(bench):
    table = bench(TWO)
    table.press(BARN, BARN, then=0.4)
    assert (table.view.tokens, table.screen.held) == (1, True)
    assert "deal your pile to everyone" in table.hears()


def test_the_experts_loser_turns_over_when_the_duel_closes(bench):
    table = bench(EXPERTS, expert=True)
    table.press(1, 2, then=0.2)
    assert (table.view.call.title, table.faces[1].picture) == ("Lily wins!", "cow")
    table.wait(2)
    assert "Noah! You are the frog! Ribbit!" in table.hears()
    assert (table.view.call.turned.picture, table.parts.hearing.task.animals[1]) == (
        "frog",
        "frog",
    )


def test_the_screen_asks_an_expert_table_who_lost_without_holding_up_play(bench):
    table = bench(EXPERTS, expert=True)
    table.duel(1)
    assert (table.view.question, table.view.ready) == ("Who lost?", True)
    table.touch("seat 3")
    assert (table.view.question, table.faces[2].picture) == ("", "sheep")


def test_a_late_shout_that_changes_the_ruling_is_corrected_aloud(bench):
    table = bench(TWO)
    table.press(1, then=0.6)
    table.hears()
    table.shout("chick", by="Lily")
    assert table.hears().startswith("Sorry, I was wrong. Wrong sound!")


def test_when_the_box_did_not_catch_a_shout_the_winner_may_press(bench):
    table = bench(TWO, timing="shouts")
    table.wait(1)
    table.shout("cow", unsure=True)
    table.shout("chick", ago=0.3)
    table.wait(0.1)
    assert table.hears().startswith("I didn't catch that.")
    table.press(2, then=1.5)  # part of the duel, and no answer
    table.press(1)
    assert table.rulings == [("win", "Lily", "Noah")]


def test_play_goes_on_by_buzzers_while_the_microphone_is_lost(bench):
    table = bench(TWO, timing="shouts")
    table.send(DeviceStatus("microphone", False, "it was unplugged"))
    assert "Use your buzzers" in table.hears()
    table.duel(2)
    table.send(DeviceStatus("microphone", True))
    table.duel(2)
    table.shout("cow")
    assert table.rulings == [("win", "Noah", "Lily"), ("win", "Lily", "Noah")]


def test_a_setting_changed_in_mid_game_is_recorded_and_holds_from_there(bench):
    table = bench(TWO)
    table.duel(1, 2, gap_ms=50)
    table.press(MENU)
    table.choose("Settings")
    table.choose("Fine tuning")
    table.choose("Tie window")
    table.press(OOPS, OOPS, OOPS)
    table.duel(1, 2, gap_ms=50)
    assert [each["kind"] for each in table.record().game.state.result()["rulings"]] == [
        "win",
        "tie",
    ]


def test_chimes_only_speaks_nothing(bench, tmp_path):
    (tmp_path / "settings.toml").write_text("chimes_only = true\n")
    table = bench(TWO)
    table.duel(1)
    assert (len(table.parts.speaker.speech), len(table.parts.speaker.chimes)) == (0, 2)


def test_a_buzzer_with_nobody_behind_it_is_no_claim(bench):
    table = bench(TWO)
    table.duel(5)
    assert (table.rulings, type(table.view.call)) == ([], Notice)
