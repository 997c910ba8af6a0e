"""Dry shouts and dry talk to play scenes with, from the recordings that may go into weights."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from models.hearing import calls, recordings
from models.hearing.acoustics import sped_up
from models.hearing.vocoder import Contours, VocalTract, analyse, retime, synthesise
from referee.hearing.sound import RATE, Samples
from referee.hearing.takes import find_shout

MARGIN = RATE // 20  # every sound begins this many samples in
SHOUTS, REMARKS = 9000, 5000
WORDS_ANALYSED = 900
LONGEST_WORD_S = 1.3


@dataclass(frozen=True)
class Sounds:
    shouts: list[Samples]
    talk: list[Samples]
    noises: list[Samples]


def gather(folder: Path, rng: np.random.Generator) -> Sounds:
    found = recordings.load(folder, recordings.Use.TRAINING)
    speakers = [
        [trimmed(take) for takes in sounds.values() for take in takes]
        for family in found.families.values()
        for sounds in family.values()
    ]
    said = [trimmed(clip) for clip in found.talk]
    sentences = [clip for clip in found.talk if len(clip) > LONGEST_WORD_S * RATE]
    speakers += 3 * [[clip for clip in said if len(clip) <= LONGEST_WORD_S * RATE]]

    def pick(items: list):
        return items[rng.integers(len(items))]

    def word() -> Samples:
        return pick(pick(speakers))

    def syllables() -> Samples:
        """The start of a child's sentence."""
        clip = trimmed(pick(sentences))[: MARGIN + round(rng.uniform(0.25, 1) * RATE)]
        return clip * np.minimum(np.arange(len(clip), dtype=np.float32)[::-1] / MARGIN, 1)

    words = [analyse(syllables() if n % 8 == 0 else word()) for n in range(WORDS_ANALYSED)]

    def voiced(contours: Contours) -> Samples:
        return np.pad(synthesise(contours, VocalTract.draw(rng), rng), MARGIN)

    def acted() -> Samples:
        return voiced(calls.act_out(pick(words), rng))

    def call() -> Samples:
        return voiced(calls.contours_of(*calls.draw_call(rng)))

    def repeated() -> Samples:
        one = trimmed(pick([word, call])())[: round(0.5 * RATE)]
        gaps = rng.integers(0, 2000, rng.integers(2, 5))
        return np.concatenate([np.pad(one, (0, gap)) * rng.lognormal(0, 0.2) for gap in gaps])

    def sentence() -> Samples:
        return pick(sentences)

    def phrase() -> Samples:
        speaker = pick(speakers)
        parts = [pick(speaker)[MARGIN // 2 : -MARGIN] for _ in range(rng.integers(2, 6))]
        return np.concatenate([one / one.std() * rng.lognormal(0, 0.3) for one in parts])

    def babble() -> Samples:
        """So that a made-up voice is no sign of a shout."""
        return np.concatenate([voiced(pick(words))[MARGIN:-MARGIN] for _ in range(3)])

    def laugh() -> Samples:
        ha = calls.contours_of(calls.draw_call(rng)[0], [0])
        ha = retime(ha, np.full(len(ha.pitch), len(ha.pitch) / rng.uniform(20, 30)))
        sound = voiced(calls.join([ha] * rng.integers(3, 8)))
        return sound * np.linspace(1, rng.uniform(0.3, 1), len(sound))

    def draw(count: int, shares: dict) -> list[Samples]:
        makers = rng.choice(list(shares), count, p=list(shares.values()))
        paces = np.exp(rng.uniform(-0.25, 0.45, count) * (rng.random(count) < 0.6))
        made = (sped_up(make(), pace) for make, pace in zip(makers, paces, strict=True))
        return [trimmed(sound, whole=True) for sound in made]

    shouts = {word: 0.33, syllables: 0.04, acted: 0.26, call: 0.3, repeated: 0.07}
    talk = {sentence: 0.3, phrase: 0.2, word: 0.28, babble: 0.06, laugh: 0.06, call: 0.05}
    return Sounds(draw(SHOUTS, shouts), draw(REMARKS, talk | {acted: 0.05}), found.noises)


def trimmed(sound: Samples, whole: bool = False) -> Samples:
    """From MARGIN before it begins, to its first long pause or to its end."""
    sound = np.pad(sound.astype(np.float32), 2 * MARGIN)
    start, end = find_shout(sound[2 * MARGIN : -2 * MARGIN])
    if whole:
        end = np.flatnonzero(np.abs(sound) > 0.03 * np.abs(sound).max())[-1] - 2 * MARGIN
    cut = sound[start + MARGIN : max(end, start) + 3 * MARGIN]
    ticks = np.arange(len(cut), dtype=np.float32)
    return cut * np.minimum(np.minimum(ticks, ticks[::-1]) / (MARGIN / 2), 1) / np.abs(cut).max()
