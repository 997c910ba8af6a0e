"""How like a candidate is to each call that each player at the table might have made."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from referee.hearing import weights
from referee.hearing.embedding import CALL, CUTS, GIGGLE, SIZE, VOICE, Embedding
from referee.hearing.sound import Floats
from referee.hearing.voices import Example, Voice
from referee.rules.animals import Animal

NEAREST_STRANGERS = 10
UNEXPECTED = 0.02  # the share of shouts that are of no animal that is showing


@dataclass(frozen=True)
class Call:
    player: int
    animal: Animal | None  # None stands for all those that the player has not given
    share: float  # of that player's shouts


class Likeness:
    """Make another when a voice has learnt something, or the animals change."""

    def __init__(
        self, voices: Sequence[Voice], showing: Collection[Animal], hidden: Collection[Animal] = ()
    ) -> None:
        self.calls: list[Call] = []
        self._voices = [_Compared(voice, [*showing, *hidden]) for voice in voices]
        for player, voice in enumerate(self._voices):
            missing = sum(animal not in voice.animals for animal in showing)
            for animal in voice.animals:
                count = (animal in showing) if animal else missing
                self.calls.append(Call(player, animal, count / len(showing) + UNEXPECTED))

    def of(self, heard: Embedding) -> Floats:
        """[call, feature]"""
        common = _commonness(heard)
        rows = np.concatenate([voice.of(heard) for voice in self._voices])
        shares = np.array([call.share for call in self.calls], np.float32)
        return np.column_stack([rows, np.tile(common, (len(rows), 1)), shares])

    def best(self, vector: Floats, cut: int, players: Floats) -> Floats:
        """For a voice of which only one cut has been heard: its call, its voice, its commonness."""
        heard = np.tile(vector, (len(CUTS), 1))
        likely = [one for one, chance in zip(self._voices, players, strict=True) if chance > 0.1]
        best = np.max([voice.best(heard, cut) for voice in likely or self._voices], axis=0)
        return np.append(best, _commonness(heard)[cut])


class _Compared:
    """One voice as arrays. Those of examples and of calls are [example or call, cut, ...]."""

    def __init__(self, voice: Voice, in_play: Sequence[Animal]) -> None:
        shouts = [one for one in (*voice.given, *voice.learnt) if one.is_shout]
        known = [animal for animal in dict.fromkeys(in_play) if animal in voice.animals]
        self.animals: list[Animal | None] = [*known, None]
        self._shouts = _stacked(shouts)
        self._not_shouts = _stacked([one for one in voice.learnt if not one.is_shout])
        member = [[one.animal == animal for one in shouts] for animal in self.animals]
        self._member = np.array(member, bool).reshape(len(self.animals), len(shouts))
        counts = self._member.sum(axis=1)
        sums = np.tensordot(self._member.astype(np.float32), self._shouts, 1)
        self._centres = _unit(sums[..., CALL])
        self._voice = _unit(self._shouts[..., VOICE].sum(axis=0))
        self._giggles = sums[:, -1, GIGGLE] / np.maximum(counts, 1)
        self._has = counts > 0
        # Each call is held against the player's others, since some people's all sound alike.
        others = self._has & ~np.eye(len(counts), dtype=bool)
        self._others = (others / np.maximum(others.sum(axis=1, keepdims=True), 1)).astype(
            np.float32
        )
        between = np.einsum("acd,bcd->abc", self._centres, self._centres)
        self._fixed = np.column_stack(
            [
                np.einsum("ab,abc->ac", self._others, between),
                [_commonness(centre)[1:] for centre in self._centres],
                self._has,
                np.log1p(np.minimum(counts, 4)),
                [animal is None for animal in self.animals],
                np.full(len(counts), np.log1p(min(len(shouts), 10))),
            ]
        ).astype(np.float32)

    def of(self, heard: Embedding) -> Floats:
        each = _cosines(self._shouts[..., CALL], heard[:, CALL])
        nearest = np.where(self._member[..., None], each, 0).max(axis=1, initial=0)
        centres = _cosines(self._centres, heard[:, CALL])
        taken_back = _cosines(self._not_shouts[..., CALL], heard[:, CALL]).max(axis=0, initial=0)
        voice = (self._voice * heard[:, VOICE]).sum(axis=1)
        giggle = (heard[-1, GIGGLE] - self._giggles).clip(-6, 6) * self._has / 6
        shared = np.tile(np.append(voice, taken_back[1:]), (len(centres), 1))
        return np.column_stack(
            [centres, nearest, self._others @ centres, shared, giggle, self._fixed]
        )

    def best(self, heard: Embedding, cut: int) -> tuple[float, float]:
        call = (self._centres[:, cut] @ heard[cut, CALL]).max()
        return float(call), float(self._voice[cut] @ heard[cut, VOICE])


def _commonness(heard: Floats) -> Floats:
    """For each cut, the cosine to the nearest sounds of strangers."""
    cosines = (weights.load("embedding")["cohort"] @ heard[:, CALL, None])[..., 0]
    nearest = np.partition(cosines, -NEAREST_STRANGERS, axis=1)[:, -NEAREST_STRANGERS:]
    return np.asarray(nearest.mean(axis=1), np.float32)


def _stacked(examples: Sequence[Example]) -> Floats:
    return np.array([one.embedding for one in examples], np.float32).reshape(-1, len(CUTS), SIZE)


def _cosines(rows: Floats, vectors: Floats) -> Floats:
    return np.asarray(np.einsum("ncd,cd->nc", rows, vectors), np.float32)


def _unit(vectors: Floats) -> Floats:
    return np.asarray(
        vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9), np.float32
    )
