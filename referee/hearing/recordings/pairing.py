"""A recording has no game to confirm its duels, so two shouts that answer each other stand for one.

Each names the other's animal, which also shows, after a few duels, whose animal is whose.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from referee.hearing.detector.decision import Detection
from referee.hearing.detector.detector import Detector
from referee.hearing.detector.learning import REMEMBERED
from referee.hearing.detector.second_look import ANSWER_S
from referee.rules.animals import Animal

WRONG_SOUNDS = 0.15  # the share of shouts that may be of another animal than the opponent's
FORGETTING = 0.8  # from one of a player's duels to the next, since an expert's animal changes
OWNER_FROM, SOUNDED_FROM = 0.9, 0.8


class Pairing:
    def __init__(self, detector: Detector) -> None:
        self._detector, self._animals = detector, detector.in_play.showing
        self._known = dict(detector.in_play.owners)
        self._evidence: dict[str, np.ndarray] = {}  # log likelihoods of each player's animal
        self._due: deque[tuple[Detection, str]] = deque(maxlen=REMEMBERED // 4)  # with the opponent
        self._first: Detection | None = None
        self._latest_at = -np.inf

    def note(self, detections: Iterable[Detection]) -> None:
        for new in detections:
            first, opens = self._first, new.at - self._latest_at >= ANSWER_S
            self._first, self._latest_at = new if opens else None, new.at
            if opens or not (first and first.player and new.player):
                continue
            if first.player != new.player and not (first.unsure or new.unsure):
                self._confirm([(first, new.player), (new, first.player)])

    def _confirm(self, duel: list[tuple[Detection, str]]) -> None:
        self._due.extend(duel)
        for shout, opponent in duel:
            chances = np.array([shout.chances[animal] for animal in self._animals])
            heard = np.log((1 - WRONG_SOUNDS) * chances + WRONG_SOUNDS / len(chances))
            self._evidence[opponent] = FORGETTING * self._evidence.get(opponent, 0) + heard
        owners = self._known or self._owners()
        self._detector.expect(replace(self._detector.in_play, owners=owners))
        due = {shout.at: owners.get(opponent) or _sounded(shout) for shout, opponent in self._due}
        self._detector.recent.confirm(self._due[0][0].at, due)

    def _owners(self) -> dict[str, Animal]:
        likelihoods = np.exp([one - one.max() for one in self._evidence.values()])
        chances = likelihoods / likelihoods.sum(axis=1, keepdims=True)
        for _ in range(3):  # an animal that is one player's is not another's
            likely = likelihoods * (1 - (chances.sum(axis=0) - chances).clip(0, 0.98))
            chances = likely / likely.sum(axis=1, keepdims=True)
        rows = zip(self._evidence, chances, strict=True)
        return {name: self._animals[row.argmax()] for name, row in rows if row.max() >= OWNER_FROM}


def _sounded(shout: Detection) -> Animal | None:
    return next((one for one, chance in shout.chances.items() if chance >= SOUNDED_FROM), None)
