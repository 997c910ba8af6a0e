"""The real `referee play`, hearing synthetic voices through real PortAudio and real Vosk."""

import contextlib
import json
import os
import subprocess
import sys
import threading
import time

import numpy as np
import psutil
import pytest
import soundfile

from referee.games.crazy_farm import shout_lines
from referee.games.crazy_farm.opening import STRAGGLERS_S
from referee.games.crazy_farm.speech import lines as crazy_farm_lines
from referee.rules.crazy_farm.setup import rest_ms_for
from referee.settings.values import Pins
from referee.ui import lines as menu_lines
from referee.ui.scene import DOUBLE_PRESS_S
from referee.ui.scenes import roll_call_lines
from tests.end_to_end.array_table import PATIENT
from tests.hearing.spoken import FAMILY, RATE, room, shout, write_takes
from tests.hearing.vosk.speech_model import link_model, untaught_shout, vosk_children
from tests.stand_ins.pi import StandInPi
from tests.stand_ins.sound import VirtualSound
from tests.stand_ins.waiting import wait_until

REFEREE = [sys.executable, "-m", "referee"]
PATIENT_WITH_VOSK_TOO = f"""{PATIENT}
from referee.hearing.vosk import recogniser, speech_model
speech_model.IN_PLAY_S = recogniser.ANSWER_S = 30
"""
BUZZERS, LIGHTS = {1: 5, 2: 6, 3: 13}, {1: 12, 2: 22, 3: 23}
BARN, MENU = Pins().barn, Pins().menu
DUEL_MS = 1500
PATIENCE_S = 60


class Table:
    def __init__(self, folder, pi, sound):
        self.folder, self.pi, self.sound = folder, pi, sound
        self.events, self.said = [], []

    @contextlib.contextmanager
    def playing(self, *words, mischief=PATIENT):
        settings = self.folder / "settings.toml"
        settings.write_text(f"chimes_only = true\nduel_ms = {DUEL_MS}\n")
        own = {
            "REFEREE_MODELS_DIR": str(link_model(self.folder / "models")),
            "SDL_VIDEODRIVER": "dummy",
            "OPENBLAS_NUM_THREADS": "1",
            "PYGAME_HIDE_SUPPORT_PROMPT": "1",
        }
        self.box = subprocess.Popen(
            [
                *(sys.executable, "-c", f"{mischief}from referee.cli import main; main()"),
                "play",
                "--timing=shouts",
                "--json",
                f"--state-dir={self.folder}",
                *words,
            ],
            env={**os.environ, **self.pi.env, **self.sound.env, **own},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        events = map(json.loads, self.box.stdout)
        for lines, kept in [(events, self.events), (self.box.stderr, self.said)]:
            threading.Thread(target=kept.extend, args=(lines,), daemon=True).start()
        try:
            self.until(lambda: self.events, "ready")
            yield
        finally:
            self.box.terminate()
            self.box.wait(PATIENCE_S)
            print(*self.said, *self.events)  # shown if the test fails

    def until(self, condition, what):
        return wait_until(condition, PATIENCE_S, what)

    def hears(self, sentence, times=1):
        self.until(lambda: "".join(self.said).count(str(sentence)) >= times, str(sentence))

    def tap(self, pin):
        """Slowly enough not to be taken for a switch's bounce."""
        self.pi.press(pin)
        time.sleep(0.06)
        self.pi.release(pin)
        time.sleep(0.06)

    def is_lit(self, seat):
        return self.pi.is_high(LIGHTS[seat])

    def shout(self, *shouts):
        """Each is (second, samples)."""
        soundfile.write(self.folder / "shouts.wav", room(*shouts, after_s=0.1), RATE)
        self.sound.say(self.folder / "shouts.wav")

    @contextlib.contextmanager
    def duel(self, won_by):
        """Ends when the duel has closed, and so the box is ready for another."""
        before = len(self.rulings)
        yield
        self.until(lambda: len(self.rulings) > before, "a ruling")
        assert self.rulings[before]["winner"] == won_by
        time.sleep((DUEL_MS + rest_ms_for(DUEL_MS)) / 1000)  # the box's clock is this one
        self.until(lambda: not any(map(self.is_lit, LIGHTS)), "the winner's light to go out")

    @property
    def rulings(self):
        return [event for event in self.events if event["event"] == "ruling"]

    def judged(self):
        [record] = self.folder.glob("games/*.jsonl")
        return json.loads(subprocess.check_output([*REFEREE, "judge", record, "--json"]))


@pytest.fixture
def table(tmp_path):
    with StandInPi() as pi, VirtualSound() as sound:
        yield Table(tmp_path, pi, sound)


def outcomes(rulings):
    return [(ruling["kind"], ruling["winner"], ruling["loser"]) for ruling in rulings]


def turn_a_token(table):
    """These rounds are so short that the box may ask first."""

    def tokens():
        [record] = table.folder.glob("games/*.jsonl")
        return record.read_text().count('"crazy_farm"')

    before, heard = tokens(), len(table.said)
    table.tap(BARN)
    asks = str(crazy_farm_lines.WAS_THAT_THE_CARD)
    table.until(lambda: tokens() > before or asks in "".join(table.said[heard:]), "an answer")
    if tokens() == before:
        time.sleep(DOUBLE_PRESS_S + 0.3)
        table.tap(BARN)


def redeal(table):
    turn_a_token(table)
    time.sleep(DOUBLE_PRESS_S + 0.3)
    table.tap(BARN)


def test_a_taught_family_plays_a_whole_game_though_vosk_freezes_and_the_sound_server_dies(table):
    takes = table.folder / "takes"
    for player in FAMILY:
        for animal in ("chick", "cow", "cat")[player == "Lily" :]:  # Vosk stands by for one
            write_takes(takes / player / animal, player, animal)
    voices = f"--voices={table.folder / 'family'}"
    subprocess.run([*REFEREE, "teach", "--from", takes, voices], check=True)

    with table.playing("--players=Lily:chick,Noah:cow,Zoë:cat", voices):
        with table.duel(won_by="Lily"):
            table.shout((0.3, shout("Lily", "cow")), (0.55, shout("Noah", "chick")))

        [vosk] = vosk_children(table.box.pid)
        vosk.suspend()
        with table.duel(won_by="Noah"):
            table.shout((0.3, shout("Noah", "cat")), (0.6, shout("Zoë", "cow")))
        with contextlib.suppress(psutil.NoSuchProcess):  # the box may have ended it already
            vosk.kill()
        [new_vosk] = table.until(lambda: set(vosk_children(table.box.pid)) - {vosk}, "another Vosk")
        redeal(table)

        table.sound.kill()
        table.hears(shout_lines.USE_BUZZERS)
        with table.duel(won_by="Zoë"):
            table.tap(BUZZERS[3])
            table.until(lambda: len(table.rulings) == 3, "the press to win")
            table.tap(BUZZERS[1])
        redeal(table)

        table.sound.restart()
        table.hears(shout_lines.CAN_HEAR)
        with table.duel(won_by="Zoë"):
            table.shout((0.5, shout("Zoë", "cow", 4)), (0.8, shout("Noah", "cat", 4)))
        turn_a_token(table)

        table.hears(crazy_farm_lines.SMALLEST_DECK)
        table.tap(BUZZERS[3])
        time.sleep(DOUBLE_PRESS_S)
        table.tap(BARN)
        table.hears("Zoë! You win the game!")

    assert not new_vosk.is_running()
    result = table.judged()
    assert outcomes(result["rulings"]) == [
        ("win", "Lily", "Noah"),
        ("win", "Noah", "Zoë"),
        ("win", "Zoë", "Lily"),
        ("win", "Zoë", "Noah"),
    ]
    assert (result["tokens"], result["winners"]) == (3, ["Zoë"])


def test_guests_who_skip_the_roll_call_duel_through_vosk(table):
    with table.playing(mischief=PATIENT_WITH_VOSK_TOO):
        table.tap(BARN)  # Crazy Farm
        table.hears(menu_lines.JOIN)
        for seat, answer in [
            (1, menu_lines.JOINED(animal="cow")),
            (2, menu_lines.JOINED(animal="pig")),
            (2, "Duck."),
            (2, "Cat."),
        ]:
            table.tap(BUZZERS[seat])
            table.hears(answer)
        table.tap(BARN)
        table.hears(menu_lines.PICK_YOUR_PICTURE)
        table.tap(BARN)

        table.hears(roll_call_lines.WARM_UP)
        table.tap(MENU)

        table.hears(crazy_farm_lines.WHEN_READY)
        table.tap(BARN)
        table.hears(crazy_farm_lines.FIRST_TO_SHOUT)

        def races():  # again and again, until Vosk has loaded
            table.shout((0.8, untaught_shout("cat", take=1)), (2.2, np.zeros(1)))
            return "Cat starts!" in "".join(table.said)

        table.until(races, "the race to be won")

        with table.duel(won_by="Red"):
            table.shout((STRAGGLERS_S + 0.1, untaught_shout("cat", take=2)))
        with table.duel(won_by="Blue"):
            table.shout((0.3, untaught_shout("cow", take=1)), (0.7, untaught_shout("cat", "Lily")))

    assert outcomes(table.judged()["rulings"]) == [("win", "Red", "Blue"), ("win", "Blue", "Red")]
    assert not (table.folder / "voices").exists()
