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
from collections import defaultdict, deque
from pathlib import Path

import numpy as np
import soundfile
import soxr
from scipy import signal

from models.hearing import corpus
from referee.cli.listen import event_of
from referee.hearing.detector.detector import Detector
from referee.hearing.detector.direction.signature import typical
from referee.hearing.detector.echo import EchoCanceller
from referee.hearing.detector.enrolment import enrol
from referee.hearing.detector.health import ChannelWatch
from referee.hearing.detector.in_play import InPlay
from referee.hearing.detector.sound import RATE
from referee.hearing.detector.voices import Voice, example_of, is_a_giggle
from referee.hearing.recordings.pairing import Pairing
from tests.tools.benchmarks import evening_tables as tables
from tests.tools.benchmarks.evening_families import Recordings, read_moods
from tests.tools.benchmarks.evening_games import Game
from tests.tools.benchmarks.evening_rows import FAMILIES, ROWS
from tests.tools.benchmarks.evening_scores import Marks

BLOCK = RATE // 25
TIE_S, NOTICED_S, DUEL_S = 0.08, 1.0, 2.0


def enrolled(roll_call):
    voices, seats = {}, {}
    for name, shouts in roll_call.items():
        called = [(animal, enrol(shout)) for animal, shout in shouts]
        voices[name] = Voice(tuple(example_of(one.take, animal) for animal, one in called))
        seats[name] = typical([one.bearing.signature for _, one in called])
    return voices, seats


def hear(game, roll_call, recording, marks, knows_the_cards=False):
    """As `referee listen` does, which is not even told whose animal is whose."""
    echo = EchoCanceller(kept_s=float("inf"))
    for clip, at in recording.played:
        echo.add(clip, at)
    (voices, seats), watch = enrolled(roll_call), ChannelWatch(game.table.channels)
    in_play = InPlay(tuple(game.animals.values()), owners=game.animals if knows_the_cards else {})
    detector = Detector(voices, in_play, seats, echo=echo)
    pairing, cards = Pairing(detector), deque(matches(game, recording) if knows_the_cards else ())
    heard, waiting, moved, began = [], [], False, time.process_time()
    for start in range(0, len(recording.samples), BLOCK):
        block = recording.samples[start : start + BLOCK]
        while cards and cards[0][0] <= start / RATE:
            detector.matches.note(*cards.popleft())
        pairing.note(new := detector.feed(block, start / RATE, watch.feed(block)))
        heard, waiting = heard + new, waiting + [one for one in new if not one.unsure]
        moved |= bool(detector.moved)
        while waiting and detector.heard_up_to > waiting[0].at + TIE_S:
            marks.delays.append((start + BLOCK) / RATE - waiting.pop(0).at)
    marks.counts.update(games=1, moved=moved, cpu=time.process_time() - began)
    return [event_of(one) for one in heard + detector.finish()]


def matches(game, recording):
    """Each lies on the table from before its first shout until after its duel has closed."""
    yield -1, {}
    for first, *_ in recording.duels:
        pair = first.player, first.opponent
        holders = {name: [game.animals[other]] for name, other in (pair, pair[::-1])}
        yield from [(first.at - NOTICED_S, holders), (first.at + DUEL_S, {})]


def hear_with(checkout, game, roll_call, recording):
    """By another checkout's own `referee listen`, which is given the same roll call."""
    with tempfile.TemporaryDirectory() as name:
        seats, sound = Path(name, "seats"), Path(name, "game.wav")
        for player, shouts in roll_call.items():
            for n, (animal, shout) in enumerate(shouts):
                path = seats / (f"{player}/{animal}/{n}.wav" if animal else f"{player}.wav")
                path.parent.mkdir(parents=True, exist_ok=True)
                soundfile.write(path, shout, RATE, "FLOAT")
        soundfile.write(sound, recording.samples, RATE, "FLOAT")
        options = ["--animals", ",".join(game.animals.values()), "--seats", seats, "--json"]
        command = [sys.executable, "-m", "referee", "listen", sound, *options]
        lines = subprocess.run(command, cwd=checkout, capture_output=True, check=True).stdout
    return [json.loads(line) for line in lines.splitlines()]


def played(asked, recordings, row, family):
    for seed in range(asked.games or row.games):
        seed += 100 * (asked.speakers != corpus.Use.HELD_OUT)
        room = row.table(seed) if row.table else tables.office(asked.office)
        game = Game(room, FAMILIES[family], recordings, seed)
        roll_call = row.roll_call(game)
        yield game, roll_call, row.play(game)


def giggles(recordings):
    """How often the roll call would ask again, for each kind of sound in a kitchen."""
    people = recordings.corpus
    kinds = {
        "giggles": [one for who in people.bursts for one in who.sounds[corpus.AMUSEMENT]],
        "coughs": recordings.coughs or people.sneezes,
        "bursts": [who.sounds[call][0] for who in people.callers for call in who.calls[:5]],
        "words": [takes[0] for who in people.words for takes in who.sounds.values()],
    }
    response = tables.kitchen(0).seats[0][0][:, 0]
    for kind, sounds in kinds.items():
        doubted = [
            is_a_giggle(example_of(signal.fftconvolve(one, response), None)) for one in sounds
        ]
        print(f"Asked for again: {np.mean(doubted):.0%} of {len(sounds)} {kind}", flush=True)


def arguments(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("sources", type=Path, help="as training keeps them, in WORK/sources")
    parser.add_argument("--moods", type=Path, help="calm and excited takes of the same words")
    parser.add_argument("--excited", type=Path, help="the same; every other speaker is held out")
    parser.add_argument("--coughs", type=Path, nargs="*", default=[], help="in place of sneezes")
    parser.add_argument("--music", type=Path, nargs="*", default=[])
    parser.add_argument("--beside", type=Path, help="another checkout, to measure in the same run")
    parser.add_argument("--speakers", type=corpus.Use, default=corpus.Use.HELD_OUT)
    return parser


def recordings_of(asked):
    music = (soundfile.read(path, dtype="float32", always_2d=True) for path in asked.music)
    return Recordings(
        corpus.load(asked.sources, asked.speakers),
        read_moods(asked.moods) if asked.moods else [],
        read_moods(asked.excited)[asked.speakers != corpus.Use.HELD_OUT :: 2]
        if asked.excited
        else [],
        list(map(corpus.read, asked.coughs)),
        [soxr.resample(samples.mean(axis=1), rate, RATE) for samples, rate in music],
    )


def lacking(asked, name, family):
    """The option that a row cannot be played without, if it was not given."""
    needs = {"moods": "moods" in family, "excited": family == "excited"}
    needs |= {"music": name == "music", "office": not ROWS[name].table}
    return next((option for option in needs if needs[option] and not getattr(asked, option)), None)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--office", type=Path, help="the measured responses, src1.wav to src8.wav")
    parser.add_argument("--games", type=int, help="in each row, in place of its own number")
    parser.add_argument("--rows", nargs="*", choices=ROWS, default=list(ROWS))
    asked = parser.parse_args()
    recordings = recordings_of(asked)
    giggles(recordings)
    for name, family in [(row, one) for row in asked.rows for one in ROWS[row].families]:
        if option := lacking(asked, name, family):
            print(f"{name}, {family}: needs --{option}")
            continue
        marks = defaultdict(Marks)
        for game, roll_call, recording in played(asked, recordings, ROWS[name], family):
            heard = {"": hear(game, roll_call, recording, marks[""])}
            if ROWS[name].with_matches:
                how = ", matches known"
                heard[how] = hear(game, roll_call, recording, marks[how], knows_the_cards=True)
            if asked.beside and not recording.played:  # `listen` is not told what the box says
                heard[", beside"] = hear_with(asked.beside, game, roll_call, recording)
            for how, events in heard.items():
                marks[how].add(game.animals, roll_call, recording, events)
        for how in marks:
            print(f"{name}, {family}{how}: {marks[how]}", flush=True)


if __name__ == "__main__":
    main()
