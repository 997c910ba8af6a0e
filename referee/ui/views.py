"""What the box asks the display to show: plain frozen values, with no pixels but the camera's.

A `picture` is the name of a file in `art/`: an animal, a food, a portrait or an icon.
A `key` is handed back to the box when the thing that carries it is touched; "" is not touchable.
A `since` is the monotonic second at which something began to move.
"""

from dataclasses import dataclass, field

from referee.language.language import ENGLISH, Language
from referee.messages import Text

Button = int | str
"""A seat's buzzer (1 to 5), "buzzer" for anyone's, or "barn", "oops" or "menu"."""

# The same on every display, so the box can turn a page without knowing the display's size.
TILES_PER_PAGE = 10
CHECKS_PER_PAGE = 8


@dataclass(frozen=True)
class Face:
    """A player as the table sees them, always with their seat's colour and shape."""

    seat: int
    picture: str  # their animal just now; "" for a seat nobody has taken
    label: Text = ""
    key: str = ""
    other_side: str = ""
    badge: str = ""  # a small picture, such as "robot" or "head_start"
    note: Text = ""  # a few characters beneath, such as "7 duels"
    award: Text = ""


@dataclass(frozen=True)
class Tile:
    """A picture to choose."""

    picture: str
    label: Text
    key: str = ""
    value: Text = ""  # a setting's present value, such as "On"
    button: Button | None = None  # the button that chooses it at once
    face: Face | None = None  # drawn in place of the picture


@dataclass(frozen=True)
class Meter:
    """The microphone's level."""

    level: float  # 0 to 1
    warning: Text = ""


@dataclass(frozen=True)
class Menu:
    """Up to about 20 tiles; the page that holds the cursor is shown."""

    title: Text
    tiles: tuple[Tile, ...]
    cursor: int = 0
    line: Text = ""


@dataclass(frozen=True)
class Keypad:
    """A name being spelt. Touching a letter hands back the letter itself."""

    portrait: str
    text: str
    letters: tuple[str, ...]  # about 30: single characters, then "space", "delete" and "done"
    cursor: int
    line: Text = ""


@dataclass(frozen=True)
class Seats:
    """The players side by side: joining, choosing, counting cards or being asked a question."""

    title: Text
    picture: str  # says what the title says, for those who cannot read it
    faces: tuple[Face, ...]
    line: Text = ""
    chosen: tuple[int, ...] = ()  # seats to highlight
    meter: Meter | None = None


@dataclass(frozen=True)
class Notice:
    """One big picture and a few words."""

    picture: str
    title: Text
    line: Text = ""
    button: Button | None = None  # the one that the box is waiting for


@dataclass(frozen=True)
class Result:
    title: Text
    winners: tuple[Face, ...]
    faces: tuple[Face, ...]  # everyone, with their duels or score as the note
    since: float = 0


@dataclass(frozen=True)
class Tonight:
    title: Text
    games: tuple[Tile, ...]  # the latest few, each with its winner's face
    faces: tuple[Face, ...]  # those with the most wins, which are their notes
    moments: tuple[Tile, ...]  # up to three, each with its player's face


@dataclass(frozen=True)
class Row:
    picture: str
    label: Text
    cells: tuple[Text, ...]
    seat: int = 0  # a guest is shown as their seat
    badge: str = ""  # a letter or two, where the picture alone would not tell them apart


@dataclass(frozen=True)
class Sheet:
    """Up to five rows of figures, such as the family's history."""

    title: Text
    columns: tuple[Tile, ...]
    rows: tuple[Row, ...]
    line: Text = ""


@dataclass(frozen=True)
class Turn:
    """A player's turn in the roll call."""

    face: Face
    animal: str  # none until it may be shouted
    title: Text
    given: int  # of this player's animals
    wanted: int
    warning: Text = ""  # about the microphone
    line: Text = ""
    is_replay: bool = False  # the box is playing back what it caught


@dataclass(frozen=True)
class Check:
    picture: str
    label: Text
    passed: bool | None  # None while it waits
    detail: Text = ""  # what was measured, or the fix
    button: Button | None = None  # drawn in place of the picture


@dataclass(frozen=True)
class Checklist:
    """Up to about 16 checks; the page that holds the cursor is shown, with its detail in full."""

    title: Text
    checks: tuple[Check, ...]
    cursor: int = 0


@dataclass(frozen=True)
class Mark:
    """A card in a photograph. Its corners are in shares of the photograph's longer side."""

    outline: tuple[tuple[float, float], ...]
    seat: int = 0
    is_wrong: bool = False


@dataclass(frozen=True)
class Photo:
    """From the camera."""

    jpeg: bytes = field(repr=False)
    marks: tuple[Mark, ...] = ()
    crop: tuple[float, float, float, float] = (0, 0, 1, 1)  # left, top, right and bottom, likewise


@dataclass(frozen=True)
class Slot:
    """A place in a row of cards, and the card that the box saw there."""

    label: Text
    photo: Photo | None = None
    is_right: bool | None = None


@dataclass(frozen=True)
class Viewfinder:
    title: Text
    photo: Photo | None
    line: Text = ""
    slots: tuple[Slot, ...] = ()


View = object
"""One of the above, or one of a game's own."""


@dataclass(frozen=True)
class Hint:
    """What a button does just now. Touching a control button's hint hands back its name."""

    button: Button
    picture: str
    label: Text
    awaited: bool = False  # held play is waiting for it


@dataclass(frozen=True)
class Fault:
    picture: str
    text: Text


@dataclass(frozen=True)
class Screen:
    view: View
    hints: tuple[Hint, ...] = ()  # up to four
    faults: tuple[Fault, ...] = ()
    lit: frozenset[int] = frozenset()  # seats whose lights are on; their faces glow too
    keys: tuple[tuple[Button, str], ...] = ()  # on a laptop, each button's key, shown beside it
    won: bool = False  # the background is gold
    faint_hints: bool = False
    layout: str = "upright"  # as in the settings
    language: Language = ENGLISH
    held: bool = False  # a game is waiting, and no press or shout is a claim
    answered_at: float = 0  # when somebody last tried to play all the same
