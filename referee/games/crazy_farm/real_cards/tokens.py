"""Barn means both "the Crazy Farm card came up" and "ready", so when in doubt the box asks."""

import math

from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.real_cards.unknowns import LAPSES_S

AFTER_A_TOKEN_S = 20.0
AFTER_RESUMING_S = 10.0
QUICKEST_REDEAL_S = 5.0  # a sooner "ready" was a second press, and the real one is still to come


class TokenQuestion:
    """It does not hold play: a duel answers it with a no."""

    def __init__(self, game: FarmInPlay) -> None:
        self._game, self._context = game, game.context
        self.lapses_at = self._resumed_at = -math.inf
        self._duels_when_hasty: int | None = None

    @property
    def is_asked(self) -> bool:
        return self._context.now < self.lapses_at

    def note_resuming(self) -> None:
        self._resumed_at = self._context.now

    def note_ready(self) -> None:
        is_hasty = self._since_the_token_s() < QUICKEST_REDEAL_S
        self._duels_when_hasty = len(self._game.told) if is_hasty else None

    def asks_first(self) -> bool:
        """Called for a press of Barn in play. False if the press is to turn a token."""
        now = self._context.now
        is_in_doubt = (
            self._since_the_token_s() < AFTER_A_TOKEN_S
            or now < self._resumed_at + AFTER_RESUMING_S
            or self._duels_when_hasty == len(self._game.told)
        )
        self.lapses_at = now + LAPSES_S if is_in_doubt and not self.is_asked else -math.inf
        return self.is_asked

    def withdraw(self) -> None:
        self.lapses_at = -math.inf

    def _since_the_token_s(self) -> float:
        turned = self._game.state.token_at
        return math.inf if turned is None else self._context.now - self._game.at(turned)
