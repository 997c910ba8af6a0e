"""Batches for the encoder: a take as at the roll call, and another of it as in a duel."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import signal

from models.hearing.acoustics import sped_up, wander
from models.hearing.corpus import AMUSEMENT, CHEERS, MARGIN, Corpus, Speaker, trimmed
from models.hearing.rooms import LEAD, Room
from referee.hearing.detector import embedding
from referee.hearing.detector.sound import (
    FRAME,
    HOP,
    Floats,
    Samples,
    excerpt,
    power,
    span,
    spectra,
)

KEPT, ONSET = 128, 16  # frames of each sound, and the one at which it begins
SPEEDS = ((0.82, 0.95), (0.97, 1.1), (1.15, 1.45))  # each speaker is also bigger, and a child
RESPONSES = 800
PAIRS, CALLS_EACH, VOICES_SHARING = 64, 6, 2
MADE_ONCE = 8
COUGH_FROM = 0.3  # YAMNet's score
SHARES = {"bursts": 0.44, "words": 0.27, "invented": 0.17, "others": 0.12}


@dataclass(frozen=True)
class Sound:
    takes: np.ndarray  # [take, frame, band] of amplitudes, each in a room of its own
    is_giggle: list[bool]


Voice = dict[str, Sound]


def responses(rng: np.random.Generator) -> list[Floats]:
    rooms = (Room(rng) for _ in range(RESPONSES))
    return [room.response(room.somewhere())[: rng.integers(1, 3)].mean(axis=0) for room in rooms]


def heard(take: Samples, speed: float, rooms: list[Floats], rng: np.random.Generator) -> np.ndarray:
    """[frame, band] of amplitudes, in one of these rooms."""
    speed *= rng.lognormal(0, 0.02)
    dry = sped_up(take[: round(span(KEPT) * speed)], speed)
    wet = signal.fftconvolve(dry, rooms[rng.integers(RESPONSES)])
    start = round(MARGIN / speed) + LEAD - ONSET * HOP - FRAME // 2
    bands = embedding.bands(power(spectra(excerpt(wet, start, span(KEPT)))))
    return np.sqrt(bands / bands.mean(axis=1).max()).astype(np.float16)


def voices(
    corpus: Corpus, invented: list[Speaker], cough: Callable[[Samples], float], seed: int
) -> dict[str, list[list[Voice]]]:
    """For each kind of speaker, and each speaker, a voice for each of SPEEDS."""
    rng = np.random.default_rng(seed)
    rooms = responses(rng)

    def at_each_speed(sounds: dict[str, list[Samples]], giggles: dict) -> list[Voice]:
        return [
            {
                label: Sound(
                    np.stack([heard(take, speed, rooms, rng) for take in takes]),
                    giggles.get(label, [False] * len(takes)),
                )
                for label, takes in sounds.items()
            }
            for speed in (rng.uniform(*between) for between in SPEEDS)
        ]

    def of_bursts(speaker: Speaker) -> list[Voice]:
        """A burst that was made only once is paired with itself, at another speed."""
        once = [
            (label, take)
            for label, takes in speaker.sounds.items()
            for take in takes
            if label not in speaker.calls
        ]
        once.sort(key=lambda one: rng.random() - (one[0] in (AMUSEMENT, *CHEERS)) * 0.7)
        sounds = {label: speaker.sounds[label] for label in speaker.calls}
        giggles = {label: [cough(take) > COUGH_FROM for take in sounds[label]] for label in sounds}
        for n, (label, take) in enumerate(once[:MADE_ONCE]):
            sounds[str(n)] = twice(take)
            giggles[str(n)] = 2 * [label == AMUSEMENT or cough(take) > COUGH_FROM]
        return at_each_speed(sounds, giggles)

    def twice(take: Samples) -> list[Samples]:
        return [take, trimmed(sped_up(take, rng.uniform(1.03, 1.12) ** rng.choice([-1, 1])))]

    coughs = [
        take
        for speaker in corpus.bursts
        for takes in speaker.sounds.values()
        for take in takes
        if cough(take) > COUGH_FROM
    ]
    others = [(one, True) for one in coughs + corpus.sneezes]
    others += [(one, False) for one in corpus.animals]
    return {
        "bursts": [of_bursts(speaker) for speaker in corpus.bursts],
        "words": [at_each_speed(speaker.sounds, {}) for speaker in corpus.words],
        "invented": [at_each_speed(speaker.sounds, {}) for speaker in invented],
        "others": [
            at_each_speed({"": twice(one)}, {"": 2 * [is_giggle]}) for one, is_giggle in others
        ],
    }


def batch(
    kinds: dict[str, list[list[Voice]]], frames: int, rng: np.random.Generator
) -> tuple[Floats, np.ndarray, np.ndarray]:
    """Spectrograms, of which 2n and 2n + 1 are a pair; whose each is; and which are giggles."""
    mixed, whose, giggles = [], [], []
    chosen = set()
    while len(mixed) < 2 * PAIRS:
        kind = rng.choice(list(SHARES), p=list(SHARES.values()))
        first, order = rng.integers(len(kinds[kind])), rng.permutation(40)
        # Neighbours share their calls, as a family does, and are heard through one microphone.
        colour = wander(rng, 64, 4, 6)
        for n in range(first, first + VOICES_SHARING):
            speaker = n % len(kinds[kind])
            if (kind, speaker) in chosen:
                continue
            chosen.add((kind, speaker))
            voice = kinds[kind][speaker][rng.integers(len(SPEEDS))]
            sounds, own = list(voice.values()), colour + wander(rng, 64, 2, 6)
            for sound in [sounds[n] for n in order if n < len(sounds)][:CALLS_EACH]:
                pace = rng.choice([1, rng.uniform(0.45, 1.4)])
                again = rng.integers(22, 50) if kind == "words" and rng.random() < 0.4 else 0
                takes = rng.permutation(len(sound.takes))[:2]
                for take, in_a_duel in zip(takes, (False, True), strict=True):
                    shout = performed(sound.takes[take], pace, again, rng)[:frames]
                    rival = _rival(kinds, rng)[:frames] if in_a_duel else 0
                    mixed.append(recorded(shout + rival, own, rng))
                    whose.append(len(chosen))
                    giggles.append(sound.is_giggle[take])
    cut = slice(2 * PAIRS)
    return embedding.log_mel(np.stack(mixed[cut])), np.array(whose[cut]), np.array(giggles[cut])


def performed(
    take: np.ndarray,
    pace: float,
    again: int,
    rng: np.random.Generator,
    frames: int = embedding.CUTS[-1],
) -> Floats:
    """Powers, at a pace of its own, a little early or late, and perhaps twice as in "moo-moo"."""
    paces = pace * np.exp(wander(rng, frames, 0.12, 4) + rng.normal(0, 0.08))
    places = np.cumsum(paces)
    places += ONSET - places[embedding.LEAD] + rng.normal(0, 1.6)
    powers = frames_at(take, places)
    if again:
        powers += frames_at(take, places - again * rng.lognormal(0, 0.1)) * rng.lognormal(0, 0.4)
    return powers * 10 ** (wander(rng, len(powers), 2, 4)[:, None] / 10)


def frames_at(take: np.ndarray, places: np.ndarray) -> Floats:
    return np.square(take[places.round().astype(int).clip(0, KEPT - 1)], dtype=np.float32)


def _rival(kinds: dict[str, list[list[Voice]]], rng: np.random.Generator) -> Floats:
    """An answer, a shout that is being answered, or nothing."""
    speakers = kinds[rng.choice(["bursts", "bursts", "words", "invented"])]
    sounds = list(speakers[rng.integers(len(speakers))][rng.integers(len(SPEEDS))].values())
    take = sounds[rng.integers(len(sounds))].takes[0]
    gap = rng.uniform(3, 60) * rng.choice([1, 1, -1])
    places = np.arange(embedding.CUTS[-1]) - embedding.LEAD + ONSET - gap
    level_db = rng.uniform(-16, 4) + wander(rng, 64, 2.5, 8)
    return frames_at(take, places) * 10 ** (level_db / 10) * (rng.random() < 0.7)


def recorded(powers: Floats, colour: Floats, rng: np.random.Generator) -> Floats:
    hum_db = wander(rng, 64, 4, 4) - np.linspace(-1, 1, 64) * rng.uniform(-3, 12)
    hum = 10 ** ((hum_db - rng.uniform(20, 60)) / 10) * rng.gamma(3, 1 / 3, powers.shape)
    return ((powers + hum) * 10 ** ((colour + wander(rng, 64, 1.5, 5)) / 10)).astype(np.float32)
