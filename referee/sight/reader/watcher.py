"""Frames in, and each change of a pile's top out."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from referee.rules.crazy_farm.cards import CRAZY, HIDDEN, NO_PILE
from referee.sight.messages import Outline, Place, Sighting, View
from referee.sight.reader import seating
from referee.sight.reader.changes import Glance, glance_at
from referee.sight.reader.faces import Deck
from referee.sight.reader.naming import Namer
from referee.sight.reader.newcomers import NEAR, Newcomer, Newcomers
from referee.sight.reader.pictures import SMALL, Floats, Frame, affine, as_outline
from referee.sight.reader.pile import Pile
from referee.sight.reader.steadiness import Steadiness

# Card widths from a pile, within which a card is taken for that pile's while others have none:
# if its top is still showing, and if it is not.
BESIDE, INSTEAD = 1.1, 1.8
LONGEST_GAP_S = 0.8  # between two frames
ORDER_AWAITED_S, SAME_MOMENT_S = 3.0, 0.03


class Watcher:
    def __init__(
        self,
        deck: Deck,
        players: Sequence[str],
        places: Mapping[str, Place] | None = None,
        sit_clockwise: bool = False,
    ) -> None:
        """Those with no place get the next cards that land elsewhere, in the order of `players`.

        If they are known to sit clockwise in that order, only the first need flip in turn.
        """
        self.flip_in_turn, self._sit_clockwise = True, sit_clockwise
        self._in_turn_until = -math.inf
        self.players, self._places = list(players), dict(places or {})
        self._deck, self._namer = deck, Namer(deck)
        self._glance: Glance | None = None
        self.piles: list[Pile] = []
        self._told: dict[str, str] = {}
        self._last_read: dict[str, str] = {}
        self._parts: tuple[Steadiness, Newcomers] | None = None

    @property
    def view(self) -> View:
        return self._parts[0].view if self._parts else View.CLEAR

    @property
    def places(self) -> dict[str, Place]:
        return {
            pile.player: Place(*(np.append(pile.middle, pile.width) / SMALL).tolist())
            for pile in self.piles
            if pile.player
        }

    def outlines(self) -> Iterator[tuple[str, Outline]]:
        """Round each pile's top, by player."""
        for pile in self.piles:
            if pile.player and pile.top != NO_PILE:
                yield pile.player, as_outline((pile.outline(1.25) + 0.5) / SMALL)

    def feed(self, frame: Frame) -> list[Sighting]:
        before, self._glance = self._glance, glance_at(frame, self._glance)
        glance, is_in_the_dark = self._glance, not self.piles and self.view is View.DARK
        if (
            not (before and self._parts and before.look.shape == glance.look.shape)
            or is_in_the_dark
        ):
            self._begin(glance)
            return self._news()
        if frame.at > before.at + LONGEST_GAP_S:
            self._hide(before.at)
            glance.moved_at[:] = frame.at  # nothing is known of the time between
        steadiness, newcomers = self._parts
        knock = steadiness.watch(glance, self._round_the_piles())
        if knock is not None and np.abs(knock - np.eye(3)).max() > 0.5:
            for pile in self.piles:
                pile.shift(knock)
            newcomers.shift(knock, glance, self.piles)
        if steadiness.is_steady:
            self._watch(glance, newcomers)
        else:
            self._hide(frame.at)
        return self._news()

    def _hide(self, at: float) -> None:
        for pile in self.piles:
            pile.hide(at)

    def _begin(self, glance: Glance) -> None:
        self._places, self.piles = self._places | self.places, []
        for player, place in self._places.items():
            pose = affine(np.eye(2) * place.card_width, (place.x, place.y))
            self.piles.append(
                Pile(self._namer, np.diag([SMALL, SMALL, 1]) @ pose, glance.look.shape, glance.at)
            )
            self.piles[-1].player = player
        card_width = self._deck.card_width * SMALL
        self._parts = (
            Steadiness(glance, self._round_the_piles(), card_width),
            Newcomers(self._namer, card_width, glance),
        )

    def _round_the_piles(self) -> list[Floats]:
        return [pile.outline(1.8) for pile in self.piles]

    def _watch(self, glance: Glance, newcomers: Newcomers) -> None:
        self.piles = [pile for pile in self.piles if pile.player in (None, *self.players)]
        for pile in self.piles:
            pile.watch(glance, newcomers.table)
        is_complete = len(self.piles) >= len(self.players)
        if newcomer := newcomers.watch(glance, self.piles, is_complete):
            self._place(newcomer, glance, newcomers.table, is_complete)
        self._share_out(glance, newcomers)

    def _place(self, newcomer: Newcomer, glance: Glance, table: Floats, is_complete: bool) -> None:
        reading = newcomer.reading

        def widths_from(pile: Pile) -> float:
            if reading.is_sure and pile.last_card == reading.card and not is_complete:
                return 0  # the pile has been pushed
            return float(np.linalg.norm(pile.middle - reading.pose[:2, 2])) / pile.width

        pile = min(self.piles, key=widths_from, default=None)
        if any(
            reading.card in (one.last_card, one.lifted_card)
            for one in self.piles
            if one is not pile
        ):
            return  # a pile that is on its way to this player's deck
        is_showing = pile is not None and pile.top == pile.last_card
        within = NEAR if is_complete else BESIDE if is_showing else INSTEAD
        if pile is None or widths_from(pile) > within:
            if is_complete:
                return
            self.piles.append(
                pile := Pile(self._namer, reading.pose, glance.look.shape, newcomer.arrived)
            )
        elif pile.is_under_something(reading) or (
            pile.has_buried(reading) and reading.card != pile.last_card
        ):
            return
        pile.take(reading, glance, table)

    def _share_out(self, glance: Glance, newcomers: Newcomers) -> None:
        """New piles go to the players in the order in which their first cards landed.

        That is not always the order in which they can be read, so a pile waits a little for any
        earlier card that a hand is hiding. If one is read later still, the piles change hands.
        """
        waiting = [name for name in self.players if name not in self._places]
        new = sorted((one for one in self.piles if one.player not in self._places), key=_arrival)
        are_all_found, goes_by_seats = (
            len(new) >= len(waiting),
            self._sit_clockwise and not self._places,
        )
        if self.flip_in_turn:
            self._in_turn_until = glance.at
        if goes_by_seats and are_all_found and new:
            were_in_turn = new[-1].arrived <= self._in_turn_until
            new = [new[n] for n in seating.order([one.middle for one in new], were_in_turn)]
        for pile, name in zip(new, waiting, strict=False):
            if pile.player is None and not are_all_found:
                if goes_by_seats and pile.arrived > self._in_turn_until and pile is not new[0]:
                    return
                earliest = newcomers.earliest_unread(pile.arrived - ORDER_AWAITED_S, self.piles)
                if (
                    earliest < pile.arrived - SAME_MOMENT_S
                    and glance.at < pile.arrived + ORDER_AWAITED_S
                ):
                    return
            if pile.player not in (None, name):
                pile.since = glance.at
            pile.player = name
        if are_all_found:
            self._places |= self.places

    def _news(self) -> list[Sighting]:
        news = []
        for pile in self.piles:
            if not pile.player or pile.top == self._told.get(pile.player):
                continue
            if pile.top == self._last_read.get(pile.player) == CRAZY:
                continue  # however long it lies there, it must not turn a second token
            self._told[pile.player] = pile.top
            if pile.top != HIDDEN:
                self._last_read[pile.player] = pile.top
            news.append(Sighting(pile.since, pile.player, pile.top))
        return sorted(news, key=lambda one: one.at)


def _arrival(pile: Pile) -> float:
    return pile.arrived
