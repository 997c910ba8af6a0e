"""Games that are copied from one box to another."""

import shutil

import pytest

from referee.app import stored_files
from referee.games.registry import FORMATS
from referee.records import summaries
from referee.records.archive import Archive
from tests.app.bench import Bench
from tests.app.test_start_up import SAMPLE

OURS, THEIRS = "Lily:chick,Noah:cow", "Mia:pig,Ben:dog"


def play(state, players, finish=True):
    table = Bench(state, players)
    table.duel(1, 2)
    if finish:
        table.goes_out(1)
    table.close()
    return table.box.in_play.path


def history(state):
    found = summaries.gather(Archive(state / "games", FORMATS))
    return [(game.parts[0].name, game.finished) for game in found.games]


def test_both_boxes_games_are_there_once_each_however_often_they_are_copied(tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    play(ours, OURS), play(ours, OURS)
    early = play(theirs, THEIRS, finish=False)
    shutil.copy(early, ours / "games" / "from Mia, half played.jsonl")
    play(theirs, THEIRS)
    for folder in ("games", "games/grandma"):
        shutil.copytree(theirs / "games", ours / folder, dirs_exist_ok=True)
    assert sorted(history(ours)) == [("Lily", True), ("Lily", True), ("Mia", True)]


def test_games_of_an_earlier_release_merge_in_a_folder_of_their_own(tmp_path):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    before = history(tmp_path)
    theirs = shutil.copytree(SAMPLE / "games", tmp_path / "games" / "grandma")
    assert history(tmp_path) == before
    shutil.copy(play(tmp_path / "theirs", THEIRS), theirs / "000001-crazy-farm.jsonl")
    assert sorted(history(tmp_path)) == sorted([*before, ("Mia", True)])


@pytest.mark.parametrize("name", ["29991231-000000-crazy-farm-0.jsonl", "2027-01-01 party.jsonl"])
@pytest.mark.parametrize("upgraded", [False, True])
def test_the_box_goes_on_with_its_own_game_whatever_was_copied_in(bench, tmp_path, name, upgraded):
    own = play(tmp_path, OURS, finish=False)
    if upgraded:
        own = own.rename(own.with_name("000003-crazy-farm.jsonl"))
        (tmp_path / "played-here.jsonl").unlink()
    theirs = shutil.copy(play(tmp_path / "theirs", THEIRS, finish=False), own.with_name(name))
    (table := bench()).close()
    assert table.box.in_play.path == own
    shutil.copy(theirs, own.with_name("000900-crazy-farm.jsonl"))
    assert bench().box.in_play.path == own


def test_a_new_game_sorts_last_even_if_the_date_has_gone_backwards(tmp_path):
    first = play(tmp_path, OURS)
    first.rename(first.with_name("29991231-235959-crazy-farm-0.jsonl"))
    played = [play(tmp_path, OURS) for _ in range(2)]
    assert sorted((tmp_path / "games").iterdir())[1:] == played


def test_the_first_format_of_the_list_of_a_boxs_own_games_is_still_read(bench, tmp_path):
    shutil.copytree(SAMPLE.with_name("state-3"), tmp_path, dirs_exist_ok=True)
    assert bench().box.in_play.setup.names == ("Lily", "Noah")
    assert history(tmp_path) == [("Lily", False), ("Mia", True)]


@pytest.mark.parametrize("day", [29990103, 29990131])
def test_a_game_begun_under_an_older_release_is_later_than_those_before_it(bench, tmp_path, day):
    shutil.copytree(SAMPLE.with_name("state-3"), tmp_path, dirs_exist_ok=True)
    shutil.copy(SAMPLE / "games/000001-crazy-farm.jsonl", tmp_path / f"games/{day}-120000-a.jsonl")
    theirs = play(tmp_path / "theirs", THEIRS, finish=False)
    for number in (day + 1, day + 2):  # as 0.1.0 counts on
        later = shutil.copy(theirs, tmp_path / f"games/{number}-crazy-farm.jsonl")
    (table := bench()).close()
    assert table.box.in_play.path == later
    newest = play(tmp_path, "Ann:cat,Bo:dog", finish=False)
    assert bench().box.in_play.path == newest == max((tmp_path / "games").iterdir())


def test_games_deep_inside_folders_are_read_once_and_those_too_deep_are_named(tmp_path):
    shutil.copytree(SAMPLE / "games", tmp_path / "games/a/b/c/d/e")
    (tmp_path / "games/a/b/back").symlink_to(tmp_path / "games")
    (tmp_path / "games").joinpath(*"z" * 60).mkdir(parents=True)
    found = summaries.gather(Archive(tmp_path / "games", FORMATS))
    assert (len(found.games), found.copies) == (4, {})
    assert [str(each).endswith("inside too many folders") for each in found.damaged] == [True]
    assert (tmp_path / summaries.CACHE).exists()


def test_damaged_copies_do_not_keep_tonights_game_from_being_counted(tmp_path):
    own = play(tmp_path, OURS)
    for number in range(20):
        own.with_name(f"29990101-0000{number:02}-copy.jsonl").write_text("not a game")
    found = summaries.keep_up(Archive(tmp_path / "games", FORMATS))
    assert ([game.file for game in found.games], len(found.damaged)) == ([own.name], 20)


@pytest.mark.parametrize("junk", [b"\x81\x8d\xff\x00\x90\n", b"\x81\x8d\x90", b"notes\n"])
def test_a_damaged_list_of_own_games_is_set_aside_and_its_good_lines_are_kept(
    bench, tmp_path, junk
):
    own = play(tmp_path, OURS, finish=False)
    shutil.copy(play(tmp_path / "theirs", THEIRS), own.with_name("000900-crazy-farm.jsonl"))
    listed = tmp_path / "played-here.jsonl"
    listed.write_bytes(damaged := junk + listed.read_bytes())
    table = bench()
    assert "played-here.jsonl is damaged" in table.screen.faults[0].text
    table.duel(2, 1)
    assert (table.record().path, len(table.record().announced)) == (own, 2)
    assert (tmp_path / "played-here.jsonl.damaged").read_bytes() == damaged
    [named] = stored_files.troubles(table.paths, table.paths.settings)
    assert "played-here.jsonl.damaged, line 1" in named
    assert table.unplug().screen.faults == ()
