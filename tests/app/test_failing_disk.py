"""Files that cannot be read or written just now, though nothing is wrong with them."""

import errno
import os
import shutil
import threading
from pathlib import Path

import pytest
from msgspec.structs import replace

from referee.diagnostics import findings
from referee.errors import Refused
from referee.games.registry import SECTIONS
from referee.records import reading
from referee.records.profiles import Profile
from referee.settings import file as settings_file
from referee.storage import files, mounts, saver
from tests.app.test_start_up import SAMPLE, TWO
from tests.stand_ins.waiting import wait_until


def refuse(monkeypatch, owner, function, name, number=errno.EACCES):
    """Root may read anything, so permissions would not do."""
    real = getattr(owner, function)

    def refusing(path, *more, **how):
        if Path(path).name == name and Path(path).parent.name != "settings":  # the template
            raise OSError(number, os.strerror(number))
        return real(path, *more, **how)

    monkeypatch.setattr(owner, function, refusing)


def faults(table):
    table.wait(0.1)
    return [fault.text for fault in table.screen.faults]


@pytest.mark.parametrize(
    "name", ["profiles.json", "000004-feed-the-chickens.jsonl", "settings.toml"]
)
def test_an_unreadable_file_is_left_alone_and_the_cause_is_named(
    bench, tmp_path, monkeypatch, name
):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    (path,) = tmp_path.rglob(name)
    before = path.read_bytes()
    with monkeypatch.context() as disk:
        refuse(disk, Path, "open", name)
        table = bench()
        table.box.profiles.keep(Profile("a1", "moon"))
        table.box.change(replace(table.box.settings, volume=1))
        wait_until(lambda: faults(table))
        table.close()
    assert any(f"{name} cannot be read: Permission denied" in each for each in faults(table))
    assert (path.read_bytes(), list(tmp_path.rglob("*.damaged"))) == (before, [])


def test_a_folder_of_games_that_cannot_be_listed_is_not_taken_for_empty(
    bench, tmp_path, monkeypatch
):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    refuse(monkeypatch, os, "listdir", "games")
    assert faults(bench()) == ["games cannot be read: Permission denied"]


def test_changes_on_a_full_disk_are_saved_once_there_is_room(bench, tmp_path, monkeypatch):
    monkeypatch.setattr(saver, "RETRY_S", 0.01)
    table = bench()
    with monkeypatch.context() as disk:
        refuse(disk, Path, "open", "draft", errno.ENOSPC)
        table.box.change(replace(table.box.settings, listen=False))
        table.box.change(replace(table.box.settings, volume=2))
        table.box.profiles.keep(Profile("a1", "moon"))
        wait_until(lambda: len(faults(table)) == 2)
        assert "Could not save the settings: No space left on device" in faults(table)
    wait_until(lambda: settings_file.read(table.paths.settings, SECTIONS)[0] == table.box.settings)
    wait_until(table.paths.profiles.exists)


@pytest.mark.parametrize("resumed", [False, True])
def test_a_record_stays_whole_when_the_games_are_moved_away_in_mid_game(bench, tmp_path, resumed):
    table = bench(TWO)
    table.duel(1, 2)
    if resumed:
        table.close()
        table = bench()
    (tmp_path / "games").rename(tmp_path / "backup")
    table.duel(2, 1)
    table.close()
    assert table.record().game.state == table.box.in_play.state
    assert len(table.rulings) == 2


def test_a_record_that_is_full_takes_no_more_and_can_still_be_read(bench, monkeypatch):
    monkeypatch.setattr(reading, "MOST_EVENTS", 4)
    table = bench(TWO)
    for _ in range(4):
        table.duel(1, 2)
    assert faults(table) == ["The game is not being saved: its record is full, so start a new game"]
    assert (len(table.rulings), table.record().text.count("\n")) == (4, 5)


def test_a_line_that_would_be_refused_is_never_written(bench):
    table = bench(TWO)
    table.box.in_play.write(b'{"t":1e16,"event":"undo"}\n')
    assert "not being saved" in faults(table)[0]
    assert table.record().game.events == []


def test_a_folder_is_for_one_box_at_a_time_and_nothing_is_written_to_say_so(tmp_path):
    with files.alone_in(tmp_path, "in use"):
        assert not list(tmp_path.iterdir())
        with pytest.raises(Refused, match="in use"), files.alone_in(tmp_path, "in use"):
            pass
    with files.alone_in(tmp_path, "in use"):
        pass


OVERLAY = """/dev/mmcblk0p2 /media/root-ro ext4 ro,relatime 0 0
tmpfs-root /media/root-rw {upper} rw,relatime 0 0
overlayroot / overlay rw,lowerdir=/media/root-ro,upperdir=/media/root-rw/overlay,workdir=/w 0 0
"""


@pytest.mark.parametrize(("upper", "warned"), [("tmpfs", True), ("ext4", False)])
def test_an_overlay_in_memory_is_warned_of_in_play_and_by_doctor(
    bench, tmp_path, monkeypatch, upper, warned
):
    (tmp_path / "mounts").write_text(OVERLAY.format(upper=upper))
    monkeypatch.setattr(mounts, "MOUNTS", tmp_path / "mounts")
    warning = "Storage: games are kept only in memory, and a restart will erase them"
    assert faults(bench(TWO)) == [warning] * warned
    finding = findings.check_storage(tmp_path)
    assert (finding.passed, finding.is_essential) == (not warned, False)


def test_a_folder_is_judged_by_the_disk_that_is_mounted_nearest_to_it(tmp_path, monkeypatch):
    more = "/dev/sda1 /media/our\\040stick vfat rw 0 0\ntmpfs /run tmpfs rw 0 0\n"
    (tmp_path / "mounts").write_text(OVERLAY.format(upper="tmpfs") + more)
    monkeypatch.setattr(mounts, "MOUNTS", tmp_path / "mounts")
    assert not mounts.is_in_memory(Path("/media/our stick/referee"))
    assert mounts.is_in_memory(Path("/run/referee"))


def test_the_end_of_a_slow_read_wakes_the_loop(bench):
    table, finished = bench(), threading.Event()
    table.box.in_background(finished.wait)
    assert table.parts.posted.empty()
    finished.set()
    assert table.parts.posted.get(timeout=10).working
