"""systemd's own checker reads the units. tests/tools/appliance boots them."""

import configparser
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from referee.app.loop import LONGEST_SLEEP_S

SYSTEMD = Path(__file__).parents[2] / "systemd"
UNITS = sorted(path.name for path in SYSTEMD.iterdir() if path.suffix in (".service", ".path"))
INSTALLED_PROGRAM = "/opt/referee/current/bin/referee"
MOST_EXPOSURE = 25  # In tenths, on systemd's scale from 0 (sealed) to 10.
BREAK_THE_BOX = {
    "DeviceAllow",
    "MemoryDenyWriteExecute",
    "PrivateDevices",
    "PrivateNetwork",
    "ProcSubset",
    "ProtectClock",
}


@pytest.fixture
def units(tmp_path):
    """Copies of the units that start a program which exists here, as the checker demands."""
    for name in UNITS:
        text = (SYSTEMD / name).read_text()
        (tmp_path / name).write_text(text.replace(INSTALLED_PROGRAM, sys.executable))
    return tmp_path


def analyze(*arguments):
    return subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)


def verify(unit):
    # Without this flag, a misspelt key is only a warning.
    return analyze("verify", "--recursive-errors=no", unit)


def rate(unit):
    return analyze("security", "--offline=true", f"--threshold={MOST_EXPOSURE}", unit)


def spoil(unit, old, new):
    unit.write_text(unit.read_text().replace(old, new))
    return unit


@pytest.mark.parametrize("name", UNITS)
def test_systemd_accepts_the_unit(units, name):
    result = verify(units / name)
    assert result.returncode == 0, result.stderr


def test_a_misspelt_key_is_caught(units):
    result = verify(spoil(units / "referee.service", "WatchdogSec=", "WatchdogSecs="))
    assert result.returncode != 0
    assert "WatchdogSecs" in result.stderr


def test_the_service_is_hardened(units):
    result = rate(units / "referee.service")
    assert result.returncode == 0, result.stdout


def test_a_service_that_lost_its_hardening_is_caught(units):
    result = rate(spoil(units / "referee.service", "CapabilityBoundingSet=\n", ""))
    assert result.returncode != 0
    assert "Overall exposure level" in result.stdout


def protections(unit):
    """As systemd understands the unit, however it is spelt."""
    report = analyze("security", "--offline=true", "--json=short", unit).stdout
    return {each["json_field"] for each in json.loads(report) if each["set"]}


def test_the_service_is_not_root_and_keeps_what_its_devices_need(units):
    in_force = protections(units / "referee.service")
    assert "UserOrDynamicUser" in in_force
    assert in_force.isdisjoint(BREAK_THE_BOX)


def test_a_protection_that_hides_the_devices_is_caught(units):
    unit = spoil(units / "referee.service", "PrivateTmp=", "PrivateDevices = on\nPrivateTmp=")
    assert "PrivateDevices" in protections(unit)


def test_an_idle_box_feeds_the_watchdog_many_times_in_its_period():
    service = configparser.ConfigParser(strict=False)
    service.read(SYSTEMD / "referee.service")
    assert service["Service"].getint("WatchdogSec") >= 10 * LONGEST_SLEEP_S


def test_the_journal_is_kept_although_raspberry_pi_os_says_otherwise(tmp_path):
    [installed] = re.findall("JOURNAL_SETTINGS=/(.*)", (SYSTEMD / "install.sh").read_text())
    for name, text in {
        "etc/systemd/journald.conf": "[Journal]\n",
        "usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf": "Storage=volatile\n",
        installed: (SYSTEMD / "referee-journald.conf").read_text(),
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    in_order = analyze(f"--root={tmp_path}", "cat-config", "systemd/journald.conf").stdout
    assert re.findall("^Storage=(.*)", in_order, re.MULTILINE) == ["volatile", "persistent"]
