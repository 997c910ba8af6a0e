"""New games are format 4, and a game that an earlier release began goes on in its own format."""

import json

FOUR = "Lily:chick,Noah:cow,Mia:pig,Tom:duck"


def test_a_second_pair_get_their_own_ruling_and_a_happy_winner_no_more(bench):
    table = bench(FOUR)
    table.press(1, 2, then=0.2)
    table.wait(0.8)
    table.press(3, 4, then=0.2)
    table.wait(2)
    table.press(3)
    told = [(each["event"], each["winner"]) for each in table.console.events]
    assert [winner for event, winner in told if event == "ruling"] == ["Lily", "Mia"]
    assert table.rulings == [("win", "Lily", "Noah"), ("win", "Mia", "Tom")]
    assert table.record().game.state.result() == table.box.in_play.state.result()


def test_the_rest_is_written_in_the_set_up_and_is_shorter_with_shorter_duels(bench, tmp_path):
    (tmp_path / "settings.toml").write_text("duel_ms = 1500")
    setup = bench(FOUR).record().setup
    assert (setup.format, setup.rest_ms) == (4, 1125)


def test_the_first_press_after_a_power_cut_counts_even_if_it_is_the_last_winners(bench):
    table = bench(FOUR)
    table.press(1)
    table = table.unplug()
    table.press(1)
    assert len(table.rulings) == 2


def test_an_unfinished_game_of_format_1_goes_on_without_rests(bench, tmp_path):
    players = [{"name": "Lily", "animal": "chick"}, {"name": "Noah", "animal": "cow"}]
    (tmp_path / "games").mkdir()
    setup = {"format": 1, "game": "crazy-farm", "players": players}
    (tmp_path / "games" / "000001-crazy-farm.jsonl").write_text(json.dumps(setup))
    table = bench()
    table.press(1, 1, then=2.6)
    assert (len(table.rulings), table.record().setup.format) == (2, 1)


def test_a_cough_gets_no_word_and_the_duel_after_it_gets_its_ruling(bench):
    table = bench(FOUR, timing="shouts")
    table.wait(1)
    table.hears()
    table.shout(None, by="Mia", unsure=True)
    table.wait(1.5)
    assert (table.hears(), list(table.console.events), table.view.ready) == ("", [], True)
    table.shout("cow", by="Lily")
    table.wait(0.1)
    assert table.hears().startswith("Lily! You win!")
    assert table.rulings == [("win", "Lily", "Noah")]
