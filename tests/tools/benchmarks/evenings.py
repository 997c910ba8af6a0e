"""Whole evenings, from the microphones to the rulings.

python -m tests.tools.benchmarks.evenings SOURCES

Each game is a new family in a new room: a roll call, and then 25 turns. docs/hearing.md has the
method.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import soundfile
from scipy import signal

from models.hearing import corpus
from referee.cli.listen import event_of
from referee.hearing.decision import InPlay
from referee.hearing.direction.signature import typical
from referee.hearing.echo import EchoCanceller
from referee.hearing.enrolment import enrol
from referee.hearing.health import ChannelWatch
from referee.hearing.listener import Listener
from referee.hearing.sound import RATE
from referee.hearing.voices import Voice, example_of, is_a_giggle
from tests.tools.benchmarks import evening_games as games
from tests.tools.benchmarks import evening_tables as tables
from tests.tools.benchmarks.evening_games import Game
from tests.tools.benchmarks.evening_scores import Marks

BLOCK = RATE // 50
TIE_S = 0.08
FAMILIES = {"words": games.words, "bursts": games.own_voices}
ROWS = {
    "kitchen": (tables.kitchen, Game.lively),
    "office": (None, Game.lively),
    "softer": (tables.kitchen, partial(Game.lively, louder_db=-10)),
    "louder": (tables.kitchen, partial(Game.lively, louder_db=10)),
    "faint": (tables.kitchen, partial(Game.lively, gain_db=-40)),
    "pair": (tables.kitchen_pair, Game.lively),
    "one": (tables.one_microphone, Game.lively),
    "speaking": (tables.kitchen, partial(Game.lively, box_speaks=True)),
    "turned": (tables.kitchen, partial(Game.lively, swap_after=5)),
    "quiet-kitchen": (tables.kitchen, Game.quiet),
    "quiet-office": (None, Game.quiet),
}


def enrolled(roll_call):
    voices, seats = {}, {}
    for name, shouts in roll_call.items():
        called = {animal: enrol(shout) for animal, shout in shouts.items()}
        voices[name] = Voice(tuple(example_of(called[animal].take, animal) for animal in called))
        seats[name] = typical([one.bearing.signature for one in called.values()])
    return voices, seats


def hear(game, roll_call, recording, marks):
    echo = EchoCanceller(kept_s=float("inf"))
    for clip, at in recording.played:
        echo.add(clip, at)
    (voices, seats), watch = enrolled(roll_call), ChannelWatch(game.table.channels)
    listener = Listener(voices, InPlay(tuple(game.animals.values())), seats, echo=echo)
    heard, waiting, began = [], [], time.process_time()
    for start in range(0, len(recording.samples), BLOCK):
        block = recording.samples[start : start + BLOCK]
        new = listener.feed(block, start / RATE, watch.feed(block))
        heard, waiting = heard + new, waiting + [one for one in new if not one.unsure]
        while waiting and listener.heard_up_to > waiting[0].at + TIE_S:
            marks.delays.append((start + BLOCK) / RATE - waiting.pop(0).at)
    marks.counts.update(cpu=time.process_time() - began, seconds=len(recording.samples) / RATE)
    marks.counts.update(games=1, moved=bool(listener.moved))
    return [event_of(one) for one in heard + listener.finish()]


def hear_with(checkout, game, roll_call, recording):
    """By another checkout's own commands, which are given the same roll call."""

    def referee(*arguments):
        command = [sys.executable, "-m", "referee", *map(str, arguments)]
        return subprocess.run(command, cwd=checkout, capture_output=True, text=True).stdout

    with tempfile.TemporaryDirectory() as name:
        folder, animals = Path(name), ",".join(game.animals.values())
        for player, shouts in roll_call.items():
            (folder / "seats" / player).mkdir(parents=True)
            for animal, shout in shouts.items():
                soundfile.write(folder / "seats" / player / f"{animal}.wav", shout, RATE, "FLOAT")
            own = shouts[game.animals[player]]
            soundfile.write(folder / "seats" / f"{player}.wav", own, RATE, "FLOAT")
        soundfile.write(folder / "game.wav", recording.samples, RATE, "FLOAT")
        means = ["--seats", folder / "seats"]
        if game.table.channels == 1:
            means = ["--voices", folder / "voices"]
            referee("teach", "--from", folder / "seats", *means)
        lines = referee("listen", folder / "game.wav", "--animals", animals, *means, "--json")
    return [json.loads(line) for line in lines.splitlines()]


def played(asked, people, coughs, row, family):
    table, play = ROWS[row]
    for seed in range(asked.games):
        seed += 100 * (asked.speakers != corpus.Use.HELD_OUT)
        room = table(seed) if table else tables.office(asked.office)
        game = Game(room, FAMILIES[family], people, coughs, seed)
        roll_call = game.roll_call()
        yield game, roll_call, play(game)


def giggles(people, coughs):
    """How often the roll call would ask again, for each kind of sound in a kitchen."""
    kinds = {
        "giggles": [one for who in people.bursts for one in who.sounds[corpus.AMUSEMENT]],
        "coughs": coughs or people.sneezes,
        "bursts": [who.sounds[call][0] for who in people.callers for call in who.calls[:5]],
        "words": [takes[0] for who in people.words for takes in who.sounds.values()],
    }
    response = tables.kitchen(0).seats[0][0][:, 0]
    for kind, sounds in kinds.items():
        doubted = [
            is_a_giggle(example_of(signal.fftconvolve(one, response), None)) for one in sounds
        ]
        print(f"Asked for again: {np.mean(doubted):.0%} of {len(sounds)} {kind}", flush=True)


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="as training keeps them, in WORK/sources")
    parser.add_argument("--office", type=Path, help="the measured responses, src1.wav to src8.wav")
    parser.add_argument("--coughs", type=Path, nargs="*", default=[], help="in place of sneezes")
    parser.add_argument("--beside", type=Path, help="another checkout, to measure in the same run")
    parser.add_argument("--speakers", type=corpus.Use, default=corpus.Use.HELD_OUT)
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--rows", nargs="*", choices=ROWS, default=list(ROWS))
    parser.add_argument("--families", nargs="*", choices=FAMILIES, default=list(FAMILIES))
    return parser


def main():
    asked = arguments().parse_args()
    people, coughs = (
        corpus.load(asked.sources, asked.speakers),
        list(map(corpus.read, asked.coughs)),
    )
    giggles(people, coughs)
    for row in (row for row in asked.rows if ROWS[row][0] or asked.office):
        for family in asked.families:
            ours, theirs = Marks(), Marks()
            for game, roll_call, recording in played(asked, people, coughs, row, family):
                ours.add(game.animals, recording.duels, hear(game, roll_call, recording, ours))
                if asked.beside and not recording.played:  # `listen` is not told what the box says
                    events = hear_with(asked.beside, game, roll_call, recording)
                    theirs.add(game.animals, recording.duels, events)
            moved = f"{ours.counts['moved']} of {ours.counts['games']} games"
            cpu = f"{ours.share('cpu', 'seconds'):.1f}% of a core"
            print(f"{row}, {family}: {ours}; {cpu}; seats doubted in {moved}", flush=True)
            if theirs.counts:
                print(f"    beside: {theirs}", flush=True)


if __name__ == "__main__":
    main()
