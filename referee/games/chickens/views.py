"""What Feed The Chickens asks the display to show."""

from dataclasses import dataclass

from referee.messages import Text
from referee.ui.views import Face, Tile


@dataclass(frozen=True)
class FoodCard:
    picture: str  # a food, "worms" or "shoe"
    label: Text
    value: int | None  # None for a pile not yet started
    key: str = ""
    chosen: bool = False
    renamed: bool = False  # so its picture is not enough


@dataclass(frozen=True)
class Farmer:
    face: Face
    piles: tuple[FoodCard, ...]  # always seven; a value of 4 means that Worms are on top
    score: int
    draw: int | None = None  # cards left to flip, when the box deals


@dataclass(frozen=True)
class ChickensView:
    """Feed The Chickens: two rows of seven hens, and the centre when the box deals."""

    farmers: tuple[Farmer, Farmer]
    line: Text
    centre: tuple[FoodCard, ...] = ()  # pairs in seat order, oldest first; seldom more than 8
    active: int | None = None  # the seat whose move it is
    since: float = 0  # when the latest pair was flipped
    fed: str = ""  # the key of the pile that was last fed...
    fed_since: float = 0


@dataclass(frozen=True)
class TopCard:
    """Counting real cards: which card tops this farmer's pile of this food?"""

    face: Face  # with their total so far as the note
    food: FoodCard
    tiles: tuple[Tile, ...]  # those with no picture show their label as a large number
    cursor: int = 0
