"""Speakers cast as players: which of their sounds is which animal, and what else they utter."""

import itertools
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from models.hearing.acoustics import sped_up
from models.hearing.corpus import AMUSEMENT, CHEERS, MARGIN, Speaker, trimmed
from referee.hearing.detector.sound import RATE, Samples
from referee.rules.animals import Animal

LAUGHING = 0.6  # the share of outbursts that are laughs and cheers, and not screams or protests


class Player:
    """A recording is heard again only after the others of its kind, and is then altered."""

    def __init__(
        self,
        calls: dict[Animal, list[Samples]],
        laughs: Sequence[Samples],
        protests: Sequence[Samples],
        rng: np.random.Generator,
        speed: float = 1,
    ) -> None:
        self._rng, self._speed = rng, speed
        self.takes = {
            animal: [takes[n] for n in rng.permutation(len(takes))]
            for animal, takes in calls.items()
        }
        self.calm = self.takes  # what the roll call is given from
        self.in_play: Callable[[Samples], Samples] = np.asarray  # what the game does to the voice
        self._shouts: dict[Animal, Iterator[Samples]] = {}
        self._laughs, self._protests = (self._in_turn(sounds) for sounds in (laughs, protests))

    def at_roll_call(self, animal: Animal) -> Samples:
        """A take that is then never heard in play."""
        return self._played(self.calm[animal].pop(), 1)

    def shout(self, animal: Animal) -> Samples:
        if animal not in self._shouts:
            self._shouts[animal] = self._in_turn(self.takes[animal])
        return next(self._shouts[animal])

    def outburst(self) -> Samples:
        return next(self._laughs if self._rng.random() < LAUGHING else self._protests)

    def _in_turn(self, sounds: Sequence[Samples]) -> Iterator[Samples]:
        for again in itertools.count():
            for n in self._rng.permutation(len(sounds)):
                change = 1 + self._rng.choice([-1, 1]) * self._rng.uniform(0.04, 0.1) * bool(again)
                yield self._played(self.in_play(sounds[n]), change)

    def _played(self, sound: Samples, change: float) -> Samples:
        speed = self._speed * change
        return sound if speed == 1 else trimmed(sped_up(sound, speed))


def outbursts(speaker: Speaker, calls: Sequence[str] = ()) -> tuple[list[Samples], list[Samples]]:
    """Laughs and cheers, and everything else that is not one of these calls."""
    laughs, protests = [], []
    for label, takes in speaker.sounds.items():
        if label not in calls:
            (laughs if label in (AMUSEMENT, *CHEERS) else protests).extend(takes)
    return laughs, protests


def doubled(take: Samples, rng: np.random.Generator) -> Samples:
    """Twice over, as in "moo-moo"."""
    once = take[: len(take) - MARGIN][: round(0.6 * RATE)]
    again = sped_up(take, rng.uniform(0.92, 1.05))[MARGIN // 2 :] * rng.lognormal(0, 0.2)
    return trimmed(np.concatenate([once, np.zeros(rng.integers(1200), np.float32), again]))
