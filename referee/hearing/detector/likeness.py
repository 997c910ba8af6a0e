"""How like a candidate is to each call that each player at the table might have made."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from referee.hearing.detector import weights
from referee.hearing.detector.embedding import CALL, CUTS, GIGGLE, SIZE, VOICE, Embedding
from referee.hearing.detector.sound import Floats
from referee.hearing.detector.voices import Example, Voice
from referee.rules.animals import Animal

NEAREST_STRANGERS = 10
TWINS = 0.95  # the cosine between two players' voices, above which they are as one
UNEXPECTED = 0.02  # the share of shouts that are of no animal that is showing


@dataclass(frozen=True)
class Call:
    player: int
    animal: Animal | None  # None stands for all those that the player has not given
    share: float  # of that player's shouts


class Likeness:
    """Make another when a voice has learnt something, or the animals change.

    Arrays of examples and of calls are [example or call, cut, ...].
    """

    def __init__(
        self, voices: Sequence[Voice], showing: Collection[Animal], hidden: Collection[Animal] = ()
    ) -> None:
        self.calls: list[Call] = []
        for player, voice in enumerate(voices):
            known = voice.animals
            for animal in (one for one in dict.fromkeys((*showing, *hidden)) if one in known):
                self.calls.append(
                    Call(player, animal, (animal in showing) / len(showing) + UNEXPECTED)
                )
            self.calls.append(
                Call(player, None, len(set(showing) - known) / len(showing) + UNEXPECTED)
            )
        examples = [
            (n, one) for n, voice in enumerate(voices) for one in (*voice.given, *voice.learnt)
        ]
        self.is_complete = np.array([voice.animals >= set(showing) for voice in voices])
        self.whose = np.array([call.player for call in self.calls])
        self.shares = np.array([call.share for call in self.calls], np.float32)
        self._examples = _stacked([one for _, one in examples])

        # Each of these is [call, example].
        own = self.whose[:, None] == [player for player, _ in examples]
        is_shout = np.array([one.is_shout for _, one in examples], bool)
        same = [[call.animal == one.animal for _, one in examples] for call in self.calls]
        self._takes, self._taken_back = own & is_shout & np.array(same, bool), own & ~is_shout

        counts = self._takes.sum(axis=1)
        sums = np.tensordot(self._takes.astype(np.float32), self._examples, 1)
        self._centres, self._has = _unit(sums[..., CALL]), counts > 0
        self._voices = _unit(np.tensordot(own & is_shout, self._examples[..., VOICE], 1))
        firsts = self._voices[np.searchsorted(self.whose, range(len(voices))), -1]
        self.sound_alike = firsts @ firsts.T > TWINS  # [player, player]
        self._giggles = sums[:, -1, GIGGLE] / np.maximum(counts, 1)
        # Each call is held against the player's others, since some people's all sound alike.
        others = (self.whose[:, None] == self.whose) & self._has & ~np.eye(len(counts), dtype=bool)
        self._others = others / np.maximum(others.sum(axis=1, keepdims=True), 1)
        between = (np.tensordot(self._others, self._centres, 1) * self._centres).sum(axis=2)
        self._fixed = np.column_stack(
            [
                between,
                _commonness(self._centres)[:, 1:],
                self._has,
                np.log1p(np.minimum(counts, 4)),
                [call.animal is None for call in self.calls],
                np.log1p(np.minimum((own & is_shout).sum(axis=1), 10)),
            ]
        )

    def of(self, heard: Embedding) -> Floats:
        """[call, feature]"""
        each = _cosines(self._examples[..., CALL], heard[:, CALL])
        centres = _cosines(self._centres, heard[:, CALL])
        columns = [
            centres,
            (self._takes[..., None] * each).max(axis=1, initial=0),
            self._others @ centres,
            _cosines(self._voices, heard[:, VOICE]),
            (self._taken_back[..., None] * each[:, 1:]).max(axis=1, initial=0),
            (heard[-1, GIGGLE] - self._giggles).clip(-6, 6) * self._has / 6,
            self._fixed,
            _commonness(heard[None, :, CALL]).repeat(len(centres), axis=0),
            self.shares,
        ]
        return np.column_stack(columns).astype(np.float32)

    def best(self, vector: Floats, cut: int, players: Floats) -> Floats:
        """For a voice of which only one cut has been heard: its call, its voice, its commonness."""
        likely = (players >= min(players.max(), 0.1))[self.whose]
        call = (self._centres[likely, cut] @ vector[CALL]).max()
        voice = (self._voices[likely, cut] @ vector[VOICE]).max()
        common = _commonness(np.tile(vector[CALL], (1, len(CUTS), 1)))[0, cut]
        return np.array([call, voice, common], np.float32)


def _commonness(vectors: Floats) -> Floats:
    """[vector, cut]: the cosine to the nearest sounds of strangers."""
    cosines = weights.load("embedding")["cohort"] @ vectors.transpose(1, 2, 0)
    nearest = np.partition(cosines, -NEAREST_STRANGERS, axis=1)[:, -NEAREST_STRANGERS:]
    return np.asarray(nearest.mean(axis=1).T, np.float32)


def _stacked(examples: Sequence[Example]) -> Floats:
    return np.array([one.embedding for one in examples], np.float32).reshape(-1, len(CUTS), SIZE)


def _cosines(rows: Floats, vectors: Floats) -> Floats:
    return np.asarray(np.einsum("ncd,cd->nc", rows, vectors), np.float32)


def _unit(vectors: Floats) -> Floats:
    return np.asarray(
        vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9), np.float32
    )
