"""The table forgets a button, or presses it twice, and the box keeps up."""

import json

import pytest

from referee.games.crazy_farm.views import Oops, Play
from referee.hearing.messages import HearShouts
from referee.ui.views import Notice, Result
from tests.app.bench import BARN, MENU, OOPS
from tests.games.crazy_farm.test_duels import EXPERTS, THREE
from tests.games.crazy_farm.test_held_play import claim, either_timing, make_a_racket

ASKS = "Was that the Crazy Farm card? If it was, press the barn again."


@either_timing
def test_play_goes_on_without_ready_and_no_duel_or_token_is_lost(bench, timing):
    table = bench(THREE, timing=timing)
    table.press(BARN, then=15)
    assert isinstance(table.parts.hearing.task, HearShouts) is (timing == "shouts")
    for _ in range(25):
        claim(table, 2, then=0.2)
        claim(table, 3, then=11)
    table.press(BARN)
    assert (table.rulings, table.view.tokens) == ([("win", "Noah", "Mia")] * 25, 2)
    assert table.record().game.state == table.box.in_play.state


def test_presses_in_the_first_ten_seconds_of_a_redeal_or_by_one_child_are_no_duel(bench):
    table = bench(THREE)
    table.press(BARN)
    table.press(*[1, 2, 3] * 10, then=0.3)
    table.press(*[1] * 10, then=2.5)
    assert (table.rulings, table.screen.held) == ([], True)


def test_a_pause_is_not_ended_by_any_racket_even_after_a_restart(bench):
    table = bench(THREE)
    table.press(MENU)
    table = table.unplug()
    make_a_racket(table, [], seed=0)
    table.close()


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([BARN], "Press the barn when you are ready."),
        ([MENU], "The game is waiting. Press oops to go back."),
        ([1, OOPS], "The game is waiting. Press oops to go back."),
        ([MENU, MENU, BARN, 1, BARN, 2, 2, BARN], "Press the barn when you are ready."),
    ],
    ids=["redeal", "menu", "oops", "deal"],
)
def test_a_press_in_held_play_is_answered_at_once_and_puts_off_no_reminder(bench, steps, words):
    table = bench(THREE)
    table.press(*steps, then=1)
    table.wait(14)
    table.hears()
    table.parts.speaker.chimes.clear()
    table.press(2, then=0)
    assert (table.hears(), len(table.parts.speaker.chimes)) == (words, 1)
    assert table.screen.answered_at == table.now
    table.wait(6)
    assert table.hears() == words


@pytest.mark.parametrize("gap_s", [2.2, 9])
def test_ready_twice_asks_and_turns_no_token(bench, gap_s):
    table = bench(THREE)
    table.press(BARN, then=25)
    table.press(BARN, then=gap_s)
    table.hears()
    table.press(BARN)
    assert (table.hears(), table.view.tokens, table.view.call.button) == (ASKS, 1, "barn")


@pytest.mark.parametrize(("answer", "tokens"), [(BARN, 2), (OOPS, 1), (2, 1), (None, 1)])
def test_only_barn_says_that_it_was_the_card_and_play_never_waits(bench, answer, tokens):
    table = bench(THREE)
    table.press(BARN, BARN, BARN, then=6)
    table.press(answer) if answer else table.wait(4.1)
    assert (table.view.tokens, len(table.rulings)) == (tokens, answer == 2)
    assert table.view.call.title != "Was that the Crazy Farm card?"


def test_barn_twice_for_the_card_and_then_a_slow_redeal_turns_one_token(bench):
    table = bench(THREE)
    table.press(BARN, then=2.2)
    table.press(BARN, then=30)
    table.hears()
    table.press(BARN)
    assert (table.hears(), table.view.tokens) == (ASKS, 1)


def restart(table):
    return table.unplug()


def another_game(table):
    table.press(*[MENU] * (type(table.view) is Play))
    table.choose("Another game")
    table.choose("Carry on")
    return table


@pytest.mark.parametrize("away", [restart, another_game])
@pytest.mark.parametrize(("hold", "picture", "tokens"), [(BARN, "deal", 1), (MENU, "pause", 0)])
def test_held_play_is_still_held_on_coming_back(bench, away, hold, picture, tokens):
    table = bench(THREE)
    table.press(hold)
    table = away(table)
    assert (table.screen.held, table.view.call.picture) == (True, picture)
    assert "ress the barn" in table.hears()
    table.wait(30)
    table.press(BARN)
    assert (table.screen.held, table.view.tokens) == (False, tokens)
    table = table.unplug()
    assert not table.screen.held
    table.close()


def test_a_game_of_an_older_format_is_held_for_its_redeal_and_gets_no_new_kind_of_line(
    bench, tmp_path
):
    players = [{"name": "Lily", "animal": "chick"}, {"name": "Noah", "animal": "cow"}]
    lines = [
        {"format": 3, "game": "crazy-farm", "players": players},
        {"t": 9, "event": "crazy_farm"},
    ]
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "000001-crazy-farm.jsonl").write_text("\n".join(map(json.dumps, lines)))
    table = bench()
    assert table.screen.held
    table.press(BARN, MENU)
    assert "We have finished" not in [tile.label for tile in table.view.tiles]
    table.press(BARN, 1)
    assert [type(each).__name__ for each in table.record().game.events] == ["CrazyFarm", "Buzz"]


@pytest.mark.parametrize("later_s", [12.1, 95])
def test_an_unanswered_who_lost_lapses_and_a_lone_press_then_wins(bench, later_s):
    table = bench(EXPERTS, expert=True)
    table.press(1, then=later_s)
    assert table.view.question == ""
    table.duel(3)
    assert table.rulings == [("win", "Lily", None), ("win", "Mia", None)]


def test_a_tap_that_is_reported_twice_is_one_tap(bench):
    table = bench(THREE)
    table.duel(1, 2)
    table.touch("oops", then=0.03)
    table.touch("oops", then=0.3)
    assert type(table.view) is Oops
    table.touch("oops")
    assert type(table.view) is Play


def test_we_have_finished_goes_straight_to_the_winner(bench):
    table = bench(THREE)
    table.press(MENU)
    table.choose("We have finished")
    table.press(3, BARN)
    assert (type(table.view), table.result["winners"], table.result["tokens"]) == (
        Result,
        ["Mia"],
        0,
    )


def test_a_fidget_just_before_barn_does_not_take_the_win(bench):
    table = bench(THREE)
    table.press(MENU, MENU, BARN, 3)
    table.press(1, BARN, then=0.2)
    assert table.result["winners"] == ["Mia"]


@pytest.mark.parametrize("format", [3, 4])
def test_the_winner_can_be_changed_after_the_last_duel_was_corrected(bench, tmp_path, format):
    setup = {"format": format, "game": "crazy-farm", "players": EXPERTS}
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "000001-crazy-farm.jsonl").write_text(json.dumps(setup))
    table = bench()
    table.duel(1, 2)
    table.goes_out(1)
    for labels in (["The last duel", "Wrong sound"], ["Someone else won", "Mia"]):
        table.press(OOPS)
        for label in labels:
            table.choose(label)
    assert (table.view.title, table.rulings) == (
        "Mia wins the game!",
        [("wrong_sound", "Noah", "Lily")],
    )
    assert table.record().game.state.winners == ("Mia",)


def who_is_playing(table, label):
    table.press(MENU)
    table.choose("Who is playing")
    table.choose(label)


def test_a_child_leaves_and_a_friend_joins_in_mid_game(bench):
    table = bench(THREE)
    table.duel(2, 1)
    who_is_playing(table, "Noah")
    assert table.hears().endswith("Share their cards out among you.")
    table.duel(2)
    who_is_playing(table, "Add a player")
    table.press(1, 5, 5, BARN, BARN)
    assert table.hears().endswith("Sheep. Take a few cards from every deck.")
    table.duel(5, 3)
    assert table.rulings == [("win", "Noah", "Lily"), ("win", "Purple", "Mia")]
    table = table.unplug()
    table.goes_out(5)
    table.wait(2)
    table.press(BARN, BARN, 1)
    assert table.box.in_play.setup.names == ("Lily", "Mia", "Purple")
    table.close()


def test_an_expert_who_comes_back_is_known_and_takes_nobodys_animal(bench):
    table = bench(EXPERTS, expert=True)
    who_is_playing(table, "Noah")
    who_is_playing(table, "Add a player")
    table.press(2, 2, 2, 2, BARN)
    players = table.record().game.state.setup.players
    assert [each.name for each in players] == ["Lily", "Noah", "Mia"]
    assert len({side for each in players for side in (each.animal, each.other_side)}) == 6


def test_the_last_two_players_are_not_offered_to_leave(bench):
    table = bench("Lily:chick,Noah:cow")
    table.press(MENU)
    table.choose("Who is playing")
    assert [tile.label for tile in table.view.tiles] == ["Add a player"]


def test_a_friend_who_buzzes_before_the_same_again_joins(bench):
    table = bench(EXPERTS, expert=True)
    table.goes_out(1)
    table.wait(2)
    table.press(BARN)
    assert (type(table.view), table.view.title) == (Notice, "Deal 16 cards each.")
    table.press(5, BARN, BARN)
    assert table.view.title == "Deal 12 cards each."
    table.press(BARN, 5)
    setup = table.box.in_play.setup
    assert (setup.names, setup.expert) == (("Lily", "Noah", "Mia", "Purple"), True)


def test_a_shy_child_buzzes_while_the_others_shout(bench):
    table = bench(THREE, timing="shouts")
    table.press(MENU)
    table.choose("Buzz instead of shouting")
    table.press(BARN, OOPS, OOPS, then=2)
    assert [each.name for each in table.parts.hearing.task.players] == ["Noah", "Mia"]
    table.press(1, then=0.5)
    table.shout("chick", by="Noah", ago=0.3)
    table.wait(5)
    table.duel(3)
    assert (table.rulings, table.faces[0].badge) == ([("win", "Lily", "Noah")], "buzzer")
