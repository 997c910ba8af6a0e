"""Choosing by picture: Menu moves on, Barn chooses and Oops goes back.

Any buzzer moves on too, except while a game is held, when the children's hands are on them.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from referee.messages import Message, Text, _
from referee.rules.players import Player
from referee.rules.seats import SEATS
from referee.ui import lines
from referee.ui.announcer import Speech
from referee.ui.fidgets import RecentChanges
from referee.ui.scene import Context, Scene
from referee.ui.views import TILES_PER_PAGE, Face, Hint, Menu, Tile, View

T = TypeVar("T")
BACK = Hint("oops", "back", _("Back"))


@dataclass(frozen=True)
class Choice:
    picture: str
    label: Speech
    act: Callable[[], object]
    value: Text = ""  # spoken too, if it has a clip
    face: Face | None = None  # drawn in place of the picture
    speech: Sequence[Speech] = ()  # said in place of the label


def switch(picture: str, label: Speech, on: bool, turn: Callable[[bool], object]) -> Choice:
    return Choice(picture, label, lambda: turn(not on), lines.ON if on else lines.OFF)


def following(steps: Sequence[T], present: T) -> T:
    """The next step, going round; the first, if `present` is not one of them."""
    return steps[(steps.index(present) + 1) % len(steps)] if present in steps else steps[0]


def turned_page(key: str, cursor: int, count: int, per_page: int) -> int | None:
    """The first place on the page that a touched arrow turns to."""
    if key not in ("next page", "previous page"):
        return None
    page = cursor // per_page + (1 if key == "next page" else -1)
    return page % math.ceil(count / per_page) * per_page


def touched_seat(key: str) -> int:
    """The seat of a touched face, or 0."""
    return next((seat for seat in SEATS if key == f"seat {seat}"), 0)


class MenuScene(Scene):
    per_page = TILES_PER_PAGE

    def __init__(
        self,
        context: Context,
        title: Text,
        choices: Callable[[], list[Choice]],
        back: Scene | None,
        opening: Sequence[Speech] = (),
        line: Text = "",
    ) -> None:
        """`choices` is asked afresh each time, so that the tiles show the present values.

        `opening` is said before the first of them, but not on coming back.
        `line` is shown beneath them.
        """
        super().__init__(context)
        self._opening, self._line = opening, line
        self._title = title
        self._choices = choices
        self._back = back
        self._cursor, self._is_open = 0, False
        self._buzzed = RecentChanges[int]()

    def open(self) -> None:
        """At its first tile, unlike coming back to it."""
        self._cursor, self._is_open = 0, False
        self.context.go(self)

    def enter(self) -> None:
        self._buzzed.clear()
        self.announcer.say(*(() if self._is_open else self._opening), *self._spoken())
        self._is_open = True

    def reminder(self) -> Sequence[Speech]:
        return lines.WAITING, lines.OOPS_GOES_BACK

    def view(self) -> View:
        tiles = self._tiles_shown()
        return Menu(self._title, tiles, self._cursor % len(tiles), self._line)

    def hints(self) -> tuple[Hint, ...]:
        steps = "menu" if self.context.is_held else "buzzer"
        hints = Hint(steps, "next", _("Next")), Hint("barn", "yes", _("Choose"))
        return (*hints, replace(BACK, awaited=True)) if self._back else hints

    def buzz(self, seat: int, at: float) -> None:
        if self.context.is_held:
            super().buzz(seat, at)
        else:
            self._buzzed.note(self._cursor, self.context.now)
            self._move_to(self._cursor + 1)

    def menu(self) -> None:
        self._buzzed.clear()
        self._move_to(self._cursor + 1)

    def barn(self) -> None:
        self._cursor = self._buzzed.as_seen(self._cursor, self.context.now)
        choice = self._chosen()
        choice.act()
        if choice.value and self._chosen().value != choice.value:
            self.announcer.chime("tick")
            self.announcer.say(*self._spoken()[1:])

    def oops(self) -> None:
        if self._back:
            self.context.go(self._back)

    def touch(self, key: str) -> None:
        self._buzzed.clear()
        keys = [_key(choice) for choice in self._choices()]
        if key in keys:
            self._cursor = keys.index(key)
            self.barn()
        elif (page := turned_page(key, self._cursor, len(keys), self.per_page)) is not None:
            self._move_to(page)

    def _tiles_shown(self) -> tuple[Tile, ...]:
        return tuple(
            Tile(each.picture, each.label, _key(each), each.value, face=each.face)
            for each in self._choices()
        )

    def _chosen(self) -> Choice:
        choices = self._choices()
        return choices[self._cursor % len(choices)]

    def _move_to(self, cursor: int) -> None:
        self._cursor = cursor % len(self._choices())
        self.announcer.chime("tick")
        self.announcer.say(*self._spoken())

    def _spoken(self) -> list[Speech]:
        choice = self._chosen()
        words = list(choice.speech or [choice.label])
        if isinstance(choice.value, Message) and choice.value.fillings is not None:
            return [*words, choice.value]
        return words


def yes_or_no(
    context: Context,
    title: Text,
    opening: Sequence[Speech],
    yes: Choice,
    no: Choice,
    back: Scene,
    line: Text = "",
) -> MenuScene:
    """ "No" comes first, so that one press too many changes nothing."""
    return MenuScene(context, title, lambda: [no, yes], back, opening, line)


def player_choice(
    context: Context,
    player: Player,
    act: Callable[[], object],
    face: Face | None = None,
    value: Text = "",
) -> Choice:
    profiles = context.profiles
    face = face or profiles.face(player)
    speech = [profiles.call_out(player)]
    return Choice(f"seat {player.seat}", profiles.label(player), act, value, face, speech)


def _key(choice: Choice) -> str:
    return f"{choice.picture}: {choice.label}"


def needing_a_screen(context: Context, scene: Callable[[], Scene]) -> Callable[[], None]:
    def go() -> None:
        if context.equipment.has_display:
            context.go(scene())
        else:
            context.announcer.say(lines.NEEDS_A_SCREEN)

    return go
