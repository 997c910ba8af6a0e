import json
import os
import subprocess
import sys

from referee.devices import power_supply
from tests.stand_ins.sensors import SENSORS_AT, raspberry_pi_sensors
from tests.stand_ins.sound import VirtualSound


def test_one_dip_is_shown_for_half_a_minute(tmp_path, monkeypatch):
    monkeypatch.setattr(power_supply, "SENSORS", raspberry_pi_sensors(tmp_path, alarm=False))
    posted, working = [], []
    supply = power_supply.PowerSupply(posted.append)
    for second in range(40):
        raspberry_pi_sensors(tmp_path, alarm=second == 5)
        supply.check(second)
        working.append(posted[-1].working)
    assert (working, len(posted)) == ([True] * 5 + [False] * 30 + [True] * 5, 3)


def test_doctor_names_a_weak_supply(tmp_path):
    program = SENSORS_AT.format(raspberry_pi_sensors(tmp_path, alarm=True))
    program += "from referee.cli import run; run(['doctor', '--json'])"
    with VirtualSound(running=False) as sound:
        env = os.environ | sound.env | {"SDL_VIDEODRIVER": "dummy"}
        printed = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True)
    checks = {check["name"]: check for check in json.loads(printed.stdout)["checks"]}
    supply = checks["power supply"]
    assert (supply["passed"], supply["found"]) == (False, "its voltage is too low")
