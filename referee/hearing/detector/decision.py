"""From candidates to shouts: what is worth reporting, and how surely."""

import math
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from referee.hearing.detector import weights
from referee.hearing.detector.candidates import TOGETHER_S, Candidate, is_clear, is_together
from referee.hearing.detector.classifier import Classifier, Opinion
from referee.hearing.detector.direction.seating import Seating
from referee.hearing.detector.learning import ANSWER_S, Learner, Shout
from referee.hearing.detector.likeness import Likeness
from referee.hearing.detector.recogniser import Vote
from referee.hearing.detector.voices import Example, Voice
from referee.rules.animals import Animal

# What each outcome costs the table. A missed shout lets its answer win.
MISSED, UNDECIDED, NEEDLESS_DOUBT, INVENTED, WRONG = 2.0, 1.0, 0.45, 1.3, 2.5
PLAYER_FROM, MOVED_PLAYER_FROM = 0.6, 0.9
# Naming the wrong animal could turn a win into a wrong sound. Under an answer, which is of the
# shouter's own animal, the call must also be very like its take.
ANIMAL_FROM, OVERLAPPED_ANIMAL_FROM, OVERLAPPED_ODDS, VOTE_FROM = 0.97, 0.985, 8, 0.9
# A doubtful shout waits so long for an answer to bear it out, if it has at least this chance.
AWAITED_S, AWAITED_FROM, BORNE_OUT_FROM = 0.7, 0.12, 0.75
LEARNT_FROM, LEARNT_ANIMAL_FROM = 0.7, 0.8
LEFT_OVER_ECHO = 0.12  # the share of the box's own sound that may pass for somebody's
ASKED_FROM = 0.03  # the chance of a shout with no take, from which the recogniser is asked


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
class Detection:
    at: float  # its true onset
    player: str | None
    animal: Animal | None
    unsure: bool = False  # that it was a shout, or whose, or that no other came before it


@dataclass(frozen=True, eq=False)
class Assessment:
    candidate: Candidate
    opinion: Opinion
    shout: float  # the chance that it is one
    behind: float  # and that another came first
    player: int
    animal: Animal
    which: float  # the chance that it is of that animal,
    is_named: bool  # and whether that is enough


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
        self._given: deque[Detection] = deque(maxlen=8)
        self._learner = Learner()
        self._doubtful: Assessment | None = None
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

    @property
    def waiting_since(self) -> float:
        """The onset of a doubtful shout that is being held back, or infinity."""
        return self._doubtful.candidate.at if self._doubtful else math.inf

    def weigh(
        self, candidate: Candidate, recognise: Callable[[], Vote | None] = lambda: None
    ) -> Assessment:
        opinion = self._classifier.weigh(candidate, self._likeness, self._seating)
        self._seating.note_voice(candidate.onset.direction, opinion.swapped, opinion.by_voice)
        player = max(range(len(self._voices)), key=opinion.player)
        animal = max(self.in_play.animals, key=opinion.animal)
        shout, which, untaught = opinion.shout, opinion.animal(animal), opinion.animal(None)
        is_named = which >= ANIMAL_FROM and (
            is_clear(candidate)
            or (which >= OVERLAPPED_ANIMAL_FROM and opinion.by_voice[player] > OVERLAPPED_ODDS)
        )
        shout *= min((1 - candidate.echo) / LEFT_OVER_ECHO, 1)
        if is_together(candidate):  # in crowded seats, it may be the other one heard twice
            shout *= candidate.onset.chance
        vote = recognise() if untaught * max(shout, 0.1) > ASKED_FROM else None
        if vote and vote.log_odds > 0 and vote.animal not in self._voices[player].animals:
            odds = math.exp(vote.log_odds)
            shout = shout * odds / (shout * odds + 1 - shout)
            animal, which = vote.animal, odds * untaught / (odds * untaught + 1)
            is_named = which >= VOTE_FROM and is_clear(candidate)
        return Assessment(
            candidate, opinion, shout, opinion.behind, player, animal, which, is_named
        )

    def decide(self, weighed: Assessment) -> list[Detection]:
        """The shouts that can now be given, in order."""
        at, doubtful = weighed.candidate.at, self._doubtful
        shouts = self.release(at)
        if doubtful and self._doubtful:
            # That this is an answer is the best sign that there was something to answer.
            answers = weighed.shout * weighed.behind * (weighed.player != doubtful.player)
            if at < doubtful.candidate.at + TOGETHER_S:  # its rival, who can speak for itself
                self._doubtful = replace(doubtful, behind=0)
            elif answers > BORNE_OUT_FROM:
                self._doubtful = replace(doubtful, shout=max(answers, doubtful.shout))
            if weighed.shout < 0.5 and not self._is_sure(self._doubtful):
                return shouts
            shouts += self.release(math.inf)
        if self._is_sure(weighed) or self._follows(at) or weighed.shout < AWAITED_FROM:
            return shouts + self._give(weighed)
        self._doubtful = weighed
        return shouts

    def release(self, heard_up_to: float) -> list[Detection]:
        """A doubtful shout, once no answer can bear it out."""
        if not self._doubtful or heard_up_to < self._doubtful.candidate.at + AWAITED_S:
            return []
        doubtful, self._doubtful = self._doubtful, None
        return self._give(doubtful)

    def _is_sure(self, weighed: Assessment) -> bool:
        heard = self._heard(weighed)
        return bool(heard and not heard.unsure)

    def _heard(self, weighed: Assessment) -> Detection | None:
        candidate, shout, must_name = weighed.candidate, weighed.shout, self.in_play.must_name
        whose = weighed.opinion.player(weighed.player)
        least = MOVED_PLAYER_FROM if self._seating.moved else PLAYER_FROM
        # A guess at the animal must not be held against anybody.
        is_known = whose >= least and (weighed.is_named or not must_name)
        name = self._seating.players[weighed.player] if is_known else ""
        right = whose if name else weighed.which
        if not self._follows(candidate.at):
            right *= 1 - weighed.behind
        # A false shout beside a true one would spoil that one's duel.
        is_doubled = is_together(candidate)
        costs = (
            shout * MISSED,
            shout * UNDECIDED + (1 - shout) * (UNDECIDED if is_doubled else NEEDLESS_DOUBT),
            shout * (1 - right) * WRONG + (1 - shout) * (WRONG if is_doubled else INVENTED),
        )
        if not (choice := int(np.argmin(costs))) or (must_name and not weighed.which):
            return None
        unsure = choice == 1
        is_named = must_name or (not unsure and (weighed.is_named or not name))
        return Detection(candidate.at, name or None, weighed.animal if is_named else None, unsure)

    def _give(self, weighed: Assessment) -> list[Detection]:
        if not (heard := self._heard(weighed)) or self._repeats(heard):
            return []
        animal = weighed.animal if weighed.which > LEARNT_ANIMAL_FROM else None
        chance = weighed.shout * weighed.opinion.player(weighed.player)
        may_teach = not heard.unsure and chance > LEARNT_FROM and not self._seating.moved
        example, voice = Example(weighed.candidate.embedding, animal), self._voices[weighed.player]
        own_animal = self.in_play.owners.get(heard.player or "")
        self._given.append(heard)
        if self._learner.note(Shout(heard.at, voice, example, own_animal, may_teach)):
            self.refresh()
        return [heard]

    def take_back(self, start: float, end: float, was_nothing: bool) -> None:
        self._learner.take_back(start, end, was_nothing)
        self.refresh()

    def _repeats(self, heard: Detection) -> bool:
        """As the second half of "moo-moo" does."""
        recent = (one for one in self._given if heard.at - one.at < ANSWER_S)
        return any(
            one.player == heard.player and (one.player or one.animal == heard.animal)
            for one in recent
            if heard.unsure or not one.unsure
        )

    def _follows(self, at: float) -> bool:
        return bool(self._given) and at - self._given[-1].at < ANSWER_S
