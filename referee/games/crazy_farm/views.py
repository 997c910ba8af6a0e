"""What Crazy Farm asks the display to show."""

from dataclasses import dataclass

from referee.messages import Message, Text
from referee.ui.views import Face, Notice, Photo, Tile

OOPS_TILES_PER_PAGE = 4


@dataclass(frozen=True)
class Move:
    """A pile goes from one player to another, or under a player's own deck."""

    giver: Face | None  # None for a player whom the box does not know
    taker: Face | None


@dataclass(frozen=True)
class Margin:
    """How close a duel was, for a child and for a parent."""

    words: Message
    steps: int  # 1 to 3 hoofprints; 0 for a tie
    ms: float


@dataclass(frozen=True)
class Call:
    """A ruling as the table sees it. What is not known yet is left out."""

    kind: str  # a ruling's kind; "lost" with no winner known; or "starts" before the first flip
    title: Text
    faces: tuple[Face, ...] = ()  # the big picture: the winner, those who tied, or a false caller
    moves: tuple[Move, ...] = ()
    turned: Face | None = None  # expert: now shows `picture`, having been `other_side`
    turned_since: float = 0
    disputed: bool = False
    since: float = 0


@dataclass(frozen=True)
class SeenTop:
    seat: int
    card: str  # or "none" or "hidden"
    photo: Photo | None = None  # the family's own card, as it was learnt


@dataclass(frozen=True)
class Play:
    """Crazy Farm with real cards: one ruling, or one thing that the box is waiting for."""

    tokens: int
    call: Call | Notice  # a notice before the first duel, and after a token or an undo
    ready: bool = True  # False while a duel is open
    question: Text = ""  # such as "Who lost?"
    answers: tuple[Face, ...] = ()
    tops: tuple[SeenTop, ...] = ()  # with a camera


@dataclass(frozen=True)
class Lane:
    """One runner in a photo finish."""

    face: Face | None  # None for a shout in an unknown voice
    claim_ms: float | None = None  # after its head start, from the duel's first press or shout
    shouts: tuple[str, ...] = ()  # the animals that they named
    won: bool = False


@dataclass(frozen=True)
class PhotoFinish:
    title: Text  # such as "Duel 7 of 12: Cow wins!"
    lanes: tuple[Lane, ...]
    tie_ms: float
    margin: Margin | None
    since: float  # the runners start at this moment...
    seconds: float  # ...and the first takes this long
    waveform: tuple[float, ...] = ()  # peaks from 0 to 1, one per 5 ms...
    waveform_from_ms: float = 0  # ...starting here


@dataclass(frozen=True)
class Oops:
    """The photo finish, above a question and the page of answers that holds the cursor."""

    finish: PhotoFinish | None
    question: Text
    tiles: tuple[Tile, ...]
    cursor: int = 0
    table: Photo | None = None  # at the duel's first claim


@dataclass(frozen=True)
class Hand:
    face: Face
    top: str  # "4c", "crazy", or "" for an empty pile
    deck: int
    angle: int = 0  # where its player sits: degrees clockwise from the near side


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
