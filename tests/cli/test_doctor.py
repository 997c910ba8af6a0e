import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import soundfile

from referee.hearing.detector.direction.signature import Signature
from referee.hearing.voices import seats
from referee.records import profiles
from referee.storage import files
from tests.stand_ins.pi import HDMI_CEC, I_PAC, KEYBOARD, MOUSE, StandInPi
from tests.stand_ins.sound import VirtualSound
from tests.stand_ins.sound_cards import HDMI, JACK, RESPEAKER, StandInCards
from tests.stand_ins.waiting import wait_until

SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.fixture
def pi():
    with StandInPi() as pi:
        yield pi


def doctor(env, *words, stdin=subprocess.DEVNULL):
    return subprocess.Popen(
        [sys.executable, "-m", "referee", "doctor", *map(str, words)],
        env={**os.environ, "SDL_VIDEODRIVER": "dummy", **env},
        stdin=stdin,
        stdout=subprocess.PIPE,
        text=True,
    )


def report(env, *words):
    with doctor(env, "--json", *words) as process:
        printed = json.loads(process.communicate(timeout=90)[0])
    assert process.returncode == (0 if printed["can_play"] else 1)
    return printed, {check["name"]: check for check in printed["checks"]}


def test_with_nobody_there_it_checks_what_it_can_and_claims_no_more(pi, tmp_path):
    (tmp_path / "settings.toml").write_text("volume = 11\n")
    (tmp_path / "seats.json.damaged").write_text('{"format": 1,\n}')
    with VirtualSound() as sound:
        printed, checks = report({**pi.env, **sound.env}, "--state-dir", tmp_path)
    assert "seats.json.damaged, line 1: JSON is malformed" in checks["files"]["found"]
    assert printed["can_play"]
    assert printed["speakers"] == printed["microphones"] == ["default"]
    passed = {name for name, check in checks.items() if check["passed"]}
    assert passed == {"display", "speaker", "storage"}
    assert checks["red buzzer"]["passed"] is checks["red light"]["passed"] is None
    assert "muted" in checks["microphone"]["found"]
    assert "volume must be 1 to 5" in checks["settings"]["found"]
    assert "referee models install" in checks["speech model"]["fix"]


def test_it_reports_in_the_familys_language_but_its_json_is_english(pi, tmp_path):
    (tmp_path / "settings.toml").write_text('language = "de"\nvolume = 11\n')
    with VirtualSound(running=False) as sound:
        _, checks = report({**pi.env, **sound.env}, "--state-dir", tmp_path)
        with doctor({**pi.env, **sound.env}, "--state-dir", tmp_path) as process:
            printed = process.communicate(timeout=90)[0]
    assert "volume must be 1 to 5" in checks["settings"]["found"]
    assert "ungeprüft  Roter Buzzer" in printed
    assert "volume erlaubt nur 1 bis 5, nicht 11" in printed


def test_each_failure_has_a_fix_in_one_line(pi, tmp_path):
    pi.set_level(13, high=False)
    (tmp_path / "state").touch()
    with VirtualSound(running=False) as sound:
        printed, checks = report({**pi.env, **sound.env}, "--state-dir", tmp_path / "state")
    assert not printed["can_play"]
    fixes = {name: check["fix"] for name, check in checks.items() if check["passed"] is False}
    assert set(fixes) == {"yellow buzzer", "speaker", "microphone", "speech model", "storage"}
    assert all(len(fix.splitlines()) == 1 for fix in fixes.values())


def test_at_a_terminal_it_asks_for_each_buzzer_and_measures_its_bounce(pi, tmp_path):
    config = tmp_path / "two.toml"
    config.write_text("[pins]\nbuzzers = [5, 6]\n")
    keyboard, terminal = os.openpty()
    with (
        VirtualSound(running=False) as sound,
        doctor({**pi.env, **sound.env}, "--config", config, stdin=terminal) as process,
    ):

        def asked(words):
            assert any(words in line for line in process.stdout)

        asked("Press the red buzzer.")
        began = time.monotonic() - 0.1
        for ms, high in [(0, False), (1, True), (6, False), (50, True)]:
            pi.edge(5, high, began + ms / 1000)
        for words, pin in [("blue", 6), ("barn", 17), ("oops", 27), ("menu", 4)]:
            asked(f"Press the {words}")
            pi.tap(pin)
        asked("that is lit")
        assert (pi.is_high(12), pi.is_high(22)) == (True, False)
        pi.tap(5)
        wait_until(lambda: pi.is_high(22))
        pi.tap(17)
        lines = [" ".join(line.split()) for line in process.stdout]
    os.close(keyboard)
    os.close(terminal)
    assert "ok Red buzzer It works, and bounces for 6 ms." in lines
    assert "ok Red light It lights." in lines
    assert any(line.startswith("FAILED Blue light It stayed dark.") for line in lines)
    assert process.returncode == 0


def test_a_noisy_lead_is_named_and_an_empty_socket_is_not_said_to_work(pi, tmp_path):
    with VirtualSound() as sound:
        cards = StandInCards(pi, sound, JACK, *HDMI)
        with doctor(cards.env, "--json", "--state-dir", tmp_path) as process:
            while process.poll() is None:
                pi.spike(6)
                time.sleep(0.05)
            printed = json.load(process.stdout)
    checks = {check["name"]: check for check in printed["checks"]}
    assert checks["blue buzzer"]["found"] == "its lead to pin 31 (GPIO6) picks up noise"
    assert checks["red buzzer"]["passed"] is checks["speaker"]["passed"] is None
    assert checks["speaker"]["found"].endswith("Headphones: PCM, not yet heard")
    assert printed["can_play"]


def test_a_keyboard_that_may_be_an_encoder_is_named_with_the_line_to_add(pi, tmp_path):
    unknown = ('Acme  "Arcade" 2', *KEYBOARD[1:])
    for number, model in enumerate((unknown, unknown, I_PAC, MOUSE)):
        pi.plug_in(number, model, f"usb-1.{number}")
    pi.plug_in(4, ("vc4-hdmi-0", 0, 0, range(2, 12)), "vc4-hdmi-0/input0", bus=HDMI_CEC)
    with VirtualSound(running=False) as sound:
        printed, _ = report(pi.env | sound.env, "--state-dir", tmp_path)
        [keyboard] = [check for check in printed["checks"] if check["name"] == "keyboard"]
        assert (keyboard["passed"], keyboard["found"]) == (None, 'Acme "Arcade" 2 types keys')
        (tmp_path / "settings.toml").write_text("[devices]\n" + keyboard["fix"].split("`")[1])
        _, checks = report(pi.env | sound.env, "--state-dir", tmp_path)
    assert "keyboard" not in checks
    assert "Acme" in checks["usb buzzers"]["found"]


def test_a_broken_alsa_configuration_is_a_finding(pi, tmp_path):
    with VirtualSound(running=False) as sound:
        Path(sound.env["ALSA_CONFIG_PATH"]).write_text("pcm.default { type\n")
        printed, checks = report(pi.env | sound.env, "--state-dir", tmp_path)
    assert printed["can_play"]
    assert "asound.conf" in checks["speaker"]["fix"]


def test_a_late_speaker_is_timed_by_the_microphone(pi, tmp_path):
    with VirtualSound() as sound:
        sound.load("module-loopback", "source=speaker.monitor sink=microphone latency_msec=600")
        _, checks = report(pi.env | sound.env, "--state-dir", tmp_path)
    late_ms = int(checks["speaker"]["found"].removeprefix("default, heard ").split()[0])
    assert 450 < late_ms < 750


def test_each_of_an_arrays_microphones_is_shown_and_a_dead_one_is_named(pi, tmp_path):
    hiss = np.random.default_rng(0).normal(0, 0.003, (16000 * 30, 6)) * [1, 1, 3, 0, 1, 1]
    soundfile.write(tmp_path / "room.wav", hiss, 16000)
    lily = Signature((60, 90, -150), (0, 0, 0), -20)  # who reaches the last microphone first
    roll_call = seats.SeatsFile(1, 4, (0, 1, 3), {2: seats.KnownSeat("lily", lily)})
    (tmp_path / "seats.json").write_bytes(files.as_json(roll_call))
    with VirtualSound() as sound:
        cards = StandInCards(pi, sound, RESPEAKER)
        cards.say(RESPEAKER, tmp_path / "room.wav", wait=False)
        _, checks = report(cards.env, "--state-dir", tmp_path)
    channels = {name: check for name, check in checks.items() if name.startswith("channel")}
    assert {name[-1]: each["passed"] for name, each in channels.items()} == {
        "1": True,
        "2": True,
        "3": False,
        "4": True,
    }
    assert channels["channel 4"]["fix"] == "It is nearest to the blue seat."
    assert channels["channel 2"]["found"] > channels["channel 1"]["found"]


def test_an_array_that_loses_three_samples_in_four_is_failed(pi, tmp_path):
    hiss = np.random.default_rng(0).normal(0, 0.01, (16000 * 30, 6))
    hiss[np.arange(len(hiss)) % 4 > 0] = 0
    soundfile.write(tmp_path / "room.wav", hiss, 16000)
    with VirtualSound() as sound:
        cards = StandInCards(pi, sound, RESPEAKER)
        cards.say(RESPEAKER, tmp_path / "room.wav", wait=False)
        _, checks = report(cards.env, "--state-dir", tmp_path)
    channels = [check for name, check in checks.items() if name.startswith("channel")]
    assert [(each["passed"], each["found"]) for each in channels] == [
        (False, "its sound keeps dropping out")
    ] * 4


@pytest.mark.parametrize(
    ("sizes", "failed"),
    [
        ([0.001, 0.001, 0.08, 0.001], {"channel 3": "it gives only noise"}),
        ([3e-5] * 4, {"microphone": "it is too quiet to hear a shout"}),
    ],
)
def test_what_play_cannot_use_is_failed_and_the_room_is_not_blamed(pi, tmp_path, sizes, failed):
    hiss = np.random.default_rng(0).normal(0, 1, (16000 * 30, 6)) * [0, *sizes, 0]
    soundfile.write(tmp_path / "room.wav", hiss, 16000)
    with VirtualSound() as sound:
        cards = StandInCards(pi, sound, RESPEAKER)
        cards.say(RESPEAKER, tmp_path / "room.wav", wait=False)
        _, checks = report(cards.env, "--state-dir", tmp_path)
    heard = {name: checks[name] for name in checks if name.startswith(("channel", "microphone"))}
    assert {name: one["found"] for name, one in heard.items() if not one["passed"]} == failed


def test_a_report_has_the_machine_its_speed_and_its_log_but_nobodys_name(pi, tmp_path):
    state = shutil.copytree(SAMPLES / "state-2", tmp_path / "state")
    names = {one.name for one in profiles.stored(state / "profiles.json").look()[0].values()}
    complaints = [f"{name.upper()} is lost from {state}/voices/Ottoline-2.voice" for name in names]
    (state / "referee.log").write_text("\n".join([*complaints, "speaker: it is not plugged in"]))
    (state / "games" / "Ottoline's party.jsonl").write_text('{"players":"Ottoline"}')
    (state / "games" / "Ottoline.JSONL").write_text(
        '{"format":4,"game":"crazy-farm","expert":true,"players":'
        '[{"name":"ottoline","animal":"cow"},{"name":"Percival","animal":"pig"}]}\n'
    )
    (state / "voices").mkdir()
    (state / "voices" / "Ottoline Percival.voice").write_text("moo")
    report(pi.env, "--state-dir", state, "--report", tmp_path / "report.json")
    text = (tmp_path / "report.json").read_text()
    saved = json.loads(text)
    assert names
    assert not [one for one in (*names, "Ottoline", str(tmp_path)) if one.lower() in text.lower()]
    assert "games/ … .JSONL … line 1" in saved["files"]
    assert saved["log"][-1] == "speaker: it is not plugged in"
    assert {"python", "crazy-farm-referee", "numpy"} <= saved["versions"].keys()
    assert [figure > 0 for figure in saved["speed"].values()] == [True] * 3


def test_a_report_is_not_written_over_another_file(referee, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("eggs")
    code, _, [error] = referee("doctor", "--state-dir", tmp_path, "--report", notes)
    assert (code, "it is not a report" in error, notes.read_text()) == (2, True, "eggs")


def test_a_report_that_could_not_be_kept_is_refused_before_anything_is_checked(referee, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("eggs")
    code, printed, [error] = referee("doctor", "--state-dir", tmp_path, "--report", notes / "new")
    assert (code, "cannot be written: Not a directory" in error, printed) == (2, True, [])
