"""Crazy Farm dealt by the box."""

import json

import pytest

from referee.games.crazy_farm.speech.cheers import margin
from referee.games.crazy_farm.views import Dealt
from referee.rules.crazy_farm.cards import match
from referee.rules.crazy_farm.dealt import reaction_ms
from referee.rules.crazy_farm.events import Flip
from referee.ui.views import Result
from tests.app.bench import BARN, FRAME_S, MENU, OOPS


@pytest.fixture
def stacked(bench, tmp_path):
    """Lily's 1a and Noah's 1b have just been flipped."""

    def deal(timing="buzzers", format=1):
        players = [
            {"name": "Lily", "animal": "chick", "deck": ["1a", "7g", "5e"]},
            {"name": "Noah", "animal": "cow", "deck": ["1b", "6f", "crazy"]},
        ]
        setup = {"format": format, "game": "crazy-farm", "timing": timing, "players": players}
        (tmp_path / "games").mkdir()
        (tmp_path / "games" / "1.jsonl").write_text(json.dumps(setup))
        table = bench()
        table.press(BARN, then=0)
        table.wait(2 * (2.5 + FRAME_S) + 0.001)
        return table

    return deal


def tops(table):
    return [hand.top for hand in table.view.hands]


def test_a_reaction_is_timed_from_the_frame_that_showed_the_card(stacked):
    table = stacked()
    assert tops(table) == ["1a", "1b"]
    table.wait(0.6)
    table.press(1, then=0.2)
    assert table.view.call.title == "Lily wins!"
    state = table.box.in_play.state
    assert reaction_ms(state.closed, state.duel, "Lily") == pytest.approx(601, abs=0.5)


def test_nothing_is_flipped_during_a_duel_and_then_the_pile_is_seen_to_move(stacked):
    table = stacked()
    table.wait(2)
    table.press(1, then=2.4)
    assert (tops(table), table.view.call.moves) == (["1a", "1b"], ())
    table.wait(0.2)
    assert (tops(table), table.view.hands[1].deck, len(table.view.call.moves)) == (["", "1b"], 3, 1)


def test_a_shout_that_is_only_placed_is_judged_as_a_press(stacked):
    table = stacked("shouts", format=2)
    table.wait(1)
    table.shout(None, by="Noah", ago=0.3)
    table.wait(0.2)
    assert (table.rulings, table.view.call.title) == ([("win", "Noah", "Lily")], "Noah wins!")


def test_the_next_flip_waits_to_hear_whether_an_unsure_shout_is_answered(stacked):
    table = stacked("shouts", format=3)
    table.wait(2.4)
    table.shout(None, by="Noah", unsure=True, ago=0.3)
    table.wait(0.6)
    assert tops(table) == ["1a", "1b"]
    table.wait(0.2)
    assert (tops(table), table.rulings) == (["7g", "1b"], [])


def test_a_shout_that_began_before_the_next_flip_counts_though_recognised_after_it(stacked):
    table = stacked("shouts")
    table.wait(2.7)
    assert tops(table) == ["7g", "1b"]
    table.shout("cow", by="Lily", ago=0.5)
    assert (table.rulings, tops(table)) == ([("win", "Lily", "Noah")], ["1a", "1b"])
    table.wait(1)
    table.shout("chick", by="Noah")
    assert len(table.rulings) == 1
    assert table.record().game.state == table.box.in_play.state


def test_a_press_while_a_flip_is_on_its_way_to_the_screen_is_about_the_old_cards(stacked):
    table = stacked()
    table.wait(2.5 + FRAME_S / 2)
    table.press(2, then=0.2)
    assert table.rulings == [("win", "Noah", "Lily")]
    assert sum(isinstance(event, Flip) for event in table.record().game.events) == 2


def test_oops_can_take_back_a_flip_and_leaves_the_game_paused(stacked):
    table = stacked()
    table.press(OOPS)
    table.choose("One step back")
    table.press(1)
    table.wait(60)
    assert (tops(table), table.rulings) == (["1a", ""], [])
    table.press(OOPS)
    table.choose("Redo")
    assert tops(table) == ["1a", "1b"]


@pytest.mark.parametrize("after_s", [1, 3, 7])
def test_oops_and_barn_take_back_a_duel_however_many_cards_have_followed(stacked, after_s):
    table = stacked()
    table.press(1, then=after_s)
    table.press(OOPS, BARN)
    assert (tops(table), table.rulings, table.screen.held) == (["1a", "1b"], [], True)


def test_the_box_says_where_the_cards_go_and_asks_nobody_to_move_a_pile(stacked):
    table = stacked()
    table.hears()
    table.duel(1)
    assert table.hears() == "Lily! You win! Noah! You get the cards."


def test_after_a_power_cut_it_says_whose_card_is_next(stacked):
    table = stacked().unplug()
    assert "Lily! Your card is next. Paused." in table.hears()
    table.close()


def test_the_crazy_farm_card_is_seen_before_the_redeal(stacked):
    table = stacked()
    table.wait_until(lambda: table.view.tokens == 1)
    assert tops(table) == ["5e", "crazy"]
    table.wait(2.1)
    assert tops(table) == ["", ""]


def test_the_box_does_not_deal_without_a_screen(stacked):
    table = stacked()
    table.parts.display.found = False
    table.wait(30)
    assert tops(table) == ["1a", "1b"]


def play_to_the_end(table, seat, delay_s):
    def spots_a_match():
        if type(table.view) is not Dealt or table.view.call:
            return False
        own = next(hand for hand in table.view.hands if hand.face.seat == seat)
        return any(match(own.top, hand.top) for hand in table.view.hands if hand is not own)

    while type(table.view) is Dealt:
        table.wait_until(lambda: spots_a_match() or type(table.view) is not Dealt)
        table.wait(delay_s)
        if spots_a_match():
            table.press(seat)


@pytest.mark.parametrize("computers", [0, 4])
def test_a_child_alone_plays_computers_to_the_end_by_buttons(bench, computers):
    table = bench()
    table.choose("Crazy Farm, I deal")
    table.press(1)
    for _ in range(computers):
        table.press(MENU)
        table.choose("Add a computer")
    table.press(BARN, BARN)
    play_to_the_end(table, seat=1, delay_s=2)
    assert (type(table.view), len(table.view.faces)) == (Result, max(2, computers + 1))
    assert len({winner for _, winner, _ in table.rulings if winner}) > 1
    assert table.record().game.state == table.box.in_play.state


@pytest.mark.parametrize("seat", [1, 3])
def test_the_lesson_waits_for_the_pupil_and_shows_each_rule(bench, seat):
    table = bench()
    table.choose("Learn to play")
    table.press(seat)
    play_to_the_end(table, seat, delay_s=20)
    heard = table.hears()
    for lesson in ("don't match", "same number", "same pattern", "Crazy Farm!", "wins the game"):
        assert lesson in heard
    assert "The same number! Shout the other animal's sound" in heard
    assert [face.seat for face in table.view.winners] == [seat]
    table.wait(2)
    table.press(BARN)
    assert [hand.deck for hand in table.view.hands] == [25, 25]


def test_a_child_alone_picks_the_level_before_the_computer_sits_down(bench):
    table = bench()
    table.choose("Crazy Farm, I deal")
    table.press(1)
    assert "play against me" in table.hears()
    table.press(MENU, BARN, BARN, OOPS, BARN, BARN)
    assert [player.computer for player in table.box.in_play.setup.players] == [0, 3]


def test_a_win_after_somebody_elses_false_call_has_no_margin(bench, tmp_path):
    cards = {"Lily": ("chick", "1a"), "Noah": ("cow", "1b"), "Mia": ("pig", "2c")}
    players = [
        {"name": n, "animal": a, "deck": [card, "crazy" if n == "Mia" else f"7{card[1]}"]}
        for n, (a, card) in cards.items()
    ]
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "1.jsonl").write_text(
        json.dumps({"game": "crazy-farm", "players": players})
    )
    table = bench()
    table.press(BARN)
    table.wait_until(lambda: all(tops(table)))
    table.wait(0.6)
    table.press(3, 1)
    assert table.rulings == [("no_match", None, "Mia"), ("win", "Lily", "Noah")]
    assert (table.view.call.title, margin(table.box.in_play.told.latest)) == ("Lily wins!", None)


def solo(bench, tmp_path):
    """Lily's 1a and the computer's 1b have just been flipped. A 2c and a 2d will follow."""
    players = [
        {"name": "Lily", "animal": "chick", "deck": ["1a", "2d", "5e"]},
        {"name": "Computer", "animal": "cow", "computer": 1, "deck": ["1b", "2c", "crazy"]},
    ]
    (tmp_path / "games").mkdir(exist_ok=True)
    number = len(list((tmp_path / "games").iterdir())) + 1
    setup = {"format": 2, "game": "crazy-farm", "players": players}
    (tmp_path / "games" / f"{number}.jsonl").write_text(json.dumps(setup))
    (tmp_path / "played-here.jsonl").unlink(missing_ok=True)  # or it would count as copied in
    table = bench(seed=0)
    table.press(BARN, then=2 * (2.5 + FRAME_S))
    table.hears()
    return table


def test_a_computer_shouts_its_opponents_sound_before_it_wins(bench, tmp_path):
    table = solo(bench, tmp_path)
    table.wait_until(lambda: table.view.call)
    assert table.hears().startswith("Peep-peep! Cow wins!")


@pytest.mark.parametrize(("reaction_s", "is_beaten"), [(0.5, True), (0.9, False)])
def test_a_child_alone_has_a_personal_best_to_beat(bench, tmp_path, reaction_s, is_beaten):
    yesterday = solo(bench, tmp_path)
    yesterday.wait(0.7)
    yesterday.duel(1)
    yesterday.close()
    table = solo(bench, tmp_path)
    assert table.view.line == "Your best: 0.7 s"
    table.wait(reaction_s)
    table.press(1)
    assert ("A new personal best!" in table.hears()) is is_beaten
