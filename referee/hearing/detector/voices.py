"""What the box knows of a player's calls: their takes, and what it has learnt in play."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import soxr

from referee.hearing.detector import sequence, weights
from referee.hearing.detector.direction.signature import level_db
from referee.hearing.detector.embedding import CALL, CUTS, GIGGLE, Embedding, embed, take_bands
from referee.hearing.detector.sound import RATE, Floats, Samples
from referee.hearing.detector.takes import find_shout
from referee.rules.animals import Animal

MOST_TAKES = 8  # of one animal; more would only slow the start of a game
MOST_LEARNT = 12  # of each animal; the oldest go, since a child's calls change
MOST_UNNAMED = 30  # of shouts of no known animal, and of sounds that were not shouts
RAISED = 1.35  # about five semitones
ODD_BELOW = 0.7  # of the cosine between the other takes
MOST_COMPARED = 50  # sounds in one recording


@dataclass(frozen=True, eq=False)
class Take:
    """One shout of an animal's sound, at the loudness it was recorded."""

    player: str
    animal: Animal
    samples: Samples


@dataclass(frozen=True, eq=False)
class Example:
    embedding: Embedding
    animal: Animal | None  # None if it is not known, or this was no shout
    is_shout: bool = True  # an earlier release also learnt from the duels that were taken back
    frames: sequence.Frames | None = None  # which that release did not keep
    raised: sequence.Frames | None = None  # a take's, as it would be in a higher, quicker voice


@dataclass(eq=False)
class Voice:
    given: tuple[Example, ...] = ()  # at a roll call, or to `teach`
    learnt: tuple[Example, ...] = ()
    level_db: float = 0  # of the takes, against full scale; 0 if it is not known

    @property
    def examples(self) -> tuple[Example, ...]:
        return (*self.given, *self.learnt)

    @property
    def animals(self) -> frozenset[Animal]:
        return frozenset(one.animal for one in self.examples if one.animal)

    def learn(self, example: Example) -> None:
        kind = example.animal, example.is_shout
        same = [one for one in self.learnt if (one.animal, one.is_shout) == kind]
        if len(same) >= (MOST_LEARNT if example.animal else MOST_UNNAMED):
            self.unlearn(same[0])
        self.learnt += (example,)

    def unlearn(self, example: Example) -> None:
        self.learnt = tuple(one for one in self.learnt if one is not example)


def by_player(takes: Iterable[Take]) -> dict[str, list[Take]]:
    found: dict[str, list[Take]] = {}
    for take in takes:
        found.setdefault(take.player, []).append(take)
    return found


def voice_of(takes: Sequence[Take], learnt: Iterable[Example] = ()) -> Voice:
    """One player's."""
    chosen = []
    for animal in dict.fromkeys(take.animal for take in takes):
        chosen += [take for take in takes if take.animal == animal][-MOST_TAKES:]
    levels = [level_db(take.samples[:, None]) for take in chosen] or [0]
    given = tuple(example_of(take.samples, take.animal) for take in chosen)
    return Voice(given, tuple(learnt), float(np.median(levels)))


def example_of(take: Samples, animal: Animal | None) -> Example:
    onset = find_shout(take)[0]
    heard = take_bands(take, onset, sequence.TAKE_LENGTH)
    higher = soxr.resample(take[: onset + 2 * RATE], RATE * RAISED, RATE)
    raised = sequence.encode(take_bands(higher, round(onset / RAISED), CUTS[-1]))
    return Example(embed(heard[: CUTS[-1]]), animal, frames=sequence.encode(heard), raised=raised)


def is_a_giggle(example: Example) -> bool:
    """Or a cough, or a sneeze. A donkey can pass for one, so ask again and no more."""
    return bool(example.embedding[-1, GIGGLE] > weights.threshold("giggle"))


def sounds_like(example: Example, others: Iterable[Example]) -> Animal | None:
    """Another animal for which this player makes much the same sound."""
    rivals = [one for one in others if one.animal not in (None, example.animal)]
    cosines = _cosines([one.embedding for one in (example, *rivals)])[0, 1:]
    return (
        rivals[cosines.argmax()].animal
        if cosines.max(initial=0) > weights.threshold("same_call")
        else None
    )


def is_a_repeat(example: Example, others: Iterable[Example], surely: bool = False) -> bool:
    """Whether it is much like one of these that is of the same animal."""
    same = [one for one in others if one.is_shout and one.animal == example.animal]
    least = weights.threshold("same_call" if surely else "repeat")
    cosines = _cosines([one.embedding for one in (example, *same)])[0, 1:]
    return bool(cosines.max(initial=0) >= least)


def odd_one_out(takes: Sequence[Samples]) -> int | None:
    """Which of three or more takes of one sound is unlike the others, if any is."""
    if len(takes) < 3:
        return None
    nearest = _nearest(takes)
    odd = int(nearest.argmin())
    return odd if nearest[odd] < ODD_BELOW * np.delete(nearest, odd).min() else None


def repeated_shout(sounds: list[Samples]) -> list[Samples]:
    """Of the sounds that `cut_takes` found in one recording, those that are the same shout."""
    if len(sounds) == 1:
        return sounds
    nearest = _nearest(sounds[:MOST_COMPARED])
    # A pair may be a word and a shout. Among more, the others show how alike repeats are.
    least = weights.threshold("same_call") if len(sounds) == 2 else ODD_BELOW * np.median(nearest)
    repeats = np.flatnonzero(nearest >= max(least, weights.threshold("repeat")))
    return [sounds[n] for n in repeats] or sounds[:1]


def _nearest(takes: Sequence[Samples]) -> Floats:
    cosines = _cosines([embed(take_bands(take, find_shout(take)[0], CUTS[-1])) for take in takes])
    np.fill_diagonal(cosines, -1)
    nearest: Floats = cosines.max(axis=1)
    return nearest


def _cosines(embeddings: Sequence[Embedding]) -> Floats:
    vectors = np.stack([one[-1, CALL] for one in embeddings])
    cosines: Floats = vectors @ vectors.T
    return cosines
