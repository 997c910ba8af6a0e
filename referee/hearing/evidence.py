"""Fusing the network, the ridge head, MFCC and Vosk into the chances of each animal."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.hearing.matching import Match, softmax
from referee.hearing.network import Timing
from referee.hearing.recogniser import Vote
from referee.hearing.ridge import Role
from referee.hearing.sound import Floats
from referee.rules.animals import Animal

# What each opinion adds to the log odds that an animal led,
NETWORK_WEIGHT, OUTLINE_WEIGHT, HEAD_WEIGHT = 0.65, 2.0, 4.0
# and to the log odds that another was level with it.
LEVEL_PRIOR, TIE_WEIGHT, RIVAL_FIRST_WEIGHT, RIVAL_FOLLOWS_WEIGHT = -1.75, 3.5, 1.4, -1.1
WITNESS_WEIGHT = 0.75
SURE_SHOUTER = 0.9
# A recogniser's word alone, at this confidence and trust, is as likely as not.
WITNESS_EVEN, WITNESS_SLOPE = 0.45, 10.0


@dataclass(frozen=True)
class Case:
    """One animal's chances. Only one animal can lead, but several can have each timing."""

    animal: Animal
    leads_alone: float
    leads_level: float
    earlier: float
    first: float
    later: float
    delay: float  # from the onset to where its sound begins
    resemblance: float
    shouter: str | None

    @property
    def leads(self) -> float:
        return self.leads_alone + self.leads_level


def weigh(matches: Sequence[Match], untaught: Sequence[Animal], vote: Vote | None) -> list[Case]:
    """The likeliest to lead comes first."""
    pairs = zip(matches, _leads(matches), strict=True)
    fused = [replace(match, lead=lead + _favour(match.animal, vote)) for match, lead in pairs]
    nearest = max((match.resemblance for match in matches), default=0)
    fused += [_on_hearsay(animal, vote, nearest) for animal in untaught]
    leads = softmax(np.array([*(odds for match in fused for odds in match.lead), 0]))
    cases = []
    for match, (alone, level) in zip(fused, leads[:-1].reshape(-1, 2).tolist(), strict=True):
        timing = softmax(match.timing)[[Timing.EARLIER, Timing.FIRST, Timing.LATER]].tolist()
        earlier, first, later = timing
        shouter = match.shouter if match.shouter_chance >= SURE_SHOUTER else None
        chances = alone, level, earlier, first, later
        cases.append(Case(match.animal, *chances, match.delay, match.resemblance, shouter))
    return sorted(cases, key=lambda case: -case.leads)


def any_animal(cases: Sequence[Case]) -> float:
    """The chance that some animal led."""
    return sum(case.leads for case in cases)


def log_odds(chance: float) -> float:
    """Never beyond what a few thousand trials could show."""
    chance = min(max(chance, 1e-3), 1 - 1e-3)
    return math.log(chance / (1 - chance))


def _leads(matches: Sequence[Match]) -> Floats:
    """[animal, alone or level]. Only the network knows talk, so its odds of any animal stand."""
    heard = np.array([match.lead for match in matches])
    if len(matches) < 2:  # there is nothing to tell it apart from
        return heard
    outlines = np.array([match.resemblance for match in matches])
    roles = np.stack([match.roles for match in matches])
    first, follows = roles[:, Role.FIRST], roles[:, Role.FOLLOWS]
    favour = OUTLINE_WEIGHT * outlines + HEAD_WEIGHT * first
    leads: Floats = NETWORK_WEIGHT * heard + favour[:, None]
    leads[:, 1] += LEVEL_PRIOR + TIE_WEIGHT * roles[:, Role.TIES].sum()
    leads[:, 1] += RIVAL_FIRST_WEIGHT * _rivals(first) + RIVAL_FOLLOWS_WEIGHT * _rivals(follows)
    leads += np.logaddexp.reduce(heard, axis=None) - np.logaddexp.reduce(leads, axis=None)
    return leads


def _rivals(chances: Floats) -> Floats:
    """For each animal, the greatest of the other animals' chances."""
    greatest: Floats = (chances * (1 - np.eye(len(chances)))).max(axis=1)
    return greatest


def _favour(animal: Animal, vote: Vote | None) -> float:
    if not vote:
        return 0
    weight = WITNESS_WEIGHT * max(log_odds(vote.confidence * vote.trust), 0)
    return weight if vote.animal == animal else -weight


def _on_hearsay(animal: Animal, vote: Vote | None, resemblance: float) -> Match:
    word = vote.confidence * vote.trust if vote and vote.animal == animal else -1
    odds = WITNESS_SLOPE * (word - WITNESS_EVEN)
    timing = np.array([0, -np.inf, odds, -np.inf], np.float32)
    lead = np.array([odds, -np.inf], np.float32)
    return Match(animal, timing, lead, 0, resemblance, np.zeros(len(Role), np.float32), "", 0)
