"""How like a candidate is to each call that each player at the table might have made."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from referee.hearing.detector import sequence, weights
from referee.hearing.detector.candidates import Candidate
from referee.hearing.detector.embedding import CALL, CUTS, GIGGLE, SIZE, VOICE
from referee.hearing.detector.in_play import InPlay, Matches
from referee.hearing.detector.perceptrons import Inputs, named
from referee.hearing.detector.sound import Floats
from referee.hearing.detector.voices import Example, Voice
from referee.rules.animals import Animal

NEAREST_STRANGERS = 10
TWINS = 0.95  # the cosine between two players' voices, above which they are as one
MOST_WARPED = 6  # of the latest examples of one call, since each costs time
# How often each is shouted, against an opponent's animal, which may be any that is showing.
OWN_ANIMAL, NOT_SHOWING = 0.3, 0.05
NOT_THE_MATCH = 0.06  # the same against the animal of a known match


@dataclass(frozen=True, eq=False)
class Comparison:
    """A hypothesis is that one player shouted one animal. Each array has a row for each."""

    players: NDArray[np.int_]
    animals: Sequence[Animal | None]  # None stands for all those that the player has not given
    shares: Floats  # of that player's shouts
    inputs: Inputs
    holders: NDArray[np.bool_] | None  # [player]: who holds a match, if the cards are known
    takes: NDArray[np.int_]  # [player]: how many examples of their shouts there are
    answers: Floats  # [player, 2]: how like their calls and their voice the next voice is
    is_distinct: NDArray[np.bool_]  # [player, player]: whether a swap of their seats would show


class Likeness:
    """Make another when a voice has learnt something, or the animals change.

    Arrays of examples and of hypotheses are [example or hypothesis, cut, ...].
    """

    def __init__(self, voices: Mapping[str, Voice], in_play: InPlay) -> None:
        self._names, self._in_play = list(voices), in_play
        self._known = [voice.animals for voice in voices.values()]
        hypotheses = [
            (player, animal)
            for player, known in enumerate(self._known)
            for animal in (*(one for one in in_play.animals if one in known), None)
        ]
        self._players = np.array([player for player, _ in hypotheses])
        self._animals = [animal for _, animal in hypotheses]
        examples = [(n, one) for n, voice in enumerate(voices.values()) for one in voice.examples]
        embeddings = [one.embedding for _, one in examples]
        self._examples = np.array(embeddings, np.float32).reshape(-1, len(CUTS), SIZE)

        # Each of these is [hypothesis, example].
        own = self._players[:, None] == [player for player, _ in examples]
        shouts = own & np.array([one.is_shout for _, one in examples], bool)
        same = [[animal == one.animal for _, one in examples] for animal in self._animals]
        self._takes, self._taken_back = shouts & np.array(same, bool), own & ~shouts
        self._prepare_warping([one for _, one in examples])

        counts = self._takes.sum(axis=1)
        sums = np.tensordot(self._takes.astype(np.float32), self._examples, 1)
        self._centres, self._has = _unit(sums[..., CALL]), counts > 0
        self._voices = _unit(np.tensordot(shouts, self._examples[..., VOICE], 1))
        self._giggles = sums[:, -1, GIGGLE] / np.maximum(counts, 1)
        self._firsts = np.searchsorted(self._players, range(len(voices)))
        self._counts = shouts.sum(axis=1)[self._firsts]
        firsts = self._voices[self._firsts, -1]
        # A call that its player never gave will be most like somebody else's, wherever they sit.
        is_complete = np.array([known >= set(in_play.showing) for known in self._known])
        self._is_distinct = (firsts @ firsts.T <= TWINS) & is_complete[:, None]

        # Each of these is [hypothesis, other hypothesis]. Some people's calls all sound alike,
        # and some families all give an animal the same sound.
        one_player = self._players[:, None] == self._players
        one_animal = np.array([[a == b for b in self._animals] for a in self._animals])
        self._other_calls = one_player & ~one_animal & self._has
        self._family = ~one_player & one_animal & self._has
        self._rivals = ~one_player & self._has
        between = np.einsum("acd,bcd->abc", self._centres, self._centres)
        owned = [in_play.owners.get(self._names[player]) for player in self._players]
        learnt = np.array([len(voice.learnt) for voice in voices.values()])
        is_learnt = np.array([one in voices[self._names[n]].learnt for n, one in examples], bool)
        self._fixed = {
            **named("like own other calls", CUTS, _mean(self._other_calls, between)),
            "like the family's": _mean(self._family, between)[:, -1],
            "like the family's others": _mean(self._rivals & ~one_animal, between)[:, -1],
            "family has it": self._family.any(axis=1),
            **named("takes like strangers'", CUTS, _commonness(self._centres)),
            "has takes": self._has,
            "takes": np.log1p(np.minimum(counts, 4)),
            "takes from play": np.log1p(np.minimum((self._takes & is_learnt).sum(axis=1), 3)),
            "is untaught": np.array([animal is None for animal in self._animals]),
            "player's takes": np.log1p(np.minimum(shouts.sum(axis=1), 10)),
            "player's takes from play": np.log1p(np.minimum(learnt, 6))[self._players],
            "is own animal": np.array([a == b for a, b in zip(self._animals, owned, strict=True)])
            & np.array([animal is not None for animal in owned]),
        }
        self._usual_shares = self._shares({})

    def compare(self, candidate: Candidate, matches: Matches | None) -> Comparison:
        heard = candidate.embedding
        each = _cosines(self._examples[..., CALL], heard[:, CALL])
        centres = _cosines(self._centres, heard[:, CALL])
        answer = self._answer(candidate)
        inputs = {
            **self._fixed,
            **named("call", CUTS, centres),
            **named("nearest take", CUTS, _best(self._takes, each)),
            **named("own other calls", CUTS, _mean(self._other_calls, centres)),
            **named("voice", CUTS, _cosines(self._voices, heard[:, VOICE])),
            "family's call": _mean(self._family, centres)[:, -1],
            "taken back": _best(self._taken_back, each)[:, -1],
            "more of a giggle": (heard[-1, GIGGLE] - self._giggles).clip(-6, 6) * self._has / 6,
            **named("like strangers'", CUTS, _commonness(heard[None, :, CALL])[0]),
            **self._warped(candidate.frames),
            "answer is this animal": _best(self._family, answer)[:, 0],
        }
        return Comparison(
            self._players,
            self._animals,
            self._shares(matches) if matches else self._usual_shares,
            inputs,
            None if matches is None else np.array([name in matches for name in self._names]),
            self._counts,
            np.maximum.reduceat(answer, self._firsts),
            self._is_distinct,
        )

    def _prepare_warping(self, examples: Sequence[Example]) -> None:
        usable = self._takes & np.array([one.frames is not None for one in examples], bool)
        is_latest = usable[:, ::-1].cumsum(axis=1)[:, ::-1] <= MOST_WARPED
        # The first is from the roll call, and so has no rival in it.
        is_first = usable & (usable.cumsum(axis=1) == 1)
        usable &= is_latest | is_first
        chosen = np.flatnonzero(usable.any(axis=0))
        raised = [
            n
            for n in np.flatnonzero(is_first.any(axis=0)).tolist()
            if examples[n].raised is not None
        ]
        self._warped_takes, self._raised_takes = usable[:, chosen], usable[:, raised]
        frames = [
            *(examples[n].frames for n in chosen.tolist()),
            *(examples[n].raised for n in raised),
        ]
        self._frames = sequence.stacked([one for one in frames if one is not None])

    def _warped(self, frames: sequence.Frames) -> Inputs:
        each, raised = np.split(sequence.warp(frames, self._frames), [self._warped_takes.shape[1]])
        best, raised = _best(self._warped_takes, each), _best(self._raised_takes, raised)
        family = _mean(self._family, best)
        counts = np.add.reduceat(frames[:, sequence.SIZE], (0, *sequence.ENDS[:-1]))
        return {
            **named("warped", CUTS, best),
            **named("warped, mean", CUTS, _mean(self._warped_takes, each)),
            **named("warped, best other call", CUTS, _best(self._other_calls, best)),
            "warped, mean other call": _mean(self._other_calls, best)[:, -1],
            **named("warped, family's mean", CUTS, family),
            "warped, family's best": _best(self._family, best)[:, -1],
            "warped, family's best other call": _best(self._other_calls, family)[:, -1],
            "warped, best of any rival": _best(self._rivals, best)[:, -1],
            **named("warped, raised", CUTS, raised),
            "warped, raised other call": _best(self._other_calls, raised)[:, -1],
            **named("frames count", CUTS, counts / np.diff((0, *sequence.ENDS))),
        }

    def _answer(self, candidate: Candidate) -> Floats:
        """[hypothesis, 2]: by call and by voice, for as much of it as has been heard."""
        follower = candidate.follower
        if not follower or follower.vector is None:
            return np.zeros((len(self._players), 2), np.float32)
        call = self._centres[:, follower.cut] @ follower.vector[CALL]
        return np.column_stack([call, self._voices[:, follower.cut] @ follower.vector[VOICE]])

    def _shares(self, matches: Matches) -> Floats:
        def share(name: str, animals: Collection[Animal]) -> float:
            usual = [
                (OWN_ANIMAL if animal == self._in_play.owners.get(name) else 1)
                * (1 if animal in self._in_play.showing else NOT_SHOWING)
                * (1 if animal in matches.get(name, animals) else NOT_THE_MATCH)
                for animal in animals
            ]
            return sum(usual) or NOT_SHOWING * NOT_THE_MATCH

        everything = set(self._in_play.animals)
        shares = np.array(
            [
                share(self._names[n], [animal] if animal else everything - self._known[n])
                for n, animal in zip(self._players, self._animals, strict=True)
            ]
        )
        return np.asarray(shares / np.bincount(self._players, shares)[self._players], np.float32)


def _commonness(vectors: Floats) -> Floats:
    """[vector, cut]: the cosine to the nearest sounds of strangers."""
    cosines = weights.load("embedding")["cohort"] @ vectors.transpose(1, 2, 0)
    nearest = np.partition(cosines, -NEAREST_STRANGERS, axis=1)[:, -NEAREST_STRANGERS:]
    return np.asarray(nearest.mean(axis=1).T, np.float32)


def _best(chosen: NDArray[np.bool_], scores: Floats) -> Floats:
    """For each row of `chosen`, the best of the scores that it marks, or 0."""
    return np.asarray((chosen[..., None] * scores).max(axis=1, initial=0), np.float32)


def _mean(chosen: NDArray[np.bool_], scores: Floats) -> Floats:
    sums = (chosen[..., None] * scores).sum(axis=1)
    return np.asarray(sums / np.maximum(chosen.sum(axis=1, keepdims=True), 1), np.float32)


def _cosines(rows: Floats, vectors: Floats) -> Floats:
    return np.asarray(np.einsum("ncd,cd->nc", rows, vectors), np.float32)


def _unit(vectors: Floats) -> Floats:
    return np.asarray(
        vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9), np.float32
    )
