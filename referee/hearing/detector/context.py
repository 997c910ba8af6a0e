"""What else speaks for or against a candidate: its level, other voices, and the last minute."""

import bisect
from collections import deque
from dataclasses import dataclass

import numpy as np

from referee.hearing.detector.candidates import Candidate
from referee.hearing.detector.embedding import CALL, VOICE, Embedding
from referee.hearing.detector.sound import RATE, Floats

# Seconds between two voices, by which those before and after a candidate are told apart.
BEFORE_S = (0.1, 0.45, 0.95, 2.0, 5.0)
EDGES_S = (-0.35, -0.2, -0.06, 0.06, 0.2, 0.35)
SHOUT_MEMORY, SOUND_MEMORY = 0.75, 0.93  # from one to the next
SCALES = np.array([4, 0.3])  # of a score, and of a cosine
ROLL_CALL_WEIGHT = 0.3  # of one shout in play


@dataclass(frozen=True)
class _Weighed:
    at: float
    direction: int
    player: int
    voice: float  # the chance that it was a voice,
    shout: float  # and a shout
    level_db: float
    embedding: Embedding


def overlap(candidate: Candidate) -> Floats:
    """How far other voices may have spoilt its embedding."""
    return np.asarray(
        [
            *_other_onsets(candidate, elsewhere=False),
            candidate.onset.alone,
            *candidate.shape_db.clip(-40, 0) / 15 + 1,
            np.clip(candidate.level_db - candidate.room_db, 0, 45) / 15 - 2,
            candidate.echo,
        ],
        np.float32,
    )


class Context:
    def __init__(self, roll_call_db: float | None) -> None:
        self._recent: deque[_Weighed] = deque(maxlen=40)
        # Each is a sum of weights, then of weighted levels and likenesses, that fades.
        self._shouts, self._others = np.zeros(4), np.zeros(4)
        self._roll_call_db = roll_call_db
        self._share = np.zeros(2)  # of the loud voices: all of them, and those that were shouts

    def of(self, candidate: Candidate, player: int, likeness: Floats) -> Floats:
        """`player` is the likeliest, and `likeness` the score and the cosine of their calls."""
        onset, follower = candidate.onset, candidate.follower
        before = np.zeros((4, len(BEFORE_S)))
        last_db, alike = 0.0, np.zeros((3, 2))  # to a voice with it, before it, and after it
        for one in (one for one in self._recent if candidate.at - one.at < BEFORE_S[-1]):
            when = bisect.bisect(BEFORE_S, candidate.at - one.at)
            same = int((one.direction, one.player) == (onset.direction, player))
            before[same, when] = max(before[same, when], one.shout)
            before[same + 2, when] = max(before[same + 2, when], one.voice * (1 - one.shout))
            if when < 3 and one.voice > 0.3:
                last_db = candidate.level_db - one.level_db
            if not when or (when < 3 and one.voice > 0.3):
                alike[min(when, 1)] = _alike(candidate.embedding[1], one.embedding[1])
        if follower and follower.vector is not None:
            alike[2] = _alike(candidate.embedding[follower.cut], follower.vector)
        shouts, others = self._shouts[0], self._others[0]
        against_db = self._against_shouts(candidate.level_db)
        return np.asarray(
            [
                np.log(onset.chance / (1.001 - onset.chance)) / 3,
                *_other_onsets(candidate, elsewhere=True),
                *before.ravel(),
                *alike.ravel(),
                np.clip(last_db, -20, 20) / 10,
                np.clip(follower.level_db - candidate.level_db, -20, 20) / 10 if follower else 0,
                np.clip(against_db, -25, 15) / 8,
                min(shouts, 2.5) / 2,
                self._roll_call_db is None,
                # Some families repeat their calls far more closely than others do.
                *np.tanh((likeness * shouts - self._shouts[2:]) / (shouts + 0.5) / SCALES),
                *np.tanh(self._shouts[2:] / (shouts + 0.5) / SCALES / [1, 3]),
                *np.tanh((likeness * others - self._others[2:]) / (others + 1) / SCALES),
                (self._share[1] + 1) / (self._share[0] + 2) * 4 - 2,
            ],
            np.float32,
        )

    def note(self, candidate: Candidate, player: int, likeness: Floats, shout: float) -> None:
        onset, level_db = candidate.onset, candidate.level_db
        last = next((one for one in reversed(self._recent) if one.voice > 0.3), None)
        self._recent.append(
            _Weighed(
                candidate.at,
                onset.direction,
                player,
                onset.chance,
                shout,
                level_db,
                candidate.embedding,
            )
        )
        measures = np.array([1, level_db, *likeness])
        is_loud = self._against_shouts(level_db) > -12
        self._shouts = self._shouts * SHOUT_MEMORY**shout + shout * measures
        if not last or candidate.at - last.at > BEFORE_S[2]:  # so not part of the sound before
            other = onset.chance * (1 - shout) * is_loud
            self._others = self._others * SOUND_MEMORY**other + other * measures
            self._share = self._share * SOUND_MEMORY ** (other + shout) + [other + shout, shout]

    def _against_shouts(self, level_db: float) -> float:
        """Recent shouts soon outweigh the roll call, at which families are shy or show off."""
        weight, total = self._shouts[:2]
        usual_db = level_db if self._roll_call_db is None else self._roll_call_db
        usual_db = np.clip(usual_db, level_db - 15, level_db + 20)
        return float(level_db - (total + ROLL_CALL_WEIGHT * usual_db) / (weight + ROLL_CALL_WEIGHT))


def _alike(one: Floats, other: Floats) -> tuple[float, float]:
    """One shout may be found twice: at the next seat too, or again at its second syllable."""
    return float(one[CALL] @ other[CALL]), float(one[VOICE] @ other[VOICE])


def _other_onsets(candidate: Candidate, elsewhere: bool) -> Floats:
    """The likeliest in each stretch about it: from any direction, or only from others."""
    chances = np.zeros(len(EDGES_S) + 1, np.float32)
    for other in candidate.others:
        if not elsewhere or other.direction != candidate.onset.direction:
            when = bisect.bisect(EDGES_S, (other.place - candidate.onset.place) / RATE)
            chances[when] = max(chances[when], other.chance)
    return chances
