"""The speaker and the microphone, through real PortAudio."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
import soundfile

from referee.worker import start_thread
from tests.devices.inbox import Remote
from tests.stand_ins.pi import StandInPi
from tests.stand_ins.sound import VirtualSound
from tests.stand_ins.waiting import wait_until

START = """
import numpy as np
from referee.devices.audio.microphone import Microphone, microphones
from referee.devices.audio.sounds import Samples
from referee.devices.audio.speaker import Speaker, speakers
def tone(seconds): return Samples(np.sin(np.arange(round(seconds * 8000)), dtype="f") / 2, 8000)
played, hushes, blocks = [], [], []
def on_sound(samples, rate, at): played.append((round(len(samples) / rate, 2), at))
speaker = Speaker(post, on_sound=on_sound, on_hush=hushes.append)
microphone = Microphone(post, lambda *block: blocks.append(block))
"""


@pytest.fixture
def sound():
    with VirtualSound() as sound:
        yield sound


@pytest.fixture
def box(sound):
    with Remote(sound.env) as box:
        box.run(START)
        both_are(box, working=True)
        yield box


def both_are(box, working):
    return [box.status(part, working) for part in ("speaker", "microphone")]


def lengths_played(box, count):
    wait_until(lambda: box.run("len(played)") >= count)
    return [seconds for seconds, _ in box.run("played")]


def test_speech_waits_its_turn_goes_stale_and_is_cut_but_chimes_do_not_wait(sound, box):
    box.run("speaker.say([tone(20), tone(10)], 60)")
    box.run("speaker.say([tone(2)], 60)")
    lengths_played(box, 1)
    box.run("speaker.chime(tone(0.05))")
    assert lengths_played(box, 2) == [30, 0.05]
    assert box.run("speaker.speaking")

    box.run("speaker.hush()")
    assert not box.run("speaker.speaking")
    box.run(
        "speaker.say([tone(0.3)], 60); speaker.say([tone(1)], 0.1); speaker.say([tone(0.1)], 60)"
    )
    assert lengths_played(box, 4) == [30, 0.05, 0.3, 0.1]
    wait_until(lambda: not box.run("speaker.speaking"))
    assert len(box.run("hushes")) == 1


def test_a_clip_comes_out_at_its_own_pitch_and_the_chosen_volume(sound, box, tmp_path):
    clip = tmp_path / "clip.ogg"
    soundfile.write(clip, np.sin(np.arange(11025) * 2 * np.pi * 1000 / 22050) * 0.8, 22050)
    with sound.record() as recording:
        box.run("from pathlib import Path; speaker.volume(0.5)")
        box.run(f"speaker.say([Path('{tmp_path}/missing.ogg'), Path('{clip}')], 60)")
        wait_until(lambda: recording.loud_seconds() >= 0.3)
        samples = recording.samples
    pitch = np.abs(np.fft.rfft(samples)).argmax() * recording.rate / len(samples)
    assert pitch == pytest.approx(1000, abs=15)
    assert np.percentile(samples[np.abs(samples) > 0.01], 98) == pytest.approx(0.4, abs=0.04)


def test_a_shout_reaches_the_listener_on_the_monotonic_clock(sound, box, tmp_path):
    soundfile.write(tmp_path / "shout.wav", np.full(1600, 0.5), 16000)
    before = time.monotonic()
    sound.say(tmp_path / "shout.wav")
    samples, rate, at = wait_until(lambda: box.run("[b for b in blocks if b[0].max() > 0.3]"))[0]
    assert (samples.dtype, samples.shape[1]) == (np.float32, 1)
    assert before - 0.1 < at + samples.argmax() / rate < time.monotonic()
    assert box.run("speakers(), microphones()") == (["default"], ["default"])


def test_a_killed_server_is_missed_and_picked_up_again(sound, box):
    sound.kill()
    both_are(box, working=False)
    box.run("speaker.say([tone(1)]); speaker.chime(tone(1))")
    assert not box.run("speaker.speaking or speaker.found or microphone.found")
    sound.restart()
    both_are(box, working=True)
    box.run("blocks.clear(); speaker.hush(); speaker.say([tone(0.2)], 60)")
    wait_until(lambda: box.run("blocks and played and played[-1][0] == 0.2"))


CHANGES_DURING_THE_SCAN = """
import os
from referee.devices.audio import stream
from referee.devices.audio.microphone import Microphone
happenings, scan = [], stream.ReopeningStream._open
def scan_and_touch(self, process):
    if not happenings:
        os.utime(os.environ["PULSE_SERVER"].removeprefix("unix:"))
    happenings.append("scan")
    return scan(self, process)
stream.ReopeningStream._open = scan_and_touch
microphone = Microphone(lambda status: happenings.append(status.working), lambda *block: None)
"""


def test_a_microphone_that_is_about_to_be_opened_again_is_not_yet_said_to_work(sound):
    with Remote(sound.env) as box:
        box.run(CHANGES_DURING_THE_SCAN)
        wait_until(lambda: box.run("len(happenings)") >= 3, 60)
        assert box.run("happenings") == ["scan", "scan", True]


def test_a_frozen_server_holds_up_neither_the_game_nor_the_exit(sound, box):
    sound.freeze()
    assert both_are(box, working=False) == ["it has stopped answering"] * 2
    box.run("speaker.say([tone(1)]); speaker.hush(); speaker.close(); microphone.close()")
    assert box.finish() == 0


def test_a_speaker_that_was_chosen_by_name_is_missed_by_name(box):
    box.run("other = Speaker(post, 'USB Audio')")
    assert box.status("speaker", working=False) == "USB Audio is not plugged in"


def test_a_broken_alsa_configuration_is_named_and_ends_nothing(sound):
    alsa = Path(sound.env["ALSA_CONFIG_PATH"])
    whole = alsa.read_text()
    alsa.write_text("pcm.default { type\n")
    with Remote(sound.env) as box:
        box.run(START)
        assert both_are(box, working=False) == ["the sound library has crashed"] * 2
        alsa.write_text(whole)
        both_are(box, working=True)


@pytest.fixture
def own_shm(sound):
    """An environment with a /dev/shm of its own, and that folder."""
    with StandInPi() as pi:
        (pi.root / "dev/shm").mkdir()
        yield pi.env | sound.env, pi.root / "dev/shm"


def test_sound_works_beside_an_empty_database_of_libjacks(own_shm):
    env, shm = own_shm
    database = shm / f"jack_db-{os.getuid()}/__db.001"
    database.parent.mkdir()
    database.touch()
    with Remote(env) as box:
        box.run(START)
        both_are(box, working=True)
    assert list(database.parent.iterdir()) == [database]


def test_sound_needs_no_room_in_shared_memory(own_shm):
    env, shm = own_shm
    with open(env["ALSA_CONFIG_PATH"], "a") as alsa:
        ports = "playback_ports.0 system:playback_1 capture_ports.0 system:capture_1"
        alsa.write(f"\npcm.jack {{ type jack {ports} }}\n")  # as libasound2-plugins has it
    with Remote(env) as box:
        box.run(START)
        both_are(box, working=True)
    assert not list(shm.iterdir())
    bare = [sys.executable, "-c", "import sounddevice"]
    with subprocess.Popen(bare, env=os.environ | env) as portaudio:
        try:  # left to itself, PortAudio does write there, and may then hang for minutes
            wait_until(lambda: list(shm.glob("jack_db-*/__db.001")))
        finally:
            portaudio.kill()


def test_a_crash_in_mid_speech_is_survived_and_nothing_outlives_the_box(box):
    box.run("speaker.say([tone(20)], 60)")
    lengths_played(box, 1)
    for child in psutil.Process(box.process.pid).children():
        child.send_signal(signal.SIGSEGV)
    both_are(box, working=False)
    both_are(box, working=True)
    assert box.run("len(hushes), speaker.speaking") == (1, False)
    children = psutil.Process(box.process.pid).children()
    assert len(children) == 2
    box.process.kill()
    wait_until(lambda: not any(map(is_alive, children)))


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def test_a_chime_is_mixed_into_speech(sound, box):
    steady = "Samples(np.full({}, 0.25, 'f'), 8000)".format
    with sound.record() as recording:
        box.run(f"speaker.say([{steady(80000)}], 60)")
        lengths_played(box, 1)
        box.run(f"speaker.chime({steady(4000)})")
        wait_until(lambda: np.count_nonzero(np.abs(recording.samples - 0.5) < 0.01) > 3000)


def test_a_microphone_that_claims_44100_and_gives_32000_is_heard_at_32000(sound, tmp_path):
    pipe, stop = tmp_path / "pipe", threading.Event()
    sound.load("module-pipe-source", f"file={pipe} source_name=liar rate=44100 channels=1")

    def deliver():
        with pipe.open("wb", buffering=0) as source:
            due = time.monotonic()
            while not stop.wait(max(0, (due := due + 0.02) - time.monotonic())):
                source.write(bytes(2 * 640))

    liar = start_thread("liar", deliver)
    with Remote(sound.env | {"PULSE_SOURCE": "liar"}) as box:
        box.run(START)
        wait_until(lambda: box.run("blocks and blocks[-1][1]") == 32000)
        assert "at 32,000 Hz and not its stated 44,100" in box.status("microphone", working=True)
    stop.set()
    liar.join()
