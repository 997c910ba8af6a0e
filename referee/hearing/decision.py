"""From candidates to shouts: what is worth reporting, and what may be learnt from."""

import math
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from referee.hearing import weights
from referee.hearing.candidates import Candidate
from referee.hearing.classifier import Classifier, Opinion
from referee.hearing.direction.seating import Seating
from referee.hearing.likeness import Likeness
from referee.hearing.recogniser import Vote
from referee.hearing.sound import RATE
from referee.hearing.voices import Example, Voice
from referee.rules.animals import Animal

# What each outcome costs the table. A missed shout lets its answer win.
MISSED, UNDECIDED, NEEDLESS_DOUBT, INVENTED, WRONG = 2.0, 1.0, 0.45, 1.5, 4.0
PLAYER_FROM = 0.75
ANIMAL_FROM = 0.985  # naming the wrong one could turn a win into a wrong sound
LEARNT_FROM, LEARNT_ANIMAL_FROM = 0.7, 0.8
ANSWER_S = 1.0  # a shout may be answered up to so long after
CLEAR_S = (-0.9, 0.3)  # a shout with no other voice beginning in this stretch is heard clearly
ASKED_FROM = 0.03  # the chance of a shout with no take, from which the recogniser is asked
REMEMBERED = 60  # shouts, that the table may yet take back


@dataclass(frozen=True)
class InPlay:
    showing: tuple[Animal, ...]
    hidden: tuple[Animal, ...] = ()  # experts' other sides
    owners: Mapping[str, Animal] = field(default_factory=dict)  # if it is known whose each is
    must_name: bool = False  # a shout is of no use without an animal

    @property
    def animals(self) -> tuple[Animal, ...]:
        return tuple(dict.fromkeys((*self.showing, *self.hidden)))


@dataclass(frozen=True)
class Heard:
    at: float  # its true onset
    player: str | None
    animal: Animal | None
    unsure: bool = False  # that it was a shout, or whose, or that no other came before it


@dataclass(eq=False)
class _Given:
    heard: Heard
    voice: Voice
    example: Example
    is_sound: bool  # sure enough to be learnt from, if it is answered


class Decider:
    def __init__(
        self,
        voices: Mapping[str, Voice],
        seating: Seating,
        in_play: InPlay,
        trained: weights.Weights | None = None,
    ) -> None:
        self._voices = [voices[name] for name in seating.players]
        self._trained = weights.load("classifier") if trained is None else trained
        self._given: deque[_Given] = deque(maxlen=REMEMBERED)
        self.reseat(seating)
        self.expect(in_play)

    def reseat(self, seating: Seating) -> None:
        levels = [one.level_db for one in seating.signatures.values() if one.level_db]
        roll_call_db = float(np.median(levels)) if levels else None
        self._classifier = Classifier(seating.directions[0].channels, roll_call_db, self._trained)
        self._seating = seating

    def expect(self, in_play: InPlay) -> None:
        self.in_play = in_play
        self.refresh()

    def refresh(self) -> None:
        self._likeness = Likeness(self._voices, self.in_play.showing, self.in_play.hidden)

    def decide(
        self, candidate: Candidate, recognise: Callable[[], Vote | None] = lambda: None
    ) -> tuple[Opinion, Heard | None]:
        opinion = self._classifier.weigh(candidate, self._likeness, self._seating.seated)
        if is_clear(candidate):
            self._seating.note_voice(candidate.onset.direction, opinion.by_voice)
        player = max(range(len(self._voices)), key=opinion.player)
        animal = max(self.in_play.animals, key=opinion.animal)
        shout, whose, which = opinion.shout, opinion.player(player), opinion.animal(animal)
        named_from = ANIMAL_FROM
        vote = recognise() if opinion.animal(None) * max(shout, 0.1) > ASKED_FROM else None
        if vote and vote.log_odds > 0 and vote.animal not in self._voices[player].animals:
            odds, untaught = math.exp(vote.log_odds), opinion.animal(None)
            shout = shout * odds / (shout * odds + 1 - shout)
            animal, which, named_from = vote.animal, odds / (odds + 1) * untaught, 0.9
        name = self._seating.players[player] if whose >= PLAYER_FROM else ""
        if self.in_play.must_name and which < named_from:
            name = ""  # a guess at the animal must not be held against anybody
        known = whose if name else which
        if not self._follows(candidate.at):
            known *= 1 - opinion.behind
        costs = (
            shout * MISSED,
            shout * UNDECIDED + (1 - shout) * NEEDLESS_DOUBT,
            shout * (1 - known) * WRONG + (1 - shout) * INVENTED,
        )
        if not (choice := int(np.argmin(costs))) or (self.in_play.must_name and not which):
            return opinion, None
        unsure = choice == 1
        is_named = self.in_play.must_name or (not unsure and (which >= named_from or not name))
        heard = Heard(candidate.at, name or None, animal if is_named else None, unsure)
        example = Example(candidate.embedding, animal if which > LEARNT_ANIMAL_FROM else None)
        is_sound = not unsure and shout * whose > LEARNT_FROM and not self._seating.moved
        self._learn(_Given(heard, self._voices[player], example, is_sound))
        return opinion, heard

    def take_back(self, start: float, end: float, was_nothing: bool) -> None:
        """Unlearns the shouts that began then. If they were no shouts, it learns that instead."""
        for given in [one for one in self._given if start <= one.heard.at <= end]:
            self._given.remove(given)
            given.voice.unlearn(given.example)
            if was_nothing:
                given.voice.learn(Example(given.example.embedding, None, is_shout=False))
        self.refresh()

    def _follows(self, at: float) -> bool:
        return bool(self._given) and at - self._given[-1].heard.at < ANSWER_S

    def _learn(self, answer: _Given) -> None:
        """Two seats that shout at each other say whose each shout was, and of which animal."""
        first = self._given[-1] if self._follows(answer.heard.at) else None
        self._given.append(answer)
        if not (first and first.is_sound and answer.is_sound and first.voice is not answer.voice):
            return
        for own, other in ((first, answer), (answer, first)):
            sounded, due = own.example.animal, self.in_play.owners.get(other.heard.player or "")
            own.is_sound = False
            if not (sounded and due and sounded != due):  # or it may have been a wrong sound
                own.example = Example(own.example.embedding, due or sounded)
                own.voice.learn(own.example)
        self.refresh()


def is_clear(candidate: Candidate) -> bool:
    gaps = (
        (one.place - candidate.onset.place) / RATE for one in candidate.others if one.chance > 0.2
    )
    is_alone = not any(CLEAR_S[0] < gap < CLEAR_S[1] for gap in gaps)
    return is_alone and min(candidate.onset.chance, candidate.onset.alone, 1 - candidate.echo) > 0.7
