"""None of these stops a game or changes a ruling, and each is shown."""

import json
import subprocess
import sys
import time

import pytest

from referee.games.crazy_farm.views import Play
from referee.messages import in_words
from referee.records import writing
from referee.rules.crazy_farm.setup import rest_ms_for
from tests.end_to_end.running import Running
from tests.stand_ins.sensors import SENSORS_AT, raspberry_pi_sensors

PLAYERS = ("--players", "Lily:chick,Noah:cow")

# The kernel itself refuses the writes, as a full card does, a few lines into the game.
FULL_DISK = """
import resource, signal
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (330, resource.RLIM_INFINITY))
def make_room():
    resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
"""
READ_ONLY_DISK = """
def read_only(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if (writes or event in ("os.mkdir", "os.rename")) and "/state" in str(arguments[0]):
        raise OSError(30, "Read-only file system")
sys.addaudithook(read_only)
"""
STALLED_SYNC = "import threading; os.fsync = lambda file: threading.Event().wait()"
JUMPING_CLOCK = """
import datetime, itertools
jumps = itertools.count(2e9, -1e6)
time.time = lambda: max(next(jumps), 1e9)
class Jumping(datetime.datetime):
    @classmethod
    def now(cls, tz=None):
        return cls.fromtimestamp(time.time(), tz).replace(year=1999, day=1)
datetime.datetime = Jumping
"""


@pytest.fixture
def state(tmp_path):
    (tmp_path / "state").mkdir()
    (tmp_path / "state" / "settings.toml").write_text("duel_ms = 600\n")
    return tmp_path / "state"


def two_duels(box):
    for number, seat in enumerate((1, 2), 1):
        box.slap(seat)
        box.wait(lambda number=number: len(box.rulings) == number)
        box.sees(Play, lambda play, seat=seat: play.ready and winner_on(play) == [seat])
        time.sleep(rest_ms_for(600) / 1000)
    assert [ruling["winner"] for ruling in box.rulings] == ["Lily", "Noah"]


def winner_on(play):
    return [face.seat for face in getattr(play.call, "faces", ())]


def shows(box, words):
    return any(words in in_words(fault.text) for fault in box.screen.faults)


def test_a_full_disk_loses_nothing_once_there_is_room(state):
    with Running(state, *PLAYERS, mischief=FULL_DISK) as box:
        two_duels(box)
        box.wait(lambda: shows(box, "not being saved"))
        box.ask("make_room")
        box.wait(lambda: not shows(box, "not being saved"))
        assert len(box.result()["rulings"]) == 2


def test_a_read_only_disk(state):
    with Running(state, *PLAYERS, mischief=READ_ONLY_DISK) as box:
        two_duels(box)
        assert shows(box, "Read-only file system")


def recorded(state):
    (path,) = (state / "games").iterdir()
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_sync_that_never_ends_delays_no_ruling(state):
    with Running(state, *PLAYERS, mischief=STALLED_SYNC) as box:
        two_duels(box)
        box.wait(lambda: shows(box, "slow to save"))
    times = [line["t"] for line in recorded(state)[1:]]
    delays = [ruled - pressed for pressed, ruled in zip(times[::2], times[1::2], strict=True)]
    assert len(delays) == 2
    assert max(delays) < writing.STALLED_S * 1000


def test_a_wall_clock_that_runs_backwards_changes_only_the_date(state):
    with Running(state, *PLAYERS, mischief=JUMPING_CLOCK) as box:
        two_duels(box)
        assert [ruling["winner"] for ruling in box.result()["rulings"]] == ["Lily", "Noah"]
    setup, *events = recorded(state)
    assert setup["date"].startswith("1999")
    assert [event["t"] for event in events] == sorted(event["t"] for event in events)


def test_damaged_settings(state):
    (state / "settings.toml").write_bytes(b"duel_ms = 600\n\x00\xff[[\nvolume = 99\n")
    with Running(state, *PLAYERS) as box:
        two_duels(box)
        assert shows(box, "volume must be 1 to 5")


def test_a_mistake_in_a_scene_returns_to_the_game(state):
    broken = "import referee.ui.menu as menu; menu.MenuScene.view = None"
    box = Running(state, *PLAYERS, mischief=broken).__enter__()
    try:
        box.press("menu")
        box.wait(lambda: shows(box, "Something went wrong"))
        box.press_until("barn", lambda: not box.screen.held)  # Menu had paused it
        two_duels(box)
    finally:
        box.kill()


def test_a_second_box_on_the_same_folder_is_refused_and_the_first_stops_cleanly(state):
    with Running(state, *PLAYERS) as box:
        command = [sys.executable, "-m", "referee", "--state-dir", state]
        second = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert (second.returncode, second.stderr.count("\n")) == (2, 1)
        assert "another referee" in second.stderr
        box.process.terminate()
        assert box.process.wait(30) == 0


def test_a_weak_power_supply_is_named_in_play(state, tmp_path):
    sensors = raspberry_pi_sensors(tmp_path, alarm=False)
    with Running(state, *PLAYERS, mischief=SENSORS_AT.format(sensors)) as box:
        assert not shows(box, "Power supply")
        raspberry_pi_sensors(tmp_path, alarm=True)
        box.wait(lambda: shows(box, "Power supply: its voltage is too low"))
