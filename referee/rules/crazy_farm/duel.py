"""A duel gathers the presses and shouts that belong together. Others judge them."""

from msgspec import Struct
from msgspec.structs import replace

from referee.rules.animals import Animal
from referee.rules.crazy_farm.events import Buzz, Shout, Timing
from referee.rules.crazy_farm.setup import Animals, FarmSetup
from referee.rules.crazy_farm.sightings import SeenTops

ANSWERED_MS = 1500  # a duel closes this long after its second claim
JOINS_MS = 500  # with rests, a further claim later than this after the second is doubtful


def gap(earlier: float, later: float) -> float:
    """Rounded, so that 1040.1 - 1000.1 is still inside a 40 ms window."""
    return round(later - earlier, 3)


class Claim(Struct, frozen=True):
    player: str | None  # None for a shout in an unknown voice
    t: float
    at: float  # `t` less the player's head start
    shout: Shout | None = None
    tops: SeenTops | None = None  # if a camera has seen anything

    @property
    def unsure(self) -> bool:
        return self.shout is not None and self.shout.unsure

    @property
    def animal(self) -> Animal | None:
        return self.shout.animal if self.shout else None


class Duel(Struct, frozen=True):
    setup: FarmSetup  # as it was when the duel opened
    opened: float
    closes: float
    timing: Timing
    tie_ms: float
    animals: Animals
    claims: tuple[Claim, ...] = ()  # earliest first, after head starts
    presses: tuple[Buzz, ...] = ()  # each player's first
    shouts: tuple[Shout, ...] = ()
    answered: float | None = None  # when its second claim came

    def owner(self, animal: Animal | None) -> str | None:
        return next((player for player, own in self.animals.items() if own == animal), None)

    def level(self, first: Claim, other: Claim) -> bool:
        return gap(first.at, other.at) <= self.tie_ms

    @property
    def joins_until(self) -> float:
        """No further player's claim can be a part of it after this."""
        if self.answered is None or not self.setup.has_rests:
            return self.closes
        return min(self.closes, self.answered + JOINS_MS)

    @property
    def level_claims(self) -> list[Claim]:
        return [claim for claim in self.claims if self.level(self.claims[0], claim)]

    @property
    def margin_ms(self) -> float | None:
        return gap(self.claims[0].at, self.claims[1].at) if len(self.claims) > 1 else None

    @property
    def took_part(self) -> list[str]:
        """Those known to have pressed, and then those known to have shouted."""
        events: tuple[Buzz | Shout, ...] = (*self.presses, *self.shouts)
        return list(dict.fromkeys(event.player for event in events if event.player))

    def shout_of(self, player: str) -> Shout | None:
        """Their own first shout, or else the first unknown one that is not aimed at them."""
        for shout in self.shouts:
            if shout.player == player:
                return shout
        unknown = (shout for shout in self.shouts if shout.player is None and shout.animal)
        return next((shout for shout in unknown if shout.animal != self.animals[player]), None)

    def named_by(self, player: str) -> str | None:
        """The opponent whom a player is first known to have named."""
        named = (self.owner(shout.animal) for shout in self.shouts if shout.player == player)
        return next((other for other in named if other not in (None, player)), None)

    def noting(self, event: Buzz | Shout) -> "Duel":
        """Repeats tell nothing new, and leaving them out keeps a duel small."""
        if isinstance(event, Buzz):
            if any(press.player == event.player for press in self.presses):
                return self
            return replace(self, presses=(*self.presses, event))
        for shout in self.shouts:
            if _names(event, shout):
                return self._naming(shout, replace(shout, animal=event.animal))
        if any(_same_shout(shout, event) for shout in self.shouts):
            return self
        return replace(self, shouts=(*self.shouts, event))

    def claimed(self, claim: Claim) -> "Duel":
        if not self.counts(claim):
            return self
        closes, answered = self.closes, self.answered
        if len(self.claims) == 1:
            closes, answered = min(closes, round(claim.t + ANSWERED_MS, 3)), claim.t
        claims = sorted((*self.claims, claim), key=lambda each: each.at)
        standing = (each for each in claims if not each.unsure or self.level(claims[0], each))
        return replace(self, closes=closes, answered=answered, claims=tuple(standing))

    def without(self, player: str) -> "Duel":
        """The duel as if this player had kept out of it."""
        claims = [claim for claim in self.claims if claim.player != player]
        return replace(
            self,
            claims=tuple(claims),
            presses=tuple(press for press in self.presses if press.player != player),
            shouts=tuple(shout for shout in self.shouts if shout.player != player),
        )

    def counts(self, claim: Claim) -> bool:
        """Not a repeat, nor an unsure shout that is behind."""
        if claim.player and any(earlier.player == claim.player for earlier in self.claims):
            return False
        if claim.shout is None or not self.claims:
            return True
        if claim.unsure and not self.level(self.claims[0], claim):
            return False
        named = [each.animal for each in self.claims if each.animal and not each.player]
        return claim.animal not in named

    def _naming(self, placed: Shout, named: Shout) -> "Duel":
        claims = (replace(c, shout=named) if c.shout is placed else c for c in self.claims)
        shouts = (named if shout is placed else shout for shout in self.shouts)
        return replace(self, claims=tuple(claims), shouts=tuple(shouts))


def _names(later: Shout, shout: Shout) -> bool:
    """An array of microphones knows who shouted sooner than it knows what."""
    same = (later.t, later.player) == (shout.t, shout.player)
    return same and bool(later.player and later.animal) and not shout.animal


def _same_shout(one: Shout, other: Shout) -> bool:
    return (one.animal, one.player, one.unsure) == (other.animal, other.player, other.unsure)
