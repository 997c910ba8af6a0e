"""An eventful evening with the installed box, in the emulated machine that machine.sh prepares."""

import json
import shutil
import sys
from pathlib import Path

from tests.tools.appliance.emulator import Machine, wait_for

GAMES = "/var/lib/referee/games"
SAMPLES = "/root/referee/tests/samples"
SOUND_DRIVER = "/sys/bus/platform/drivers/snd_dummy"
BARN, MENU = "green1", "yellow1"
DARKEST_PICTURE = 0.15


class Table:
    """What a family can do to the box, and what it can see and hear."""

    def __init__(self, machine):
        self.machine = machine
        self.run = machine.run

    def switch_on(self):
        self.machine.plug_in()
        self.wait_until_playing()
        # At shutdown they outlast the box, as real ones do, to answer its last change of lamps.
        self.run("""
            mkfifo /run/handsets
            systemd-run --unit handsets --property Before=referee.service \\
                python3 /root/referee/tests/tools/appliance/handsets.py""")
        self.wait_for_handsets()

    def wait_until_playing(self):
        wait_for("the service", lambda: self.service("SubState") == "running")
        wait_for("a picture", lambda: self.machine.brightness() > DARKEST_PICTURE)

    def wait_for_handsets(self):
        opened = """
            udevadm settle
            node=$(grep -A4 'Buzz handsets' /proc/bus/input/devices | grep -o 'event[0-9]*' || :)
            ls -l /proc/$(systemctl show -P MainPID referee)/fd | grep "/${node:-none}$" || :"""
        wait_for("the box to open the handsets", lambda: self.run(opened))

    def service(self, fact):
        return self.run(f"systemctl show -P {fact} referee")

    def said(self):
        """What the box has said since it last started, with its faults."""
        return self.run(f"journalctl -o cat _SYSTEMD_INVOCATION_ID={self.service('InvocationID')}")

    def hear(self, words, times=1):
        wait_for(f'"{words}"', lambda: self.said().count(words) >= times)

    def reports(self, *lines):
        text = "\n".join(map(str, lines))
        self.run(f"echo '{text}' >/run/handsets")

    def tap(self, buttons):
        self.reports(buttons, 0.2, "", 1)

    def lamps(self):
        return self.run("journalctl -b -u handsets -o cat").splitlines()[-1]

    def record(self):
        lines = self.run(f"cat $(ls {GAMES}/*.jsonl | tail -1)").splitlines()
        return [json.loads(line) for line in lines]

    def rulings(self):
        return [line for line in self.record() if line.get("event") == "ruling"]

    def duel(self, buttons):
        """Returns the ruling, once the box is ready for the next duel."""
        before = len(self.rulings())
        self.tap(buttons)
        wait_for("a ruling", lambda: len(self.rulings()) > before)
        self.run("sleep 5")  # The duel stays open for late answers, and a rest follows it.
        return self.rulings()[-1]

    def assert_seat_wins(self, seat):
        winner = self.record()[0]["players"][seat - 1]["name"]
        ruling = self.duel(f"red{seat}")
        assert (ruling["kind"], ruling["winner"]) == ("win", winner), ruling


def it_boots_into_the_game_as_its_own_user(table):
    table.switch_on()
    assert table.run(f"stat -c %U /proc/{table.service('MainPID')}") == "referee"
    table.hear("Deutsch")  # A new box asks for the language.
    table.tap(BARN)
    table.hear("Crazy Farm")


def usb_handsets_set_up_a_game_and_light_up(table):
    table.tap(BARN)
    table.tap("red1")
    table.tap("red2")
    wait_for("both lamps", lambda: table.lamps() == "lit: 1 2")
    table.tap(BARN)
    table.hear("your own picture")
    table.tap(BARN)
    table.hear("your own picture")
    table.tap(BARN)
    table.hear("Deal 25 cards")
    table.tap(BARN)
    table.hear("First to buzz")
    table.tap("red1")
    wait_for("a record", lambda: table.run(f"ls {GAMES} || :"))
    table.run("sleep 3")  # Presses just after the race to start are no duel.


def one_press_wins_and_two_in_one_report_tie(table):
    table.assert_seat_wins(2)
    tie = table.duel("red1 red2")
    assert (tie["kind"], tie["margin_ms"]) == ("tie", 0), tie


def play_goes_on_while_the_sound_card_is_unplugged(table):
    losses, returns = (table.said().count(words) for words in ("Speaker: ", "Speaker: working"))
    table.run(f"echo snd_dummy.0 >{SOUND_DRIVER}/unbind")
    table.hear("Speaker: ", losses + 1)
    table.assert_seat_wins(1)
    table.machine.screenshot("without_a_sound_card")
    table.run(f"echo snd_dummy.0 >{SOUND_DRIVER}/bind")
    table.hear("Speaker: working", returns + 1)
    assert table.service("NRestarts") == "0"


def the_game_is_resumed_after_the_plug_is_pulled(table):
    table.assert_seat_wins(2)
    before = table.record()
    table.machine.pull_the_plug()
    table.switch_on()
    table.hear("Welcome back")
    assert table.record() == before
    table.assert_seat_wins(2)
    assert len(table.run(f"ls {GAMES}").split()) == 1


def the_watchdog_restarts_a_frozen_box(table):
    table.run(f"kill -STOP {table.service('MainPID')}")
    wait_for("a restart", lambda: table.service("NRestarts") == "1")
    assert "Watchdog timeout" in table.run("journalctl -b -u referee")
    table.wait_until_playing()
    table.wait_for_handsets()
    table.assert_seat_wins(1)


def wired_buzzers_work_inside_the_sandbox(table):
    before = len(table.rulings())
    table.run("cd /root/referee && python3 -m tests.tools.appliance.wired")
    assert len(table.rulings()) == before + 1


def doctor_borrows_the_devices_and_gives_them_back(table):
    report = json.loads(table.run("cd /root; referee doctor --json"))  # A folder it cannot read.
    working = {check["name"] for check in report["checks"] if check["passed"]}
    assert working >= {"display", "storage", "usb buzzers"}, report
    [speaker] = (check for check in report["checks"] if check["name"] == "speaker")
    assert (speaker["passed"], speaker["found"]) == (None, "Dummy: PCM, not yet heard")
    table.wait_until_playing()
    assert not table.run("find /var/lib/referee ! -user referee")


def a_game_that_the_first_release_began_is_carried_on(table):
    table.run(f"""
        systemctl stop referee
        cd /var/lib/referee
        rm -r games
        cp -r {SAMPLES}/state-1/{{games,profiles.json,settings.toml}} .
        cp -rT {SAMPLES}/voices-1 voices
        head -3 games/000001-crazy-farm.jsonl | sed 's/"date":"..../"date":"2001/' \\
            >games/000005-crazy-farm.jsonl
        chown -R referee: .
        systemctl start referee""")
    table.hear("Welcome back")
    table.wait_for_handsets()
    assert table.record()[0]["format"] == 1
    table.assert_seat_wins(2)
    assert "Latest of 5 recorded" in table.run("referee history")
    assert not table.run("find /var/lib/referee -name '*.damaged*'")


def an_upgrade_in_mid_game_carries_on_with_it(table):
    before, release = table.record(), table.run("readlink /opt/referee/current")
    table.run("""
        export PIP_NO_INDEX=1 PIP_FIND_LINKS=/root/wheels PIP_COMPILE=no HF_ENDPOINT=/offline
        /root/referee/systemd/install.sh""")
    assert table.run("readlink /opt/referee/current") != release
    table.hear("Welcome back")
    assert table.record() == before


def holding_menu_powers_off(table):
    table.wait_for_handsets()
    table.reports(MENU)
    wait_for("the power to go off", table.machine.is_off)
    assert "reboot: Power down" in (table.machine.seen / "console.log").read_text(errors="replace")


def assert_it_still_referees(table):
    table.run("systemctl restart referee")
    table.wait_for_handsets()
    table.tap("red1")
    table.hear("Zoë")  # who has that seat in the first release's game


def it_starts_and_referees_on_a_full_disk(table):
    table.switch_on()
    table.run("fallocate -l 4G /filler || :")
    assert table.run("df --output=avail / | tail -1") == "0"
    assert_it_still_referees(table)
    table.run("rm /filler")


def it_starts_and_referees_on_a_read_only_disk(table):
    table.run("sync; echo u >/proc/sysrq-trigger")  # As the kernel does when a card fails.
    wait_for("a read-only disk", lambda: table.run("touch /root/probe || echo refused"))
    assert_it_still_referees(table)
    table.hear("The game is not being saved")


def the_unsaved_ruling_is_saved_when_the_disk_recovers(table):
    before = len(table.rulings())
    table.run("mount -o remount,rw /")
    wait_for("the unsaved ruling", lambda: len(table.rulings()) == before + 1)


def uninstalling_stops_it_and_keeps_the_game(table):
    before = table.record()
    table.run("/root/referee/systemd/install.sh --uninstall")
    assert (table.service("LoadState"), table.service("MainPID")) == ("not-found", "0")
    assert table.record() == before


def main(root, suite):
    steps = [
        it_boots_into_the_game_as_its_own_user,
        usb_handsets_set_up_a_game_and_light_up,
        one_press_wins_and_two_in_one_report_tie,
        play_goes_on_while_the_sound_card_is_unplugged,
        the_game_is_resumed_after_the_plug_is_pulled,
        the_watchdog_restarts_a_frozen_box,
        *([wired_buzzers_work_inside_the_sandbox] if suite == "bookworm" else []),
        doctor_borrows_the_devices_and_gives_them_back,
        a_game_that_the_first_release_began_is_carried_on,
        an_upgrade_in_mid_game_carries_on_with_it,
        holding_menu_powers_off,
        it_starts_and_referees_on_a_full_disk,
        it_starts_and_referees_on_a_read_only_disk,
        the_unsaved_ruling_is_saved_when_the_disk_recovers,
        uninstalling_stops_it_and_keeps_the_game,
    ]
    seen = Path(f"{root}.seen")
    shutil.rmtree(seen, ignore_errors=True)
    seen.mkdir()
    table = Table(Machine(Path(root), seen))
    try:
        for step in steps:
            try:
                step(table)
            finally:
                keep_evidence(table, step.__name__)
            print(f"ok: {suite}: {step.__name__.replace('_', ' ')}", flush=True)
    finally:
        table.machine.pull_the_plug()


def keep_evidence(table, name):
    if not table.machine.is_off():
        table.machine.screenshot(name)
        journal = table.run("journalctl -b -u referee -o short-monotonic")
        (table.machine.seen / f"{name}.log").write_text(journal)
        assert "the box has made a mistake" not in journal, journal


if __name__ == "__main__":
    main(*sys.argv[1:])
