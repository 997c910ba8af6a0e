"""Families for made-up games: whose recordings they have, and how play changes their voices."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from models.hearing.acoustics import sped_up
from models.hearing.corpus import AMUSEMENT, SHARING_CALLS, Corpus, Speaker, trimmed
from models.hearing.excitement import Analysed, Mood
from models.hearing.families import Player, doubled, outbursts
from referee.hearing.detector.sound import Samples
from referee.rules.animals import Animal

SHARES = {"bursts": 0.3, "words": 0.28, "sentences": 0.13, "made up": 0.16, "invented": 0.13}
SYNTHETIC = ("made up", "invented")


@dataclass(frozen=True)
class Material:
    corpus: Corpus
    speakers: dict[str, list[Speaker]]  # of each kind in SHARES
    measured: np.ndarray  # [bearing, channel, frames]


def family(
    material: Material, count: int, animals: list[Animal], rng: np.random.Generator
) -> tuple[list[Player], bool]:
    """The players, and whether the game excites them."""
    kind = rng.choice(list(SHARES), p=list(SHARES.values()))
    pool = material.speakers[kind]
    if kind in SYNTHETIC:
        speakers = pool[SHARING_CALLS * rng.integers(len(pool) // SHARING_CALLS) :][:count]
    else:
        speakers = [pool[n] for n in np.resize(rng.permutation(len(pool)), count)]
    labels = rng.permutation(speakers[0].calls)[: len(animals)].tolist()
    twice = rng.random(len(labels)) < (0.3 if kind == "words" else 0)
    own_outbursts = rng.random() < (0.7 if kind == "bursts" else 0.55)
    is_excited, players = rng.random() < 0.45, []
    for speaker in speakers:
        if kind in ("bursts", "sentences"):
            labels = rng.permutation(speaker.calls[: 5 if kind == "bursts" else None]).tolist()
        if kind == "bursts" and rng.random() < 0.1 and len(speaker.sounds[AMUSEMENT]) > 1:
            labels[0] = AMUSEMENT  # a donkey or a duck may be much like a laugh
        calls = {
            animal: [doubled(one, rng) if again else one for one in speaker.sounds[label]]
            for animal, label, again in zip(animals, labels, twice, strict=False)
        }
        laughs, protests = outbursts(
            material.corpus.bursts[rng.integers(len(material.corpus.bursts))]
        )
        if own_outbursts:
            own_laughs, protests = outbursts(speaker, labels[: len(animals)])
            laughs = own_laughs or (laughs if rng.random() < 0.3 else protests)
        speed = np.exp(rng.uniform(-0.15, 0.35)) if rng.random() < 0.6 else 1
        players.append(player := Player(calls, laughs, protests, rng, speed))
        if kind == "sentences":  # these actors are really calm, and really excited
            player.takes = {animal: takes[:-1] for animal, takes in calls.items()}
            player.calm = {animal: takes[-1:] for animal, takes in calls.items()}
        if is_excited and rng.random() < 0.85:
            player.in_play = _excited(rng)
            if rng.random() < 0.1:  # or they gave the roll call quite other sounds
                others = outbursts(speaker, labels[: len(animals)])[1]
                player.calm = {animal: [others[rng.integers(len(others))]] for animal in animals}
    return players, is_excited or kind == "sentences"


def _excited(rng: np.random.Generator) -> Callable[[Samples], Samples]:
    mood, speed = Mood.draw(rng), rng.uniform(1.1, 1.6)
    if rng.random() < 0.2:
        return lambda sound: trimmed(sped_up(sound, speed))
    return lambda sound: Analysed(sound).said(mood, rng)
