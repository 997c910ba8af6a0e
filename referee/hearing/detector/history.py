"""What else speaks for or against a candidate: its level, other voices, and the last minute."""

import bisect
from collections import deque
from dataclasses import dataclass

import numpy as np

from referee.hearing.detector.candidates import PARTS, Candidate
from referee.hearing.detector.embedding import CALL, GIGGLE, VOICE, Embedding
from referee.hearing.detector.perceptrons import Inputs, log_odds, named
from referee.hearing.detector.sound import RATE, Floats

# Seconds between two voices, by which those before and after a candidate are told apart.
BEFORE_S = (0.1, 0.45, 0.95, 2.0, 3.5, 5.5, 8.0)
EDGES_S = (-0.35, -0.2, -0.06, 0.06, 0.2, 0.35)
LONGEST_LULL_S = 10.0
SHOUT_MEMORY, SOUND_MEMORY = 0.75, 0.93  # from one to the next
MEASURES, SCALES = ("odds", "cosine", "warping"), np.array([4, 0.3, 0.3])  # of likeness
PLAIN_SHOUT_FROM = 0.9
ROLL_CALL_WEIGHT = 0.3  # of one shout in play
_EARLIER = ("shout elsewhere", "shout here", "other voice elsewhere", "other voice here")


@dataclass(frozen=True)
class _Earlier:
    at: float
    direction: int
    player: int
    voice: float  # the chance that it was a voice,
    shout: float  # and a shout
    level_db: float
    embedding: Embedding


def overlap(candidate: Candidate) -> Inputs:
    """How far other voices may have spoilt its likeness."""
    return {
        **_other_onsets(candidate, elsewhere=False),
        "began alone": candidate.onset.alone,
        **named("loudness from frame", PARTS[:-1], candidate.shape_db.clip(-40, 0) / 15 + 1),
        "over the room": np.clip(candidate.level_db - candidate.room_db, 0, 45) / 15 - 2,
        "echo": candidate.echo,
    }


class History:
    def __init__(self, roll_call_db: float | None) -> None:
        self._recent: deque[_Earlier] = deque(maxlen=60)
        # Each is a sum of weights, then of weighted levels and likenesses, that fades.
        self._shouts, self._others = np.zeros((2, 2 + len(MEASURES)))
        self._roll_call_db = self._plain_shout_db = roll_call_db
        self._share = np.zeros(2)  # of the loud voices: all of them, and those that were shouts

    def of(self, candidate: Candidate, player: int, likeness: Floats) -> Inputs:
        """`player` is the likeliest, and `likeness` has the MEASURES of their calls."""
        onset, follower, level_db = candidate.onset, candidate.follower, candidate.level_db
        shouts, others = self._shouts[0], self._others[0]
        roll_call_db = level_db if self._roll_call_db is None else self._roll_call_db
        others_db = (level_db * others - self._others[1]) / (others + 1)
        after_db = follower.level_db - level_db if follower else 0
        against_shouts = (likeness * shouts - self._shouts[2:]) / (shouts + 0.5)
        against_others = (likeness * others - self._others[2:]) / (others + 1)
        return {
            "onset": log_odds(onset.chance) / 3,
            "giggle": np.clip(candidate.embedding[-1, GIGGLE], -8, 4) / 3,
            **_other_onsets(candidate, elsewhere=True),
            **self._before(candidate, player),
            **self._loud_voices(candidate),
            "next voice's level": np.clip(after_db, -20, 20) / 10,
            "level against shouts": np.clip(self._against_shouts(level_db), -25, 15) / 8,
            "level against other voices": np.clip(others_db, -20, 20) / 8,
            "level against the roll call": np.clip(level_db - roll_call_db, -25, 20) / 8,
            "roll call has no level": self._roll_call_db is None,
            "shouts so far": min(shouts, 2.5) / 2,
            # Some families repeat their calls far more closely than others do.
            **named("against shouts:", MEASURES, np.tanh(against_shouts / SCALES)),
            **named(
                "of shouts:", MEASURES, np.tanh(self._shouts[2:] / (shouts + 0.5) / SCALES / 3)
            ),
            **named("against other voices:", MEASURES, np.tanh(against_others / SCALES)),
            "share of shouts": (self._share[1] + 1) / (self._share[0] + 2) * 4 - 2,
        }

    def note(self, candidate: Candidate, player: int, likeness: Floats, shout: float) -> None:
        onset, level_db, at = candidate.onset, candidate.level_db, candidate.at
        last = next((one for one in reversed(self._recent) if one.voice > 0.3), None)
        self._recent.append(
            _Earlier(
                at, onset.direction, player, onset.chance, shout, level_db, candidate.embedding
            )
        )
        measures = np.array([1, level_db, *likeness])
        if shout > PLAIN_SHOUT_FROM:
            self._plain_shout_db = level_db - SHOUT_MEMORY * self.against_plain_shouts(level_db)
        is_loud = self._against_shouts(level_db) > -12
        self._shouts = self._shouts * SHOUT_MEMORY**shout + shout * measures
        if not last or at - last.at > BEFORE_S[2]:  # so not part of the sound before
            other = onset.chance * (1 - shout) * is_loud
            self._others = self._others * SOUND_MEMORY**other + other * measures
            self._share = self._share * SOUND_MEMORY ** (other + shout) + [other + shout, shout]

    def against_plain_shouts(self, level_db: float) -> float:
        """The roll call's level, and then that of sounds that were beyond doubt shouts."""
        return 0 if self._plain_shout_db is None else level_db - self._plain_shout_db

    def _before(self, candidate: Candidate, player: int) -> Inputs:
        before, heard = np.zeros((len(_EARLIER), len(BEFORE_S))), candidate.embedding
        last_db, alike = 0.0, np.zeros((3, 2))
        for one in (one for one in self._recent if candidate.at - one.at < BEFORE_S[-1]):
            when = bisect.bisect(BEFORE_S, candidate.at - one.at)
            same = int((one.direction, one.player) == (candidate.onset.direction, player))
            before[same, when] = max(before[same, when], one.shout)
            before[same + 2, when] = max(before[same + 2, when], one.voice * (1 - one.shout))
            if when < 3 and one.voice > 0.3:
                last_db = candidate.level_db - one.level_db
            if not when or (when < 3 and one.voice > 0.3):
                alike[min(when, 1)] = _alike(heard[1], one.embedding[1])
        if (follower := candidate.follower) and follower.vector is not None:
            alike[2] = _alike(heard[follower.cut], follower.vector)
        inputs = {"level against the last voice": np.clip(last_db, -20, 20) / 10}
        for kind, chances in zip(_EARLIER, before, strict=True):
            inputs |= named(f"{kind} within", BEFORE_S, chances)
        for side, cosines in zip(("with", "before", "after"), alike, strict=True):
            inputs |= named(f"like the voice {side} it:", ("call", "voice"), cosines)
        return inputs

    def _loud_voices(self, candidate: Candidate) -> Inputs:
        """A duel comes out of a lull, and laughs and protests come out of a duel."""
        gaps = [
            candidate.at - one.at
            for one in self._recent
            if one.voice > 0.5 and one.level_db > candidate.level_db - 6
        ]
        lull_s = min((gap for gap in gaps if gap > BEFORE_S[2]), default=LONGEST_LULL_S)
        return {
            "lull": np.log(min(lull_s, LONGEST_LULL_S) / 3),
            "loud voices lately": np.log1p(sum(gap < LONGEST_LULL_S for gap in gaps)),
        }

    def _against_shouts(self, level_db: float) -> float:
        """Recent shouts soon outweigh the roll call, at which families are shy or show off."""
        weight, total = self._shouts[:2]
        usual_db = level_db if self._roll_call_db is None else self._roll_call_db
        usual_db = np.clip(usual_db, level_db - 15, level_db + 20)
        return float(level_db - (total + ROLL_CALL_WEIGHT * usual_db) / (weight + ROLL_CALL_WEIGHT))


def _alike(one: Floats, other: Floats) -> tuple[float, float]:
    """One shout may be found twice: at the next seat too, or again at its second syllable."""
    return float(one[CALL] @ other[CALL]), float(one[VOICE] @ other[VOICE])


def _other_onsets(candidate: Candidate, elsewhere: bool) -> Inputs:
    """The likeliest in each stretch about it: from any direction, or only from others."""
    chances = np.zeros(len(EDGES_S) + 1, np.float32)
    for other in candidate.others:
        if not elsewhere or other.direction != candidate.onset.direction:
            when = bisect.bisect(EDGES_S, (other.place - candidate.onset.place) / RATE)
            chances[when] = max(chances[when], other.chance)
    return named(
        "onset elsewhere until" if elsewhere else "onset until", (*EDGES_S, "end"), chances
    )
