"""How the `referee` process ends."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

STATE = Path(__file__).parent.parent / "samples" / "state-3"
STILL_RESAMPLING = """
import numpy, soxr
from referee.cli import main
from referee.worker import start_thread

def resample():
    while True:
        soxr.resample(numpy.zeros(8000), 8000, 48000)

start_thread("speech", resample)
main()
"""
UNREAD = """
from referee.app import loop
from referee.app.console import Console
from referee.cli import main

def chatter(*arguments, **options):
    console = Console(as_json=True)
    console.event("ruling", padding="x" * 1_000_000)
    console.close()

loop.run = chatter
main()
"""


@pytest.mark.parametrize(("word", "code", "lines"), [("--version", 0, 1), ("dance", 2, 0)])
def test_a_command_ends_cleanly_while_a_sentence_is_being_prepared(word, code, lines):
    command = [sys.executable, "-c", STILL_RESAMPLING, word]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, len(ended.stdout.splitlines())) == (code, lines), ended.stderr


def test_the_box_can_be_stopped_while_nobody_reads_what_it_prints(tmp_path):
    command = [sys.executable, "-c", UNREAD, "play", "--state-dir", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as box:
        try:
            assert box.wait(timeout=60) == 0
        finally:
            box.kill()


def test_a_crash_is_still_reported_while_nobody_reads_the_rulings(tmp_path):
    crashing = UNREAD.replace("console.close()", "console.close(); 1 / 0")
    command = [sys.executable, "-c", crashing, "play", "--state-dir", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as box:
        try:
            assert box.wait(timeout=60) == 1
            assert b"ZeroDivisionError" in box.stderr.read()
        finally:
            box.kill()


def printed_to(output, words, tmp_path):
    state = shutil.copytree(STATE, tmp_path / "state")
    game = min((state / "games").glob("*.jsonl"))
    command = [sys.executable, "-m", "referee", *(w.format(state=state, game=game) for w in words)]
    ended = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True)
    return ended.returncode, ended.stderr.splitlines()


@pytest.mark.parametrize(
    "words",
    ["--help", "judge {game}", "history --csv --state-dir {state}", "backup - --state-dir {state}"],
)
def test_printing_to_a_full_disk_gets_one_clear_line(words, tmp_path):
    with open("/dev/full", "wb") as full:
        code, [line] = printed_to(full, words.split(), tmp_path)
    assert code == 2
    assert line.endswith("output: cannot be written: No space left on device")


def test_a_reader_who_has_gone_ends_the_command_without_a_word(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as gone:
        assert printed_to(gone, ["judge", "{game}"], tmp_path) == (1, [])
