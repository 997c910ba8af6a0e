"""What the latest ruling left unknown, where that matters. Play does not wait for the answer."""

from enum import Enum

from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.speech import lines
from referee.rules.crazy_farm.events import Settle
from referee.rules.crazy_farm.ruling import Kind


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
