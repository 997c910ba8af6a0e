"""The real `referee`, seeing a table through the real OpenCV on a stand-in V4L2 device."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from referee.games.crazy_farm import camera_lines
from referee.games.crazy_farm.views import Oops, Play
from referee.sight.messages import ROWS
from referee.ui.scenes import camera_lines as set_up_lines
from referee.ui.views import Viewfinder
from tests.app.bench import as_read
from tests.end_to_end.running import BARN, OOPS, ROOT, Running
from tests.sight import scenes
from tests.sight.scenes import piles, row, scene
from tests.stand_ins.camera import NAME, StandInCamera
from tests.stand_ins.pi import StandInPi
from tests.stand_ins.waiting import wait_until

PLAYERS = "--players=Lily:cow,Noah:pig,Mia:duck"
# A test is of what is seen and not of how soon, so a busy machine must not blind the box.
PATIENT = """
from referee.games.crazy_farm import watching
from referee.sight import service
watching.LATE_S = service.SILENT_S = 30
"""


@contextlib.contextmanager
def camera_over(state, sprites=(), is_set_up=True):
    settings = f'[devices]\ncamera = "{NAME[:4]}"\n' * is_set_up
    (state / "settings.toml").write_text(f"chimes_only = true\nduel_ms = 800\n{settings}")
    if is_set_up:
        shutil.copy(scenes.SAMPLE, state / "deck.zip")
    with StandInPi() as pi, StandInCamera(pi, scene(sprites)) as camera:
        yield camera, pi.env | {"GPIOZERO_PIN_FACTORY": "mock"}


def lay(box, camera, *tops):
    camera.show(scene(piles(*tops)))
    wanted = [top for top in tops if top]
    box.sees(Play, lambda play: [one.card for one in play.tops if one.photo] == wanted)


def first_flips(box, camera, *tops):
    for flipped in range(1, len(tops) + 1):
        lay(box, camera, *tops[:flipped], *[None] * (len(tops) - flipped))


def ruling_after(box, seat):
    box.wait(lambda: box.view.ready and not box.lights)
    before = len(box.rulings)
    box.press(seat)
    box.wait(lambda: len(box.rulings) > before)
    return tuple(box.rulings[-1][key] for key in ("kind", "winner", "loser"))


def children_of(box):
    return [
        one
        for one in psutil.process_iter(["ppid", "cmdline"])
        if one.info["ppid"] == box.process.pid and "sight" in " ".join(one.info["cmdline"] or ())
    ]


def test_a_family_chooses_the_camera_shows_its_deck_and_is_refereed(tmp_path):
    with camera_over(tmp_path, is_set_up=False) as (camera, env):
        with Running(tmp_path, env=env, mischief=PATIENT) as box:
            for label in ("Settings", "Camera"):
                box.choose(label)
            assert not children_of(box)
            box.choose("Camera")
            box.choose("Show me your cards")
            box.sees(Viewfinder, lambda view: view.photo)
            box.press(BARN)
            for number, names in enumerate(ROWS, 1):
                box.sees(Viewfinder, lambda view, n=number: view.title == f"Row {n} of 9")
                if number == 8:  # the next process first sees the table with a card on it
                    children_of(box)[0].kill()
                camera.show(scene(row(names)))
            box.hears(str(set_up_lines.LEARNT))
            wait_until(lambda: (tmp_path / "deck.zip").exists() and not children_of(box))
            assert "cv2" not in " ".join(
                one.path for one in psutil.Process(box.process.pid).memory_maps()
            )

        camera.show(scene())
        with Running(tmp_path, PLAYERS, env=env, mischief=PATIENT) as box:
            first_flips(box, camera, "1a", "2b", "5e")
            assert ruling_after(box, 3) == ("no_match", None, "Mia")
            lay(box, camera, "1a", "2b", None)
            lay(box, camera, "1a", "2b", "2g")
            assert ruling_after(box, 2) == ("win", "Noah", "Mia")
            time.sleep(0.5)
            box.press(OOPS)
            table = box.sees(Oops, lambda oops: oops.table).table
            assert sorted(mark.seat for mark in table.marks) == [2, 3]
            box.press(OOPS)
            lay(box, camera, "crazy", "2b", "2g")
            box.sees(Play, lambda play: play.tokens == 1)

        with Running(tmp_path, PLAYERS, env=env, mischief=PATIENT) as box:  # the first was killed
            box.sees(Play, lambda play: [one.card for one in play.tops[1:]] == ["2b", "2g"])
            camera.show(scene())
            box.sees(Play, lambda play: {one.card for one in play.tops} == {"none"})
            assert box.screen.held
            lay(box, camera, None, "7d", None)
            box.wait(lambda: not box.screen.held)
            assert box.result()["tokens"] == 1
            assert [one["loser"] for one in box.result()["rulings"]] == ["Mia", "Mia"]
    assert {path.suffix for path in tmp_path.rglob("*.*")} <= {
        ".toml",
        ".zip",
        ".json",
        ".jsonl",
        ".log",
    }


def test_the_box_plays_on_while_the_camera_fails_and_takes_it_back(tmp_path):
    def is_blind(cause):
        faults = " ".join(str(as_read(fault).text) for fault in box.screen.faults)
        return cause in faults and not any(top.photo for top in box.view.tops)

    with (
        camera_over(tmp_path) as (camera, env),
        Running(tmp_path, PLAYERS, env=env, mischief=PATIENT) as box,
    ):
        first_flips(box, camera, "1a", "2b", "5e")
        camera.unplug()
        box.wait(lambda: is_blind("not plugged in"))
        assert ruling_after(box, 1) == ("win", "Lily", None)
        camera.plug_in()
        lay(box, camera, "1a", "3c", "5e")
        box.hears(str(camera_lines.CAN_SEE))

        camera.is_frozen = True
        box.wait(lambda: is_blind("frozen"))
        camera.is_frozen = False
        lay(box, camera, "1a", "3c", "6f")

        camera.show(scene(piles("1a", "3c", "6f"), brightness=0.05))
        box.wait(lambda: is_blind("too dark"))
        lay(box, camera, "4d", "3c", "6f")

        children_of(box)[0].kill()
        box.wait(lambda: is_blind("stopped answering"))
        lay(box, camera, "4d", "3c", "7g")
        assert ruling_after(box, 2) == ("no_match", None, "Noah")
        assert sum(str(camera_lines.CANNOT_SEE) in line for line in box.said) == 1


def test_frames_carry_the_drivers_stamps(tmp_path):
    program = """
import itertools
from referee.devices.camera import cameras, capture
print([one.at for one in itertools.islice(capture.shots(cameras.find("acme")[1]), 5)])
"""
    with camera_over(tmp_path) as (camera, env):
        printed = subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | env, cwd=ROOT
        )
    for at in json.loads(printed):
        assert min(abs(at - stamp) for stamp in camera.stamps) < 0.001


@pytest.mark.parametrize(("brightness", "found"), [(1, "bright and sharp"), (0.05, "too dark")])
def test_the_doctor_says_what_the_camera_sees(tmp_path, brightness, found):
    with camera_over(tmp_path) as (camera, env):
        camera.show(scene(piles("1a", "2b"), brightness))
        doctor = [sys.executable, "-m", "referee", "doctor", "--json", "--state-dir", tmp_path]
        report = json.loads(
            subprocess.run(doctor, env=os.environ | env, cwd=ROOT, capture_output=True).stdout
        )
    [check] = [one for one in report["checks"] if one["name"] == "camera"]
    assert (check["passed"], report["cameras"]) == (brightness == 1, [NAME])
    assert found in check["found"]
