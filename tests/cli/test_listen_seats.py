"""`referee listen --seats`, then `referee judge`, on synthetic voices."""

import json

import numpy as np
import pytest
import soundfile
import soxr

from referee.hearing.detector.sound import RATE
from tests.hearing.spoken import write_takes
from tests.hearing.table import SEATS, roll_call, shouted, table

pytestmark = pytest.mark.usefixtures("no_model")

PLAYERS = ["Lily", "Noah", "Zoë"]
LAYOUTS = {
    "four": lambda raw: raw,
    "pair": lambda raw: raw[:, :2],
    "six": lambda raw: np.c_[np.roll(3 * raw.mean(axis=1), 600), raw, 0 * raw[:, 0]],
    "one": lambda raw: raw[:, 0],
    "one reversed": lambda raw: raw[:, :2] * [1, -1],
    "one dead": lambda raw: raw * [1, 1, 0, 1],
    "one signal twice": lambda raw: raw[:, [0, 0]],
}


def write(path, raw, layout="four", rate=RATE):
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, soxr.resample(LAYOUTS[layout](raw), RATE, rate), rate)


def record(folder, layout="four", rate=RATE, animals=()):
    for player in PLAYERS:
        for animal in animals:
            write(folder / "seats" / player / f"{animal}.flac", roll_call(player, animal), layout)
        if not animals:
            write(folder / "seats" / f"{player}.wav", roll_call(player), layout)
    duels = [(1, "Zoë", "cow"), (1.2, "Noah", "cat"), (6, "Noah", "chick"), (6.3, "Lily", "cow")]
    sound = table(*((at, shouted(by, animal)) for at, by, animal in duels))
    write(folder / "game.wav", sound, layout, rate)
    return "listen", folder / "game.wav", "--animals", "chick,cow,cat", "--seats", folder / "seats"


@pytest.mark.parametrize(("layout", "rate"), [("four", RATE), ("pair", 44100), ("six", 48000)])
def test_duels_are_judged_with_nothing_taught(referee, tmp_path, layout, rate):
    code, out, err = referee(*record(tmp_path, layout, rate), "--json")
    assert (code, err) == (0, [])
    first = json.loads(out[0])
    assert first == {"t": pytest.approx(1000, abs=40), "event": "shout", "player": "Zoë"}
    players = [{"name": player, "animal": SEATS[player][2]} for player in PLAYERS]
    setup = {"format": 3, "game": "crazy-farm", "timing": "shouts", "players": players}
    (tmp_path / "game.jsonl").write_text("\n".join([json.dumps(setup), *out]))
    rulings = json.loads(referee("judge", tmp_path / "game.jsonl", "--json")[1][0])["rulings"]
    assert [(one["winner"], one["loser"]) for one in rulings] == [("Zoë", "Noah"), ("Noah", "Lily")]


@pytest.mark.parametrize("layout", ["four", "pair", "one", "one signal twice"])
def test_a_round_of_the_animals_names_them_with_any_microphone(referee, tmp_path, layout):
    command = record(tmp_path, layout, animals=["chick", "cow", "cat"])
    before = sorted(tmp_path.rglob("*"))
    code, out, _ = referee(*command, "--json")
    first = {"t": pytest.approx(1000, abs=40), "event": "shout", "animal": "cow", "player": "Zoë"}
    assert (code, json.loads(out[0]), sorted(tmp_path.rglob("*"))) == (0, first, before)


@pytest.mark.parametrize(
    ("layout", "told"),
    [
        ("one dead", "channel 3 is left out, as it is silent"),
        ("one reversed", "channel 2 is put right, as it is wired backwards"),
    ],
)
def test_a_broken_channel_is_named_once_and_costs_no_duel(referee, tmp_path, layout, told):
    code, out, [warning] = referee(*record(tmp_path, layout), "--json")
    assert (code, warning.split("game.wav: ")[1]) == (0, told)
    assert [json.loads(line)["player"] for line in out] == ["Zoë", "Noah", "Noah", "Lily"]


def test_a_folder_that_has_been_through_a_mac_reads_like_a_clean_one(referee, tmp_path):
    command = record(tmp_path)
    (tmp_path / "seats/Zoë.wav").rename(tmp_path / "seats/Zoe\u0308 .WAV")
    for stray in "._Lily.wav", ".DS_Store", "notes.txt":
        (tmp_path / "seats" / stray).write_text("not a sound")
    code, out, [warning] = referee(*command)
    assert (code, out[0].split(" s  ")[1]) == (0, "shout by Zoë")
    assert warning.endswith("notes.txt: it is not a recording; left out")


@pytest.mark.parametrize(
    ("sound", "cause"),
    [
        (np.zeros((RATE, 4)), "silent"),
        (np.random.default_rng(0).normal(0, 1e-3, (RATE, 4)), "silent"),
        (roll_call("Noah")[:, 0], "mono"),
        (roll_call("Noah")[:, [0] * 4], "mono"),
        (roll_call("Noah")[:, :2], "2 channels"),
    ],
    ids=["zeros", "hiss", "mono", "mono copied", "other channels"],
)
def test_a_bad_roll_call_file_is_refused_by_name(referee, tmp_path, sound, cause):
    command = record(tmp_path)
    soundfile.write(tmp_path / "seats/Noah.wav", sound, RATE)
    code, out, err = referee(*command, "--json")
    [line] = err
    assert (code, out) == (2, [])
    assert "Noah.wav: " in line
    assert cause in line.split("Noah.wav: ")[1]


def test_a_missing_or_empty_folder_is_refused(referee, tmp_path):
    *command, _ = record(tmp_path)
    (tmp_path / "empty").mkdir()
    for folder, cause in ("empty", "no roll call"), ("absent", "No such file"):
        code, _, err = referee(*command, tmp_path / folder)
        assert code == 2
        assert cause in err[0].split(f"{folder}: ")[1]


def test_seats_that_are_alike_are_warned_of_and_the_other_voice_is_not_credited(referee, tmp_path):
    command = record(tmp_path)
    write(tmp_path / "seats/Tom.wav", table((0.4, shouted("Noah", "dog", turned=75))))
    code, out, err = referee(*command, "--json")
    assert (code, "Tom and Zoë cannot be told apart" in err[0]) == (0, True)
    assert json.loads(out[0]).get("player") != "Tom"


def test_voices_that_were_taught_name_the_animals_that_the_roll_call_lacks(referee, tmp_path):
    for animal in "chick", "cow", "cat":
        write_takes(tmp_path / "takes/ZOË" / animal, "Zoë", animal)
    referee("teach", "--from", tmp_path / "takes", "--voices", tmp_path / "voices")
    code, out, _ = referee(*record(tmp_path), "--voices", tmp_path / "voices", "--json")
    assert (code, json.loads(out[0])["animal"]) == (0, "cow")
