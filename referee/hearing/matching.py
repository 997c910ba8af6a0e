"""What the taught takes have to say about one onset."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from referee.hearing import network, ridge
from referee.hearing.mfcc import outline, resemblance
from referee.hearing.network import NEARBY_FRAMES, Taught
from referee.hearing.onsets import Onset, Window, centre
from referee.hearing.sound import FRAME_S, Floats
from referee.hearing.voices import Voices
from referee.rules.animals import Animal


@dataclass(frozen=True)
class Match:
    """One animal's case."""

    animal: Animal
    timing: Floats  # the log odds of each Timing
    lead: Floats  # the log odds that it came first alone, and in a dead heat
    delay: float  # from the onset to where this animal's sound would begin
    resemblance: float  # of the outline at the onset
    roles: Floats  # the family head's rough chance of each Role
    shouter: str
    shouter_chance: float


class Matcher:
    def __init__(self, voices: Voices, players: Collection[str] | None) -> None:
        self._voices = voices
        self._here = np.isin(voices.players, voices.players if players is None else list(players))
        self._taught = Taught(voices.patterns, voices.stress, voices.steadiness)
        self._animals = np.unique(voices.animals)
        self._head = ridge.fit(voices.animals, voices.rehearsals, voices.answers, voices.gaps)
        self._whose = self._animals[:, None] == voices.animals

    def match(self, window: Window, onset: Onset) -> list[Match]:
        voices, whose = self._voices, self._whose.astype(np.float32)
        found = network.trained().compare(onset.scan, np.array([onset.frame]), self._taught, whose)
        outlines = resemblance(outline(window.bands[onset.frame :]), voices.outlines)
        summary = ridge.summary(onset.scan.trunk, onset.scan.features, onset.frame)
        roles = self._head @ summary[0]
        matches = []
        for n, its in enumerate(self._whose):
            chances = softmax(np.append(found.takes[0, its], found.strangers[0, n]))[:-1]
            players, takes = np.unique(voices.players[its], return_inverse=True)
            shouters = np.bincount(takes, chances * self._here[its])
            matches.append(
                Match(
                    animal=Animal(self._animals[n]),
                    timing=found.timings[0, n],
                    lead=found.leads[0, n],
                    delay=(int(NEARBY_FRAMES[0]) + centre(softmax(found.onsets[0, n]))) * FRAME_S,
                    resemblance=float(outlines[its].max()),
                    roles=roles[n],
                    shouter=str(players[shouters.argmax()]),
                    shouter_chance=float(shouters.max()),
                )
            )
        return matches


def softmax(odds: Floats) -> Floats:
    chances: Floats = np.exp(odds - odds.max())
    return chances / float(chances.sum())
