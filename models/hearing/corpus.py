"""Dry recordings by speaker, and whose voices may be used for what.

Training and the benchmark both ask here, so that they cannot disagree about who is held out.
No real imitation of an animal is to be had. A vocal burst or a word that a speaker repeats well
stands for a call, and their other bursts are their laughs, cheers and protests.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import numpy as np
import soundfile
import soxr
from scipy import fft
from scipy.cluster import hierarchy
from scipy.spatial import distance

from models.hearing import calls, sources
from models.hearing.onsets import from_onset
from models.hearing.vocoder import VocalTract, synthesise
from referee.hearing.detector.sound import MEL_FILTERS, RATE, Samples, excerpt, power, span, spectra

MARGIN = RATE // 20  # every sound begins this many samples in
LONGEST_S = 3
AMUSEMENT, CHEERS = "02", ("13", "30")  # EmoGator's numbers for them
ONE_OFF = "one-off"  # the label of the bursts that have one take, such as contempt and relief
SAME_SOUND, SAME_EMOTION = 0.35, 0.15  # a cosine distance, and what is taken off it
CALLS_INVENTED, SHARING_CALLS = 8, 5


class Use(StrEnum):
    TRAINING = "training"  # the embedding and the onset network
    FITTING = "fitting"  # the classifier, which must meet voices that the embedding has not
    TUNING = "tuning"  # choosing between attempts
    HELD_OUT = "held-out"


# Speakers take these turns in the order of their names.
TURNS = [Use.TRAINING, Use.FITTING, Use.TRAINING, Use.HELD_OUT, Use.TRAINING, Use.TUNING]
TURNS += [Use.TRAINING]


@dataclass(frozen=True)
class Speaker:
    sounds: dict[str, list[Samples]]  # the takes of each
    calls: list[str]  # the sounds that can stand for an animal, the best repeated first


@dataclass(frozen=True)
class Corpus:
    bursts: list[Speaker]
    words: list[Speaker]
    talk: list[Samples]
    sneezes: list[Samples]
    animals: list[Samples]  # real dogs and roosters, and a baby
    cards: list[Samples]  # and dice, doors and knives
    noises: list[Samples]

    @property
    def callers(self) -> list[Speaker]:
        """The speakers of bursts who have a call for each of five animals."""
        return [speaker for speaker in self.bursts if len(speaker.calls) >= 5]


def load(folder: Path, use: Use) -> Corpus:
    def speakers(source: sources.Source) -> list[dict[str, list[Samples]]]:
        return by_speaker(source.files(folder), use)

    def clips(source: sources.Source, *labels: str) -> list[Samples]:
        found = [one for one in source.files(folder) if not labels or one[1]["label"] in labels]
        return [clip for own in by_speaker(found, use) for takes in own.values() for clip in takes]

    return Corpus(
        bursts=[_with_calls(own) for own in speakers(sources.BURSTS) if len(own) > 1],
        words=[Speaker(own, list(own)) for own in speakers(sources.WORDS)],
        talk=clips(sources.SENTENCES) + clips(sources.PHRASES),
        sneezes=clips(sources.NOISES, "Person"),
        animals=clips(sources.NOISES, "Dog", "Rooster", "Baby"),
        cards=clips(sources.CARDS),
        noises=clips(sources.NOISES, "Clock", "Fire"),
    )


def by_speaker(
    files: Iterable[tuple[Path, dict[str, str]]], use: Use
) -> list[dict[str, list[Samples]]]:
    """The takes of each label, for each speaker whose turn it is."""
    found = defaultdict(lambda: defaultdict(list))
    for path, named in files:
        found[named.get("speaker", path.name)][named.get("label") or ONE_OFF].append(path)
    chosen = whose_turn(found, use)
    return [{label: list(map(read, its)) for label, its in found[who].items()} for who in chosen]


def whose_turn(speakers: Iterable[str], use: Use) -> list[str]:
    return [who for n, who in enumerate(sorted(speakers)) if TURNS[n % len(TURNS)] is use]


def read(path: Path) -> Samples:
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return trimmed(soxr.resample(samples.mean(axis=1), rate, RATE))


def trimmed(sound: Samples) -> Samples:
    """From MARGIN before it begins, to where it has died away."""
    cut = from_onset(np.pad(sound, (0, 2 * MARGIN)), MARGIN)[: LONGEST_S * RATE]
    peak = np.abs(cut).max() + 1e-9
    cut = cut[: np.flatnonzero(np.abs(cut) >= 0.02 * peak).max(initial=MARGIN) + MARGIN]
    fade = np.minimum(np.arange(len(cut), dtype=np.float32)[::-1] / MARGIN, 1)
    return (cut * fade / peak).astype(np.float32)


def invented(count: int, rng: np.random.Generator) -> list[Speaker]:
    """Synthetic voices. Each SHARING_CALLS in a row give their own versions of the same calls."""
    speakers = []
    for _ in range(count // SHARING_CALLS):
        drawn = [calls.draw_call(rng) for _ in range(CALLS_INVENTED)]
        for _ in range(SHARING_CALLS):
            tract, own = VocalTract.draw(rng), {}
            for n, (params, order) in enumerate(drawn):
                version = calls.nudge(params, 0.12, rng)
                by = 0.035 * tract.variability
                takes = [calls.contours_of(calls.nudge(version, by, rng), order) for _ in range(3)]
                own[str(n)] = [trimmed(synthesise(take, tract, rng)) for take in takes]
            speakers.append(Speaker(own, list(own)))
    return speakers


def _with_calls(bursts: dict[str, list[Samples]]) -> Speaker:
    """EmoGator's takes of one emotion are often different sounds, so they are grouped by sound.

    The measure is plain MFCCs, so that no trained model chooses what it is marked on.
    """
    labels = np.array([label for label, takes in bursts.items() for _ in takes])
    clips = [take for takes in bursts.values() for take in takes]
    vectors = np.stack([_mfcc(clip) for clip in clips])
    apart = distance.squareform(distance.pdist(vectors - vectors.mean(axis=0), "cosine"))
    apart = (apart - SAME_EMOTION * ((labels[:, None] == labels) & (labels != ONE_OFF))).clip(0)
    tree = hierarchy.linkage(distance.squareform(apart, checks=False), "average")
    numbers = hierarchy.fcluster(tree, SAME_SOUND, "distance")
    groups = [numbers == number for number in np.unique(numbers)]
    groups = [group for group in groups if group.sum() > 1 and AMUSEMENT not in labels[group]]

    def margin(group: np.ndarray) -> float:
        within = apart[np.ix_(group, group)].sum() / group.sum() / (group.sum() - 1)
        return apart[np.ix_(group, ~group)].min(axis=1).mean() - within

    groups.sort(key=margin, reverse=True)
    named, sounds = labels.astype(object), defaultdict(list)
    for n, group in enumerate(groups):
        named[group] = f"call {n}"
    for label, clip in zip(named, clips, strict=True):
        sounds[label].append(clip)
    return Speaker(dict(sounds), [f"call {n}" for n in range(len(groups))])


def _mfcc(take: Samples) -> np.ndarray:
    """The first 640 ms, pooled in four parts."""
    heard = power(spectra(excerpt(take, MARGIN, span(64)))) @ MEL_FILTERS
    cepstra = fft.dct(np.log(heard / heard.max() + 1e-5), norm="ortho")[:, :40]
    cepstra[:, 0] *= 0.4
    return cepstra.reshape(4, 16, -1).mean(axis=1).ravel()
