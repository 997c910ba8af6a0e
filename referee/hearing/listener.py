"""A stream of samples in, shouts out."""

import math
import statistics
from collections.abc import Iterable
from functools import partial

from referee.hearing.echo import EchoCanceller
from referee.hearing.evidence import Case, weigh
from referee.hearing.matching import Matcher
from referee.hearing.onsets import Onset, OnsetFinder, Window
from referee.hearing.recogniser import BEFORE, HEARD, Recogniser
from referee.hearing.sound import RATE, Samples, excerpt
from referee.hearing.verdicts import Heard, Verdicts
from referee.hearing.voices import Voices
from referee.rules.animals import Animal

__all__ = ["Heard", "Listener"]

WORTH_ASKING = 0.25  # the recogniser is slow, so it is spared unlikely onsets
SLOWEST_S, LEVEL_S = 0.7, 0.081
SHOUT_S = 1.0  # the length of an untaught shout


class Listener:
    """Gives each shout 0.5 to 0.7 s after it began, and level shouts together."""

    def __init__(
        self,
        voices: Voices | None,
        recogniser: Recogniser | None = None,
        echo: EchoCanceller | None = None,
    ) -> None:
        self._voices, self._recogniser = voices, recogniser
        self._animals: tuple[Animal, ...] = ()
        self._matcher: Matcher | None = None
        self._own = echo or EchoCanceller()
        self._finder = OnsetFinder(self._own)
        self._verdicts = Verdicts()
        self.heard_up_to = -math.inf  # every shout that began before this has been given

    def expect(self, animals: Iterable[Animal], players: Iterable[str] | None = None) -> None:
        """Only these animals are listened for, and only these players are named."""
        self._animals = tuple(animals)
        here = None if players is None else frozenset(players)
        voices = self._voices.at_table(self._animals, here) if self._voices else None
        self._matcher = Matcher(voices, here) if voices and len(voices.animals) else None
        self._verdicts.shout_s = float(voices.seconds.max(initial=SHOUT_S)) if voices else SHOUT_S
        taught = voices.decibels if voices and self._matcher else [-math.inf]
        self._verdicts.hubbub.taught_db = float(statistics.median_low(taught))

    def playback(self, samples: Samples, at: float) -> None:
        self._own.add(samples, at)

    def playback_stopped(self, at: float) -> None:
        self._own.stop(at)

    def feed(self, samples: Samples, at: float) -> list[Heard]:
        """`at` is the time of the first sample, in seconds."""
        heard = self._judge(self._finder.feed(samples, at))
        level_ones = (shout.at + LEVEL_S for shout in heard)
        self.heard_up_to = max(self.heard_up_to, at + len(samples) / RATE - SLOWEST_S, *level_ones)
        return heard

    def finish(self) -> list[Heard]:
        """The shouts that the end of the sound cut short."""
        return self._judge(self._finder.finish()) + self._verdicts.settle()

    def _judge(self, windows: Iterable[Window]) -> list[Heard]:
        heard = []
        for window in windows:
            for onset in window.onsets:
                heard += self._verdicts.on(onset, partial(self._weigh, window, onset))
            heard += self._verdicts.follow(window.zone_at, window.decibels)
        return heard

    def _weigh(self, window: Window, onset: Onset) -> list[Case]:
        matches = self._matcher.match(window, onset) if self._matcher else []
        if not self._recogniser:
            return weigh(matches, [], None)
        taught = {match.animal for match in matches}
        untaught = [animal for animal in self._animals if animal not in taught]
        vote = None
        if onset.chance > WORTH_ASKING and onset.over_own_db > 0:
            shout = excerpt(window.samples, round((onset.at - window.at) * RATE) - BEFORE, HEARD)
            vote = self._recogniser.name(shout, self._animals)
        return weigh(matches, untaught, vote)
