"""Runs inside the emulated machine: real lgpio on a stand-in chip, within the unit's sandbox."""

import subprocess
import tempfile
from pathlib import Path

from tests.stand_ins.pi import StandInPi
from tests.tools.appliance.emulator import wait_for

DROP_IN = Path("/run/systemd/system/referee.service.d/chip.conf")
SEAT_1_BUZZER, SEAT_1_LIGHT = 5, 12


def restart():
    subprocess.run(["systemctl", "daemon-reload"], check=True)
    subprocess.run(["systemctl", "restart", "referee"], check=True)


def main():
    tempfile.tempdir = "/run/referee"  # The service's /tmp is its own.
    subprocess.run(["mount", "-o", "remount,exec", "/run"], check=True)  # For the chip's library.
    with StandInPi() as pi:
        subprocess.run(["chown", "-R", "referee:", tempfile.tempdir], check=True)
        DROP_IN.parent.mkdir(exist_ok=True)
        settings = (f"Environment={name}={value}\n" for name, value in pi.env.items())
        DROP_IN.write_text("[Service]\n" + "".join(settings))
        restart()
        wait_for("the light to be claimed", lambda: not pi.is_high(SEAT_1_LIGHT))
        pi.press(SEAT_1_BUZZER)
        wait_for("the light to come on", lambda: pi.is_high(SEAT_1_LIGHT), every_s=0.1)
        pi.release(SEAT_1_BUZZER)
        DROP_IN.unlink()
        restart()


if __name__ == "__main__":
    main()
