"""Setting up Crazy Farm: shouting, little ones and the expert variant."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import msgspec

from referee.devices.status import Device
from referee.games.crazy_farm.opening import Opening
from referee.games.crazy_farm.speech import lines
from referee.games.crazy_farm.timing_choices import Changes, buzzer_choice, little_one_choice
from referee.hearing.messages import ForgetSeats, ShowLevel
from referee.rules.crazy_farm.computer import LEVELS
from referee.rules.crazy_farm.events import Timing
from referee.rules.crazy_farm.setup import FarmSetup
from referee.rules.players import Player
from referee.ui.announcer import Speech
from referee.ui.menu import Choice, switch
from referee.ui.scene import Context, Scene
from referee.ui.scenes import roll_call, roll_call_lines, waiting
from referee.ui.scenes.lobby import Lobby, Page, named_and_heard
from referee.ui.scenes.settings import pace_choice
from referee.ui.views import Face, Meter


def prepared(
    context: Context, setup: FarmSetup, box_deals: bool, back: Callable[[], object]
) -> Scene:
    """The opening, after any roll call that a game of shouts still needs."""
    if setup.timing is Timing.BUZZERS:
        return opening(context, setup, box_deals)
    return roll_call.prepare(
        context, setup.players, partial(opening, context, setup, box_deals), back
    )


def opening(
    context: Context, setup: FarmSetup, box_deals: bool, is_a_rematch: bool = False
) -> Scene:
    def join(seat: int) -> None:
        lobby = FarmLobby(context, box_deals, like=setup)
        context.go(lobby)
        lobby.buzz(seat, context.now)

    return Opening(context, setup, box_deals, join, is_a_rematch)


class FarmLobby(Lobby):
    def __init__(
        self,
        context: Context,
        box_deals: bool,
        remembers: bool = True,
        like: FarmSetup | None = None,
    ) -> None:
        """`like` is the game that was about to begin, when somebody else wanted to play."""
        super().__init__(context, remembers)
        self._box_deals = box_deals
        self.computer_levels = tuple(LEVELS) if box_deals else ()
        self._expert = self._roll_called = False
        self._shouting = context.settings.shouting if context.shouting is None else context.shouting
        if like:
            self._expert, self._shouting = like.expert, like.timing is Timing.SHOUTS
            self._roll_called = True  # nobody has moved
            for computer in (player for player in like.players if player.computer):
                self.roster.join(computer.seat, computer.computer)

    def enter(self) -> None:
        super().enter()
        if self._shouting:
            self.context.hearing.send(ShowLevel())

    def meter(self) -> Meter | None:
        return waiting.meter(self.context) if self._shouting else None

    def as_they_will_play(self, player: Player) -> Player:
        return player if self._expert else super().as_they_will_play(player)

    def choices(self) -> list[Choice]:
        context, has_people = self.context, bool(self.roster.people())
        choices = [switch("shout", lines.SHOUTING, self._shouting, self._set_shouting)]
        if has_people:
            switches = [little_one_choice, *[buzzer_choice] * self._shouting]
            choices += (each(context, self.seated, self._change, self.options) for each in switches)
        choices.append(switch("expert", lines.EXPERT, self._expert, self._set_expert))
        if has_people and self._expert:
            sides = Page("flip", lines.OTHER_SIDES, lines.PICK_OTHER_SIDE, self._next_side, _turned)
            choices.append(self.each_picks(sides))
        if has_people and not context.is_down(Device.MICROPHONE):
            choices.append(Choice("microphone", roll_call_lines.CHOICE, self._call_the_roll))
        return [*choices, pace_choice(context)] if self._box_deals else choices

    def start(self, players: tuple[Player, ...]) -> None:
        for player in players:
            self.context.profiles.keep_head_start(player)
        self.context.go(self.opening(FarmSetup(players, self._timing(), expert=self._expert)))

    def opening(self, setup: FarmSetup) -> Scene:
        if not self._roll_called:  # a new table sits in new places
            self.context.hearing.send(ForgetSeats())
        return prepared(self.context, setup, self._box_deals, partial(self.context.go, self))

    def _timing(self) -> Timing:
        return Timing.SHOUTS if self._shouting else Timing.BUZZERS

    def _change(self, player: Player, changes: Changes) -> None:
        self.roster.change(player.seat, **changes)

    def _set_shouting(self, on: bool) -> None:
        self._shouting = on
        self.context.change(msgspec.structs.replace(self.context.settings, shouting=on))
        if not on:
            self.context.hearing.rest()

    def _set_expert(self, on: bool) -> None:
        self._expert = on

    def _next_side(self, seat: int) -> list[Speech]:
        self.roster.next_other_side(seat)
        return named_and_heard(self.roster.players[seat].other_side)

    def _call_the_roll(self) -> None:
        """Pictures come first, since a voice and a seat are kept under the player who gave them."""

        def call() -> None:
            self._roll_called = True
            back = partial(context.go, self)
            context.go(roll_call.prepare(context, self.seated(), lambda: self, back, is_whole=True))

        context = self.context
        self.once_everyone_is_known(call)


class LessonLobby(FarmLobby):
    """The first to buzz is the pupil, against a computer that leaves every match to them."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, box_deals=True, remembers=False)

    def buzz(self, seat: int, at: float) -> None:
        self.roster.join(seat)
        self.begin()

    def menu(self) -> None:
        self.buzz(1, self.context.now)

    def opening(self, setup: FarmSetup) -> Scene:
        lesson = msgspec.structs.replace(setup, lesson=True, timing=Timing.BUZZERS)
        return Opening(self.context, lesson, box_deals=True)


def _turned(face: Face) -> Face:
    return replace(face, picture=face.other_side, other_side=face.picture)
