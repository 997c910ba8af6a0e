"""How well the box hears duels: python -m tests.benchmarks.hearing FOLDER

FOLDER holds real takes: either a family's own, as <player>/<animal>/*.wav with four or more takes
of each, or a collection with a manifest.tsv. docs/hearing-accuracy.md explains the figures.
"""

import argparse
import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from models.hearing import recordings, sources
from models.hearing.acting import acted_family
from referee.errors import Refused
from referee.hearing.sound import RATE
from referee.listening.take_folders import find_takes
from referee.rules.animals import Animal
from tests.benchmarks.hearing_baselines import baselines
from tests.benchmarks.hearing_games import DEAD_HEAT, TAUGHT_GAIN, Game, Recording, usable
from tests.benchmarks.hearing_scores import Marks, Report, first_animal
from tests.benchmarks.hearing_worker import Worker
from tests.hearing.spoken import FAMILY, shout, spoken

MOST_PLAYERS = 3
REMARKS = [
    "whose turn is it",
    "pass me the cards please",
    "no that was mine",
    "I said it before you did",
    "can we have a drink after this game",
    "you have to turn it away from you",
    "oh dear",
    "look how many I have left",
]
ANNOUNCEMENTS = ["Lily wins", "Cow was called first", "moo moo", "It's a tie, swap piles"]


def synthetic_talk():
    return [spoken(remark, player) for remark in REMARKS for player in FAMILY]


def synthetic_voices():
    family = {
        player: {a.value: [shout(player, a, take) for take in range(5)] for a in Animal}
        for player in FAMILY
    }
    return recordings.Recordings({"espeak-ng": family}, synthetic_talk())


def real_voices(folder, use):
    if (folder / "manifest.tsv").exists():
        return recordings.load(folder, use)
    family = {
        player: {a.value: list(map(recordings.read, fs)) for a, fs in sounds.items() if len(fs) > 1}
        for player, sounds in find_takes(folder, print).items()
    }
    if len(set.intersection(*map(set, family.values()))) < 2:
        raise Refused(f"{folder}: everyone needs several takes of the same two animals or more")
    return recordings.Recordings({"family": family}, synthetic_talk())


def box_clips():
    """What the box might play: its voice, even making an animal's sound, and chimes."""
    times = np.arange(RATE // 2) / RATE
    chimes = [np.sin(2 * np.pi * hertz * times) * np.exp(-8 * times) for hertz in (523, 880)]
    clips = [spoken(words, "Zoë") for words in ANNOUNCEMENTS] + chimes
    return [clip.astype(np.float32) for clip in clips for _ in range(2)]


def games_of(found, count, acted=False, animals=5):
    families = list(found.families.values())
    for seed in range(count):
        rng, family = np.random.default_rng(seed), families[seed // 2 % len(families)]
        words = rng.permutation(sorted(set.intersection(*map(set, family.values()))))
        words = words[: animals if acted else 2 * animals]
        players = rng.permutation(list(family))[:MOST_PLAYERS].tolist()
        family = {who: {word: family[who][word] for word in words.tolist()} for who in players}
        yield Game(acted_family(family, seed) if acted else family, found, seed, animals=animals)


def excited_games(found, count):
    """Few speakers said every word both ways, so a player is made of as few of them as can be."""
    able = defaultdict(list)
    for who, sounds in found.calm.items():
        for word, takes in sounds.items():
            if len(usable(takes)) >= 2 and usable(found.excited[who][word]):
                able[word].append(who)
    words = {who: sum(who in its for its in able.values()) for who in found.calm}
    for seed in range(count):
        rng = np.random.default_rng(seed)
        rank = {who: -number * rng.uniform(0.3, 1) for who, number in words.items()}
        chosen = {word: sorted(its, key=rank.get) for word, its in able.items() if len(its) > 1}
        calm, excited = (
            {f"player {n}": {w: mood[its[n]][w] for w, its in chosen.items()} for n in range(2)}
            for mood in (found.calm, found.excited)
        )
        yield Game(calm, found, seed, excited)


# Each way of playing gives (name, recording, the ways of marking it).


def duels(game):
    yield "duels", game.duels(), ["duels", "false"]


def from_cold(game):
    """Each duel is a recording of its own, which starts at the first shout."""
    whole = game.duels()
    for duel in whole.duels[::2]:
        began = duel.shouts[0].at
        moved = replace(duel, shouts=[replace(one, at=one.at - began) for one in duel.shouts])
        yield (
            "duels",
            Recording(whole.samples[round(began * RATE) :][: 2 * RATE], [moved]),
            ["duels"],
        )


def untaught(game):
    """Each player has left out an animal that the others taught, and shouts it first."""
    left_out = list(zip(game.players, game.words, strict=False))
    game.takes = [take for take in game.takes if (take.player, take.animal) not in left_out]
    yield "duels", game.duels(left_out), ["untaught"]


def din(game):
    yield "talk between shouts", game.chatter(True), ["false", "among"]
    yield "talk and never a shout", game.chatter(False, TAUGHT_GAIN), ["false"]
    yield "television and automatic gain", game.television(), ["false", "among"]
    yield "the box's own sound", game.over_the_box(box_clips()), ["false", "among"]


def talk_at_another_gain(game):
    yield "talk and never a shout", game.chatter(False), ["false"]


def parts(real, count):
    """(title, games, way of playing)"""
    half, third = max(count // 2, 1), max(count // 3, 1)
    yield "Words", games_of(real, count), duels
    yield "Acted", games_of(real, half, acted=True), duels
    if real.calm:
        yield "Taught calmly, shouted excitedly", excited_games(real, half), duels
    yield "Words, each duel from cold", games_of(real, third), from_cold
    yield (
        "Words, both sides of five expert cards",
        games_of(real, third // 2 + 1, animals=10),
        duels,
    )
    if all(len(family) > 1 for family in real.families.values()):
        yield "Untaught words", games_of(real, third), untaught
        yield "Untaught and acted", games_of(real, third, acted=True), untaught
    yield "In a din", games_of(real, half), din
    yield "The gain has changed since teaching", games_of(real, third), talk_at_another_gain
    yield "Synthetic voices", games_of(synthetic_voices(), third // 2 + 1), duels


def job(game, played):
    takes = [(take.player, take.animal.value, take.samples) for take in game.takes]
    sounds = [(recording.samples, recording.played) for _, recording, _ in played]
    return takes, [animal.value for animal in game.words], game.players, sounds


def mark(marks, played, heard):
    for (name, recording, ways), (plain, seconds) in zip(played, heard, strict=True):
        reports = [Report(*one) for one in plain]
        marks.seconds[name] += seconds, len(recording.samples) / RATE
        if "duels" in ways:
            marks.duels(recording, reports)
        if "untaught" in ways:
            marks.untaught(recording, reports)
        if "false" in ways:
            marks.false_shouts(name, recording, reports)
        if "among" in ways:
            marks.shouts_among(f"Shouts in {name}", recording, reports)


def mark_baseline(marks, baseline, recording):
    for duel in (duel for duel in recording.duels if duel.gap != DEAD_HEAT):
        first = duel.shouts[0]
        named = baseline.name(recording.samples, round(first.at * RATE))
        marks.shares[first_animal(duel.gap)].append(named == first.animal)


def show(title, columns):
    figures = {name: marks.figures() for name, marks in columns.items()}
    print(f"\n{title:<74}", *(f"{name:>20}" for name in figures))
    for row in dict.fromkeys(row for column in figures.values() for row in column):
        cells = (f"{column.get(row, ''):>20}" for column in figures.values())
        print(f"  {row:<72}", *cells, flush=True)


def learning(game, workers):
    """For a family of five who have taught all ten animals, and for ten times as many takes."""
    sounds = [take.samples for take in game.takes]
    for players in (5, 50):
        labels = [(str(player), animal.value) for player in range(players) for animal in Animal] * 3
        takes = [(*label, sounds[n % len(sounds)]) for n, label in enumerate(labels)]
        costs = (f"{name} {one.hear(takes, [], [], [])[0]:.1f} s" for name, one in workers.items())
        print(f"Learning {len(takes)} takes: {', '.join(costs)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=18, help="how many rooms and sets of sounds")
    parser.add_argument("--speakers", type=recordings.Use, default=recordings.Use.HELD_OUT)
    parser.add_argument("--release", type=Path, help="a checkout to compare with; else from git")
    parser.add_argument("--recognisers", action="store_true", help="also PocketSphinx and Vosk")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            real = real_voices(arguments.folder, arguments.speakers)
            release = arguments.release or sources.release(Path(scratch))
        except Refused as refusal:
            parser.exit(2, f"{refusal}\n")
        workers = {"now": Worker(sources.REPOSITORY), "release": Worker(release)}
        others = baselines(arguments.recognisers)
        for title, games, play in parts(real, arguments.games):
            columns = defaultdict(Marks)
            for game in games:
                played = list(play(game))
                for name, worker in workers.items():
                    mark(columns[name], played, worker.hear(*job(game, played))[1])
                for name, baseline in others.items() if play is duels else ():
                    mark_baseline(columns[name], baseline(game), played[0][1])
            show(title, columns)
        learning(next(games_of(real, 1)), workers)
        for worker in workers.values():
            worker.close()


if __name__ == "__main__":
    main()
