"""Held play with real cards: what it waits for, and when the table has plainly played on."""

from enum import StrEnum

from referee.rules.crazy_farm.claims import Claims
from referee.rules.crazy_farm.duel import gap
from referee.rules.crazy_farm.events import Buzz, Shout
from referee.rules.crazy_farm.mashing import LatestPresses
from referee.rules.crazy_farm.rest import CONFIRMS_MS, by_different_players

DEALING_MS = 10_000  # no table deals and plays on sooner than this


class Hold(StrEnum):
    PAUSE = "pause"
    REDEAL = "redeal"


class Dealing:
    """Watches a table that is dealing for a duel, since it may forget to say that it is ready."""

    def __init__(self, began: float) -> None:
        self.counts_from = began + DEALING_MS
        self._presses = LatestPresses()
        self._claims: list[Buzz | Shout] = []

    def duel(self, table: Claims, event: Buzz | Shout) -> list[Buzz | Shout]:
        """The two claims, earliest first, if this one completes a duel."""
        if isinstance(event, Buzz):
            before, self._presses = self._presses, self._presses.plus(event)
            if before.is_mashing(table.setup, event):
                return []
        elif event.unsure or table.is_nobodys(event):
            return []
        if event.t < self.counts_from or not table.is_a_claim(event):
            return []
        self._claims = [each for each in self._claims if abs(gap(each.t, event.t)) <= CONFIRMS_MS]
        for other in self._claims:
            if by_different_players(table.claim_of(other), table.claim_of(event)):
                return sorted((other, event), key=lambda each: each.t)
        self._claims.append(event)
        return []
