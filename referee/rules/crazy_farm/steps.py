"""A game's steps so far, which undo walks back through, and the duel that will be the next."""

import contextlib
from functools import cached_property
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Refused
from referee.rules.chain import Chain
from referee.rules.crazy_farm import dealt, disputes, seen_cards
from referee.rules.crazy_farm.duel import Duel
from referee.rules.crazy_farm.events import Settle
from referee.rules.crazy_farm.position import FarmPosition
from referee.rules.crazy_farm.setup import FarmSetup


class Steps(Struct, frozen=True, dict=True, kw_only=True):
    setup: FarmSetup  # with the players, and their head starts, as they are now
    closed: FarmPosition  # as it stood before the open duel
    past: Chain[FarmPosition] = Chain()
    undone: Chain[FarmPosition] = Chain()
    duel: Duel | None = None  # open until a later event shows that its time has passed
    answer: Settle | None = None  # given while the duel was open

    @cached_property
    def position(self) -> FarmPosition:
        """How the game stands if nothing more is pressed or shouted."""
        if self.duel is None:
            return self.closed
        if self.closed.cards:
            return dealt.judge(self.setup, self.closed, self.closed.cards, self.duel)
        position, rulings = self.closed, seen_cards.judge(self.duel)
        if self.answer:
            with contextlib.suppress(Refused):  # a later claim changed the question
                rulings[-1] = disputes.settle(rulings[-1], self.answer)
        for ruling in rulings:
            position = position.ruled(self.setup, ruling)
        return position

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

    def _stepped(self, position: FarmPosition) -> Self:
        past = self.past.plus(self.closed)
        return replace(self, closed=position, past=past, undone=Chain(), duel=None, answer=None)

    def _undo(self) -> Self:
        if not self.past:
            return self
        closed, undone = self.past.latest.seating(self.setup), self.undone.plus(self.closed)
        return replace(self, closed=closed, past=self.past.earlier, undone=undone)

    def _redo(self) -> Self:
        if not self.undone:
            return self
        closed, past = self.undone.latest.seating(self.setup), self.past.plus(self.closed)
        return replace(self, closed=closed, past=past, undone=self.undone.earlier)

    def _settled(self, answer: Settle) -> Self:
        if not self.position.rulings:
            raise Refused("there is no ruling to settle yet")
        asked = self.position.rulings.latest
        ruling = disputes.settle(asked, answer)
        if ruling == asked:
            return self
        if self.duel:
            return replace(self, answer=Settle(answer.t, ruling.winner, ruling.loser))

        # The answer belongs to the duel, so it outlasts the undoing of a token turned since.
        past, since = self.past.plus(self.closed), []
        while past and past.latest.rulings and past.latest.rulings.latest is asked:
            since.append(past.latest.unruled(self.setup).ruled(self.setup, ruling))
            past = past.earlier
        for position in reversed(since[1:]):
            past = past.plus(position)
        return replace(self, closed=since[0], past=past, undone=Chain())
