"""A game of Crazy Farm at one moment, and what each event does to it."""

from typing import Self, cast

from msgspec import to_builtins
from msgspec.structs import replace

from referee.errors import Refused
from referee.rules.crazy_farm import dealt, disputes
from referee.rules.crazy_farm import events as ev
from referee.rules.crazy_farm.cards import CARDS, CRAZY, HIDDEN, NO_PILE, Cards
from referee.rules.crazy_farm.claims import Claims
from referee.rules.crazy_farm.duel import gap
from referee.rules.crazy_farm.held import Hold
from referee.rules.crazy_farm.position import FarmPosition, winners_by
from referee.rules.crazy_farm.setup import (
    DUEL_MS,
    DUEL_MS_BEFORE_FORMAT_3,
    REST_MS,
    TIE_MS,
    TOKENS,
    FarmSetup,
)
from referee.rules.crazy_farm.sightings import UNCOVERED_WITHIN_MS
from referee.rules.events import Event, Redo, Undo, name_of
from referee.rules.players import Player

ONE_TOKEN_MS = 20_000  # the camera and Barn may each report the same Crazy Farm card
_REPLAYABLE = (ev.Buzz, ev.Shout, ev.Set, ev.Adjust, ev.Pause, ev.Resume)
_MOST_REPLAYED = 40


class CrazyFarmState(Claims, frozen=True, dict=True, kw_only=True):
    gone: tuple[Player, ...] = ()  # those who have left
    hold: Hold | None = None  # what play waits for. It changes no ruling.
    token_at: float | None = None  # when the latest token was turned or redone, until an undo
    # A card that is read just after a claim counts for it. So each of the latest events is kept
    # with the state before it, and a sighting plays them again.
    recent: tuple[tuple["CrazyFarmState", Event], ...] = ()

    @classmethod
    def start(cls, setup: FarmSetup) -> Self:
        cards = None
        if setup.box_deals:
            decks = {player.name: player.deck or () for player in setup.players}
            cards = Cards(decks, dict.fromkeys(decks, ()), setup.first or setup.names[0])
        return cls(
            setup=setup,
            closed=FarmPosition(setup.animals, cards=cards),
            timing=setup.timing,
            tie_ms=TIE_MS[setup.timing] if setup.tie_ms is None else setup.tie_ms,
            duel_ms=setup.duel_ms or (DUEL_MS if setup.format >= 3 else DUEL_MS_BEFORE_FORMAT_3),
            rest_ms=REST_MS if setup.rest_ms is None else setup.rest_ms,
        )

    @property
    def winners(self) -> tuple[str, ...]:
        return self.position.winners

    @property
    def everyone(self) -> tuple[Player, ...]:
        return (*self.setup.players, *self.gone)

    @property
    def chosen_timing(self) -> ev.Timing:
        """What the table wants its duels timed by, even while the microphone is lost."""
        return self.switched_to or self.setup.timing

    def after(self, event: Event) -> Self:
        if isinstance(event, ev.Seen | ev.PileAt):
            return self._seen(event)
        if self.setup.box_deals or not self.setup.keeps_up:
            return self._after(event)
        before = replace(self, recent=()) if self.recent else self
        if not isinstance(event, _REPLAYABLE):
            return before._after(event)
        recent = (*self._within_reach_of(event.t)[-_MOST_REPLAYED:], (before, event))
        return replace(before._after(event), recent=recent)

    def _within_reach_of(self, t: float) -> tuple[tuple["CrazyFarmState", Event], ...]:
        return tuple(one for one in self.recent if gap(one[1].t, t) <= UNCOVERED_WITHIN_MS)

    def _seen(self, event: ev.Seen | ev.PileAt) -> Self:
        if self.setup.box_deals:
            raise Refused(f'there is no "{name_of(event)}" when the box deals Crazy Farm')
        if isinstance(event, ev.PileAt):
            places = {**self.sightings.places, event.player: event}
            return replace(self, sightings=replace(self.sightings, places=places))
        if event.card not in CARDS and event.card not in (NO_PILE, HIDDEN):
            raise Refused(f'"{event.card}" is not a card: use 1a to 7g, crazy, none or hidden')
        if event.player not in self.setup.names:
            return self  # they have left, or have not joined yet
        recent = self._within_reach_of(event.t)
        table = cast(Self, recent[0][0]) if recent else self
        table = replace(table, sightings=self.sightings.plus(event), recent=())
        for _before, earlier in recent:
            table = table.after(earlier)
        if event.card == CRAZY and not (table.closed.over or table._has_a_token_for(event)):
            return table.after(ev.CrazyFarm(event.t))
        began = table.token_at if table.hold is Hold.REDEAL else None
        if began is not None and self.sightings.is_a_first_flip(event, self.setup.names, began):
            return replace(table, hold=None, recent=())
        return table

    def _has_a_token_for(self, event: ev.Seen | ev.CrazyFarm) -> bool:
        turned_at, seen_at = self.closed.token_at, self.sightings.crazy_at
        if turned_at is None or gap(turned_at, event.t) > ONE_TOKEN_MS:
            return False
        return seen_at is not None and seen_at >= turned_at

    def _after(self, event: Event) -> Self:
        table = self._at(event.t)
        match event:
            case ev.Buzz() | ev.Shout():
                return table._playing_on(event)
            case ev.Set():
                return table._set(event)._noting(event)
            case ev.Adjust():
                return replace(table, setup=table.setup.adjusted(event))
            case ev.Settle() if not self.setup.box_deals:
                return table._settled(event)._noting(event)
            case ev.Pause():
                return replace(table, hold=table.hold or Hold.PAUSE, pending=())
            case ev.Resume():
                return replace(table, hold=None, pending=())
        table = table._interrupted()
        match event:
            case ev.Join() if not self.setup.box_deals:
                return table._seating(table.setup.joined_by(event.newcomer))
            case ev.Leave() if not self.setup.box_deals:
                return table._seating(table.setup.left_by(event.player))
            case Undo() | Redo():
                stepped = table._undo() if isinstance(event, Undo) else table._redo()
            case _:
                position = table._told(event)
                stepped = table if position is table.closed else table._stepped(position)
        return stepped._following_the_tokens(table.closed.tokens, event.t)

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

    def _playing_on(self, event: ev.Buzz | ev.Shout) -> Self:
        """The box records no press or shout while play is held, so one in a record ends a hold."""
        if isinstance(event, ev.Shout):
            self._check(event)
        if event.player and event.player not in self.closed.animals:
            return self  # they have left, or have not joined yet
        table = replace(self, hold=None) if self.hold else self
        return table._pressed(event) if isinstance(event, ev.Buzz) else table._heard(event)

    def _check(self, shout: ev.Shout) -> None:
        if shout.animal is None and self.setup.format < 2:
            raise Refused('"animal" is missing')
        if not (shout.animal or shout.player or shout.unsure):
            raise Refused('a shout needs an "animal" or a "player", unless it is "unsure"')

    def _seating(self, setup: FarmSetup) -> Self:
        gone = tuple(each for each in self.everyone if each.name not in setup.names)
        return replace(self, setup=setup, gone=gone, closed=self.closed.seating(setup), early=())

    def _following_the_tokens(self, before: int, t: float) -> Self:
        if self.closed.tokens == before or self.closed.cards:
            return self
        if self.closed.tokens < before:
            return replace(self, hold=self.hold and Hold.PAUSE, token_at=None)
        return replace(self, hold=self.hold if self.closed.over else Hold.REDEAL, token_at=t)

    def _told(self, event: Event) -> FarmPosition:
        """The standing after an event that closes the open duel."""
        position, setup = self.closed, self.setup
        if position.cards:
            if not isinstance(event, ev.Flip):
                raise Refused(f'there is no "{name_of(event)}" when the box deals Crazy Farm')
            return position if position.over else dealt.flip(position, position.cards, event.t)
        match event:
            case ev.CrazyFarm():
                if position.over or self._has_a_token_for(event):
                    return position
                return replace(position, tokens=position.tokens + 1, token_at=event.t)
            case ev.Out():
                setup.refuse_absent(event.player)
                return position if position.winners else replace(position, winners=(event.player,))
            case ev.FaceUp():
                return position.facing_up(setup, event)
            case ev.Dispute():
                return self._disputed(event)
            case ev.Counts() | ev.Winners() if position.tokens < TOKENS and not setup.keeps_up:
                raise Refused(f'"{name_of(event)}" comes only after the third token')
            case ev.Counts():
                return replace(position, winners=winners_by(setup, event), counted=True)
            case ev.Winners():
                if not event.players:
                    raise Refused('"winners" needs at least one of the "players"')
                setup.refuse_absent(*event.players)
                return replace(position, winners=setup.in_seat_order(event.players))
        raise Refused(f'there is no "{name_of(event)}" in Crazy Farm with real cards')

    def _disputed(self, dispute: ev.Dispute) -> FarmPosition:
        if not self.closed.rulings:
            raise Refused("there is no ruling to dispute yet")
        position = self.closed.unruled(self.setup)
        for ruling in disputes.overrule(self.closed.rulings.latest, dispute):
            position = position.ruled(self.setup, ruling)
        return position
