"""A stream of samples in, shouts out."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, partial

from referee.hearing.decision import TIE_S, Detection
from referee.hearing.echo import EchoCanceller
from referee.hearing.features import History
from referee.hearing.judge import COSTS, Judge, fitted
from referee.hearing.matching import Matcher
from referee.hearing.onsets import OnsetFinder, Window
from referee.hearing.recogniser import BEFORE, HEARD, Recogniser, Vote
from referee.hearing.sound import RATE, Samples, excerpt
from referee.hearing.voices import Voices
from referee.rules.animals import Animal


@dataclass(frozen=True)
class Heard:
    at: float
    animal: Animal
    player: str | None
    unsure: bool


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
        self._untaught: list[Animal] = []
        self._matcher: Matcher | None = None
        self._echo = echo or EchoCanceller()
        self._finder = OnsetFinder(self._echo)
        self._history = History()
        self._judge = Judge(fitted(), COSTS)
        self.heard_up_to = -math.inf  # every duel that began before this has been given

    def expect(self, animals: Iterable[Animal], players: Iterable[str] | None = None) -> None:
        """Only these animals are listened for, and only these players are named."""
        self._animals, self._matcher = tuple(animals), None
        if self._voices:
            here = frozenset(self._voices.players.tolist() if players is None else players)
            if len(here) < 2:  # nobody plays alone, so a stranger is at the table
                here |= {""}
            self._matcher = _matcher(self._voices, self._animals, here)
        taught = self._matcher.animals if self._matcher else []
        self._untaught = [a for a in self._animals if a not in taught] if self._recogniser else []

    def playback(self, samples: Samples, at: float) -> None:
        self._echo.add(samples, at)

    def playback_stopped(self, at: float) -> None:
        self._echo.stop(at)

    def feed(self, samples: Samples, at: float) -> list[Heard]:
        """`at` is the time of the first sample, in seconds."""
        return _heard(self._calls(self._finder.feed(samples, at)))

    def finish(self) -> list[Heard]:
        """The shouts that the end of the sound cut short."""
        return _heard(self._calls(self._finder.finish()) + self._judge.arbiter.settle())

    def _calls(self, windows: Iterable[Window]) -> list[Detection[Animal]]:
        calls, judge = [], self._judge
        for window in windows:
            for onset, scan, frame in window.onsets:
                matches = self._matcher.match(scan, frame) if self._matcher else None
                ask = partial(self._ask, window, onset.at)
                calls += judge.on(self._history.describe(onset, matches), self._untaught, ask)
            self._history.follow(window.decibels)
            calls += judge.arbiter.advance(window.zone_end)
            self.heard_up_to = min(window.zone_end, judge.arbiter.waiting_since)
            if calls:  # whatever is level with a shout is given with it
                self.heard_up_to = max(self.heard_up_to, calls[0].at + TIE_S)
        return calls

    def _ask(self, window: Window, at: float) -> Vote | None:
        if not self._recogniser:
            return None
        shout = excerpt(window.samples, round((at - window.at) * RATE) - BEFORE, HEARD)
        return self._recogniser.name(shout, self._animals)


@lru_cache(maxsize=1)
def _matcher(voices: Voices, animals: tuple[Animal, ...], here: frozenset[str]) -> Matcher | None:
    """Kept, since a listener is made afresh for each shout that an array places."""
    voices = voices.at_table(animals, here)
    return Matcher(voices, here) if len(voices.animals) else None


def _heard(calls: list[Detection[Animal]]) -> list[Heard]:
    return [Heard(call.at, call.candidate, call.shouter, call.unsure) for call in calls]
