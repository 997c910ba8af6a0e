"""A game of Crazy Farm at one moment, and what each event does to it."""

from functools import cached_property

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from referee.errors import Refused
from referee.rules.chain import Chain
from referee.rules.crazy_farm import dealt, disputes, real_cards
from referee.rules.crazy_farm import events as ev
from referee.rules.crazy_farm.cards import Cards
from referee.rules.crazy_farm.duel import Claim, Duel, gap
from referee.rules.crazy_farm.position import FarmPosition, winners_by
from referee.rules.crazy_farm.setup import DUEL_MS, TIE_MS, TOKENS, FarmSetup
from referee.rules.events import Event, Redo, Undo, name_of

MASHING_MS = 500
EARLY_MS = 500  # a press or shout that is no claim belongs to a duel that opens this soon after
_EARLY_KEPT = 32


class CrazyFarmState(Struct, frozen=True, dict=True):
    setup: FarmSetup
    timing: ev.Timing
    tie_ms: float
    duel_ms: float
    closed: FarmPosition  # as it stood before the open duel
    past: Chain[FarmPosition]
    undone: Chain[FarmPosition]
    last_press: dict[str, float]
    early: tuple[ev.Buzz | ev.Shout, ...] = ()
    duel: Duel | None = None  # open until a later event shows that its time has passed
    answer: ev.Settle | None = None  # given while the duel was open

    @classmethod
    def start(cls, setup: FarmSetup) -> "CrazyFarmState":
        cards = None
        if setup.box_deals:
            decks = {player.name: player.deck or () for player in setup.players}
            cards = Cards(decks, dict.fromkeys(decks, ()), setup.first or setup.names[0])
        tie_ms = TIE_MS[setup.timing] if setup.tie_ms is None else setup.tie_ms
        position = FarmPosition(setup.animals, Chain(), cards=cards)
        duel_ms = setup.duel_ms or DUEL_MS
        return cls(setup, setup.timing, tie_ms, duel_ms, position, Chain(), Chain(), {})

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
    def can_undo(self) -> bool:
        return bool(self.past) or self.position is not self.closed

    @property
    def can_redo(self) -> bool:
        return bool(self.undone) and self.position is self.closed

    def open_duel(self, t: float) -> Duel | None:
        return self.duel if self.duel and t < self.duel.closes else None

    def is_mashing(self, press: ev.Buzz) -> bool:
        previous = self.last_press.get(press.player)
        return previous is not None and gap(previous, press.t) < MASHING_MS

    def after(self, event: Event) -> "CrazyFarmState":
        table = self if self.open_duel(event.t) else self._closing()
        match event:
            case ev.Buzz():
                pressed = replace(table, last_press={**self.last_press, event.player: event.t})
                return pressed if self.is_mashing(event) else pressed._heard(event)
            case ev.Shout():
                return table._heard(event)
            case ev.Set():
                return table._set(event)
            case ev.Settle() if not self.setup.box_deals:
                return table._settled(event)
            case Undo():
                return table._closing()._undo()
            case Redo():
                return table._closing()._redo()
        table = table._closing()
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

    def _closing(self) -> "CrazyFarmState":
        if self.duel is None:
            return self
        if self.position is self.closed:
            return replace(self, duel=None)
        return self._stepped(self.position)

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
        if (change.tie_ms, change.duel_ms, change.timing) == (None, None, None):
            raise Refused('"set" needs "tie_ms" or "duel_ms"')
        tie_ms = self.tie_ms if change.tie_ms is None else change.tie_ms
        duel_ms, timing = change.duel_ms or self.duel_ms, change.timing or self.timing
        return replace(self, tie_ms=tie_ms, duel_ms=duel_ms, timing=timing)

    def _heard(self, event: ev.Buzz | ev.Shout) -> "CrazyFarmState":
        if self.closed.over:
            return self
        is_claim = isinstance(event, ev.Shout) == ((self.duel or self).timing is ev.Timing.SHOUTS)
        if is_claim and isinstance(event, ev.Shout) and self._is_nobodys(event):
            return self
        if self.duel is None and not is_claim:
            return replace(self, early=(*self.early, event)[-_EARLY_KEPT:])
        duel = (self.duel or self._opening(event.t)).noting(event)
        if is_claim:
            head_start = self.setup.player(event.player).head_start_ms if event.player else 0
            shout = event if isinstance(event, ev.Shout) else None
            duel = duel.claimed(Claim(event.player, event.t, event.t - head_start, shout))
        return replace(self, duel=duel, early=())

    def _is_nobodys(self, shout: ev.Shout) -> bool:
        """An unknown voice that names no animal in play, or none that anybody matches."""
        if shout.player:
            return False
        cards = self.closed.cards
        return not any(
            animal == shout.animal and (cards is None or cards.matches(owner))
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
