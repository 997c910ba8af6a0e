"""Scenes as the classifier meets them: every candidate, and what it truly was."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from models.hearing.scenes import Material, Scene, Utterance
from referee.hearing.detector.candidates import Candidate, CandidateFinder
from referee.hearing.detector.decision import Assessment, Decider, InPlay
from referee.hearing.detector.direction.seating import Seating
from referee.hearing.detector.direction.signature import ONE_MICROPHONE, Signature, typical
from referee.hearing.detector.enrolment import enrol
from referee.hearing.detector.takes import BadTake
from referee.hearing.detector.voices import Example, Voice, example_of
from referee.hearing.detector.weights import Weights
from referee.rules.animals import Animal

SECONDS = 80
CHATTY_FROM = 600  # of the seeds
EARLY_S, LATE_S = 0.12, 0.25  # by which a candidate may miss its shout's onset
BEHIND_S = (-0.9, 0.06)  # another player's shout in this stretch leaves one not clearly first


@dataclass(frozen=True)
class Truth:
    shout: Utterance | None
    behind: bool
    is_part: bool  # of a shout that another candidate stands for, so its voice says nothing


@dataclass(frozen=True)
class Evening:
    animals: list[Animal]
    seats: dict[str, Signature]
    takes: dict[str, list[Example]]  # the first of each animal comes before any second
    candidates: list[Candidate]
    truths: list[Truth]
    utterances: list[Utterance]


def evening(material: Material, seed: int) -> Evening | None:
    """None where the roll call failed."""
    rng = np.random.default_rng([seed, 1])
    scene = Scene(material, rng, chatty=seed >= CHATTY_FROM)
    seats, takes = {}, {}
    taught = rng.random() < 0.15
    for seat, player in enumerate(scene.players):
        asked = scene.animals + taught * [
            one for one in scene.animals if len(player.takes[one]) > 2
        ]
        try:
            called = [enrol(scene.roll_call(seat, animal)) for animal in asked]
        except BadTake:
            return None
        seats[str(seat)] = typical([one.bearing.signature for one in called])
        takes[str(seat)] = [example_of(one.take, a) for one, a in zip(called, asked, strict=True)]
    seating = Seating(seats)
    rows = {int(seat): row for row, group in enumerate(seating.groups) for seat in group}
    if scene.channels > 1 and rng.random() < 0.06:  # somebody has moved since
        scene.places[0], rows[0] = scene.stray(), len(seating.groups)
    finder = CandidateFinder(seating.directions, scene.echo)
    candidates = [*finder.feed(scene.play(SECONDS, hurried=False), 0), *finder.finish()]
    truths = _truths(candidates, [one for one in scene.utterances if one.animal], rows)
    return Evening(scene.animals, seats, takes, candidates, truths, scene.utterances)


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
        truths.append(Truth(own, behind, not own and any(-0.6 < gap < 0.4 for gap in gaps)))
    return truths


def replayed(
    evening: Evening, trained: Weights, rng: np.random.Generator, whole_roll_call: bool
) -> Iterator[tuple[Assessment, Truth]]:
    """As the box would hear it with these weights, learning as it goes."""
    seats, kind = (
        evening.seats,
        "whole" if whole_roll_call else rng.choice(["some", "one", "none"], p=[0.3, 0.6, 0.1]),
    )
    voices = {}
    for player, takes in evening.takes.items():
        given = {
            "whole": takes,
            "some": [take for take in takes if rng.random() < 0.6],
            "one": [Example(takes[0].embedding, None)],
            "none": [],
        }
        voices[player] = Voice(tuple(given[kind]))
    if seats["0"].channels == 1 and rng.random() < 0.4:
        seats = dict.fromkeys(seats, ONE_MICROPHONE)
    decider = Decider(voices, Seating(seats), InPlay(tuple(evening.animals)), trained)
    takes_back = rng.random() < 0.3
    for candidate, truth in zip(evening.candidates, evening.truths, strict=True):
        decider.decide(weighed := decider.weigh(candidate))
        yield weighed, truth
        # Far more are taken back than a table would, so that there are some to learn from.
        chance = 0.03 if truth.shout else 0.4 * candidate.onset.chance * (not truth.is_part)
        if takes_back and rng.random() < chance:
            voices[str(weighed.player)].learn(Example(candidate.embedding, None, is_shout=False))
            decider.refresh()
