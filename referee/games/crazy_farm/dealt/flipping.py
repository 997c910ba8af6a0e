"""The latest flip, as the display shows it when the box deals."""

from dataclasses import dataclass

from referee.games.crazy_farm.views import Move
from referee.rules.crazy_farm.cards import Cards
from referee.rules.crazy_farm.position import FarmPosition


@dataclass(frozen=True)
class FlipOnShow:
    """With its defaults there is none, as after an undo."""

    seat: int | None = None
    at: float = 0
    coming: FarmPosition | None = None  # while it is on its way to the display...
    picture: int = 0  # ...in the picture with this number
    crazy_card: Cards | None = None  # the cards while that one stays in view
    redeal: tuple[Move, ...] = ()  # the piles that then fly under the decks
