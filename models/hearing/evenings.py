"""Scenes as the classifier meets them: every candidate, and what it truly was."""

import copy
from dataclasses import dataclass, replace

import msgspec
import numpy as np

from models.hearing.acoustics import sped_up
from models.hearing.casting import Material
from models.hearing.scenes import Match, Scene, Utterance
from referee.hearing.detector.candidates import Candidate, CandidateFinder
from referee.hearing.detector.direction.seating import Seating
from referee.hearing.detector.direction.signature import ONE_MICROPHONE, Signature, typical
from referee.hearing.detector.enrolment import enrol
from referee.hearing.detector.in_play import TOO_LATE_S, InPlay
from referee.hearing.detector.likeness import Comparison, Likeness
from referee.hearing.detector.sound import Samples
from referee.hearing.detector.takes import BadTake
from referee.hearing.detector.voices import Example, Voice, example_of
from referee.rules.animals import Animal

SECONDS = 74
EARLY_S, LATE_S = 0.12, 0.25  # by which a candidate may miss its shout's onset
BEHIND_S = (-0.9, 0.06)  # another player's shout in this stretch leaves one not clearly first
CONFIRMED_AFTER_S = 2.5
REAL_PACE = 0.8  # the share of replays that have their lulls put back
UNLIKE = 0.4  # and whose roll call is made less like the game


@dataclass(frozen=True)
class Truth:
    shout: Utterance | None
    behind: bool
    is_part: bool  # of a shout that another candidate stands for, so its voice says nothing
    is_answered: bool  # or is an answer


@dataclass(frozen=True)
class Evening:
    animals: list[Animal]
    seats: dict[str, Signature]
    takes: dict[str, list[tuple[Samples, Animal]]]
    candidates: list[Candidate]
    truths: list[Truth]
    matches: list[Match]


@dataclass(frozen=True)
class Replay:
    """An evening as a box heard it that knew so much, and learnt from the duels as it went."""

    evening: Evening
    takes: dict[str, list[Example]]
    seats: dict[str, Signature]  # where it took the players to be
    owners: list[Animal | None]
    comparisons: list[Comparison]


def evening(material: Material, seed: int) -> Evening | None:
    """None where the roll call failed."""
    rng = np.random.default_rng([seed, 1])
    scene = Scene(material, rng)
    seats, takes = {}, {}
    taught = rng.random() < 0.15
    for seat, player in enumerate(scene.players):
        asked = scene.animals + taught * [one for one in scene.animals if len(player.calm[one]) > 2]
        try:
            called = [enrol(scene.roll_call(seat, animal)) for animal in asked]
        except BadTake:
            return None
        seats[str(seat)] = typical([one.bearing.signature for one in called])
        takes[str(seat)] = list(zip((one.take for one in called), asked, strict=True))
    seating = Seating(seats)
    rows = {int(seat): row for row, group in enumerate(seating.groups) for seat in group}
    if scene.channels > 1 and rng.random() < 0.05:  # somebody has moved since
        scene.places[0], rows[0] = scene.stray(), len(seating.groups)
    finder = CandidateFinder(seating.directions, scene.echo)
    candidates = [*finder.feed(scene.play(SECONDS, hurried=False), 0), *finder.finish()]
    truths = _truths(candidates, [one for one in scene.utterances if one.animal], rows)
    return Evening(scene.animals, seats, takes, candidates, truths, scene.matches)


def _truths(candidates: list[Candidate], shouts: list[Utterance], rows: dict) -> list[Truth]:
    pairs = sorted(
        (abs(one.at - shout.at) - 0.1 * one.onset.chance, n, m)
        for n, one in enumerate(candidates)
        for m, shout in enumerate(shouts)
        if -EARLY_S < one.at - shout.at < LATE_S and one.onset.direction == rows[shout.seat]
    )
    matched: dict[int, int] = {}
    for _, n, m in pairs:
        if n not in matched and m not in matched.values():
            matched[n] = m
    truths = []
    for n, one in enumerate(candidates):
        own = shouts[matched[n]] if n in matched else None
        gaps = [other.at - one.at for other in shouts if other is not own]
        behind = any(BEHIND_S[0] < gap < BEHIND_S[1] for gap in gaps)
        is_part = not own and any(-0.6 < gap < 0.4 for gap in gaps)
        truths.append(Truth(own, behind, is_part, any(abs(gap) < 1 for gap in gaps)))
    return truths


def replays(evening: Evening, rng: np.random.Generator) -> list[Replay]:
    """As a box usually hears it, and as one may that had less of a roll call or learnt less."""
    found = []
    for candidate in evening.candidates:
        _ = candidate.frames  # once, for all the copies
    given = {name: [example_of(*take) for take in own] for name, own in evening.takes.items()}
    for is_usual in (True, False):
        examples = _unlike_the_game(evening, given, rng) if rng.random() < UNLIKE else given
        paced = _at_a_real_pace(evening, rng) if rng.random() < REAL_PACE else evening
        found.append(_replayed(paced, examples, rng, is_usual))
    return found


def _unlike_the_game(
    evening: Evening, given: dict[str, list[Example]], rng: np.random.Generator
) -> dict[str, list[Example]]:
    """Either every take is far lower, or some begin otherwise or are another sound altogether."""
    is_lower, speed, share = rng.random() < 0.25, rng.uniform(0.62, 0.85), rng.uniform(0.15, 0.7)

    def changed(take: Samples, example: Example) -> Example:
        if is_lower:
            return example_of(sped_up(take, speed), example.animal)
        if rng.random() >= share:
            return example
        other = (
            take[::-1] if rng.random() < 0.6 else take[round(len(take) * rng.uniform(0.2, 0.4)) :]
        )
        return example_of(other.copy(), example.animal)

    return {
        name: [changed(take, one) for (take, _), one in zip(own, given[name], strict=True)]
        for name, own in evening.takes.items()
    }


def _at_a_real_pace(evening: Evening, rng: np.random.Generator) -> Evening:
    """A real game has a duel about every 12 s. Scenes save time by leaving out the lulls."""
    times = np.array([one.at for one in evening.candidates])
    lulls, usual_s = [], rng.uniform(2, 9)
    for n, truth in enumerate(evening.truths):
        if truth.shout and not truth.behind:
            recent = np.flatnonzero((times > times[n] - 2.5) & (times <= times[n]))
            gaps = times[recent] - np.append(-np.inf, times)[recent]
            if gaps.max() > 0.9:
                lulls.append(
                    (times[rng.choice(recent[gaps > 0.9])] - 0.4, rng.gamma(2, usual_s / 2))
                )

    def later(at: float) -> float:
        return at + sum(seconds for begins, seconds in lulls if begins < at)

    candidates = [copy.copy(one) for one in evening.candidates]  # which keeps their frames
    for one in candidates:
        object.__setattr__(one, "at", later(one.at))
    matches = [
        Match(
            later(one.end - 1.2) - (one.end - 1.2 - one.at), later(one.end - 1.2) + 1.2, one.holders
        )
        for one in evening.matches
    ]
    return replace(evening, candidates=candidates, matches=matches)


def _replayed(
    evening: Evening, examples: dict[str, list[Example]], rng: np.random.Generator, is_usual: bool
) -> Replay:
    kind = (
        "whole"
        if is_usual
        else rng.choice(["whole", "some", "one", "none"], p=[0.5, 0.15, 0.3, 0.05])
    )
    voices = {}
    for player, takes in examples.items():
        given = {
            "whole": takes,
            "some": [take for take in takes if rng.random() < 0.6],
            "one": [replace(takes[0], animal=None)],
            "none": [],
        }
        voices[player] = Voice(tuple(given[kind]))
    knows_cards = rng.random() < (0.5 if kind == "whole" and not is_usual else 0.1)
    known = (
        1
        if knows_cards
        else rng.choice([0, 0.6, 1], p=[0.3, 0.1, 0.6] if kind != "one" else [0.8, 0, 0.2])
    )
    owners = [evening.animals[int(seat)] if rng.random() < known else None for seat in voices]
    in_play = InPlay(
        tuple(evening.animals), owners={str(n): one for n, one in enumerate(owners) if one}
    )
    confirmed = rng.choice([0, 0.5, 0.95], p=[0, 0.1, 0.9] if is_usual else [0.3, 0.2, 0.5])
    is_old = rng.random() < 0.08  # an earlier release kept no frames, and some other sounds
    likeness, comparisons, lessons = Likeness(voices, in_play), [], []
    for candidate, truth in zip(evening.candidates, evening.truths, strict=True):
        if lessons and lessons[-1][0] < candidate.at - CONFIRMED_AFTER_S:
            for _, seat, example in lessons:
                voices[str(seat)].learn(example)
            likeness, lessons = Likeness(voices, in_play), []
        matches = _matches(evening, candidate.at) if knows_cards else None
        comparisons.append(likeness.compare(candidate, matches))
        example = Example(candidate.embedding, None, frames=None if is_old else candidate.frames)
        if truth.shout and truth.is_answered and rng.random() < confirmed:
            is_named = (kind != "one" or known) and rng.random() < 0.95
            animal = truth.shout.due if rng.random() < 0.25 else truth.shout.animal
            lesson = replace(example, animal=animal if is_named else None)
            lessons.append((candidate.at, truth.shout.seat, lesson))
        elif (
            not truth.is_part and rng.random() < (0.2 if is_old else 0.01) * candidate.onset.chance
        ):
            seat = truth.shout.seat if truth.shout else rng.integers(len(voices))
            animal = None if is_old else evening.animals[rng.integers(len(evening.animals))]
            lessons.append(
                (candidate.at, seat, replace(example, animal=animal, is_shout=not is_old))
            )
    return Replay(evening, examples, _believed(evening.seats, rng), owners, comparisons)


def _matches(evening: Evening, at: float) -> dict[str, set[Animal]]:
    found: dict[str, set[Animal]] = {}
    for match in (one for one in evening.matches if one.at < at < one.end + TOO_LATE_S):
        for seat, animal in match.holders.items():
            found.setdefault(str(seat), set()).add(animal)
    return found


def _believed(seats: dict[str, Signature], rng: np.random.Generator) -> dict[str, Signature]:
    """Now and then the roll call was at another gain, or its level is not known."""
    if seats["0"].channels == 1 and rng.random() < 0.1:
        return dict.fromkeys(seats, ONE_MICROPHONE)
    gain_db = rng.choice([-1, 1]) * rng.uniform(18, 45) * (rng.random() < 0.08)
    return {
        name: msgspec.structs.replace(seat, level_db=seat.level_db + gain_db)
        for name, seat in seats.items()
    }
