import pytest

from tests.devices.inbox import Remote
from tests.stand_ins.sound import VirtualSound
from tests.stand_ins.waiting import wait_until

START = """
import pathlib, time
from referee.app import hardware as module
from referee.devices.audio.sounds import Words
from referee.hearing.messages import ShowLevel
from referee.settings.paths import Paths
from referee.settings.values import Settings
told = []
module.Service.playback = lambda service, samples, rate, at: told.append(at - time.monotonic())
hardware = module.Hardware(post, Paths.at(pathlib.Path.cwd()), Settings())
hardware.hearing.obey(1, ShowLevel())
"""


def test_the_hearing_is_told_when_a_late_speaker_will_really_be_heard(tmp_path):
    with VirtualSound() as sound:
        sound.load("module-loopback", "source=speaker.monitor sink=microphone latency_msec=900")
        with Remote(sound.env | {"SDL_VIDEODRIVER": "dummy"}, cwd=tmp_path) as box:
            box.run(START)
            box.status("microphone", working=True)
            box.run("hardware.speaker.say([Words('Welcome back to the farm')], 60)")
            late_s = wait_until(lambda: box.run("hardware.speaker.delay.seconds"))
            box.run("told.clear(); hardware.speaker.say([Words('Moo')], 60)")
            assert late_s == pytest.approx(0.9, abs=0.15)
            assert wait_until(lambda: box.run("told"))[-1] > late_s / 2
