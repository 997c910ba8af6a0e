"""What the referee says of a duel."""

from enum import StrEnum

from msgspec import Struct

from referee.rules.crazy_farm.duel import Duel
from referee.rules.crazy_farm.events import Reason


class Kind(StrEnum):
    WIN = "win"
    TIE = "tie"
    WRONG_SOUND = "wrong_sound"
    NO_MATCH = "no_match"
    ANNULLED = "annulled"
    UNDECIDED = "undecided"


class Verdict(Struct, frozen=True):
    """A ruling's public fields, as printed and recorded."""

    kind: Kind
    winner: str | None = None
    loser: str | None = None
    players: tuple[str, ...] = ()
    margin_ms: float | None = None
    disputed: bool = False


class Ruling(Struct, frozen=True):
    kind: Kind
    duel: Duel
    claimant: str | None = None  # whose claim came first, whatever disputes say afterwards
    opponent: str | None = None
    winner: str | None = None
    loser: str | None = None
    players: tuple[str, ...] = ()
    reason: Reason | None = None
    overruled: "Ruling | None" = None  # what the dispute replaced
    seen_by: float | None = None  # what the camera sees until then may still change it

    @classmethod
    def win(cls, duel: Duel, claimant: str | None, opponent: str | None) -> "Ruling":
        return cls(Kind.WIN, duel, claimant, opponent, winner=claimant, loser=opponent)

    @classmethod
    def wrong_sound(cls, duel: Duel, claimant: str | None, opponent: str | None) -> "Ruling":
        return cls(Kind.WRONG_SOUND, duel, claimant, opponent, winner=opponent, loser=claimant)

    @classmethod
    def no_match(cls, duel: Duel, claimant: str | None, opponent: str | None = None) -> "Ruling":
        return cls(Kind.NO_MATCH, duel, claimant, opponent, loser=claimant)

    @property
    def decided(self) -> bool:
        """Whether one player lost to another."""
        return self.kind in (Kind.WIN, Kind.WRONG_SOUND)

    @property
    def moves(self) -> tuple[tuple[str, str], ...]:
        """Whose pile goes under whose deck, as far as that is known."""
        if self.kind is Kind.TIE:
            return tuple(zip(self.players, self.players[1:] + self.players[:1], strict=True))
        giver = self.loser if self.kind is Kind.NO_MATCH else self.winner
        return ((giver, self.loser),) if giver and self.loser else ()

    @property
    def came_first(self) -> bool:
        """The duel's margin is this ruling's too, unless it follows somebody else's false call."""
        return self.duel.claims[0].player in (None, self.claimant)

    @property
    def certain_at(self) -> float:
        """When no claim still to come could be ahead of this ruling's, or level with it."""
        duel, setup = self.duel, self.duel.setup
        claimed = {claim.player: claim for claim in reversed(duel.claims)}
        waiting = [player.head_start_ms for player in setup.players if player.name not in claimed]
        own = claimed.get(self.claimant, duel.claims[0])
        certain = min(own.at + duel.tie_ms + max(waiting), duel.joins_until) if waiting else own.t
        return max(certain, own.t)

    @property
    def verdict(self) -> Verdict:
        disputed = self.reason is not None
        margin_ms = self.duel.margin_ms
        return Verdict(self.kind, self.winner, self.loser, self.players, margin_ms, disputed)
