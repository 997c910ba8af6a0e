"""Between duels, while a pile moves: which claims count, which are doubtful and which ignored."""

from enum import Enum, auto

from msgspec import Struct

from referee.rules.crazy_farm.duel import JOINS_MS, Claim, Duel, gap
from referee.rules.crazy_farm.ruling import Ruling
from referee.rules.crazy_farm.setup import FarmSetup

CONFIRMS_MS = 1500  # a doubtful claim opens a duel if another player's follows this soon
CONFIRMS_UNSURE_MS = 1000  # and so does an unsure shout, which may have been a cough


class Standing(Enum):
    COUNTS = auto()
    DOUBTFUL = auto()
    IGNORED = auto()


class Rest(Struct, frozen=True):
    begins: float
    ends: float
    winner: str | None  # whose claims are ignored
    doubted: tuple[str | None, ...]  # whose claims are doubtful; None is an unknown voice

    @classmethod
    def after(cls, setup: FarmSetup, ruling: Ruling, rest_ms: float) -> "Rest":
        duel = ruling.duel
        doubted: tuple[str | None, ...] = (*setup.names, None)
        if len(duel.claims) > 1:
            doubted = setup.in_seat_order((ruling.loser, *ruling.players))
        doubted = tuple(name for name in doubted if not name or name != ruling.winner)
        return cls(duel.closes, round(duel.closes + rest_ms, 3), ruling.winner, doubted)

    def standing(self, claimant: str | None) -> Standing:
        if claimant and claimant == self.winner:
            return Standing.IGNORED
        return Standing.DOUBTFUL if claimant in self.doubted else Standing.COUNTS


def standing_in(duel: Duel, claim: Claim) -> Standing:
    if not duel.counts(claim):
        return Standing.IGNORED
    late = duel.answered is not None and gap(duel.answered, claim.t) > JOINS_MS
    return Standing.DOUBTFUL if late else Standing.COUNTS


def by_different_players(one: Claim, other: Claim) -> bool:
    """An unknown voice is told from another only by the animal that it names."""
    return one.player != other.player if one.player and other.player else one.animal != other.animal
