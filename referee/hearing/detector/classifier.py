"""Whether a candidate is a shout, whose it is, and of which animal.

One small network scores each call that each player might have made, by the voice alone. Another
weighs those scores with the direction and the context. A third listens for a swap of seats.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from referee.hearing.detector import weights
from referee.hearing.detector.candidates import Candidate
from referee.hearing.detector.context import Context, overlap
from referee.hearing.detector.direction.seating import Seating
from referee.hearing.detector.embedding import CUTS
from referee.hearing.detector.likeness import Call, Likeness
from referee.hearing.detector.sound import Floats
from referee.rules.animals import Animal

LAYERS = 3
# A voice that another overlaps can pass for that other, so it seldom outweighs its direction.
UNLIKELY, MOST_OUTWEIGHED = 0.05, 8
# Log odds for a player with no takes, whose shouts must be let in if they are ever to be learnt.
BENEFIT_OF_DOUBT = 1.2
LIKENESSES = 12  # the first of a call's features, which are its cosines
ENSEMBLE = 3  # networks of each kind, whose log odds are averaged


@dataclass(frozen=True, eq=False)
class Opinion:
    calls: Sequence[Call]
    by_voice: Floats  # each player's odds of having shouted it, whatever its direction
    chances: Floats  # of each call, if it is a shout
    shout: float
    behind: float  # the chance that another player's shout came before it, or with it
    swapped: float  # the log of how much likelier it is if somebody else has taken its seat
    odds: Floats  # of each call, by voice
    call_features: Floats
    features: Floats

    def player(self, player: int) -> float:
        return float(self.chances[[call.player == player for call in self.calls]].sum())

    def animal(self, animal: Animal | None) -> float:
        return float(self.chances[[call.animal == animal for call in self.calls]].sum())


class Classifier:
    def __init__(self, channels: int, roll_call_db: float | None, trained: weights.Weights) -> None:
        self._channels, self._trained = channels, trained
        self._context = Context(roll_call_db)

    def weigh(self, candidate: Candidate, likeness: Likeness, seating: Seating) -> Opinion:
        seated = seating.seated
        calls, follower, direction = likeness.calls, candidate.follower, candidate.onset.direction
        rows, spoilt = likeness.of(candidate.embedding), overlap(candidate)
        call_features = np.column_stack([rows, np.tile(spoilt, (len(rows), 1))]).astype(np.float32)
        odds = np.exp(self._run("calls", call_features)[:, 0].clip(-20, 20))
        odds, whose = odds * likeness.shares, likeness.whose
        by_voice = np.bincount(whose, odds).astype(np.float32)
        most = (
            MOST_OUTWEIGHED
            * by_voice[seated[direction] >= min(UNLIKELY, seated[direction].max())].max()
        )
        chances = odds * (seated[direction] * np.minimum(most / by_voice, 1))[whose]
        chances /= chances.sum()
        player = int(np.bincount(whose, chances).argmax())
        here = float(np.log(by_voice @ seated[direction]))
        home = odds * (seated[direction] ** 4)[whose]
        likeliest = home @ call_features / home.sum()
        alike = np.array([here, likeliest[: len(CUTS)].mean()], np.float32)
        answer = np.zeros(5)
        if follower and follower.vector is not None:
            players = seated[follower.onset.direction]
            answer[:] = *likeness.best(follower.vector, follower.cut, players), 1, follower.cut
        features = np.concatenate(
            [
                np.clip([here, np.log(home.sum()), np.log(by_voice.mean())], -12, 12) / 4,
                likeliest,
                answer,
                self._context.of(candidate, player, alike),
                [self._channels == 1, self._channels == 2, direction == len(seated) - 1],
            ],
            dtype=np.float32,
        )
        untaught = sum(call.share for call in calls if call.player == player and not call.animal)
        benefit = np.array([BENEFIT_OF_DOUBT * untaught, 0], np.float32)
        shout, behind = weights.sigmoid(self._run("shout", features) + benefit).tolist()
        self._context.note(candidate, player, alike, shout)
        own, swapped = seating.homes[direction] > 0, 0.0
        others = ~own & ~likeness.sound_alike[own].any(axis=0)
        # A call that its player never gave will be most like somebody else's, wherever they sit.
        if others.any() and likeness.is_complete[own].all():
            compared = swap_features(candidate, odds, call_features, own[whose], others[whose])
            swapped = float(self._run("swap", compared)[0])
        return Opinion(
            calls, by_voice, chances, shout, behind, swapped, odds, call_features, features
        )

    def _run(self, name: str, inputs: Floats) -> Floats:
        if f"{name}.0.0.bias" not in self._trained:  # as when training begins
            return np.zeros((*inputs.shape[:-1], 2), np.float32)
        outputs = []
        for member in range(ENSEMBLE):
            hidden = inputs
            for layer in range(LAYERS):
                hidden = np.maximum(hidden, 0) if layer else hidden
                hidden = weights.linear(self._trained, f"{name}.{member}.{layer}", hidden)
            outputs.append(hidden)
        return np.asarray(np.mean(outputs, axis=0), np.float32)


def swap_features(
    candidate: Candidate,
    odds: Floats,
    call_features: Floats,
    own: NDArray[np.bool_],
    others: NDArray[np.bool_],
) -> Floats:
    """The calls of the player whose seat it is, beside those of the others."""
    ours, theirs = (
        odds[calls] @ call_features[calls] / odds[calls].sum() for calls in (own, others)
    )
    scores = np.log([odds[own].sum(), odds[others].sum()]).clip(-12, 12) / 4
    count = np.log(others.sum() / own.sum())
    return np.concatenate(
        [scores, ours, theirs[:LIKENESSES], [count, candidate.onset.chance]], dtype=np.float32
    )
