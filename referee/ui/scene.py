"""A scene is one thing that the box is doing: it takes the inputs and says what to show."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, Protocol

from referee.devices.audio.speaker import Speaker
from referee.devices.status import Device
from referee.diagnostics.checkup import Checkup
from referee.hearing.client import Hearing
from referee.hearing.messages import Attempt, Shouted
from referee.language.language import Language
from referee.language.languages import Languages
from referee.messages import Text
from referee.records.reading import Record
from referee.rules.players import Player
from referee.settings.values import Settings
from referee.sight.client import Sight
from referee.ui.announcer import Announcer, Speech
from referee.ui.awards import Award
from referee.ui.in_play import GameInPlay, RecordKeeper
from referee.ui.profiles import Profiles
from referee.ui.table import Table
from referee.ui.views import Hint, View

FLASH_S = 0.3
DOUBLE_PRESS_S = 1.5


class Equipment(Protocol):
    """What the menus and the self-test may ask of the devices."""

    @property
    def speaker(self) -> Speaker: ...

    @property
    def has_display(self) -> bool: ...

    @property
    def has_usb_buzzers(self) -> bool: ...

    def forget_usb_buzzers(self) -> None: ...


class Context(RecordKeeper, Protocol):
    """All that a scene can reach."""

    rng: Random
    settings: Settings
    announcer: Announcer
    languages: Languages
    hearing: Hearing
    sight: Sight
    profiles: Profiles
    shouting: bool | None  # what the command line asked for, if it did
    picture: int  # counts the pictures sent to the display
    caught_up_to: float  # every press up to this moment has been handled
    in_play: GameInPlay[Any] | None  # the latest game, which may be over
    table: Table

    @property
    def equipment(self) -> Equipment: ...

    @property
    def is_held(self) -> bool: ...

    def go(self, scene: "Scene") -> None: ...

    def go_home(self) -> None: ...

    def wake_at(self, *moments: float) -> None:
        """Asks for a tick at each moment that is still to come. Every tick must ask afresh."""

    def catch_up(self, moment: float) -> None:
        """If this moment has come, asks for `caught_up_to` to reach it, and for a tick then."""

    def hold(self, players: Iterable[Player]) -> None:
        """Shows that these players' game is held, whatever is in front, until `let_go`."""

    def let_go(self) -> None: ...

    def show_the_wait(self) -> None:
        """If play is held, shows and says at once what the box is waiting for."""

    def ignore_barn(self, seconds: float) -> None:
        """So that a double press counts once."""

    def change(self, settings: Settings) -> None: ...

    def speak(self, language: Language) -> None:
        """Shows and speaks it from now on. The setting is not changed."""

    def notice(self, text: Text, picture: str = "warning") -> None:
        """Shown among the faults for a while."""

    def is_down(self, device: Device) -> bool: ...

    def checkup(self) -> Checkup: ...

    def in_background(self, job: Callable[[], object]) -> None:
        """For slow reading. The scene is ticked when the job ends."""

    def report(self, event: str, **fields: object) -> None:
        """A line of `--json`."""

    def play(self, game: GameInPlay[Any]) -> None:
        """Makes this the game to carry on with, and remembers its table as it is now."""

    def awards(self, record: Record) -> Iterable[Award]: ...

    def rematch(self) -> None:
        """Starts the game that follows a finished one."""


class Scene:
    """Inputs that a scene does not override are ignored."""

    takes_typing = False  # if so, a keyboard's keys are letters and not buttons

    def __init__(self, context: Context) -> None:
        self.context = context
        self.announcer = context.announcer

    def view(self) -> View:
        raise NotImplementedError

    def hints(self) -> tuple[Hint, ...]:
        return ()

    def lit(self) -> frozenset[int] | None:
        """The seats whose lights are on, or None to leave them to the box."""
        return None

    def shows_a_win(self) -> bool:
        return False

    def is_in_full_swing(self) -> bool:
        """If so, the table knows its buttons, and their hints fade."""
        return False

    def reminder(self) -> Sequence[Speech]:
        """What held play is waiting for. It is said now and then, and to anyone who buzzes."""
        return ()

    def ready(self) -> bool:
        """Asked at start-up, until the scene can take what it is waiting for."""
        return True

    def enter(self) -> None:
        """The scene has come to the front, perhaps not for the first time."""

    def successor(self) -> "Scene | None":
        """Where to go if the game has moved on. Asked between one input and the next."""
        return None

    def tick(self) -> None:
        """Called once the waiting inputs are handled, and at the moments given to `wake_at`."""

    def buzz(self, seat: int, at: float) -> None:
        self.context.show_the_wait()

    def barn(self) -> None:
        pass

    def oops(self) -> None:
        pass

    def menu(self) -> None:
        pass

    def touch(self, key: str) -> None:
        """`key` may be of an earlier picture, which was still on the display."""

    def typed(self, letter: str) -> None:
        """A letter from a keyboard, or "delete" or "done"."""

    def shouted(self, shout: Shouted) -> None:
        pass

    def attempted(self, attempt: Attempt) -> None:
        """A player who was asked for a shout has made one."""

    def shown(self, number: int, at: float) -> None:
        """The picture with this `context.picture` number has reached the display."""
