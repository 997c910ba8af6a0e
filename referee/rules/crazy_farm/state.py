"""A game of Crazy Farm at one moment, and what each event does to it."""

import contextlib
from functools import cached_property
from itertools import pairwise

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from referee.errors import Refused
from referee.rules.chain import Chain
from referee.rules.crazy_farm import dealt, disputes, real_cards
from referee.rules.crazy_farm import events as ev
from referee.rules.crazy_farm.cards import Cards
from referee.rules.crazy_farm.duel import Claim, Duel, gap
from referee.rules.crazy_farm.position import FarmPosition, winners_by
from referee.rules.crazy_farm.rest import (
    CONFIRMS_MS,
    CONFIRMS_UNSURE_MS,
    Rest,
    Standing,
    by_different_players,
    standing_in,
)
from referee.rules.crazy_farm.setup import (
    DUEL_MS,
    DUEL_MS_BEFORE_FORMAT_3,
    REST_MS,
    TIE_MS,
    TOKENS,
    FarmSetup,
)
from referee.rules.events import Event, Redo, Undo, name_of

MASHING_MS = 500
MASHING_WITH_RESTS_MS = 1000
DRUMMING_MS = 2000
EARLY_MS = 500  # a press or shout that is no claim belongs to a duel that opens this soon after
_EARLY_KEPT = 32
_DOUBTS_KEPT = 8  # more than one player can shout while the first of them waits


class Doubt(Struct, frozen=True):
    """A claim that counts only if another follows, with all that is needed to open its duel."""

    claim: Claim
    before: "CrazyFarmState"
    since: Chain[Event]  # itself, and what has followed that may belong to its duel
    waits_ms: float
    is_doubtful: bool  # and not merely unsure

    def is_confirmed_by(self, claim: Claim) -> bool:
        if self.is_doubtful:
            return by_different_players(self.claim, claim)
        is_own = claim.player is not None and claim.player == self.claim.player
        return not (is_own and (claim.unsure or claim.t == self.claim.t))


class CrazyFarmState(Struct, frozen=True, dict=True):
    setup: FarmSetup
    timing: ev.Timing
    tie_ms: float
    duel_ms: float
    closed: FarmPosition  # as it stood before the open duel
    past: Chain[FarmPosition]
    undone: Chain[FarmPosition]
    last_presses: dict[str, tuple[float, ...]]  # each player's latest two
    early: tuple[ev.Buzz | ev.Shout, ...] = ()
    duel: Duel | None = None  # open until a later event shows that its time has passed
    answer: ev.Settle | None = None  # given while the duel was open
    rest_ms: float = REST_MS
    last_rest_ms: float | None = None  # of the rest after the closed duel, until an event ends it
    doubts: tuple[Doubt, ...] = ()
    switched_to: ev.Timing | None = None

    @classmethod
    def start(cls, setup: FarmSetup) -> "CrazyFarmState":
        cards = None
        if setup.box_deals:
            decks = {player.name: player.deck or () for player in setup.players}
            cards = Cards(decks, dict.fromkeys(decks, ()), setup.first or setup.names[0])
        tie_ms = TIE_MS[setup.timing] if setup.tie_ms is None else setup.tie_ms
        position = FarmPosition(setup.animals, Chain(), cards=cards)
        duel_ms = setup.duel_ms or (DUEL_MS if setup.format >= 3 else DUEL_MS_BEFORE_FORMAT_3)
        state = cls(setup, setup.timing, tie_ms, duel_ms, position, Chain(), Chain(), {})
        return state if setup.rest_ms is None else replace(state, rest_ms=setup.rest_ms)

    @cached_property
    def position(self) -> FarmPosition:
        """How the game stands if nothing more is pressed or shouted."""
        if self.duel is None:
            return self.closed
        if self.closed.cards:
            return dealt.judge(self.setup, self.closed, self.closed.cards, self.duel)
        ruling = real_cards.judge(self.setup, self.duel)
        if self.answer:
            try:
                ruling = disputes.settle(self.setup, ruling, self.answer)
            except Refused:
                return self.closed.ruled(self.setup, ruling)  # a later claim changed the question
        return self.closed.ruled(self.setup, ruling)

    @property
    def winners(self) -> tuple[str, ...]:
        return self.position.winners

    @property
    def chosen_timing(self) -> ev.Timing:
        """What the table wants its duels timed by, even while the microphone is lost."""
        return self.switched_to or self.setup.timing

    @property
    def has_just_turned_a_token(self) -> bool:
        """Whether that is what undo would take back."""
        is_closed = bool(self.past) and self.position is self.closed
        return is_closed and self.past.latest.tokens < self.closed.tokens

    @property
    def can_undo(self) -> bool:
        return bool(self.past) or self.position is not self.closed

    @property
    def can_redo(self) -> bool:
        return bool(self.undone) and self.position is self.closed

    def open_duel(self, t: float) -> Duel | None:
        return self.duel if self.duel and t < self.duel.closes else None

    @cached_property
    def rest(self) -> Rest | None:
        """The one that follows the latest duel, even if that is still open."""
        rest_ms = self.rest_ms if self.duel else self.last_rest_ms
        if rest_ms is None or not self.setup.has_rests:
            return None
        return Rest.after(self.setup, self.position.rulings.latest, rest_ms)

    @property
    def quiet_at(self) -> float | None:
        """When the latest duel, its rest and any doubtful claim are all over."""
        ends = [doubt.claim.t + doubt.waits_ms for doubt in self.doubts]
        if self.rest:
            ends.append(self.rest.ends)
        return max([*ends, self.duel.closes] if self.duel else ends, default=None)

    def is_mashing(self, press: ev.Buzz) -> bool:
        presses = (*self.last_presses.get(press.player, ()), press.t)
        gaps = [gap(*pair) for pair in pairwise(presses)]
        if self.setup.allows_for_noise and len(gaps) == 2 and max(gaps) < DRUMMING_MS:
            return True
        mashing_ms = MASHING_WITH_RESTS_MS if self.setup.has_rests else MASHING_MS
        return bool(gaps) and gaps[-1] < mashing_ms

    def after(self, event: Event) -> "CrazyFarmState":
        table = self._at(event.t)
        match event:
            case ev.Buzz():
                latest = (*self.last_presses.get(event.player, ())[-1:], event.t)
                pressed = replace(table, last_presses={**self.last_presses, event.player: latest})
                return pressed if self.is_mashing(event) else pressed._heard(event)
            case ev.Shout():
                self._check(event)
                return table._heard(event)
            case ev.Set():
                return table._set(event)._noting(event)
            case ev.Settle() if not self.setup.box_deals:
                return table._settled(event)._noting(event)
        table = replace(table._closing(), last_rest_ms=None, doubts=())
        if isinstance(event, Undo | Redo):
            return table._undo() if isinstance(event, Undo) else table._redo()
        position = table._told(event)
        return table if position is table.closed else table._stepped(position)

    def result(self) -> dict[str, object]:
        position, cards = self.position, self.position.cards
        counted = cards and {
            name: {"deck": len(cards.decks[name]), "discard": len(cards.piles[name])}
            for name in self.setup.names
        }
        return {
            "rulings": [to_builtins(ruling.verdict) for ruling in position.rulings],
            "tokens": position.tokens,
            "over": position.over,
            "winners": list(position.winners),
            "animals": dict(position.animals),
            "turn": cards.turn if cards and not position.over else None,
            "cards": counted,
        }

    def _at(self, t: float) -> "CrazyFarmState":
        """With whatever has run out by then closed."""
        table = self if self.open_duel(t) else self._closing()
        waiting = tuple(each for each in table.doubts if gap(each.claim.t, t) <= each.waits_ms)
        return table if len(waiting) == len(table.doubts) else replace(table, doubts=waiting)

    def _closing(self) -> "CrazyFarmState":
        if self.duel is None:
            return self
        if self.position is self.closed:
            return replace(self, duel=None)
        return replace(self._stepped(self.position), last_rest_ms=self.rest_ms)

    def _stepped(self, position: FarmPosition) -> "CrazyFarmState":
        past = self.past.plus(self.closed)
        return replace(self, closed=position, past=past, undone=Chain(), duel=None, answer=None)

    def _undo(self) -> "CrazyFarmState":
        if not self.past:
            return self
        undone = self.undone.plus(self.closed)
        return replace(self, closed=self.past.latest, past=self.past.earlier, undone=undone)

    def _redo(self) -> "CrazyFarmState":
        if not self.undone:
            return self
        past = self.past.plus(self.closed)
        return replace(self, closed=self.undone.latest, past=past, undone=self.undone.earlier)

    def _set(self, change: ev.Set) -> "CrazyFarmState":
        keys = ("tie_ms", "duel_ms", "rest_ms", "timing")
        changes = {key: getattr(change, key) for key in keys if getattr(change, key) is not None}
        if not changes:
            raise Refused('"set" needs "tie_ms" or "duel_ms"')
        if change.chosen and change.timing:
            changes["switched_to"] = change.timing
        same_claims = change.timing in (None, self.timing)
        return replace(self, doubts=self.doubts if same_claims else (), **changes)

    def _check(self, shout: ev.Shout) -> None:
        if shout.animal is None and self.setup.format < 2:
            raise Refused('"animal" is missing')
        if not (shout.animal or shout.player or shout.unsure):
            raise Refused('a shout needs an "animal" or a "player", unless it is "unsure"')

    def _heard(self, event: ev.Buzz | ev.Shout) -> "CrazyFarmState":
        if self.closed.over:
            return self
        shout = event if isinstance(event, ev.Shout) else None
        if shout and self._is_only_a_noise(shout):
            return self
        if (shout is None) == ((self.duel or self).timing is ev.Timing.SHOUTS):  # it is no claim
            if self.duel:
                return replace(self, duel=self.duel.noting(event))._noting(event)
            return replace(self, early=(*self.early, event)[-_EARLY_KEPT:])._noting(event)
        if shout and self._is_nobodys(shout):
            return self
        head_start = self.setup.player(event.player).head_start_ms if event.player else 0
        claim = Claim(event.player, event.t, event.t - head_start, shout)
        standing = self._standing(claim)
        if standing is Standing.IGNORED:
            return replace(self, duel=self.duel and self.duel.noting(event))
        may_be_a_cough = claim.unsure and self.setup.allows_for_noise and not self.duel
        for doubt in self.doubts:
            if doubt.is_confirmed_by(claim) and (doubt.claim.unsure or not may_be_a_cough):
                return self._confirmed(doubt)._at(event.t)._heard(event)
        is_doubtful = standing is Standing.DOUBTFUL
        if not (is_doubtful or may_be_a_cough):
            return self._claimed(claim, event)
        waits_ms = CONFIRMS_UNSURE_MS if may_be_a_cough else CONFIRMS_MS
        doubt = Doubt(claim, replace(self, doubts=()), Chain(), waits_ms, is_doubtful)
        return replace(self, doubts=(*self.doubts, doubt)[-_DOUBTS_KEPT:])._noting(event)

    def _standing(self, claim: Claim) -> Standing:
        if self.duel and self.setup.has_rests:
            return standing_in(self.duel, claim)
        if self.rest and claim.t < self.rest.ends:
            named = (name for name, own in self.closed.animals.items() if own == claim.animal)
            return self.rest.standing(claim.player or self.setup.other_of_two(next(named, None)))
        return Standing.COUNTS

    def _claimed(self, claim: Claim, event: ev.Buzz | ev.Shout) -> "CrazyFarmState":
        duel = (self.duel or self._opening(event.t)).noting(event).claimed(claim)
        return replace(self, duel=duel, early=(), doubts=())

    def _noting(self, event: Event) -> "CrazyFarmState":
        if not self.doubts:
            return self
        doubts = (replace(doubt, since=doubt.since.plus(event)) for doubt in self.doubts)
        return replace(self, doubts=tuple(doubts))

    def _confirmed(self, doubt: Doubt) -> "CrazyFarmState":
        """Goes back to a doubtful claim, and opens a duel there."""
        table, (first, *since) = doubt.before, doubt.since
        for answer in since:
            if isinstance(answer, ev.Settle):  # it was given of the earlier duel
                with contextlib.suppress(Refused):
                    table = table._settled(answer)
        assert isinstance(first, ev.Buzz | ev.Shout)
        table = replace(table._closing(), last_presses=self.last_presses)
        if not (isinstance(first, ev.Shout) and table._is_nobodys(first)):
            table = table._claimed(doubt.claim, first)
        for event in since:
            if isinstance(event, ev.Set):
                table = table._at(event.t)._set(event)
            elif isinstance(event, ev.Buzz | ev.Shout):
                table = table._at(event.t)._heard(event)
        return table

    def _is_only_a_noise(self, shout: ev.Shout) -> bool:
        """No animal was heard, and the box can see that the player has nothing to shout about."""
        cards = self.closed.cards
        if cards is None or shout.animal or not shout.player:
            return False
        return self.setup.allows_for_noise and not cards.matches(shout.player)

    def _is_nobodys(self, shout: ev.Shout) -> bool:
        """An unknown voice that names no animal in play, or none that anybody matches."""
        if shout.player:
            return False
        cards = self.closed.cards
        return not any(
            shout.animal in (animal, None) and (cards is None or cards.matches(owner))
            for owner, animal in self.closed.animals.items()
        )

    def _opening(self, t: float) -> Duel:
        duel = Duel(t, round(t + self.duel_ms, 3), self.timing, self.tie_ms, self.closed.animals)
        for event in self.early:
            if gap(event.t, t) <= EARLY_MS:
                duel = duel.noting(event)
        return duel

    def _settled(self, answer: ev.Settle) -> "CrazyFarmState":
        if not self.position.rulings:
            raise Refused("there is no ruling to settle yet")
        asked = self.position.rulings.latest
        ruling = disputes.settle(self.setup, asked, answer)
        if ruling == asked:
            return self
        if self.duel:
            return replace(self, answer=ev.Settle(answer.t, ruling.winner, ruling.loser))

        # The answer belongs to the duel, so it outlasts the undoing of a token turned since.
        past, since = self.past.plus(self.closed), []
        while past and past.latest.rulings and past.latest.rulings.latest is asked:
            since.append(past.latest.unruled(self.setup).ruled(self.setup, ruling))
            past = past.earlier
        for position in reversed(since[1:]):
            past = past.plus(position)
        return replace(self, closed=since[0], past=past, undone=Chain())

    def _told(self, event: Event) -> FarmPosition:
        """The standing after an event that closes the open duel."""
        position = self.closed
        if position.cards:
            if not isinstance(event, ev.Flip):
                raise Refused(f'there is no "{name_of(event)}" when the box deals Crazy Farm')
            return position if position.over else dealt.flip(position, position.cards, event.t)
        match event:
            case ev.CrazyFarm():
                return position if position.over else replace(position, tokens=position.tokens + 1)
            case ev.Out():
                return position if position.winners else replace(position, winners=(event.player,))
            case ev.FaceUp():
                return position.facing_up(self.setup, event)
            case ev.Dispute():
                return self._disputed(event)
            case ev.Counts() | ev.Winners() if position.tokens < TOKENS:
                raise Refused(f'"{name_of(event)}" comes only after the third token')
            case ev.Counts():
                return replace(position, winners=winners_by(self.setup, event))
            case ev.Winners():
                if not event.players:
                    raise Refused('"winners" needs at least one of the "players"')
                return replace(position, winners=self.setup.in_seat_order(event.players))
        raise Refused(f'there is no "{name_of(event)}" in Crazy Farm with real cards')

    def _disputed(self, dispute: ev.Dispute) -> FarmPosition:
        if not self.closed.rulings:
            raise Refused("there is no ruling to dispute yet")
        position = self.closed.unruled(self.setup)
        for ruling in disputes.overrule(self.setup, self.closed.rulings.latest, dispute):
            position = position.ruled(self.setup, ruling)
        return position
