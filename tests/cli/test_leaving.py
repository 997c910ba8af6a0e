"""How the `referee` process ends."""

import subprocess
import sys

import pytest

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
