"""What Crazy Farm asks the display to show."""

from dataclasses import dataclass

from referee.messages import Text
from referee.ui.views import Button, Face, Notice, Tile


@dataclass(frozen=True)
class Move:
    """A pile goes from one player to another, or under a player's own deck."""

    giver: Face
    taker: Face


@dataclass(frozen=True)
class Call:
    """A ruling as the table sees it. What is not known yet is left out."""

    kind: str  # win, tie, wrong_sound, no_match, annulled or undecided
    title: Text
    faces: tuple[Face, ...] = ()  # the big picture: the winner, those who tied, or the culprit
    margin_ms: float | None = None
    moves: tuple[Move, ...] = ()
    flips_next: Face | None = None
    turned: Face | None = None  # expert: now shows `picture`, having been `other_side`
    turned_since: float = 0
    disputed: bool = False
    since: float = 0


@dataclass(frozen=True)
class Play:
    """Crazy Farm with real cards: the latest ruling, above the players and the tokens."""

    faces: tuple[Face, ...]
    tokens: int
    call: Call | Notice  # a notice before the first duel, and after a token or an undo
    ready: bool = True  # False while a duel is open
    question: Text = ""  # such as "Who lost?"; the faces with keys answer it


@dataclass(frozen=True)
class Lane:
    """One row of a photo finish. Times are ms after the duel's first press or shout."""

    face: Face | None  # None for shouts in an unknown voice
    presses: tuple[float, ...] = ()
    shouts: tuple[tuple[float, str], ...] = ()  # when, and which animal
    claim_ms: float | None = None  # their claim after its head start, so it may be negative


@dataclass(frozen=True)
class PhotoFinish:
    title: Text  # such as "Duel 7 of 12: Cow wins!"
    lanes: tuple[Lane, ...]
    tie_from_ms: float
    tie_ms: float
    margin_ms: float | None
    since: float  # the slow replay's cursor leaves 0 ms at this moment...
    slowed: float  # ...and moves this many times slower than life
    waveform: tuple[float, ...] = ()  # peaks from 0 to 1, one per 5 ms...
    waveform_from_ms: float = 0  # ...starting here


@dataclass(frozen=True)
class Group:
    """Tiles that one button opens."""

    button: Button
    tiles: tuple[Tile, ...]


@dataclass(frozen=True)
class Oops:
    """The photo finish, above the ways to correct it.

    At first there are two groups of four tiles, and the faces under a question. Then there is
    one group whose tiles carry buttons of their own, or the faces alone, or (paging) neither.
    """

    finish: PhotoFinish | None
    groups: tuple[Group, ...] = ()
    question: Text = ""
    faces: tuple[Face, ...] = ()


@dataclass(frozen=True)
class Hand:
    face: Face
    top: str  # "4c", "crazy", or "" for an empty pile
    deck: int
    pile: int


@dataclass(frozen=True)
class Dealt:
    """Crazy Farm dealt by the box. A newly flipped card is readable from its first frame."""

    hands: tuple[Hand, ...]
    tokens: int
    turn: int | None  # the seat that flips next
    flipped: int | None = None  # the seat that has just flipped...
    flipped_since: float = 0
    call: Call | None = None  # its moves fly from pile to deck; the cards stay in view
    line: Text = ""  # a lesson's words, or the redeal
    matching: tuple[int, ...] = ()  # seats whose cards a lesson points at
    redeal: tuple[Move, ...] = ()  # the piles that fly under the decks at the end of a round
    redeal_since: float = 0
