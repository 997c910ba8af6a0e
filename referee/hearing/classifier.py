"""Whether a candidate is a shout, whose it is, and of which animal.

One small network scores each call that each player might have made, by the voice alone. Another
weighs those scores with the direction and the context.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.hearing import weights
from referee.hearing.candidates import Candidate
from referee.hearing.context import Context, overlap
from referee.hearing.likeness import Call, Likeness
from referee.hearing.sound import Floats
from referee.rules.animals import Animal

LAYERS = 3
ENSEMBLE = 3  # networks of each kind, whose log odds are averaged


@dataclass(frozen=True, eq=False)
class Opinion:
    calls: Sequence[Call]
    by_voice: Floats  # each player's odds of having shouted it, whatever its direction
    chances: Floats  # of each call, if it is a shout
    shout: float
    behind: float  # the chance that another player's shout came before it, or with it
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

    def weigh(self, candidate: Candidate, likeness: Likeness, seated: Floats) -> Opinion:
        """`seated` is [direction, player]: the chance that a shout from there is theirs."""
        calls, follower, direction = likeness.calls, candidate.follower, candidate.onset.direction
        rows, spoilt = likeness.of(candidate.embedding), overlap(candidate)
        call_features = np.column_stack([rows, np.tile(spoilt, (len(rows), 1))]).astype(np.float32)
        odds = np.exp(self._run("calls", call_features)[:, 0].clip(-20, 20))
        odds, whose = odds * likeness.shares, likeness.whose
        by_voice = np.bincount(whose, odds).astype(np.float32)
        chances = odds * seated[direction, whose]
        chances /= chances.sum()
        player = int(np.bincount(whose, chances).argmax())
        here = float(np.log(by_voice @ seated[direction]))
        home = odds * (seated[direction] ** 4)[whose]
        answer = np.zeros(5)
        if follower and follower.vector is not None:
            players = seated[follower.onset.direction]
            answer[:] = *likeness.best(follower.vector, follower.cut, players), 1, follower.cut
        features = np.concatenate(
            [
                np.clip([here, np.log(home.sum()), np.log(by_voice.mean())], -12, 12) / 4,
                home @ call_features / home.sum(),
                answer,
                self._context.of(candidate, player, here),
                [self._channels == 1, self._channels == 2, direction == len(seated) - 1],
            ],
            dtype=np.float32,
        )
        shout, behind = weights.sigmoid(self._run("shout", features)).tolist()
        self._context.note(candidate, player, here, shout)
        return Opinion(calls, by_voice, chances, shout, behind, call_features, features)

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
