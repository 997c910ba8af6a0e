"""What the box asks the display to show: plain frozen values, with no pixels in them.

A `picture` is the name of a file in `art/`: an animal, a food, a portrait or an icon.
A `key` is handed back to the box when the thing that carries it is touched; "" is not touchable.
A `since` is the monotonic second at which something began to move.
"""

from dataclasses import dataclass

Button = int | str
"""A seat's buzzer (1 to 5), "buzzer" for anyone's, or "barn", "oops" or "menu"."""

# The same on every display, so the box can turn a page without knowing the display's size.
TILES_PER_PAGE = 10
CHECKS_PER_PAGE = 8


@dataclass(frozen=True)
class Tile:
    """A picture to choose."""

    picture: str
    label: str
    key: str = ""
    value: str = ""  # a setting's present value, such as "40 ms"
    button: Button | None = None  # the button that chooses it at once
    enabled: bool = True


@dataclass(frozen=True)
class Face:
    """A player as the table sees them, always with their seat's colour and shape."""

    seat: int
    picture: str  # their animal just now; "" for a seat nobody has taken
    label: str = ""
    key: str = ""
    other_side: str = ""
    portrait: str = ""  # their profile's picture, or "robot" for a computer player
    head_start_ms: int = 0
    note: str = ""  # a few characters beneath, such as "7 duels" or "412 ms"


@dataclass(frozen=True)
class Meter:
    """The microphone's level."""

    level: float  # 0 to 1
    warning: str = ""


@dataclass(frozen=True)
class Menu:
    """Up to about 20 tiles; the page that holds the cursor is shown."""

    title: str
    tiles: tuple[Tile, ...]
    cursor: int = 0


@dataclass(frozen=True)
class Keypad:
    """A name being spelt. Touching a letter hands back the letter itself."""

    portrait: str
    text: str
    letters: tuple[str, ...]  # about 30: single characters, then "space", "delete" and "done"
    cursor: int


@dataclass(frozen=True)
class Seats:
    """The players side by side: joining, choosing, counting cards or being asked a question."""

    title: str
    picture: str  # says what the title says, for those who cannot read it
    faces: tuple[Face, ...]
    line: str = ""
    chosen: tuple[int, ...] = ()  # seats to highlight
    meter: Meter | None = None


@dataclass(frozen=True)
class Notice:
    """One big picture and a few words."""

    picture: str
    title: str
    line: str = ""
    tokens: int | None = None


@dataclass(frozen=True)
class Move:
    """A pile goes from one player to another, or under a player's own deck."""

    giver: Face
    taker: Face


@dataclass(frozen=True)
class Call:
    """A ruling as the table sees it. What is not known yet is left out."""

    kind: str  # win, tie, wrong_sound, no_match, annulled or undecided
    title: str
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
    question: str = ""  # such as "Who lost?"; the faces with keys answer it


@dataclass(frozen=True)
class Lane:
    """One row of a photo finish. Times are ms after the duel's first press or shout."""

    face: Face | None  # None for shouts in an unknown voice
    presses: tuple[float, ...] = ()
    shouts: tuple[tuple[float, str], ...] = ()  # when, and which animal
    claim_ms: float | None = None  # their claim after its head start, so it may be negative


@dataclass(frozen=True)
class PhotoFinish:
    title: str  # such as "Duel 7 of 12: Cow wins!"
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
    question: str = ""
    faces: tuple[Face, ...] = ()


@dataclass(frozen=True)
class Result:
    title: str
    winners: tuple[Face, ...]
    faces: tuple[Face, ...]  # everyone, with their duels or score as the note
    offer: Tile | None = None  # a suggested head start, which its button or a touch accepts
    since: float = 0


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
    line: str = ""  # a lesson's words, or the redeal
    matching: tuple[int, ...] = ()  # seats whose cards a lesson points at
    redeal: tuple[Move, ...] = ()  # the piles that fly under the decks at the end of a round
    redeal_since: float = 0


@dataclass(frozen=True)
class FoodCard:
    picture: str  # a food, "worms" or "shoe"
    label: str
    value: int | None  # None for a pile not yet started
    key: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Farmer:
    face: Face
    piles: tuple[FoodCard, ...]  # always seven; a value of 4 means that Worms are on top
    score: int
    draw: int | None = None  # cards left to flip, when the box deals


@dataclass(frozen=True)
class ChickensView:
    """Feed The Chickens: two rows of seven piles, and the centre when the box deals."""

    farmers: tuple[Farmer, Farmer]
    line: str
    centre: tuple[FoodCard, ...] = ()  # pairs in seat order, oldest first; seldom more than 8
    active: int | None = None  # the seat whose move it is
    since: float = 0  # when the latest pair was flipped


@dataclass(frozen=True)
class Row:
    picture: str
    label: str
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Sheet:
    """Up to five rows of figures, such as the family's history."""

    title: str
    columns: tuple[Tile, ...]
    rows: tuple[Row, ...]
    line: str = ""


@dataclass(frozen=True)
class Teach:
    """A player shouts an animal's sound for the box to learn or check."""

    face: Face
    animal: str
    title: str
    takes: int
    wanted: int
    meter: Meter
    line: str = ""
    progress: float = 0  # of the whole family's teaching, 0 to 1


@dataclass(frozen=True)
class Check:
    picture: str
    label: str
    passed: bool | None  # None while it waits
    detail: str = ""  # what was measured, or the fix
    button: Button | None = None  # drawn in place of the picture


@dataclass(frozen=True)
class Checklist:
    """Up to about 16 checks; the page that holds the cursor is shown, with its detail in full."""

    title: str
    checks: tuple[Check, ...]
    cursor: int = 0


View = (
    Menu
    | Keypad
    | Seats
    | Notice
    | Play
    | Oops
    | Result
    | Dealt
    | ChickensView
    | Sheet
    | Teach
    | Checklist
)


@dataclass(frozen=True)
class Hint:
    """What a button does just now. Touching a control button's hint hands back its name."""

    button: Button
    picture: str
    label: str


@dataclass(frozen=True)
class Fault:
    picture: str
    text: str


@dataclass(frozen=True)
class Screen:
    view: View
    hints: tuple[Hint, ...] = ()  # up to four
    faults: tuple[Fault, ...] = ()
    lit: frozenset[int] = frozenset()  # seats whose lights are on; their faces glow too
    keys: tuple[tuple[Button, str], ...] = ()  # on a laptop, each button's key, shown beside it
