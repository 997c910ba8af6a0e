"""What can happen at a table of Crazy Farm."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from referee.rules.animals import Animal
from referee.rules.events import Event
from referee.rules.players import HeadStartMs, Player

TieMs = Annotated[float, Meta(ge=0, le=60_000)]
DuelMs = Annotated[float, Meta(gt=0, le=600_000)]
RestMs = Annotated[float, Meta(ge=0, le=600_000)]
Share = Annotated[float, Meta(ge=-10, le=10)]
Count = Annotated[int, Meta(ge=0, le=50)]


class Reason(StrEnum):
    WRONG_SOUND = "wrong_sound"
    NO_MATCH = "no_match"
    COVERED = "covered"
    NOT_IN_DUEL = "not_in_duel"
    TIE = "tie"
    WINNER = "winner"


class Timing(StrEnum):
    BUZZERS = "buzzers"
    SHOUTS = "shouts"


class Buzz(Event, frozen=True, tag="buzz"):
    player: str


class Shout(Event, frozen=True, tag="shout"):
    """With no `animal` it is placed. Another with the same `t` and `player` may name it."""

    animal: Animal | None = None
    player: str | None = None
    unsure: bool = False


class CrazyFarm(Event, frozen=True, tag="crazy_farm"):
    """The Crazy Farm card came up."""


class Flip(Event, frozen=True, tag="flip"):
    """The box turns the next card."""


class Unflip(Event, frozen=True, tag="unflip"):
    """Cancels the flip with the same `t`: a shout that began before it was recognised after it."""

    cancels = (Flip,)


class Dispute(Event, frozen=True, tag="dispute"):
    reason: Reason
    player: str | None = None
    loser: str | None = None
    players: tuple[str, ...] = ()


class Settle(Event, frozen=True, tag="settle"):
    winner: str | None = None
    loser: str | None = None


class Set(Event, frozen=True, tag="set"):
    tie_ms: TieMs | None = None
    duel_ms: DuelMs | None = None
    timing: Timing | None = None  # buzzers take over while the microphone is lost
    rest_ms: RestMs | None = None
    chosen: bool = False  # the table asked for this timing, so it does not end with a fault


class FaceUp(Event, frozen=True, tag="face_up"):
    """The table says which side of an expert player's animal card is showing."""

    player: str
    animal: Animal


class Out(Event, frozen=True, tag="out"):
    player: str


class Counts(Event, frozen=True, tag="counts"):
    decks: dict[str, Count]
    discards: dict[str, Count] | None = None


class Winners(Event, frozen=True, tag="winners"):
    players: tuple[str, ...]


class Adjust(Event, frozen=True, tag="adjust"):
    """Changes how one player is timed, from the next duel on."""

    player: str
    head_start_ms: HeadStartMs | None = None
    little_one: bool | None = None
    uses_buzzer: bool | None = None


class Join(Event, frozen=True, tag="join"):
    newcomer: Player


class Leave(Event, frozen=True, tag="leave"):
    player: str


class Pause(Event, frozen=True, tag="pause"):
    """The table has stopped play."""


class Resume(Event, frozen=True, tag="resume"):
    """Play goes on, after a pause or a redeal."""


class Seen(Event, frozen=True, tag="seen"):
    """The top of a player's pile from now on: a card, "none" or "hidden"."""

    player: str
    card: str
    lost: bool = False  # the camera has gone blind, so the last card read is no possible top


class PileAt(Event, frozen=True, tag="pile"):
    """Where the camera found a player's pile, so that it can go on after a restart.

    Each is a share of the picture's width. It changes no ruling.
    """

    player: str
    x: Share
    y: Share
    card_width: Annotated[float, Meta(ge=0.001, le=1)]


FORMAT_4_EVENTS = (Adjust, Join, Leave, Pause, Resume, Seen, PileAt)
EVENTS = (
    *(Buzz, Shout, CrazyFarm, Flip, Unflip),
    *(Dispute, Settle, Set, FaceUp, Out, Counts, Winners),
)
