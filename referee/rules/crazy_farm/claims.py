"""Gathering presses and shouts into duels.

Most claims open a duel or join the open one at once. A doubtful claim has to wait, because it
counts only if another player's claim follows it. For example, with real cards:

       0 ms  Lily presses  This opens a duel.
     200 ms  Noah presses  This joins it, and it will now close at 1,700 ms.
     900 ms  Mia presses   This is over 500 ms after the second claim, so it is pending.
    1100 ms  Tom presses   This confirms Mia's claim.

A pending claim keeps the state from just before it, and every event that has followed it. So at
1,100 ms the game goes back to 900 ms, closes the first duel there, opens one with Mia's claim, and
hears the later events again. Lily beats Noah, and Mia beats Tom. Without Tom's press, Mia's claim
is dropped at 2,400 ms, and nothing has to be undone.
"""

import contextlib
from functools import cached_property
from typing import Self, cast

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Refused
from referee.rules.chain import Chain
from referee.rules.crazy_farm import seen_cards
from referee.rules.crazy_farm.duel import Claim, Duel, gap
from referee.rules.crazy_farm.events import Buzz, Set, Settle, Shout, Timing
from referee.rules.crazy_farm.mashing import LatestPresses
from referee.rules.crazy_farm.rest import (
    CONFIRMS_MS,
    CONFIRMS_UNSURE_MS,
    Rest,
    Standing,
    by_different_players,
    standing_in,
)
from referee.rules.crazy_farm.sightings import SeenTops, Sightings
from referee.rules.crazy_farm.steps import Steps
from referee.rules.events import Event

EARLY_MS = 500  # a press or shout that is no claim belongs to a duel that opens this soon after
_EARLY_KEPT = 32
_PENDING_KEPT = 8  # more than one player can shout while the first of them waits


class PendingClaim(Struct, frozen=True):
    """A claim that counts only if another follows, with all that is needed to open its duel."""

    claim: Claim
    before: "Claims"
    since: Chain[Event]  # itself, and what has followed that may belong to its duel
    waits_ms: float
    is_doubtful: bool  # and not merely unsure

    def is_confirmed_by(self, claim: Claim) -> bool:
        if self.is_doubtful:
            return by_different_players(self.claim, claim)
        is_own = claim.player is not None and claim.player == self.claim.player
        return not (is_own and (claim.unsure or claim.t == self.claim.t))


class Claims(Steps, frozen=True, dict=True, kw_only=True):
    timing: Timing
    tie_ms: float
    duel_ms: float
    rest_ms: float
    switched_to: Timing | None = None
    presses: LatestPresses = LatestPresses()
    early: tuple[Buzz | Shout, ...] = ()
    last_rest_ms: float | None = None  # of the rest after the closed duel, until an event ends it
    pending: tuple[PendingClaim, ...] = ()
    sightings: Sightings = Sightings()

    @cached_property
    def rest(self) -> Rest | None:
        """The one that follows the latest duel, even if that is still open."""
        rest_ms = self.rest_ms if self.duel else self.last_rest_ms
        if rest_ms is None or not self.setup.has_rests:
            return None
        return Rest.after(self.setup, self.position.rulings.latest, rest_ms)

    @property
    def quiet_at(self) -> float | None:
        """When the latest duel, its rest and any pending claim are all over."""
        ends = [each.claim.t + each.waits_ms for each in self.pending]
        if self.rest:
            ends.append(self.rest.ends)
        return max([*ends, self.duel.closes] if self.duel else ends, default=None)

    def is_mashing(self, press: Buzz) -> bool:
        return self.presses.is_mashing(self.setup, press)

    def is_a_claim(self, event: Buzz | Shout) -> bool:
        """Whether it is of the kind that times its player. The other kind only adds detail."""
        table = self.duel or self
        has_a_buzzer = event.player is not None and table.setup.player(event.player).uses_buzzer
        return isinstance(event, Buzz) == (table.timing is Timing.BUZZERS or has_a_buzzer)

    def claim_of(self, event: Buzz | Shout) -> Claim:
        setup = (self.duel or self).setup
        head_start = setup.player(event.player).head_start_ms if event.player else 0
        shout = event if isinstance(event, Shout) else None
        return Claim(event.player, event.t, event.t - head_start, shout, self.tops_at(event.t))

    def tops_at(self, t: float) -> SeenTops | None:
        if not self.sightings.looks:
            return None
        spent = set(seen_cards.spent(self.closed.rulings))
        return self.sightings.for_a_claim(self.setup.names, t, spent)

    @cached_property
    def tops_showing(self) -> SeenTops:
        spent = set(seen_cards.spent(self.position.rulings))
        return self.sightings.showing_matches(self.setup.names, spent)

    def is_nobodys(self, shout: Shout) -> bool:
        """An unknown voice that names no animal in play, or none that anybody matches."""
        if shout.player:
            return False
        cards = self.closed.cards
        return not any(
            shout.animal in (animal, None) and (cards is None or cards.matches(owner))
            for owner, animal in self.closed.animals.items()
        )

    def _at(self, t: float) -> Self:
        """With whatever has run out by then closed."""
        table = self if self.open_duel(t) else self._closing()
        waiting = tuple(each for each in table.pending if gap(each.claim.t, t) <= each.waits_ms)
        return table if len(waiting) == len(table.pending) else replace(table, pending=waiting)

    def _closing(self) -> Self:
        if self.duel is None:
            return self
        if self.position is self.closed:
            return replace(self, duel=None)
        return replace(self._stepped(self.position), last_rest_ms=self.rest_ms)

    def _interrupted(self) -> Self:
        """The open duel closes, and no rest follows it."""
        return replace(self._closing(), last_rest_ms=None, pending=())

    def _set(self, change: Set) -> Self:
        keys = ("tie_ms", "duel_ms", "rest_ms", "timing")
        changes = {key: getattr(change, key) for key in keys if getattr(change, key) is not None}
        if not changes:
            raise Refused('"set" needs "tie_ms" or "duel_ms"')
        if change.chosen and change.timing:
            changes["switched_to"] = change.timing
        same_claims = change.timing in (None, self.timing)
        return replace(self, pending=self.pending if same_claims else (), **changes)

    def _pressed(self, press: Buzz) -> Self:
        pressed = replace(self, presses=self.presses.plus(press))
        return pressed if self.is_mashing(press) else pressed._heard(press)

    def _heard(self, event: Buzz | Shout) -> Self:
        if self.closed.over or (isinstance(event, Shout) and self._is_only_a_noise(event)):
            return self
        if not self.is_a_claim(event):
            if self.duel:
                return replace(self, duel=self.duel.noting(event))._noting(event)
            return replace(self, early=(*self.early, event)[-_EARLY_KEPT:])._noting(event)
        if isinstance(event, Shout) and self.is_nobodys(event):
            return self
        claim = self.claim_of(event)
        standing = self._standing(claim)
        if standing is Standing.IGNORED:
            return replace(self, duel=self.duel and self.duel.noting(event))
        if claim.tops and seen_cards.counts_for_nothing(
            self.duel or self._opening(event.t), claim, self.closed.rulings, self.sightings
        ):
            return self
        may_be_a_cough = claim.unsure and self.setup.allows_for_noise and not self.duel
        for earlier in self.pending:
            if earlier.is_confirmed_by(claim) and (earlier.claim.unsure or not may_be_a_cough):
                return self._confirmed(earlier)._at(event.t)._heard(event)
        is_doubtful = standing is Standing.DOUBTFUL
        if not (is_doubtful or may_be_a_cough):
            return self._claimed(event)
        waits_ms = CONFIRMS_UNSURE_MS if may_be_a_cough else CONFIRMS_MS
        pending = PendingClaim(claim, replace(self, pending=()), Chain(), waits_ms, is_doubtful)
        return replace(self, pending=(*self.pending, pending)[-_PENDING_KEPT:])._noting(event)

    def _standing(self, claim: Claim) -> Standing:
        if self.duel and self.setup.has_rests:
            return standing_in(self.duel, claim)
        if self.rest and claim.t < self.rest.ends:
            named = (name for name, own in self.closed.animals.items() if own == claim.animal)
            return self.rest.standing(claim.player or self.setup.other_of_two(next(named, None)))
        return Standing.COUNTS

    def _claimed(self, event: Buzz | Shout) -> Self:
        duel = (self.duel or self._opening(event.t)).noting(event).claimed(self.claim_of(event))
        return replace(self, duel=duel, early=(), pending=())

    def _noting(self, event: Event) -> Self:
        if not self.pending:
            return self
        pending = (replace(each, since=each.since.plus(event)) for each in self.pending)
        return replace(self, pending=tuple(pending))

    def _confirmed(self, pending: PendingClaim) -> Self:
        """Goes back to a pending claim, and opens a duel there."""
        table, (first, *since) = cast(Self, pending.before), pending.since
        for answer in since:
            if isinstance(answer, Settle):  # it was given of the earlier duel
                with contextlib.suppress(Refused):
                    table = table._settled(answer)
        assert isinstance(first, Buzz | Shout)
        table = replace(
            table._closing(), presses=self.presses, setup=self.setup, sightings=self.sightings
        )
        if not (isinstance(first, Shout) and table.is_nobodys(first)):
            table = table._claimed(first)
        for event in since:
            if isinstance(event, Set):
                table = table._at(event.t)._set(event)
            elif isinstance(event, Buzz | Shout):
                table = table._at(event.t)._heard(event)
        return table

    def _is_only_a_noise(self, shout: Shout) -> bool:
        """No animal was heard, and the box can see that the player has nothing to shout about."""
        cards = self.closed.cards
        if cards is None or shout.animal or not shout.player:
            return False
        return self.setup.allows_for_noise and not cards.matches(shout.player)

    def _opening(self, t: float) -> Duel:
        closes = round(t + self.duel_ms, 3)
        duel = Duel(self.setup, t, closes, self.timing, self.tie_ms, self.closed.animals)
        for event in self.early:
            if gap(event.t, t) <= EARLY_MS:
                duel = duel.noting(event)
        return duel
