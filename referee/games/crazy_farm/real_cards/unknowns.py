"""What the latest ruling left unknown, where that matters. Play does not wait for the answer."""

from enum import Enum

from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.speech import lines
from referee.rules.crazy_farm.events import Settle
from referee.rules.crazy_farm.ruling import Kind

LAPSES_S = 10.0


class Unknown(Enum):
    WINNER = lines.WHO_WON
    LOSER = lines.WHO_LOST

    def answer(self, t: float, name: str) -> Settle:
        return Settle(t, winner=name) if self is Unknown.WINNER else Settle(t, loser=name)


def unknown_in(game: FarmInPlay) -> Unknown | None:
    if not game.told or game.is_judging:
        return None
    ruling = game.told.latest
    if ruling.kind is Kind.UNDECIDED:
        return Unknown.WINNER
    asks = game.setup.expert and ruling.decided and ruling.loser is None
    return Unknown.LOSER if asks and not game.open_duel else None


def asked_until(game: FarmInPlay, called_at: float) -> float:
    """After this a press is a new duel. `called_at` is 0 for a ruling from before a restart."""
    if not (game.told and called_at):
        return 0
    ruling = game.told.latest
    waits_until = 0 if ruling.kind is Kind.UNDECIDED else game.at(ruling.duel.closes)
    return max(called_at, waits_until) + LAPSES_S
