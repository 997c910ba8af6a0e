"""After a game: the evening so far, the games one by one, and putting a wrong one right."""

import re
import shutil
import time
from pathlib import Path

import pytest

from referee.records import history, summaries
from referee.ui.views import Result, Seats, Tonight
from tests.app.bench import BARN, MENU, OOPS

THREE = "Lily:chick,Noah:cow,Mia:pig"
SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.fixture
def table(bench):
    """Mia won the first game on the tokens, and Lily has just gone out in the second."""
    table = bench(THREE)
    table.duel(2, 1, gap_ms=90)
    for _ in range(3):
        table.token()
    table.press(3, BARN, then=2)
    table.press(BARN, BARN, 1, then=2)
    table.duel(1, 2)
    table.duel(1, 3)
    table.goes_out(1)
    return table


def wins(table):
    games = summaries.gather(table.box.archive).games
    return {each.name: (each.wins, each.games) for each in history.totals(games, {})}


def open_game(table, label):
    table.press(MENU)
    for each in ("History", "Games", label):
        table.choose(each)


def test_tonight_follows_the_result_and_barn_still_plays_again(table):
    assert type(table.view) is Result
    table.wait(12)
    tonight = table.view
    assert (tonight.title, [game.face.label for game in tonight.games]) == (
        "Tonight: 2 games",
        ["Mia", "Lily"],
    )
    assert [(face.label, face.note) for face in tonight.faces] == [
        ("Lily", "1 win"),
        ("Mia", "1 win"),
        ("Noah", ""),
    ]
    assert [(each.label, each.face.label, each.value) for each in tonight.moments] == [
        ("Most duels won", "Lily", "2"),
        ("Most wins in a row", "Lily", "2"),
        ("The closest win", "Noah", "0.09 s"),
    ]
    table.press(BARN)
    assert table.view.title == "Deal 16 cards each."


@pytest.mark.parametrize(("since", "games"), [("a power cut", 3), ("years", 0), ("unknown", 0)])
def test_tonight_has_earlier_games_only_if_their_dates_say_so(table, bench, tmp_path, since, games):
    table.close()
    for path in (tmp_path / "games").iterdir() if since == "years" else ():
        path.write_text(re.sub('"date":"[0-9]+', '"date":"2020', path.read_text()))
    if since == "unknown":
        (tmp_path / "timesync").mkdir()  # it has never reached a time server
    table = bench(THREE)
    table.goes_out(2)
    table.wait(12)
    assert type(table.view) is (Tonight if games else Result)  # one game is not an evening
    assert len(getattr(table.view, "games", ())) == games


def test_tonight_has_the_games_before_a_power_cut_once_the_network_sets_the_clock(
    table, bench, tmp_path
):
    table.close()
    (tmp_path / "timesync").mkdir()
    table = bench(THREE)
    (tmp_path / "timesync" / "synchronized").touch()
    table.goes_out(2)
    table.wait(12)
    assert table.view.title == "Tonight: 3 games"


def test_tonight_has_the_games_that_began_before_the_clock_was_set(table, tmp_path):
    for path in (tmp_path / "games").iterdir():
        path.write_text(re.sub('"date":"[0-9]+', '"date":"2020', path.read_text()))
    table.press(BARN, BARN, 1, then=2)
    table.goes_out(2)
    table.wait(12)
    assert table.view.title == "Tonight: 3 games"


def test_a_box_that_was_left_on_overnight_begins_a_new_evening(table, monkeypatch):
    uptime = time.clock_gettime
    monkeypatch.setattr(time, "clock_gettime", lambda clock: uptime(clock) + 20 * 3600)
    table.press(BARN, BARN, 1, then=2)
    table.goes_out(2)
    table.wait(12)
    assert table.view.title == "Noah wins the game!"  # and no Tonight, after its first game


def test_the_winner_is_corrected_from_the_result(table):
    table.press(OOPS)
    table.choose("Someone else won")
    table.choose("Noah")
    assert (table.view.title, len(table.rulings)) == ("Noah wins the game!", 2)
    assert wins(table) == {"Lily": (0, 2), "Noah": (1, 2), "Mia": (1, 2)}


def test_history_lists_the_games_and_keeps_their_awards(table):
    awards = [face.award for face in table.view.faces]
    table = table.unplug()
    for label in ("History", "Games"):
        table.choose(label)
    assert [(tile.label, tile.face.label) for tile in table.view.tiles] == [
        ("Game 2", "Lily"),
        ("Game 1", "Mia"),
    ]
    table.press(BARN)
    assert (type(table.view), [face.award for face in table.view.faces]) == (Seats, awards)
    table.close()


@pytest.mark.parametrize(("game", "loser"), [("Game 1", "Mia"), ("Game 2", "Lily")])
def test_a_wrong_winner_is_corrected_in_history(table, game, loser):
    open_game(table, game)
    table.press(BARN)
    table.choose("Someone else won")
    table.choose("Noah")
    assert (table.view.line, wins(table)[loser]) == ("Noah wins the game!", (0, 2))
    table.press(OOPS, OOPS, OOPS, OOPS)
    table.wait(12)
    assert "Noah" in [each.face.label for each in table.view.games]
    assert table.record().game.state == table.box.in_play.state


def test_a_game_is_left_out_and_counted_again(table):
    open_game(table, "Game 1")
    table.press(BARN)
    table.choose("Leave this game out")
    assert wins(table) == {"Lily": (1, 1), "Noah": (0, 1), "Mia": (0, 1)}
    table.press(BARN)
    table.choose("Count this game again")
    assert wins(table)["Mia"] == (1, 2)


def test_every_game_of_the_first_release_can_be_looked_at(bench, tmp_path):
    shutil.copytree(SAMPLES / "state-1", tmp_path, dirs_exist_ok=True)
    table = bench()
    for label in ("History", "Games"):
        table.choose(label)
    for label in [tile.label for tile in table.view.tiles]:
        table.choose(label)
        assert table.view.title == label
        table.press(OOPS)
    assert (len(table.view.tiles), table.screen.faults) == (4, ())
