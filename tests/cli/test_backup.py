"""`referee backup` and `referee restore`"""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from referee.app import stored_files
from referee.games.registry import SECTIONS
from referee.hearing.voices.files import VoiceStore
from referee.records import profiles
from referee.records.profiles import Profile
from referee.settings import file as settings_file
from referee.settings.paths import Paths
from referee.storage import backup_file, files
from tests.app.bench import Bench
from tests.app.test_failing_disk import refuse
from tests.app.test_two_boxes import OURS, THEIRS, history, play

SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").mkdir()
    return tmp_path / "old"


@pytest.fixture
def new(tmp_path):
    return tmp_path / "new"


@pytest.fixture
def back_up(referee, tmp_path, old):
    def run():
        code, _, warnings = referee("backup", tmp_path / "family.zip", "--state-dir", old)
        assert (code, warnings) == (0, [])
        return tmp_path / "family.zip"

    return run


@pytest.fixture
def restore(referee):
    def run(file, state):
        code, printed, warnings = referee("restore", file, "--state-dir", state)
        assert (code, warnings) == (0, [])
        return printed

    return run


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".cache")
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def put(path, content, day):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    os.utime(path, (day * 86400, day * 86400))


def resumed(state):
    (table := Bench(state)).close()
    assert table.screen.faults == ()
    return table.box.in_play.path.name


def as_a_release_left_it(release, state):
    shutil.copytree(SAMPLES / f"state-{release}", state, dirs_exist_ok=True)
    shutil.copytree(SAMPLES / "voices-1", state / "voices")
    shutil.copy(SAMPLES / f"usb-buzzers-{1 if release < 3 else 2}.json", state / "usb-buzzers.json")
    shutil.copy(SAMPLES / "seats-1.json", state / "seats.json")
    if release == 3:
        shutil.copytree(SAMPLES / "voices-learnt-1", state / "voices", dirs_exist_ok=True)


@pytest.mark.parametrize(("release", "games"), [(1, 4), (2, 2), (3, 2)])
def test_each_releases_folder_opens_whole_directly_and_after_a_restore(
    back_up, restore, old, new, release, games
):
    as_a_release_left_it(release, old)
    restore(back_up(), new)
    assert contents(new) == contents(old)
    for paths in map(Paths.at, (old, new)):
        assert stored_files.troubles(paths, paths.settings) == []
        assert settings_file.read(paths.settings, SECTIONS)[1] == []
        assert len(history(paths.state)) == games
        assert VoiceStore(paths.voices).load().takes
    assert resumed(new) == resumed(old)


def test_the_first_format_of_backup_is_still_read(restore, new):
    restore(SAMPLES / "backup-1.zip", new)
    expected = contents(SAMPLES / "state-1")
    del expected["history.txt"]
    assert contents(new) == expected


def test_a_new_sd_card_gets_the_familys_settings_and_keeps_what_was_chosen_on_it(
    back_up, restore, old, new
):
    put(old / "settings.toml", b'# ours\nlanguage = "fr"\nvolume = 5\ntie_ms = 70\n', day=1)
    put(new / "settings.toml", b'language = "auto"\nvolume = 2\n', day=2)
    restore(back_up(), new)
    settings, notices = settings_file.read(new / "settings.toml", SECTIONS)
    assert (settings.language, settings.volume, notices) == ("fr", 2, [])
    assert (new / "settings.toml").read_text().startswith("# ours")


def test_an_old_backup_takes_back_nothing_that_happened_since(back_up, restore, old):
    play(old, OURS, finish=False)
    put(old / "settings.toml", b"volume = 5\n", day=1)
    put(old / "profiles.json", profiles.as_json([Profile("a1", "moon", "Lil")]), day=1)
    file = back_up()
    play(old, OURS), play(old, THEIRS, finish=False)
    put(old / "settings.toml", b"# back to the defaults\n", day=2)
    put(old / "profiles.json", profiles.as_json([Profile("a1", "moon", "Lily")]), day=2)
    before = contents(old)
    assert restore(file, old) == [
        "Kept this box's settings.toml, which is newer than the backup's.",
        "Kept this box's profiles.json, which is newer than the backup's.",
        "Restored 0 files.",
    ]
    assert contents(old) == before


def test_a_later_backup_brings_the_rest_of_a_game_and_the_games_after_it(
    back_up, restore, old, new
):
    play(old, OURS, finish=False)
    restore(back_up(), new)
    play(old, OURS)
    latest = play(old, THEIRS, finish=False)
    restore(back_up(), new)
    assert (contents(new), resumed(new)) == (contents(old), latest.name)


def test_two_families_merge_once_and_the_box_goes_on_with_its_own_game(back_up, restore, old, new):
    shutil.copytree(SAMPLES / "state-1", old, dirs_exist_ok=True)
    shutil.copytree(SAMPLES / "state-2", new)
    games = sorted(history(old) + history(new))
    people = {each for state in (old, new) for each in profiles.read(state / "profiles.json")[0]}
    restore(file := back_up(), new)
    assert (sorted(history(new)), resumed(new)) == (games, "000002-crazy-farm.jsonl")
    assert set(profiles.read(new / "profiles.json")[0]) == people
    assert restore(file, new)[-1] == "Restored 0 files."


def test_a_file_of_any_other_kind_goes_by_its_age_and_none_is_lost(back_up, restore, old, new):
    for name, day in {"voices/a.new": 3, "voices/more/b.new": 1, "c.json": 1, "d.json": 1}.items():
        put(old / name, b'"backup"', day)
    put(new / "voices/a.new", b'"box"', day=2)
    put(new / "c.json", b'"box"', day=2)
    put(new / "d.json", b'{"cut sh', day=2)
    restore(file := back_up(), new)
    assert contents(new) == {
        "voices/a.new": b'"backup"',
        "voices/a.new.before-restore": b'"box"',
        "voices/more/b.new": b'"backup"',
        "c.json": b'"box"',
        "d.json": b'"backup"',
        "d.json.before-restore": b'{"cut sh',
    }
    assert {path.stat().st_mode & 0o77 for path in (file, *(new / "voices").rglob("*"))} == {0}


def test_forgetting_a_voice_removes_the_copy_that_a_restore_set_aside(back_up, restore, old, new):
    [voice] = shutil.copytree(SAMPLES / "voices-1", old / "voices").iterdir()
    put(new / "voices" / voice.name, voice.read_bytes()[:-100], day=40_000)
    restore(back_up(), new)
    store = VoiceStore(new / "voices")
    assert len(contents(new)) == 2
    store.forget(store.load().takes[0].player)
    assert contents(new) == {}


def test_models_drafts_pipes_and_the_backup_itself_stay_out_of_it(referee, old):
    kept = ["games/1.jsonl", "models/spellings.toml"]
    for name in (*kept, "models/vosk/final.mdl", "history.cache", ".seats.json.k3x_9abc/draft"):
        put(old / name, b"{}", day=1)
    os.mkfifo(old / "pipe")
    (old / "games/loop").symlink_to(old)
    for _ in range(2):
        assert referee("backup", old / "all.zip", "--state-dir", old)[0] == 0
    with zipfile.ZipFile(old / "all.zip") as archive:
        assert archive.namelist() == [*kept, backup_file.INDEX]


def test_an_unreadable_file_is_named_and_the_rest_are_backed_up(
    referee, restore, old, new, tmp_path, monkeypatch
):
    shutil.copytree(SAMPLES / "state-1", old, dirs_exist_ok=True)
    with monkeypatch.context() as disk:
        refuse(disk, Path, "open", "profiles.json")
        code, _, [warning] = referee("backup", tmp_path / "most.zip", "--state-dir", old)
    assert (code, "profiles.json: cannot be read: Permission denied" in warning) == (1, True)
    restore(tmp_path / "most.zip", new)
    assert contents(old).keys() - contents(new).keys() == {"profiles.json"}


def test_games_on_a_disk_that_is_unplugged_are_not_taken_to_be_backed_up(referee, old, tmp_path):
    (old / "games").symlink_to(tmp_path / "stick")
    code, _, [warning] = referee("backup", tmp_path / "most.zip", "--state-dir", old)
    assert (code, "games: cannot be read" in warning) == (1, True)


@pytest.mark.parametrize("sample", ["backup-1.zip", "seats-1.json"])
def test_a_backup_never_replaces_a_file_that_has_more_in_it(referee, old, tmp_path, sample):
    file = Path(shutil.copy(SAMPLES / sample, tmp_path))
    code, _, [cause] = referee("backup", file, "--state-dir", old)
    assert (code, cause.endswith("so choose another name")) == (2, True)
    assert file.read_bytes() == (SAMPLES / sample).read_bytes()


@pytest.mark.parametrize(
    ("name", "left"),
    [("profiles.json", b""), ("profiles.json", b'{"format":1,"profiles":[]}'), ("games/*", None)],
)
def test_a_backup_is_not_replaced_by_files_that_have_lost_a_part(referee, back_up, old, name, left):
    as_a_release_left_it(2, old)
    back_up()
    good = (file := back_up()).read_bytes()
    path = min(old.glob(name))
    path.write_bytes(path.read_bytes()[:300] if left is None else left)
    code, _, [cause] = referee("backup", file, "--state-dir", old)
    assert (code, path.name in cause, file.read_bytes()) == (2, True, good)


@pytest.mark.parametrize("name", ["profiles.json", "seats.json", "usb-buzzers.json", "deck.zip"])
def test_a_file_that_the_box_cannot_use_is_restored_however_new(back_up, restore, old, name):
    as_a_release_left_it(2, old)
    shutil.copy(SAMPLES / "deck-1.zip", old / "deck.zip")
    good, file = (old / name).read_bytes(), back_up()
    (old / name).write_bytes(file.read_bytes() if name == "deck.zip" else b'{"format":1,"seats":3}')
    restore(file, old)
    assert (old / name).read_bytes() == good


@pytest.mark.parametrize("release", [1, 2, 3])
def test_a_second_restore_changes_nothing(back_up, restore, old, new, release):
    as_a_release_left_it(release, old)
    restore(file := back_up(), new)
    once = contents(new)
    restore(file, new)
    assert contents(new) == once


def zipped(path, members, listed=None, version=1):
    entries = {name: {"modified_ns": 0} for name in (members if listed is None else listed)}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
        if version:
            archive.writestr(backup_file.INDEX, json.dumps({"format": version, "files": entries}))
    return path


def spoilt(path, change):
    zipped(path, {"a.json": "{}", "z.json": "the last file"})
    path.write_bytes(change(path.read_bytes()))


BAD = {
    "cut short": lambda path: spoilt(path, lambda data: data[:-30]),
    "z.json is damaged": lambda path: spoilt(path, lambda data: data.replace(b"last", b"lost")),
    "not made by": lambda path: zipped(path, {"holiday.jpg": "x"}, version=None),
    "format 2 is newer": lambda path: zipped(path, {"a": "x"}, version=2),
    "differ from its index": lambda path: zipped(path, {"a": "x"}, listed=["a", "b"]),
    "../out is not a path inside": lambda path: zipped(path, {"a": "x", "../out": "x"}),
    "/out is not a path inside": lambda path: zipped(path, {f"{path.parent}/out": "x"}),
    "the same name": lambda path: zipped(path, {"a": "x", "a/b": "x"}),
    "a is over the limit of 1 MB": lambda path: zipped(path, {"a": bytes(2**20 + 1)}),
    "limit of 3 files or 2 MB": lambda path: zipped(path, dict.fromkeys("abcd", "x")),
    "files or 2 MB": lambda path: zipped(path, dict.fromkeys("abc", bytes(2**20))),
    "not a zip file": lambda path: path.symlink_to("/dev/zero"),
    "No such file": lambda path: None,
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_zip_is_refused_with_nothing_changed(referee, new, tmp_path, monkeypatch, cause):
    for limit, value in {"MOST_FILES": 3, "MOST_MB": 2, "LARGEST_FILE_MB": 1}.items():
        monkeypatch.setattr(backup_file, limit, value)
    BAD[cause](file := tmp_path / "bad.zip")
    code, printed, [line] = referee("restore", file, "--state-dir", new)
    assert (code, printed, str(file) in line, cause in line) == (2, [], True, True), line
    assert set(tmp_path.iterdir()) <= {file}


def test_a_restore_is_refused_while_the_box_plays_or_if_it_would_not_fit(referee, old, monkeypatch):
    words = "restore", SAMPLES / "backup-1.zip", "--state-dir", old
    with files.alone_in(old, "in use"):
        assert "stop it first" in referee(*words)[2][0]
    usage = shutil.disk_usage(old)._replace(free=9000)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    assert "there is no room" in referee(*words)[2][0]
    assert contents(old) == {}


def test_a_backup_can_go_through_a_pipe(old, new):
    play(old, OURS)
    command = [sys.executable, "-m", "referee"]
    piped = subprocess.check_output([*command, "backup", "-", "--state-dir", old])
    subprocess.run([*command, "restore", "-", "--state-dir", new], input=piped, check=True)
    assert contents(new) == contents(old)
