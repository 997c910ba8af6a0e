"""Batches for the sequence encoder: takes that are mostly calm, and shouts that are mostly not."""

from dataclasses import dataclass

import numpy as np

from models.hearing import pairs
from models.hearing.acoustics import wander
from models.hearing.corpus import SHARING_CALLS, Speaker
from models.hearing.excitement import Analysed, Mood
from referee.hearing.detector import embedding
from referee.hearing.detector.sound import Floats

SHARES = {"words": 0.27, "bursts": 0.22, "sentences": 0.2, "made up": 0.19, "invented": 0.12}
SPEEDS = ((0.88, 1.08), (1.1, 1.45))  # each speaker is also a child
GROUPS, GROUP = 4, 14  # each shout is compared with all the takes of its group
MOST_EXCITED, MADE_ONCE = 3, 8


@dataclass(frozen=True)
class Word:
    """[take, frame, band]. Each excited take was made from the recorded one of the same number."""

    recorded: np.ndarray
    excited: np.ndarray


Kinds = dict[str, list[list[dict[str, Word]]]]  # for each kind of speaker, speaker and speed


def voices(speakers: list[Speaker], rng: np.random.Generator) -> list[list[dict[str, Word]]]:
    responses, found = pairs.responses(rng), []
    for speaker in speakers:
        sounds = {label: speaker.sounds[label] for label in speaker.calls}
        once = [one for label, own in speaker.sounds.items() if label not in sounds for one in own]
        sounds |= {f"once {n}": [once[n]] for n in rng.permutation(len(once))[:MADE_ONCE]}
        speeds = [rng.uniform(*between) for between in SPEEDS]
        found.append([{} for _ in speeds])
        for label, takes in sounds.items():
            takes = takes[::-1]  # the calmest first
            analysed = [Analysed(take) for take in takes[: min(len(takes) // 2, MOST_EXCITED) or 1]]
            for voice, speed in zip(found[-1], speeds, strict=True):
                excited = [one.said(Mood.draw(rng), rng) for one in analysed]
                voice[label] = Word(
                    *(
                        np.stack([pairs.heard(take, speed, responses, rng) for take in some])
                        for some in (takes, excited)
                    )
                )
    return found


def batch(kinds: Kinds, length: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Spectrograms of takes of this length, and of a shout for each, in groups."""
    takes, shouts = [], []
    for _ in range(GROUPS):
        kind = rng.choice(list(SHARES), p=list(SHARES.values()))
        colour = wander(rng, 64, 4, 6)
        for taken, shouted in _group(kinds[kind], kind, rng):
            numbers = rng.permutation(len(taken.recorded))
            take = _one_of(taken, numbers[0], 0.2, rng)
            others = numbers[-1] if taken is shouted else rng.integers(len(shouted.recorded))
            shout = _one_of(shouted, others, 0.6 if len(numbers) > 1 else 1, rng, numbers[0])
            pace = rng.choice([1, 1, rng.uniform(0.55, 1.3)])
            again = rng.integers(22, 50) if kind == "words" and rng.random() < 0.3 else 0
            take = pairs.performed(take, pace, again, rng, length)
            shout = pairs.performed(shout, pace * rng.lognormal(0, 0.12), again, rng)
            if length == embedding.CUTS[-1]:  # it was learnt in play
                take = _in_a_duel(take, kinds, rng)
            takes.append(pairs.recorded(take, colour, rng))
            shouts.append(pairs.recorded(_in_a_duel(shout, kinds, rng), colour, rng))
    return embedding.log_mel(np.stack(takes)), embedding.log_mel(np.stack(shouts))


def _group(speakers: list, kind: str, rng: np.random.Generator) -> list[tuple[Word, Word]]:
    """Different words, mostly in one voice. Some takes are another speaker's."""
    words, used = [], set()
    while len(words) < GROUP:
        n, speed = rng.integers(len(speakers)), rng.integers(len(SPEEDS))
        first = n - n % SHARING_CALLS  # of the speakers who have the same words as this one
        own = other = speakers[n][speed]
        if kind not in ("bursts", "sentences") and rng.random() < 0.25:
            other = speakers[min(first + rng.integers(SHARING_CALLS), len(speakers) - 1)][speed]
        for label in rng.permutation(list(own)):
            if (name := (label, {"words": 0, "bursts": n}.get(kind, first))) not in used:
                used.add(name)
                words.append((other[label], own[label]))
    return words[:GROUP]


def _one_of(
    word: Word, number: int, excited: float, rng: np.random.Generator, but_not: int = -1
) -> np.ndarray:
    if rng.random() >= excited:
        return word.recorded[number]
    return word.excited[rng.choice([n for n in range(len(word.excited)) if n != but_not] or [0])]


def _in_a_duel(shout: Floats, kinds: Kinds, rng: np.random.Generator) -> Floats:
    """With a rival's shout or talk, which an array turns down along with some of the shout."""
    others = np.zeros_like(shout)
    for chance, gap, level_db in (
        (0.65, rng.uniform(6, 60) * rng.choice([1, 1, 1, -1]), rng.uniform(-10, 6)),
        (0.25, rng.uniform(-40, 10), rng.uniform(-24, -8)),
    ):
        if rng.random() < chance:
            speakers = kinds[rng.choice(list(SHARES))]
            words = list(speakers[rng.integers(len(speakers))][rng.integers(len(SPEEDS))].values())
            take = _one_of(words[rng.integers(len(words))], 0, 0.4, rng)
            places = np.arange(len(shout)) - embedding.LEAD + pairs.ONSET - gap
            others += pairs.frames_at(take, places) * 10 ** (level_db / 10)
    if rng.random() < 0.35:
        return shout + others
    believed = others * rng.uniform(0.2, 1) * rng.lognormal(0, 1, shout.shape)
    gains = (2 * shout / (shout + believed + 1e-12)).clip(0, 1)
    least = rng.uniform(0.1, 0.5) + 0.5 * np.exp(-np.arange(64) / 10)  # bass has no direction
    return (shout + others) * np.maximum(gains, least).astype(np.float32)
