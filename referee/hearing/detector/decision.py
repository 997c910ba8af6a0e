"""From the classifier's opinions to detections: what is worth reporting, and how surely."""

import math
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from referee.hearing.detector import second_look, weights
from referee.hearing.detector.candidates import Candidate, is_clear
from referee.hearing.detector.classifier import Classifier, Networks, Opinion
from referee.hearing.detector.direction.seating import Seating
from referee.hearing.detector.in_play import InPlay, Matches
from referee.hearing.detector.learning import RecentShouts
from referee.hearing.detector.likeness import Likeness
from referee.hearing.detector.recogniser import Vote
from referee.hearing.detector.second_look import (
    ANSWER_S,
    AWAITED_FROM,
    AWAITED_S,
    TOGETHER_S,
    is_plain,
)
from referee.hearing.detector.voices import Example, Voice
from referee.rules.animals import Animal


@dataclass(frozen=True)
class Costs:
    """What each outcome costs the table, beside a right ruling."""

    missed: float
    undecided: float  # a shout is given as unsure
    needless_doubt: float  # and so is something else
    invented: float
    wrong: float


ALONE = Costs(missed=1.2, undecided=0.9, needless_doubt=0.04, invented=1.1, wrong=2.2)
# Missing a shout lets its answer win, and a false one spoils the true one's duel.
BESIDE_A_SHOUT = Costs(missed=2.0, undecided=1.0, needless_doubt=1.0, invented=1.5, wrong=2.2)
PLAYER_FROM, MOVED_PLAYER_FROM, UNCOMPARED_PLAYER_FROM = 0.6, 0.9, 0.99
# Naming the wrong animal can give a duel the wrong loser, or turn a win into a wrong sound.
ANIMAL_FROM, OWN_ANIMAL_FROM, VOTE_FROM = 0.88, 0.8, 0.9
UNTAUGHT_LOG_ODDS, RAISED_FROM_DB, RAISED_DB = 2.8, -5, -2  # the levels are against the shouts
LEFT_OVER_ECHO = 0.12  # the share of the box's own sound that may pass for somebody's
ASKED_FROM = 0.03  # the chance of a shout with no take, from which the recogniser is asked


@dataclass(frozen=True)
class Detection:
    at: float  # its true onset
    player: str | None
    animal: Animal | None
    unsure: bool = False  # that it was a shout, or whose, or that no other came before it
    chances: Mapping[Animal, float] = field(default_factory=dict, compare=False, repr=False)


@dataclass(frozen=True, eq=False)
class Assessment:
    """The classifier's opinion, with what the echo, the recogniser and a lack of takes add."""

    opinion: Opinion
    boost: float  # by which they multiply the odds that it is a shout
    vote: Vote | None  # for an animal of which its player has no take

    def boosted(self, shout: float) -> float:
        return shout * self.boost / (shout * self.boost + 1 - shout + 1e-9)

    @property
    def shout(self) -> float:
        return self.boosted(self.opinion.shout)


class Decider:
    def __init__(
        self,
        voices: Mapping[str, Voice],
        seating: Seating,
        in_play: InPlay,
        recent: RecentShouts,
        networks: Networks,
    ) -> None:
        self._voices = {name: voices[name] for name in seating.players}
        self.in_play, self._recent, self._networks = in_play, recent, networks
        self._given: deque[Detection] = deque(maxlen=8)
        self._waiting: list[Assessment] = []
        self._around: deque[Opinion] = deque(maxlen=24)
        self._compared_with: object = None
        self.reseat(seating)

    def reseat(self, seating: Seating) -> None:
        self._classifier, self._seating = Classifier(seating, self._networks), seating

    @property
    def waiting_since(self) -> float:
        """The onset of the first shout that is being held back, or infinity."""
        return self._waiting[0].opinion.at if self._waiting else math.inf

    def assess(
        self,
        candidate: Candidate,
        matches: Matches | None,
        recognise: Callable[[], Vote | None] = lambda: None,
    ) -> Assessment:
        known = self.in_play, [(voice.given, voice.learnt) for voice in self._voices.values()]
        if known != self._compared_with:
            self._likeness, self._compared_with = Likeness(self._voices, self.in_play), known
        opinion = self._classifier.weigh(candidate, self._likeness.compare(candidate, matches))
        self._around.append(opinion)
        voice, boost = self._voices[self._seating.players[opinion.players.argmax()]], 1.0
        is_asked = opinion.animal(None) * max(opinion.shout, 0.1) > ASKED_FROM
        vote = recognise() if is_asked else None
        if vote and vote.log_odds > 0 and vote.animal not in voice.animals:
            boost = math.exp(vote.log_odds)
        else:
            vote = None
        boost *= math.exp(_benefit_of_the_doubt(opinion))
        boost *= min((1 - candidate.echo) / LEFT_OVER_ECHO, 1) ** 4
        assessed = Assessment(opinion, boost, vote)
        if assessed.shout >= AWAITED_FROM:
            self._waiting.append(assessed)
        return assessed

    def release(self, heard_up_to: float) -> list[Detection]:
        """The shouts that need wait no longer, once all that began before then is assessed."""
        detections = []
        while self._waiting:
            at = self._waiting[0].opinion.at
            plain = (one.opinion.at for one in self._waiting if is_plain(one.opinion, one.shout))
            awaited_at = at if self._follows(at) else next(plain, math.inf)
            waited_s = min(awaited_at + TOGETHER_S - at, AWAITED_S)
            if heard_up_to < at + waited_s:
                break
            detection = self._detection(first := self._waiting.pop(0), waited_s)
            if detection and self._repeats(detection):
                continue
            if self._shows_who_sits_there(first.opinion, detection):
                direction, swapped = first.opinion.candidate.onset.direction, first.opinion.swapped
                self._seating.note_voice(direction, swapped, first.opinion.by_voice)
            if detection:
                self._note(first.opinion, detection)
                detections.append(detection)
        return detections

    def _detection(self, assessed: Assessment, waited_s: float) -> Detection | None:
        opinion, must_name = assessed.opinion, self.in_play.must_name
        owners = [self.in_play.owners.get(name) for name in self._seating.players]
        inputs = second_look.inputs_of(opinion, self._around, waited_s, owners)
        shout, behind, named = weights.sigmoid(self._networks["second look"](inputs))[0].tolist()
        shout, follows = assessed.boosted(shout), self._follows(opinion.at)
        first_thought = opinion.likeliest_animal
        if any(second_look.is_its_rival(opinion, one.opinion) for one in self._likely()):
            behind = 0  # that shout is reported too, and the rules say whether they were level
        opinion = replace(opinion, chances=second_look.chances_of(opinion, self._around, owners))
        player, whose = int(opinion.players.argmax()), float(opinion.players.max())
        named *= opinion.likeliest_animal == first_thought
        animal, which, is_named = self._animal(opinion, assessed.vote, owners[player], named)
        # A guess at the animal must not be held against anybody.
        is_known = whose >= self._least_for(player, animal, owners) and (is_named or not must_name)
        name, right = (self._seating.players[player], whose) if is_known else ("", which)
        if self._is_in_another_seat(opinion, whose):
            name, right = "", 0
        is_beside = follows or bool(self._likely())
        costs = BESIDE_A_SHOUT if is_beside else ALONE
        expected = (
            shout * costs.missed,
            shout * costs.undecided + (1 - shout) * costs.needless_doubt,
            shout * (1 - right * (1 if follows else 1 - behind)) * costs.wrong
            + (1 - shout) * costs.invented,
        )
        if not (choice := int(np.argmin(expected))) or (must_name and not which):
            return None
        unsure = choice == 1
        is_named = must_name or (not unsure and (is_named or not name))
        chances = {one: opinion.animal(one) for one in self.in_play.animals}
        return Detection(opinion.at, name or None, animal if is_named else None, unsure, chances)

    def _least_for(self, player: int, animal: Animal, owners: second_look.Owners) -> float:
        """How sure it must be of the player.

        A call that somebody never gave sounds most like the take of a neighbour who did give it.
        """
        names = self._seating.players
        neighbours = next((one for one in self._seating.groups if names[player] in one), names)
        lacking = [n for n, one in enumerate(names) if animal not in self._voices[one].animals]
        rivals = [n for n in lacking if names[n] in neighbours and owners[n] != animal]
        if player in lacking or not rivals:
            return PLAYER_FROM
        return math.inf if animal == owners[player] else UNCOMPARED_PLAYER_FROM

    def _likely(self) -> list[Assessment]:
        return [one for one in self._waiting if one.shout > 0.5]

    def _animal(
        self, opinion: Opinion, vote: Vote | None, own: Animal | None, named: float
    ) -> tuple[Animal, float, bool]:
        """The likeliest, its chance, and whether to name it. `named` is by the second look."""
        if vote:
            odds = math.exp(vote.log_odds) * opinion.animal(None)
            which = odds / (odds + 1)
            return vote.animal, which, which >= VOTE_FROM and is_clear(opinion.candidate)
        animal = max(self.in_play.animals, key=opinion.animal)
        which = opinion.animal(animal)
        if animal != opinion.likeliest_animal:  # it is more like a call that has no take
            return animal, which, False
        if animal == own:  # so the player must be as sure as the animal
            return animal, which, bool(named * opinion.players.max() >= OWN_ANIMAL_FROM)
        return animal, max(which, named), named >= ANIMAL_FROM

    def _shows_who_sits_there(self, opinion: Opinion, detection: Detection | None) -> bool:
        """A player who has moved makes an unlikely shout, so a known call counts even then."""
        if not detection:  # it may be talk, which must not raise a doubt about proven seats
            is_open = not (self._seating.is_proven or self._follows(opinion.at))
            return opinion.is_a_known_call and is_open
        return opinion.is_a_known_call or opinion.shout > 0.5 or not detection.unsure

    def _note(self, opinion: Opinion, detection: Detection) -> None:
        candidate = opinion.candidate
        self._given.append(detection)
        if detection.player and not detection.unsure and not self._seating.moved:
            example = Example(candidate.embedding, None, frames=candidate.frames)
            self._recent.note(
                detection.at, self._voices[detection.player], example, detection.chances
            )

    def _is_in_another_seat(self, opinion: Opinion, whose: float) -> bool:
        """Whether its voice and its direction disagree."""
        if self._seating.is_swapped:
            return whose < MOVED_PLAYER_FROM
        if opinion.swapped is None:
            return False
        suspicion = self._seating.suspicion(opinion.candidate.onset.direction)
        return opinion.swapped + suspicion > weights.threshold("swapped")

    def _repeats(self, new: Detection) -> bool:
        """As the second half of "moo-moo" does."""
        recent = (one for one in self._given if new.at - one.at < ANSWER_S)
        return any(
            one.player == new.player and (one.player or one.animal == new.animal)
            for one in recent
            if new.unsure or not one.unsure
        )

    def _follows(self, at: float) -> bool:
        return any(at - one.at < ANSWER_S for one in self._given)


def _benefit_of_the_doubt(opinion: Opinion) -> float:
    """A raised voice must be let in where there are no takes, or none could ever be learnt."""
    comparison, player = opinion.comparison, opinion.players.argmax()
    is_untaught = (comparison.players == player) & [one is None for one in comparison.animals]
    raised = np.interp(opinion.level_db, (RAISED_FROM_DB, RAISED_DB), (0, 1))
    untaught = comparison.shares[is_untaught].sum() / (1 + comparison.takes[player]) ** 0.75
    return float(UNTAUGHT_LOG_ODDS * untaught * raised)
