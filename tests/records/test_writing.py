import errno
import io
import os
import threading
import weakref
from pathlib import Path

import pytest

from referee.messages import in_words
from referee.records import writing
from referee.records.writing import RecordWriter
from tests.stand_ins.waiting import wait_until


@pytest.fixture
def reports():
    return []


@pytest.fixture
def writer(reports, monkeypatch):
    monkeypatch.setattr(writing, "_RETRY_S", 0.01)
    monkeypatch.setattr(writing, "PATIENCE_S", 10)
    writer = RecordWriter(lambda trouble: reports.append(in_words(trouble)))
    yield writer
    writer.close(wait_s=10)


def test_lines_are_written_while_a_sync_is_stuck_and_synced_after_it(
    writer, reports, monkeypatch, tmp_path
):
    path, card_recovers, synced_sizes = tmp_path / "1.jsonl", threading.Event(), []

    def fsync(file):
        synced_sizes.append(path.stat().st_size)
        card_recovers.wait()

    monkeypatch.setattr(writing, "STALLED_S", 0.05)
    monkeypatch.setattr(os, "fsync", fsync)
    writer.append(path, b"one\n")
    wait_until(lambda: reports)
    writer.append(path, b"two\n")
    writer.wait_until_written()
    assert path.read_bytes() == b"one\ntwo\n"
    card_recovers.set()
    writer.close(wait_s=10)
    assert (synced_sizes[-1], reports[0], reports[-1]) == (8, "The disk is slow to save", "")


def test_a_disk_that_fills_in_mid_line_loses_nothing_once_there_is_room(
    writer, reports, monkeypatch, tmp_path
):
    path, room = tmp_path / "1.jsonl", [2]

    class Filling(io.FileIO):
        def write(self, data):
            if not room[0]:
                raise OSError(errno.ENOSPC, "full")
            written = super().write(data[: room[0]])
            room[0] -= written
            return written

    with monkeypatch.context() as disk:
        disk.setattr(Path, "open", lambda path, mode, buffering: Filling(path, mode))
        writer.append(path, b"one\n")
        writer.wait_until_written()
        writer.append(path, b"two\n")
        assert reports == ["The game is not being saved: No space left on device"]
        room[0] = 1000
        wait_until(lambda: reports[-1] == "")
    assert path.read_bytes() == b"one\ntwo\n"


def test_games_on_an_unwritable_disk_take_no_more_threads_and_are_all_saved_later(
    writer, reports, tmp_path
):
    (folder := tmp_path / "games").write_text("a file where the folder should be")
    threads = set(threading.enumerate())
    for game in range(20):
        writer.append(folder / f"{game}.jsonl", b"{}\n")
        writer.wait_until_written()
    assert set(threading.enumerate()) <= threads
    folder.unlink()
    wait_until(lambda: reports[-1] == "")
    assert [file.read_bytes() for file in folder.iterdir()] == [b"{}\n"] * 20


def test_a_sync_fault_at_the_end_of_one_game_is_withdrawn_in_the_next(
    writer, reports, monkeypatch, tmp_path
):
    def fsync(file):
        raise OSError(errno.EIO, "failed")

    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", fsync)
        writer.append(tmp_path / "1.jsonl", b"{}\n")
        wait_until(lambda: reports == ["The game may not be saved: Input/output error"])
    writer.append(tmp_path / "2.jsonl", b"{}\n")
    wait_until(lambda: reports[-1] == "")


def test_a_box_that_is_never_switched_off_holds_on_to_no_finished_game(writer, tmp_path):
    class Watched(type(tmp_path)):
        pass

    held = weakref.WeakSet()
    for game in range(20):
        held.add(path := Watched(tmp_path / f"{game}.jsonl"))
        writer.append(path, b"{}\n")
        writer.wait_until_written()
    writer.close(wait_s=10)
    assert len(held) <= 2


def test_a_file_that_cannot_be_written_delays_no_other_and_is_named(
    writer, reports, monkeypatch, tmp_path
):
    monkeypatch.setattr(writing, "_RETRY_S", 60)
    (copied := tmp_path / "copied.jsonl").mkdir()
    writer.append(copied, b"{}\n")
    writer.wait_until_written()
    for lines in range(1, 50):
        writer.append(tmp_path / "tonight.jsonl", b"{}\n")
        writer.wait_until_written()
        assert (tmp_path / "tonight.jsonl").read_bytes() == b"{}\n" * lines
    assert reports[-1] == "copied.jsonl is not being saved: Is a directory"
    copied.rmdir()
    writer.close(wait_s=10)
    assert (copied.read_bytes(), reports[-1]) == (b"{}\n", "")


def test_a_retry_that_stalls_delays_no_other_file(writer, monkeypatch, tmp_path):
    (copied := tmp_path / "copied.jsonl").mkdir()
    writer.append(copied, b"{}\n")
    writer.wait_until_written()
    stalled, recovered = threading.Event(), threading.Event()
    monkeypatch.setattr(writing, "mend", lambda path: (stalled.set(), recovered.wait(30)))
    assert stalled.wait(10)
    writer.append(tmp_path / "tonight.jsonl", b"{}\n")
    writer.wait_until_written()
    assert (tmp_path / "tonight.jsonl").read_bytes() == b"{}\n"
    recovered.set()
