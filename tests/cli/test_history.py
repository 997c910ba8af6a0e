import csv
import json
import os
import shutil
from pathlib import Path

import pytest

from referee.records import profiles, reading
from referee.records.profiles import Profile
from tests.app.bench import Bench

SAMPLE = Path(__file__).parent.parent / "samples" / "state-1"


def record(state, name, *events, first="Lily", profile=None):
    players = [
        {"name": first, "animal": "cat", "profile": profile},
        {"name": "Noah", "animal": "cow"},
    ]
    lines = [{"format": 1, "game": "crazy-farm", "players": players}, *events]
    path = state / "games" / name
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def buzz(t, player):
    return {"t": t, "event": "buzz", "player": player}


def out(player):
    return {"t": 99_000, "event": "out", "player": player}


@pytest.fixture
def history(referee, tmp_path):
    def run():
        code, (printed,), warnings = referee("history", "--json", "--state-dir", tmp_path)
        assert code == 0
        return {**json.loads(printed), "warnings": warnings}

    return run


def test_a_players_totals_come_from_the_records(history, tmp_path):
    covered = {"t": 9000, "event": "dispute", "reason": "covered"}
    record(tmp_path, "1.jsonl", buzz(0, "Lily"), buzz(75, "Noah"), buzz(5000, "Noah"), covered)
    record(tmp_path, "2.jsonl", buzz(0, "Noah"), out("Lily"))
    assert history()["players"][0] == {
        "name": "Lily",
        "profile": None,
        "games": 1,
        "wins": 1,
        "duels_won": 1,
        "duels_lost": 1,
        "ties": 0,
        "disputes": 1,
        "closest_finish_ms": 75,
    }


def test_a_profile_is_one_player_under_any_name(history, tmp_path):
    record(tmp_path, "1.jsonl", out("Noah"), first="Rocket", profile="a1")
    record(tmp_path, "2.jsonl", out("Noah"), first="Lily", profile="a1")
    assert [(each["name"], each["games"]) for each in history()["players"]] == [
        ("Noah", 2),
        ("Lily", 2),
    ]


def test_a_damaged_record_is_named_and_hides_no_other(history, tmp_path):
    record(tmp_path, "1.jsonl", out("Lily")).with_name("2.jsonl").write_bytes(b"\xff\x00junk\n")
    record(tmp_path, "3.jsonl", out("Lily"))
    found = history()
    assert found["players"][0]["wins"] == 2
    assert "2.jsonl, line 1" in found["warnings"][0]


def test_a_record_copied_in_under_a_name_that_is_not_utf_8_counts(history, tmp_path):
    record(tmp_path, os.fsdecode(b"caf\xe9.jsonl"), out("Lily"))
    assert history()["players"][0]["wins"] == 1


def test_a_damaged_cache_is_made_again(history, tmp_path):
    record(tmp_path, "1.jsonl", out("Lily"))
    before, cache = history(), tmp_path / "history.cache"
    cache.write_bytes(cache.read_bytes().replace(b"Lily", b"L\xffly"))
    assert history() == before


def test_a_game_played_on_the_box_is_ready_for_history_when_it_ends(history, tmp_path, monkeypatch):
    table = Bench(tmp_path, "Lily:chick,Noah:cow")
    table.goes_out(2)
    table.close()
    monkeypatch.delattr(reading, "read")
    assert history()["games"][0]["winners"] == ["Noah"]


def test_games_are_in_the_order_played_whatever_the_date_says(history, tmp_path):
    record(tmp_path, "000009.jsonl", out("Lily"))
    os.utime(record(tmp_path, "000010.jsonl", out("Noah")), (0, 0))
    assert [game["winners"] for game in history()["games"]] == [["Lily"], ["Noah"]]


def test_a_record_is_judged_again_only_when_it_has_changed(history, tmp_path, monkeypatch):
    record(tmp_path, "1.jsonl", out("Lily"))
    record(tmp_path, "2.jsonl", buzz(0, "Lily"))
    history()
    judged, read = [], reading.read
    monkeypatch.setattr(
        reading, "read", lambda path, formats: judged.append(path.name) or read(path, formats)
    )
    record(tmp_path, "2.jsonl", buzz(0, "Lily"), out("Lily"))
    assert (history()["players"][0]["wins"], judged) == (2, ["2.jsonl"])


def test_what_the_box_announced_is_not_quietly_rewritten(history, referee, tmp_path):
    said = {
        "t": 50,
        "event": "ruling",
        "number": 1,
        "kind": "win",
        "winner": "Noah",
        "loser": "Lily",
    }
    path = record(tmp_path, "1.jsonl", buzz(0, "Lily"), said, out("Noah"))
    assert history()["players"][0]["duels_won"] == 1  # Noah's
    assert 'announced as "Noah beats Lily"' in referee("judge", path)[2][0]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", '\t=cmd|"x",y'])
def test_a_name_never_becomes_a_formula(referee, tmp_path, name):
    record(tmp_path, "1.jsonl", out(name), first=name)
    _, lines, _ = referee("history", "--csv", "--state-dir", tmp_path)
    assert next(csv.DictReader(lines))["name"] == f"'{name.strip()}"


def test_a_name_never_becomes_an_escape_sequence(referee, tmp_path):
    record(tmp_path, "1.jsonl", out("Noah"), first="\x1b[2J")
    _, lines, _ = referee("history", "--csv", "--state-dir", tmp_path)
    assert [row["name"] for row in csv.DictReader(lines)] == ["Noah", "?[2J"]


@pytest.mark.parametrize(
    "sample", [SAMPLE, SAMPLE.with_name("state-2")], ids=lambda each: each.name
)
def test_an_earlier_releases_state_folder_opens_whole(referee, tmp_path, sample):
    shutil.copytree(sample, tmp_path, dirs_exist_ok=True)
    code, lines, warnings = referee("history", "--state-dir", tmp_path)
    assert (code, warnings) == (0, [])
    assert lines == (sample / "history.txt").read_text(encoding="utf-8").splitlines()


def keep_profiles(state, **names):
    kept = zip(names.items(), profiles.PORTRAITS, strict=False)
    profiles.stored(state / "profiles.json").write(
        profiles.as_json([Profile(id, face, name) for (id, name), face in kept])
    )


def test_letter_case_never_splits_a_player(history, tmp_path):
    for number, name in enumerate(("Lily", "lily", "LILY")):
        record(tmp_path, f"{number}.jsonl", out(name), first=name)
    assert [(each["name"], each["wins"]) for each in history()["players"]] == [
        ("Lily", 3),
        ("Noah", 0),
    ]
    keep_profiles(tmp_path, a1="Lily")
    record(tmp_path, "4.jsonl", out("Lily"), profile="a1")
    assert [(each["profile"], each["wins"]) for each in history()["players"]] == [
        ("a1", 4),
        (None, 0),
    ]


def test_two_at_one_table_are_never_one_player(history, tmp_path):
    record(tmp_path, "1.jsonl", out("noah"), first="noah")
    assert [each["games"] for each in history()["players"]] == [1, 1]


def test_another_boxs_lily_is_told_from_ours(history, tmp_path):
    keep_profiles(tmp_path, ours="Lily")
    record(tmp_path, "000001-crazy-farm (1).jsonl", out("Noah"), profile="theirs")
    record(tmp_path, "000001-crazy-farm.jsonl", out("Lily"), profile="ours")
    rows = {each["name"]: each["profile"] for each in history()["players"]}
    assert rows == {"Lily": "ours", "Lily (2)": "theirs", "Noah": None}


def test_control_characters_in_a_name_never_reach_the_terminal(referee, tmp_path):
    name = "\x1b[2J\x9bLi\u202ely\x07"
    path = record(tmp_path, "1\x1b.jsonl", buzz(0, name), out(name), first=name)
    record(tmp_path, "2\x1b.jsonl", out("nobody"), first=name)
    history = ("history", "--state-dir", tmp_path)
    for command in (history, (*history, "--csv"), (*history, "--json"), ("judge", path)):
        _, printed, warnings = referee(*command)
        assert "[2J" in "".join(printed)
        assert "".join([*printed, *warnings]).isprintable()


def test_a_game_that_was_left_out_is_listed_apart_and_counts_for_nobody(history, tmp_path):
    sample = Path(__file__).parent.parent / "samples" / "games" / "from-the-box-4.jsonl"
    (tmp_path / "games").mkdir(exist_ok=True)
    shutil.copy(sample, tmp_path / "games")
    found = history()
    assert (found["players"], found["games"], found["left_out"][0]["winners"]) == ([], [], ["Ben"])


def test_what_was_set_aside_stays_in_view_with_its_line_and_cause(history, tmp_path):
    with record(tmp_path, "1.jsonl", buzz(0, "Lily")).open("a") as file:
        file.write('{"t":5 "event":"undo"}\n')
    (tmp_path / "profiles.json").write_text('{"format": 1,\n"profiles": [],\n}')
    Bench(tmp_path).close()
    record(tmp_path, "2.jsonl.txt", out("Lily"))
    game, misnamed, people = history()["skipped"]
    assert "1.jsonl.damaged, line 3: this is not JSON" in game
    assert "2.jsonl.txt: only a file whose name ends in .jsonl" in misnamed
    assert "profiles.json.damaged, line 2: JSON is malformed: trailing comma" in people


def test_games_that_cannot_be_listed_are_not_taken_for_none(referee, tmp_path):
    (tmp_path / "games").touch()
    code, printed, (error,) = referee("history", "--state-dir", tmp_path)
    assert (code, printed, "games: cannot be read: Not a directory" in error) == (2, [], True)
