"""What the box asks of sight, and what sight reports. None of it needs OpenCV.

A place in a picture is in shares of the picture's longer side, from its top left corner.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from referee.messages import _
from referee.rules.crazy_farm.cards import CRAZY, NUMBER_CARDS

BACK = "back"
FACES = (*NUMBER_CARDS, CRAZY, BACK)
ROWS = (*(NUMBER_CARDS[pattern::7] for pattern in range(7)), (CRAZY,), (BACK,))
"""The cards in the order in which the family shows them, a pattern at a time."""

Outline = tuple[tuple[float, float], ...]


class View(Enum):
    CLEAR = _("the table is in view, bright and sharp")
    DARK = _("the picture is too dark")
    COVERED = _("the table is not in view")
    BLURRED = _("the picture is blurred")


@dataclass(frozen=True)
class LearntDeck:
    faces: Mapping[str, bytes]  # a JPEG for each of FACES
    card_width: float


@dataclass(frozen=True)
class Place:
    """Where a pile is."""

    x: float
    y: float
    card_width: float


@dataclass(frozen=True)
class Sighting:
    at: float  # of the first frame that showed it
    player: str
    card: str  # or NO_PILE or HIDDEN


@dataclass(frozen=True)
class ShownCard:
    """One that lies apart from the others, to be learnt."""

    jpeg: bytes
    outline: Outline
    width: float


@dataclass(frozen=True)
class StandBy:
    """While the cards are dealt. The camera is on, so that it is ready for the first flip."""


@dataclass(frozen=True)
class Aim:
    """Sends a live picture. The last frame is taken for the empty table."""


@dataclass(frozen=True)
class ShowRow:
    earlier: tuple[tuple[ShownCard, ...], ...]  # as many of ROWS as have been learnt
    is_backwards: bool = False  # the first row's 1 is on the picture's right


@dataclass(frozen=True)
class Watch:
    """`players` sit clockwise. Those with no place get the next cards that land elsewhere."""

    key: int  # the piles are followed on from an earlier task with the same key
    players: tuple[str, ...]
    places: Mapping[str, Place]
    deck: LearntDeck | None  # without one, frames are only kept for `Recall`
    flip_in_turn: bool = True  # until a duel or a token may have changed whose turn it is


Task = StandBy | Aim | ShowRow | Watch | None


@dataclass(frozen=True)
class Recall:
    at: float


@dataclass(frozen=True)
class Film:
    """Keeps every frame from then on in this file, or with no file stops doing so."""

    path: str | None
    began: float


@dataclass(frozen=True)
class BareTable:
    """What rows are found against. The service keeps it, in case the process must start again."""

    jpeg: bytes


Order = Task | Recall | Film


@dataclass(frozen=True)
class Looked:
    """It comes for every frame."""

    key: int
    up_to: float  # every card that had landed by then has been reported
    sightings: tuple[Sighting, ...]
    places: Mapping[str, Place]
    still_s: float = 0  # for how long nothing has moved on the table, unless it is being watched


@dataclass(frozen=True)
class Snapshot:
    jpeg: bytes
    view: View = View.CLEAR
    recalled: float | None = None  # the moment that was asked for
    piles: tuple[tuple[str, Outline], ...] = ()  # by player


class Mistake(Enum):
    DOUBLED = "doubled"
    MISPLACED = "misplaced"
    OTHER_PATTERN = "other pattern"


@dataclass(frozen=True)
class Row:
    """What lies on the table, once nothing moves."""

    number: int  # among ROWS
    cards: tuple[ShownCard, ...]
    has_other_things: bool = False  # such as a hand, or two cards that touch
    missing: int | None = None  # the place of the one card that is missing, if that is plain
    mistakes: tuple[tuple[int, Mistake], ...] = ()  # by place


@dataclass(frozen=True)
class DeckLoaded:
    deck: LearntDeck | None


Report = Looked | Snapshot | Row | DeckLoaded


def deck_of(cards: Mapping[str, ShownCard]) -> LearntDeck:
    widths = sorted(one.width for one in cards.values())
    return LearntDeck({name: cards[name].jpeg for name in FACES}, widths[len(widths) // 2])
