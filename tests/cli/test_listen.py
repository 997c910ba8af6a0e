"""`referee teach`, then `referee listen`, on synthetic voices."""

import json
import shutil

import numpy as np
import pytest
import soundfile
import soxr

from referee.cli import run
from referee.hearing.voices.files import VoiceStore
from tests.hearing.spoken import room, shout, write_takes
from tests.hearing.vosk.speech_model import link_model, untaught_shout

pytestmark = pytest.mark.usefixtures("no_model")


@pytest.fixture(scope="module")
def voices(tmp_path_factory):
    """Taught from a folder that has been through a Mac, a PC and a family."""
    takes, voices = tmp_path_factory.mktemp("takes"), tmp_path_factory.mktemp("voices")
    write_takes(takes / "Zoe\u0308" / "Cow", "Zoë", "cow")
    write_takes(takes / "Noah" / "CHICK ", "Noah", "chick")
    for path in takes.glob("Noah/*/*.wav"):
        path.rename(path.with_name(f"Take {path.stem}.WAV"))
    (takes / "Noah/photos").mkdir()
    (takes / "__MACOSX/Noah/junk").mkdir(parents=True)
    strays = [".DS_Store", "notes.txt", "Noah/Thumbs.db", "Noah/CHICK /._Take 0.WAV"]
    for stray in [*strays, "Noah/CHICK /desktop.ini", "__MACOSX/Noah/junk/0.wav"]:
        (takes / stray).write_text("not a sound")
    with pytest.raises(SystemExit, match="0"):
        run(["teach", "--from", str(takes), "--voices", str(voices)])
    return voices


@pytest.fixture
def duels(tmp_path):
    sound = room((1.0, shout("Zoë", "cow")), (3.5, shout("Noah", "chick")), after_s=0.05)
    stereo = np.outer(soxr.resample(sound, 16000, 44100), [0, 1])
    soundfile.write(tmp_path / "duels.wav", stereo, 44100, "PCM_24")
    return tmp_path / "duels.wav"


def test_taught_shouts_are_printed_as_events(referee, voices, duels):
    code, out, err = referee(
        "listen", duels, "--animals", "Cow, chick", "--voices", voices, "--json"
    )
    assert (code, err) == (0, [])
    assert [json.loads(line) for line in out] == [
        {"t": pytest.approx(1000, abs=30), "event": "shout", "animal": "cow", "player": "Zoë"},
        {"t": pytest.approx(3500, abs=30), "event": "shout", "animal": "chick", "player": "Noah"},
    ]


def test_people_are_told_the_shouts_and_what_cannot_be_heard(referee, voices, duels):
    code, out, [warning] = referee(
        "listen", duels, "--animals", "cow,chick,pig", "--voices", voices
    )
    assert code == 0
    assert [line.split("  ")[-1] for line in out] == [
        "shout of cow by Zoë",
        "shout of chick by Noah",
    ]
    assert "cannot hear pig" in warning


def test_vosk_hears_a_guest_who_taught_nothing(referee, tmp_path):
    link_model(tmp_path / "models")
    sound = room((1.0, untaught_shout("cow")), (3.5, untaught_shout("chick")))
    soundfile.write(tmp_path / "guest.wav", sound, 16000)
    code, out, _ = referee("listen", tmp_path / "guest.wav", "--animals", "cow,chick", "--json")
    assert code == 0
    assert [json.loads(line) for line in out] == [
        {"t": pytest.approx(1000, abs=30), "event": "shout", "animal": "cow"},
        {"t": pytest.approx(3500, abs=30), "event": "shout", "animal": "chick"},
    ]


def test_a_truncated_recording_gives_what_it_has_with_a_warning(referee, voices, duels):
    duels.write_bytes(duels.read_bytes()[: duels.stat().st_size * 2 // 3])
    code, out, [warning] = referee("listen", duels, "--animals", "cow,chick", "--voices", voices)
    assert (code, len(out)) == (0, 1)
    assert "duels.wav: the file is cut short" in warning


def test_a_silent_recording_is_said_to_be_so(referee, voices, duels):
    soundfile.write(duels, np.zeros(16000), 16000)
    printed = referee("listen", duels, "--animals", "cow", "--voices", voices, "--json")
    assert printed == (0, [], [f"referee: {duels}: the recording is silent"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--animals", "cow,horse"], "'horse' is not one of the animals"),
        (["--animals", ","], "is not one of the animals"),
        (["--animals", "cow"], "referee models install"),
        (["--animals", "cow", "--voices", "nowhere"], "nowhere: there are no voices"),
    ],
)
def test_listening_for_what_cannot_be_heard_is_refused(referee, duels, words, cause):
    code, out, [refusal] = referee("listen", duels, *words)
    assert (code, out) == (2, [])
    assert cause in refusal


def test_a_damaged_voice_is_named_when_it_is_all_there_is(referee, duels, tmp_path):
    (tmp_path / "lily.voice").write_text("?")
    code, _, [refusal] = referee("listen", duels, "--animals", "cow", "--voices", tmp_path)
    assert code == 2
    assert "lily.voice: this voice is damaged" in refusal


def test_teaching_adds_to_the_voices_and_names_each_take_left_out(referee, voices, tmp_path):
    shutil.copytree(voices, tmp_path / "voices")
    pig = tmp_path / "takes/Noah/pig"
    write_takes(pig, "Noah", "pig")
    (pig / "empty.wav").touch()
    soundfile.write(pig / "hush.wav", np.zeros(8000), 16000)
    code, out, err = referee("teach", "--from", tmp_path / "takes", "--voices", tmp_path / "voices")
    assert (code, out[0]) == (0, "Noah: 3 takes of pig")
    assert err == [
        f"referee: {pig}/empty.wav: the file is empty; left out",
        f"referee: {pig}/hush.wav: this take is silent; left out",
    ]
    taught = {(take.player, take.animal) for take in VoiceStore(tmp_path / "voices").load().takes}
    assert taught == {("Zoë", "cow"), ("Noah", "chick"), ("Noah", "pig")}


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("Noah/kow/1.wav", "Noah/kow: 'kow' is not one of the animals"),
        ("Noah/cow/1.wav", "1.wav: it is not a WAV file"),
        ("cow/1.wav", "it has no takes, which go in <player>/<animal>/*.wav"),
    ],
)
def test_a_folder_that_cannot_be_learnt_is_refused_and_nothing_is_kept(
    referee, tmp_path, file, cause
):
    path = tmp_path / "takes" / file
    path.parent.mkdir(parents=True)
    path.write_text("moo")
    code, _, [refusal] = referee("teach", "--from", tmp_path / "takes", "--voices", tmp_path / "v")
    assert code == 2
    assert cause in refusal
    assert not (tmp_path / "v").exists()


def test_voices_that_cannot_be_written_are_refused(referee, tmp_path, duels):
    write_takes(tmp_path / "takes/Noah/pig", "Noah", "pig")
    code, _, [refusal] = referee("teach", "--from", tmp_path / "takes", "--voices", duels)
    assert code == 2
    assert "duels.wav: voices cannot be kept there" in refusal
