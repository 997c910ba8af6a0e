"""How well an array places shouts: python -m tests.benchmarks.arrays RECORDINGS [RESPONSES]

RECORDINGS is a collection of real voices with a manifest.tsv, and RESPONSES a folder of measured
impulse responses. docs/direction.md explains the figures.
"""

import argparse
import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from models.hearing import recordings
from models.hearing.acting import acted_family
from referee.hearing.direction.listener import ArrayListener
from referee.hearing.direction.roll_call import BadShout, signature_of
from referee.hearing.sound import RATE
from tests.benchmarks import arrays_baselines as baselines
from tests.benchmarks import arrays_rooms as rooms
from tests.benchmarks.arrays_games import Game, Recording
from tests.benchmarks.arrays_scores import TIE_S, Marks
from tests.benchmarks.hearing import box_clips

BLOCK = 320
SOUNDS = 5
MANNERS = ["words", "acted", "excited", "acted"]
FIRST_ROOM = {recordings.Use.TUNING: 0, recordings.Use.HELD_OUT: 1000}
MEASURED = {
    recordings.Use.TUNING: ["classroom, line of four", "office, pair"],
    recordings.Use.HELD_OUT: ["office, line of four", "room A, dummy head"],
}
HEADLINE = ["ruled on", "right", "loser placed", "dead heats given a winner"]
BASELINE_EVERY = 3  # games, since the one-microphone listener is slow


def voices_of(found, seed):
    """Three voices, each with several takes of the same five sounds."""
    rng, manner = np.random.default_rng(seed), MANNERS[seed % len(MANNERS)]
    if manner == "excited":  # few speakers said every word, so a voice is many people
        pooled = defaultdict(list)
        for word, takes in (pair for sounds in found.excited.values() for pair in sounds.items()):
            pooled[word] += takes
        family = {n: {word: takes[n::3] for word, takes in pooled.items()} for n in range(3)}
    else:
        families = list(found.families.values())
        family = families[rng.integers(len(families))]
    chosen = [list(family.values())[n] for n in rng.permutation(len(family))[:3]]
    words = sorted(set.intersection(*({w for w in one if len(one[w]) > 1} for one in chosen)))
    words = [words[n] for n in rng.permutation(len(words))[:SOUNDS]]
    family = {
        n: {word: [one[word][k] for k in rng.permutation(len(one[word]))[:6]] for word in words}
        for n, one in enumerate(chosen)
    }
    if manner == "acted":
        family = acted_family(family, seed)
    return [[sounds[word] for word in words] for sounds in family.values()]


def seats_of(game):
    """The roll call's recordings and signatures. A bad shout is asked for again."""
    for _ in range(5):
        shouts = game.roll_call()
        seats = {player: signature_of(shout) for player, shout in shouts.items()}
        if not any(isinstance(seat, BadShout) for seat in seats.values()):
            return shouts, seats
    raise RuntimeError(f"the roll call keeps failing: {seats}")


def listen(game, seats, recording, voices=None):
    """Each shout, with the time by which all that could be level with it had been given too."""
    listener, reports, held, clips = ArrayListener(seats, voices), [], [], list(recording.played)
    listener.expect(game.animals.values())
    for start in range(0, len(recording.samples), BLOCK):
        now = (start + BLOCK) / RATE
        while clips and clips[0][1] <= now:
            listener.playback(*clips.pop(0))
        held += listener.feed(recording.samples[start : start + BLOCK], start / RATE)
        while held and listener.heard_up_to >= held[0].at + TIE_S:
            reports.append((held.pop(0), now))
    ended = len(recording.samples) / RATE
    return reports + [(one, ended) for one in held + listener.finish()], listener


def from_cold(recording):
    """Each duel as a recording of its own, which starts just before it."""
    for duel in recording.duels:
        start = duel.shouts[0].at - 0.2
        shouts = [replace(shout, at=shout.at - start) for shout in duel.shouts]
        samples = recording.samples[round(start * RATE) :][: 2 * RATE]
        yield Recording(samples, [replace(duel, shouts=shouts)])


def parts(found, use, games, responses):
    """(title, game, recordings), where one game may serve several titles."""
    for n in range(games):
        seed = FIRST_ROOM[use] + n
        voices = voices_of(found, seed)
        game = Game(rooms.kitchen(seed), voices, found.talk, seed)
        yield "Square, five seats", game, [game.duels()]
        yield "Square, rowdy", game, [game.duels(rowdy=True)]
        yield "Square, unbroken talk", game, [game.chatter(), game.chatter()]
        if n % 3 == 0:
            yield "Square, duels over unbroken talk", game, [game.chatter(with_duels=True)]
            yield "Square, each duel from cold", game, list(from_cold(game.duels()))
            noises = game.chatter(talk=found.vocal_noises)
            yield "Square, unbroken coughs, cries and yawns", game, [noises]
            yield "Square, over the box's own sound", game, [game.over_the_box(box_clips())]
        game = Game(rooms.kitchen_pair(seed), voices, found.talk, seed)
        yield "Pair, three seats", game, [game.duels()]
        if responses:
            name = MEASURED[use][n // len(MANNERS) % 2]
            game = Game(rooms.measured(responses, name), voices, found.talk, seed)
            yield f"Measured {name}", game, [game.duels()]
            yield f"Measured {name}, rowdy", game, [game.duels(rowdy=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("responses", type=Path, nargs="?")
    parser.add_argument("--games", type=int, default=12, help="how many rooms and families")
    parser.add_argument("--speakers", type=recordings.Use, default=recordings.Use.HELD_OUT)
    arguments = parser.parse_args()
    found = recordings.load(arguments.recordings, arguments.speakers)
    marks = defaultdict(lambda: defaultdict(Marks))
    played, moved, costs, seated = defaultdict(int), defaultdict(int), defaultdict(list), None
    for title, game, sounds in parts(
        found, arguments.speakers, arguments.games, arguments.responses
    ):
        if game is not seated:
            seated, (shouts, seats) = game, seats_of(game)
        compared = title.endswith(("five seats", "Square, rowdy", "Square, unbroken talk"))
        compared &= played[title] % BASELINE_EVERY == 0
        voices = baselines.taught(game) if compared else None
        played[title] += 1
        for recording in sounds:
            began = time.process_time()
            reports, listener = listen(game, seats, recording)
            costs[title].append((time.process_time() - began) * RATE / len(recording.samples))
            marks[title]["array"].add(recording, reports)
            marks[title]["GCC-PHAT"].add(recording, baselines.gcc_phat(shouts)(recording))
            moved[title] += bool(listener.moved)
        if voices:
            alone = baselines.one_microphone(game, voices)
            marks[title]["one microphone, taught"].add(recording, alone(recording))
        if voices and title.endswith("five seats"):
            marks[title]["array, taught"].add(recording, listen(game, seats, recording, voices)[0])
    for title, by_listener in marks.items():
        ours = by_listener.pop("array")
        print(f"\n{title}")
        if ours.delays:
            details = ours.line(*sorted({*ours.shares} - {*HEADLINE}))
            for line in ours.line(*HEADLINE), details, ours.timing(), ours.sounds():
                print(f"  {line}")
        print(f"  {ours.false_shouts()}; {np.mean(costs[title]):.1%} of a core")
        print(
            f"  said that someone had moved after {moved[title]} of {len(costs[title])} recordings"
        )
        for name, theirs in by_listener.items():
            figures = theirs.line(*HEADLINE, "lone shouts named", "animal right")
            print(f"  {name}: {figures or theirs.false_shouts()}")


if __name__ == "__main__":
    main()
