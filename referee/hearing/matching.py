"""What the taught takes have to say about one onset."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from referee.hearing import network
from referee.hearing.decision import softmax
from referee.hearing.network import NEARBY_FRAMES, STARTS, Order, Scan, Taught
from referee.hearing.onsets import centre
from referee.hearing.sound import FRAME_S, Floats
from referee.hearing.voices import Voices
from referee.rules.animals import Animal

_AT_ONSET = np.abs(STARTS) <= 1
_LATER = STARTS >= 4


@dataclass(frozen=True)
class Matches:
    """Each score has a value for each animal."""

    animals: list[Animal]
    scores: dict[str, Floats]
    shouters: list[str | None]  # the likeliest, if they are at the table


class Matcher:
    def __init__(self, voices: Voices, players: Collection[str]) -> None:
        self._voices, self._players = voices, players
        self._taught = Taught(voices.templates, voices.weights, voices.consistency)
        animals, self._names = np.unique(voices.animals), np.unique(voices.players)
        self.animals = [Animal(animal) for animal in animals]
        self._its = animals[:, None] == voices.animals  # [animal, take]
        self._theirs = self._its[:, None] & (self._names[:, None] == voices.players)
        here = np.isin(self._names, list(players))
        self._has_taught = self._theirs.any(axis=2)  # [animal, player]
        teachers = self._has_taught[:, here].sum(axis=1) / max(len(players), 1)
        mean = self._its / self._its.sum(axis=1, keepdims=True)
        self._constant = {
            "taught_by_all": teachers >= 1,
            "taught_share": teachers,
            "taught_db": mean @ voices.decibels,
        }

    def match(self, scan: Scan, frame: int) -> Matches:
        its = self._its.astype(np.float32)
        found = network.trained().compare(scan, np.array([frame]), self._taught, its)
        leads, timings = found.leads[0], found.timings[0] - found.timings[0, :, :1]
        what, who = np.moveaxis(found.scores[0], 2, 0)  # [take, start, part]
        takes = {
            "what_opening": what[:, _AT_ONSET, :2].mean(axis=2).max(axis=1),
            "what": what[:, _AT_ONSET].mean(axis=2).max(axis=1),
            "what_later": what[:, _LATER].mean(axis=2).max(axis=1),
        }
        scores = {name: np.where(self._its, one, -9).max(axis=1) for name, one in takes.items()}
        scores |= {"lead_alone": leads[:, 0], "lead_level": leads[:, 1]}
        scores |= {f"timing_{one.name.lower()}": timings[:, one] for one in list(Order)[1:]}
        frames = [NEARBY_FRAMES[0] + centre(chances) for chances in softmax(found.onsets[0])]
        scores["delay"] = np.array(frames) * FRAME_S

        # [animal, player]
        voices = np.logaddexp.reduce(np.where(self._theirs, found.takes[0], -40), axis=2)
        shouters = voices.argmax(axis=1)
        theirs = self._theirs[np.arange(len(shouters)), shouters]
        others = self._voices.players != self._names[shouters, None]
        best = voices.max(axis=1)
        scores["voice_margin"] = (
            best - np.sort(np.pad(voices, ((0, 0), (1, 0)), constant_values=-40))[:, -2]
        )
        scores["voice_known"] = best - found.strangers[0]
        alike = who.mean(axis=2).max(axis=1)
        scores["who"] = np.where(theirs, alike, -9).max(axis=1)
        scores["who_margin"] = scores["who"] - np.where(others, alike, -9).max(axis=1)
        scores["taught_who"] = theirs @ self._voices.consistency[:, 1] / theirs.sum(axis=1)

        # An animal may match badly only because the voice that opens the duel never taught it.
        opening = who[:, _AT_ONSET, :2].mean(axis=2).max(axis=1)
        opener = np.where(self._theirs.any(axis=0), opening, -9).max(axis=1)
        scores["not_theirs"] = ~self._has_taught @ softmax(network.SHARPNESS * opener)
        names = [str(name) if name in self._players else None for name in self._names[shouters]]
        return Matches(self.animals, scores | self._constant, names)
