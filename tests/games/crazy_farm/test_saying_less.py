"""The box explains each thing a few times, remembers that it has, and then says a few words."""

import shutil
from pathlib import Path

import pytest

from referee.games.crazy_farm.speech import lines
from referee.language.clips import sentences_in
from referee.ui import lines as menu_lines
from referee.ui.awards import MOST_AWARDS
from tests.app.bench import BARN, MENU, OOPS, seconds_of
from tests.games.crazy_farm.test_duels import THREE

SAMPLES = Path(__file__).parents[2] / "samples"
IN_FULL = "Lily! You win! Noah! Take the winner's pile, and flip next."


def old_hands(bench, players=THREE):
    table = bench(players)
    for winner in (1, 2, 1):
        table.duel(winner, 3 - winner)
    table.duel(3, 1)
    table.hears()
    return table


def test_after_three_times_a_ruling_is_a_few_words_even_after_a_restart(bench):
    table = old_hands(bench).unplug()
    table.hears()
    table.duel(1, 2)
    assert list(table.console.lines) == ["Lily", "Noah flips."]
    table.hears()
    table.box.profiles.can_say_names = False
    table.duel(3, 1)
    assert table.hears() == "Pig! Chick flips."
    table.close()


def test_help_is_one_press_away(bench):
    table = old_hands(bench)
    table.duel(1, 2)
    table.hears()
    table.press(MENU)
    assert (table.hears(), table.view.line) == (f"{IN_FULL} Carry on", IN_FULL)
    table.choose("Settings")
    table.hears()
    table.press(OOPS)
    assert table.hears() == "Settings"


def test_a_new_player_at_the_table_is_told_in_full(bench):
    old_hands(bench).close()
    table = bench("Lily:chick,Noah:cow,Gran:cat")
    table.hears()
    table.duel(1, 2)
    assert table.hears() == IN_FULL


def test_a_new_guest_in_an_old_guests_seat_is_told_in_full(bench):
    def guests_play(table):
        table.press(1, 2, BARN, BARN, BARN, 1, then=2)
        for winner in (1, 2, 1, 2):
            table.hears()
            table.duel(winner, 3 - winner)
            yield table.hears()

    table = bench()
    table.choose("Crazy Farm")
    first = list(guests_play(table))
    table.press(MENU)
    for label in ("Another game", "Crazy Farm"):
        table.choose(label)
    table.press(MENU)
    for label in ("Who is playing", "New players"):
        table.choose(label)
    assert list(guests_play(table)) == first
    assert first[2:] == ["Cow wins! Pig. Take the winner's pile, and flip next.", "Pig! Cow flips."]


def test_the_second_game_has_a_short_deal_and_redeal(bench):
    table = bench(THREE)
    for _ in range(3):
        table.token()
    table.press(1, BARN, then=2)
    table.press(BARN, BARN, 1, then=15)
    table.hears()
    table.press(BARN, then=15)
    table.press(BARN)
    assert table.hears() == "Crazy Farm, so deal out that pile! Round 2"


def test_the_longest_awards_take_under_ten_seconds():
    def longest(*messages):
        return max(map(seconds_of, sentences_in(messages)))

    awards = menu_lines.MOST_DUELS, menu_lines.LONGEST_STREAK, menu_lines.CLOSEST_WIN
    each = longest(menu_lines.PLAYER) + longest(*awards, lines.CAME_BACK, lines.NEW_BEST)
    assert longest(menu_lines.GAME_WON) + MOST_AWARDS * each < 10


def test_the_first_stored_table_opens_whole(bench, tmp_path):
    shutil.copy(SAMPLES / "table-1.json", tmp_path / "table.json")
    shutil.copy(SAMPLES / "profiles-2.json", tmp_path / "profiles.json")
    table = bench()
    table.choose("Crazy Farm")
    assert [(face.label, face.badge) for face in table.view.faces if face.picture] == [
        ("Lily", "head_start"),
        ("Pig", ""),
    ]
    table.press(BARN, BARN, 1, then=2)
    table.hears()
    table.duel(1, 2)
    assert list(table.console.lines) == ["Lily", "Pig flips."]


@pytest.mark.parametrize("content", ["{", '{"format":1,"players":[{"name":"Lily"}]}'])
def test_a_damaged_table_is_set_aside_and_named(bench, tmp_path, content):
    (tmp_path / "table.json").write_text(content)
    table = bench()
    assert "table.json.damaged" in table.screen.faults[0].text
    assert (tmp_path / "table.json.damaged").read_text() == content
