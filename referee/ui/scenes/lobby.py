"""Set-up without reading or typing: press your buzzer to join, and again for another animal."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import msgspec

from referee.devices.status import Device
from referee.language.names import ANIMALS
from referee.messages import Message, _
from referee.rules.animals import Animal
from referee.rules.players import Player
from referee.rules.seats import SEATS
from referee.ui import lines
from referee.ui.announcer import Speech
from referee.ui.guests import forget_guests
from referee.ui.menu import BACK, Choice, MenuScene, following, player_choice, touched_seat
from referee.ui.scene import DOUBLE_PRESS_S, Context, Scene
from referee.ui.scenes.roster import Roster, lined_up
from referee.ui.scenes.saying_names import SayingNames
from referee.ui.scenes.who_is_who import WhoIsWho
from referee.ui.views import Face, Hint, Meter, Seats


@dataclass(frozen=True)
class Page:
    """A page on which each player's own buzzer steps through something."""

    picture: str
    title: Message
    prompt: Message
    pick: Callable[[int], list[Speech]]  # steps a seat on, and names what it came to
    show: Callable[[Face], Face] = lambda face: face


class Lobby(Scene):
    """Each game adds its own options, and says how it starts."""

    fewest = 2
    most = len(SEATS)
    computer_levels: tuple[int, ...] = ()

    def __init__(self, context: Context, remembers: bool = True) -> None:
        super().__init__(context)
        people = lined_up(context.table.players if remembers else (), context.profiles)
        known = [context.profiles.with_head_start(player) for player in people]
        self.roster = Roster(known)
        for player in known if len(known) <= self.most else ():
            self.roster.join(player.seat)
        self._seated = set(self.roster.players)
        self.options = MenuScene(context, lines.OPTIONS, self._choices, back=self)
        self._players = MenuScene(context, lines.AT_THE_TABLE, self._player_choices, self.options)
        self._level, self._remembers = 1, remembers

    def start(self, players: tuple[Player, ...]) -> None:
        raise NotImplementedError

    def choices(self) -> list[Choice]:
        return []

    def meter(self) -> Meter | None:
        return None

    def as_they_will_play(self, player: Player) -> Player:
        """The roster keeps a second animal for everyone, in case the game has a use for it."""
        return msgspec.structs.replace(player, other_side=None)

    def seated(self) -> tuple[Player, ...]:
        players = lined_up(self.roster.players.values(), self.context.profiles)
        return tuple(map(self.as_they_will_play, players))

    def face(self, player: Player) -> Face:
        face = self.context.profiles.face(player, key=f"seat {player.seat}")
        face = replace(face, other_side=player.other_side or "")
        if player.computer and len(self.computer_levels) > 1:
            return replace(face, note=lines.LEVELS[player.computer])
        return face

    def enter(self) -> None:
        self.announcer.say(self.prompt())

    def view(self) -> Seats:
        players = self.roster.playing | {player.seat: player for player in self.seated()}
        seats = sorted(players) if len(self.roster.players) == self.most else SEATS
        faces = tuple(
            self.face(players[seat]) if seat in players else Face(seat, "", key=f"seat {seat}")
            for seat in seats
        )
        if self._is_the_same_table():
            return Seats(_("The same players?"), "again", faces, meter=self.meter())
        return Seats(_("Press your buzzer to join"), "buzzer", faces, meter=self.meter())

    def hints(self) -> tuple[Hint, ...]:
        if not self.roster.players:
            return Hint("buzzer", "plus", _("Join")), Hint("oops", "back", _("Back"))
        start = (Hint("barn", "yes", _("All in")),) if self._can_start() else ()
        oops = Hint("oops", "minus", _("Leave")) if self._latest_to_join() else BACK
        more = Hint("menu", "settings", _("Options")), oops
        return (Hint("buzzer", "next", _("Animal")), *start, *more)

    def lit(self) -> frozenset[int]:
        return frozenset(self.roster.players)

    def buzz(self, seat: int, at: float) -> None:
        if seat in self.roster.playing:
            super().buzz(seat, at)
            return
        self.announcer.chime(f"seat {seat}")
        if seat in self.roster.players:
            self.roster.next_animal(seat)
            self.announcer.say(*named_and_heard(self.roster.players[seat].animal))
        elif len(self.roster.players) == self.most:
            self.announcer.say(lines.TABLE_FULL)
        else:
            prompt = self.prompt()
            self._join(seat)
            self.announcer.say(*named_and_heard(self.roster.players[seat].animal, joined=True))
            if self.prompt() != prompt:
                self.announcer.then(self.prompt())

    def touch(self, key: str) -> None:
        if seat := touched_seat(key):
            self.buzz(seat, self.context.now)

    def barn(self) -> None:
        if not self._can_start():
            self.announcer.say(lines.MORE_PLAYERS, lines.JOIN)
        else:
            self.once_everyone_is_known(self.begin)

    def once_everyone_is_known(self, then: Callable[[], None]) -> None:
        if self.roster.has_newcomers:
            self.ask_who_is_who(then)
        else:
            then()

    def ask_who_is_who(self, then: Callable[[], None]) -> None:
        self.context.go(WhoIsWho(self.context, self.roster, then, back=self))

    def begin(self) -> None:
        if len(self.roster.players) < self.fewest:
            self.roster.join(self.roster.free_seats[0], self._level)
        if self._remembers:
            seated = self.roster.last_table | self.roster.players
            staying = {seat for seat, one in seated.items() if one.guest and not one.computer}
            forget_guests(self.context, set(SEATS) - staying)
        self.start(self.seated())

    def oops(self) -> None:
        if seat := self._latest_to_join():
            self._leave(seat)
            self.announcer.chime("mistake")
        else:
            self.go_back()

    def go_back(self) -> None:
        self.context.go_home()

    def menu(self) -> None:
        self.options.open()

    def each_picks(self, page: Page) -> Choice:
        return Choice(page.picture, page.title, lambda: self.turn_to(page))

    def turn_to(self, page: Page) -> None:
        self.context.go(_Picking(self, page))

    def _latest_to_join(self) -> int:
        """Their seat, or 0 if everyone was there when the table was remembered."""
        return next((seat for seat in reversed(self.roster.players) if seat not in self._seated), 0)

    def _is_the_same_table(self) -> bool:
        return self._can_start() and not self._latest_to_join()

    def _can_start(self) -> bool:
        """A child alone is given a computer to play against."""
        return len(self.roster.people()) >= (1 if self.computer_levels else self.fewest)

    def prompt(self) -> Message:
        if not self._can_start():
            return lines.JOIN
        if self._is_the_same_table():
            return lines.SAME_PLAYERS
        return lines.PLAY_ME if len(self.roster.players) < self.fewest else lines.HOW_TO_START

    def _choices(self) -> list[Choice]:
        choices, has_room = [], len(self.roster.players) < self.most
        if len(self.computer_levels) > 1:
            level = lines.LEVELS[self._level]
            choices.append(Choice("robot", lines.COMPUTER_LEVEL, self._next_level, level))
        if self.computer_levels and has_room:
            choices.append(Choice("robot", lines.ADD_COMPUTER, lambda: self._add(computer=True)))
        return [
            *choices,
            *self.choices(),
            Choice("profile", lines.AT_THE_TABLE, self._players.open),
        ]

    def _player_choices(self) -> list[Choice]:
        choices = []
        if self.roster.people():
            who_is_who = partial(self.ask_who_is_who, partial(self.context.go, self))
            choices.append(Choice("rocket", lines.WHO_IS_WHO, who_is_who))
        if self.roster.people() and not self.context.is_down(Device.MICROPHONE):
            say_names = partial(self.once_everyone_is_known, self._say_names)
            choices.append(Choice("teach", lines.SAY_NAMES, say_names))
        if len(self.roster.players) < self.most:
            choices.append(Choice("guest", lines.ADD_PLAYER, lambda: self._add(computer=False)))
        if self.roster.last_table:
            choices.append(Choice("plus", lines.NEW_PLAYERS, self._clear_the_table))
        for player in self.seated():
            leave = partial(self._send_away, player.seat)
            choices.append(player_choice(self.context, player, leave, value=lines.LEAVES))
        return choices

    def _say_names(self) -> None:
        people = [player for player in self.seated() if not player.computer]
        self.context.go(SayingNames(self.context, people, back=self))

    def _join(self, seat: int, computer: int = 0) -> None:
        if seat not in self.roster.last_table:
            forget_guests(self.context, [seat])
        self.roster.join(seat, computer)

    def _leave(self, seat: int) -> None:
        self.roster.leave(seat)
        self._seated.discard(seat)
        forget_guests(self.context, [seat])

    def _send_away(self, seat: int) -> None:
        self._leave(seat)
        self.context.go(self)
        self.context.ignore_barn(DOUBLE_PRESS_S)

    def _clear_the_table(self) -> None:
        self.roster, self._seated = Roster(), set()
        forget_guests(self.context, SEATS)
        self.context.go(self)

    def _add(self, computer: bool) -> None:
        """Computers take the last seats, which are the least likely to have a buzzer."""
        seat = self.roster.free_seats[-1 if computer else 0]
        self._join(seat, self._level if computer else 0)
        self.context.go(self)

    def _next_level(self) -> None:
        self._level = following(self.computer_levels, self._level)
        for player in list(self.roster.players.values()):
            if player.computer:
                self.roster.change(player.seat, computer=self._level)


class _Picking(Scene):
    def __init__(self, lobby: Lobby, page: Page) -> None:
        super().__init__(lobby.context)
        self._lobby = lobby
        self._page = page

    def enter(self) -> None:
        self.announcer.say(self._page.prompt)

    def view(self) -> Seats:
        people = (player for player in self._lobby.seated() if not player.computer)
        faces = (self._page.show(self._lobby.face(player)) for player in people)
        return Seats(self._page.title, self._page.picture, tuple(faces))

    def hints(self) -> tuple[Hint, ...]:
        return Hint("buzzer", "next", _("Change")), Hint("barn", "yes", _("Done"))

    def buzz(self, seat: int, at: float) -> None:
        if any(player.seat == seat for player in self._lobby.roster.people()):
            self.announcer.chime(f"seat {seat}")
            self.announcer.say(*self._page.pick(seat))

    def touch(self, key: str) -> None:
        self.buzz(touched_seat(key), self.context.now)

    def barn(self) -> None:
        self.context.go(self._lobby)

    oops = menu = barn


def named_and_heard(animal: Animal | None, joined: bool = False) -> list[Speech]:
    assert animal is not None  # every player has one once they have joined
    name = lines.JOINED(animal=ANIMALS[animal]) if joined else lines.PLAYER(who=ANIMALS[animal])
    return [name, lines.SOUND_OF[animal]]
