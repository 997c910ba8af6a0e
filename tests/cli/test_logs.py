import os
import subprocess
import sys

import pytest

SWALLOWS = """
import logging, sys
from referee.cli import logs
logs.configure(verbose=len(sys.argv) > 1)
logging.getLogger("referee.devices").warning("a clip was left out\\nTraceback")
"""


@pytest.mark.parametrize(
    ("verbose", "journal", "logged"),
    [
        (False, False, ""),
        (True, False, "referee.devices: a clip was left out\nTraceback\n"),
        (False, True, "<4>referee.devices: a clip was left out\n<4>Traceback\n"),
    ],
)
def test_what_the_box_swallows_is_in_the_journal_or_shown_when_asked(
    tmp_path, verbose, journal, logged
):
    with (tmp_path / "log").open("w") as log:
        stream = os.fstat(log.fileno())
        env = os.environ | {"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino if journal else 0}"}
        arguments = ["--verbose"] if verbose else []
        subprocess.run(
            [sys.executable, "-c", SWALLOWS, *arguments], stderr=log, env=env, check=True
        )
    assert (tmp_path / "log").read_text() == logged


def test_verbose_is_accepted_before_or_after_the_command(referee):
    answer = 0, ["No games yet."], []
    assert referee("--verbose", "history") == referee("history", "--verbose") == answer
