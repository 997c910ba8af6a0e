"""The camera's own process, on a processor that cannot read every frame."""

import os
import pickle
import subprocess
import sys
import time
from subprocess import DEVNULL, PIPE

import cv2

from referee.sight.messages import Film
from tests.sight.scenes import piles, scene
from tests.stand_ins.camera import FPS, NAME, StandInCamera
from tests.stand_ins.pi import StandInPi
from tests.stand_ins.waiting import wait_until

SLOW_READER = """
import sys, time
from referee.devices import child_pipes
from referee.sight import child, looking

log = open(sys.argv.pop(), "w")

def feed(self, shot):
    print(end=".", file=log, flush=True)
    time.sleep(1)

looking.Looking.feed = feed
child_pipes.run(child.serve)
"""


def test_a_slow_reader_holds_up_neither_the_film_nor_the_games_orders(tmp_path):
    def order(message):
        pickle.dump((message,), sight.stdin)
        sight.stdin.flush()

    film, log = tmp_path / "film.avi", tmp_path / "log"
    with StandInPi() as pi, StandInCamera(pi, scene(piles("1a", "2b"))) as camera:
        command, env = [sys.executable, "-c", SLOW_READER, NAME, log], os.environ | pi.env
        with subprocess.Popen(command, env=env, stdin=PIPE, stdout=DEVNULL) as sight:
            order(Film(str(film), time.monotonic()))
            wait_until(film.exists, 60)
            enough = len(camera.stamps) + 3 * FPS
            wait_until(lambda: len(camera.stamps) > enough)
            read_by_then = len(log.read_text())
            order(None)
            assert sight.wait(60) == 0
    assert len(log.read_text()) - read_by_then < 5

    reader, lit = cv2.VideoCapture(str(film)), 0
    while (picture := reader.read()[1]) is not None:
        lit += picture.any()
    assert lit > 2 * FPS
