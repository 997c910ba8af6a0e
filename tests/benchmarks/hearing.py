"""How well the box hears duels: python -m tests.benchmarks.hearing FOLDER

FOLDER holds real takes: either a family's own, as <player>/<animal>/*.wav with four or more takes
of each, or a collection with a manifest.tsv. docs/hearing-accuracy.md explains the figures.
"""

import argparse
import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from models.hearing import recordings
from referee.errors import Refused
from referee.hearing.listener import Listener
from referee.hearing.sound import RATE
from referee.hearing.voices import Take, learn
from referee.listening.take_folders import find_takes
from referee.rules.animals import Animal
from tests.benchmarks.hearing_acting import acted_family
from tests.benchmarks.hearing_baselines import baselines
from tests.benchmarks.hearing_games import DEAD_HEAT, TAUGHT_GAIN, Game, Recording
from tests.benchmarks.hearing_scores import Marks, first_animal
from tests.hearing.spoken import FAMILY, shout, spoken

BLOCK = 320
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


def listen(voices, animals, recording, played=()):
    """Each shout heard, with the time at which it was reported."""
    listener, reports, waiting = Listener(voices), [], list(played)
    listener.expect(animals)
    for start in range(0, len(recording.samples), BLOCK):
        now = (start + BLOCK) / RATE
        while waiting and waiting[0][1] <= now:
            listener.playback(*waiting.pop(0))
        heard = listener.feed(recording.samples[start : start + BLOCK], start / RATE)
        reports += [(one, now) for one in heard]
    ended = len(recording.samples) / RATE
    return reports + [(one, ended) for one in listener.finish()]


def games_of(found, count, acted=False):
    families = list(found.families.values())
    for seed in range(count):
        family = families[seed // 2 % len(families)]
        yield Game(acted_family(family, seed) if acted else family, found.talk, found.noises, seed)


def play_duels(game, marks, others):
    duels = game.duels()
    reports = listen(learn(game.takes), game.words, duels)
    marks.duels(duels, reports)
    marks.false_shouts("between duels", duels, reports)
    for name, baseline in others.items():
        other = baseline(game)
        for duel in (duel for duel in duels.duels if duel.gap != DEAD_HEAT):
            first = duel.shouts[0]
            named = other.name(duels.samples, round(first.at * RATE))
            marks.shares[f"{first_animal(duel.gap)} ({name})"].append(named == first.animal)


def play_as_guests(game, marks, others):
    """Only the first player has taught, and only the others shout."""
    teacher, *guests = game.players
    game.takes = [take for take in game.takes if take.player == teacher]
    game.players = guests
    play_duels(game, marks, others)


def play_from_cold(game, marks, _others):
    """Each duel is a recording of its own, which starts at the first shout."""
    voices, duels = learn(game.takes), game.duels()
    for duel in duels.duels:
        began = duel.shouts[0].at
        alone = Recording(duels.samples[round(began * RATE) :][: 2 * RATE], [duel])
        reports = listen(voices, game.words, alone)
        marks.duels(alone, [(replace(one, at=one.at + began), t + began) for one, t in reports])


def play_everything(game, marks, others):
    play_duels(game, marks, others)
    voices = learn(game.takes)
    for name, with_shouts in {"talk between shouts": True, "talk and never a shout": False}.items():
        talk = game.chatter(with_shouts)
        reports = listen(voices, game.words, talk)
        marks.false_shouts(name, talk, reports)
        marks.shouts_among("Shouts over loud talk, sure and right", talk, reports)
    recording, played = game.over_the_box(box_clips())
    reports = listen(voices, game.words, recording, played)
    marks.false_shouts("the box's own sound", recording, reports)
    marks.shouts_among("Shouts over the box's own sound, sure and right", recording, reports)
    talk = game.chatter(False, TAUGHT_GAIN)
    marks.false_shouts("never a shout, at the taught gain", talk, listen(voices, game.words, talk))


def costs(game):
    """For a family of five who have taught all ten animals, and for ten times as many takes."""
    for players in (50, 5):
        labels = [(str(player), animal) for player in range(players) for animal in Animal] * 3
        sounds = [take.samples for take in game.takes]
        takes = [Take(*label, sounds[n % len(sounds)]) for n, label in enumerate(labels)]
        began = time.process_time()
        voices = learn(takes)
        yield f"Learning {len(takes)} takes: {time.process_time() - began:.2f} s"
    for name, (recording, played) in {
        "duels": (game.duels(), ()),
        "unbroken talk": (game.chatter(True), ()),
        "a talkative box": game.over_the_box(box_clips()),
    }.items():
        began = time.process_time()
        listen(voices, game.words, recording, played)
        share = (time.process_time() - began) * RATE / len(recording.samples)
        yield f"Listening to {name}: {share:.1%} of one core"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=24, help="how many rooms and sets of sounds")
    parser.add_argument("--speakers", type=recordings.Use, default=recordings.Use.HELD_OUT)
    arguments = parser.parse_args()
    try:
        real = real_voices(arguments.folder, arguments.speakers)
    except Refused as refusal:
        parser.exit(2, f"{refusal}\n")
    others = baselines()
    if "Vosk alone" not in others:
        print("Vosk alone is not measured: no speech model is installed.")
    fewer = max(arguments.games // 3, 1)
    parts = [
        ("Real voices", games_of(real, arguments.games), play_everything),
        ("Real voices, acted", games_of(real, fewer, acted=True), play_duels),
        ("Real voices, each duel from cold", games_of(real, fewer), play_from_cold),
        ("Synthetic voices", games_of(synthetic_voices(), fewer), play_everything),
    ]
    if all(len(family) > 1 for family in real.families.values()):
        parts.insert(3, ("Real voices of guests", games_of(real, fewer), play_as_guests))
    for title, games, play in parts:
        marks = Marks()
        for game in games:
            play(game, marks, others)
        print(f"\n{title}", *marks.lines(), sep="\n  ", flush=True)
    print("\nCosts", *costs(next(games_of(real, 1))), sep="\n  ")


if __name__ == "__main__":
    main()
