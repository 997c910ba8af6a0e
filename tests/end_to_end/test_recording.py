"""`referee play --record` keeps a game that the other commands replay."""

import json
import shlex
import subprocess
import sys

from referee.ui import lines
from tests.app.bench import as_read
from tests.end_to_end.array_table import PATIENT, ArrayTable
from tests.end_to_end.running import BARN, ROOT, Running
from tests.end_to_end.test_array_game import duel
from tests.end_to_end.test_camera import PATIENT as PATIENT_CAMERA
from tests.end_to_end.test_camera import PLAYERS, camera_over, first_flips, ruling_after
from tests.stand_ins.waiting import wait_until

FULL_DISK = """
import os
from referee.app import recording
recording._has_room = lambda folder: not os.path.exists(folder.parent / "full")
"""


def replayed(folder, command):
    """What the line of `replay.txt` for this command prints."""
    [line] = [one for one in (folder / "replay.txt").read_text().splitlines() if command in one]
    printed = subprocess.check_output(
        [sys.executable, "-m", *shlex.split(line), "--json"],
        cwd=folder,
        env={"PYTHONPATH": ROOT, "HOME": folder.parent},
    )
    return [json.loads(one) for one in printed.splitlines()]


def signs_of(box):
    return [str(as_read(fault).text) for fault in box.screen.faults]


def test_a_game_by_shouts_is_heard_and_judged_again_after_a_power_cut(tmp_path):
    kept = tmp_path / "kept"
    with (
        ArrayTable(tmp_path, "chimes_only = true\nduel_ms = 1200") as table,
        table.box("--record", kept, mischief=PATIENT) as box,
    ):
        box.hears(str(lines.RECORDING))
        assert "Recording" in signs_of(box)
        box.choose("Crazy Farm")
        box.press(1, 2, BARN, BARN)
        table.answer_the_roll(box)
        box.press(BARN)
        table.play(table.heard((0.7, 1, "cow")))
        assert duel(table, box, 2, 1) == ("Blue", "Red")
        size = (kept / "sound.wav").stat().st_size
        wait_until(lambda: (kept / "sound.wav").stat().st_size > size + 400_000)
    [result] = replayed(kept, "referee judge")
    assert [(one["winner"], one["loser"]) for one in result["rulings"]] == [("Blue", "Red")]
    shouts = [(one["player"], one["animal"]) for one in replayed(kept, "referee listen")]
    assert shouts[-2:] == [("Blue", "cow"), ("Red", "pig")]


def test_a_film_is_watched_again_and_stops_before_the_disk_fills(tmp_path):
    kept = tmp_path / "kept"
    with (
        camera_over(tmp_path) as (camera, env),
        Running(
            tmp_path, PLAYERS, "--record", kept, env=env, mischief=PATIENT_CAMERA + FULL_DISK
        ) as box,
    ):
        first_flips(box, camera, "1a", "2b", "2g")
        assert ruling_after(box, 2) == ("win", "Noah", "Mia")
        (tmp_path / "full").touch()
        box.hears(str(lines.RECORDING_STOPPED))
        box.wait(lambda: signs_of(box) == ["Recording: the disk is nearly full"])
        wait_until(lambda: b"idx1" in (kept / "film.avi").read_bytes()[-100_000:])
    seen = [(one["player"], one["card"]) for one in replayed(kept, "referee watch")]
    assert seen == [("Lily", "1a"), ("Noah", "2b"), ("Mia", "2g")]


def test_a_folder_with_something_in_it_is_not_recorded_over(tmp_path):
    (tmp_path / "sound.wav").write_text("last week's")
    command = [sys.executable, "-m", "referee", "play", "--record", tmp_path]
    done = subprocess.run([*command, "--state-dir", tmp_path / "state"], capture_output=True)
    assert (done.returncode, b"is not empty" in done.stderr) == (2, True)
    assert (tmp_path / "sound.wav").read_text() == "last week's"
