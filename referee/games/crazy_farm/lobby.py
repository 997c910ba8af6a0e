"""Setting up Crazy Farm: the expert variant, head starts and shouting."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import msgspec

from referee.games.crazy_farm import lines
from referee.games.crazy_farm.opening import Opening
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
from referee.ui.scenes.roster import lined_up
from referee.ui.scenes.settings import pace_choice
from referee.ui.views import Face, Meter


def prepared(
    context: Context, setup: FarmSetup, box_deals: bool, back: Callable[[], object]
) -> Scene:
    """The opening, after any roll call that a game of shouts still needs."""
    opening = partial(Opening, context, setup, box_deals)
    if setup.timing is Timing.BUZZERS:
        return opening()
    return roll_call.prepare(context, setup.players, opening, back)


class FarmLobby(Lobby):
    def __init__(self, context: Context, box_deals: bool, remembers: bool = True) -> None:
        super().__init__(context, remembers)
        self._box_deals = box_deals
        self.computer_levels = tuple(LEVELS) if box_deals else ()
        self._expert = self._roll_called = False
        self._shouting = context.settings.shouting if context.shouting is None else context.shouting

    def enter(self) -> None:
        super().enter()
        if self._shouting:
            self.context.hearing.send(ShowLevel())

    def meter(self) -> Meter | None:
        return waiting.meter(self.context) if self._shouting else None

    def face(self, player: Player) -> Face:
        face = super().face(player)
        return replace(face, other_side=player.other_side or "") if self._expert else face

    def choices(self) -> list[Choice]:
        choices = [
            switch("shout", lines.SHOUTING, self._shouting, self._set_shouting),
            switch("expert", lines.EXPERT, self._expert, self._set_expert),
        ]
        if self.roster.people():
            sides = Page("flip", lines.OTHER_SIDES, lines.PICK_OTHER_SIDE, self._next_side, _turned)
            choices += [self.each_picks(sides)] if self._expert else []
            choices.append(Choice("head_start", lines.HEAD_STARTS, self._set_head_starts))
            choices.append(Choice("microphone", roll_call_lines.CHOICE, self._call_the_roll))
        return [*choices, pace_choice(self.context)] if self._box_deals else choices

    def start(self, players: tuple[Player, ...]) -> None:
        for player in players:
            if profile := self.context.profiles.of(player):
                head_start = round(player.head_start_ms)
                self.context.profiles.keep(
                    msgspec.structs.replace(profile, head_start_ms=head_start)
                )
        players = self._with_the_sides_in_play(players)
        self.context.go(self.opening(FarmSetup(players, self._timing(), expert=self._expert)))

    def opening(self, setup: FarmSetup) -> Scene:
        if not self._roll_called:  # a new table sits in new places
            self.context.hearing.send(ForgetSeats())
        return prepared(self.context, setup, self._box_deals, partial(self.context.go, self))

    def _timing(self) -> Timing:
        return Timing.SHOUTS if self._shouting else Timing.BUZZERS

    def _with_the_sides_in_play(self, players: tuple[Player, ...]) -> tuple[Player, ...]:
        if self._expert:
            return players
        return tuple(msgspec.structs.replace(player, other_side=None) for player in players)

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

    def _set_head_starts(self) -> None:
        """Names come first, so that each player steps on from the head start that they have."""
        page = Page("head_start", lines.HEAD_STARTS, lines.PICK_HEAD_START, self._next_start)
        self.once_everyone_is_known(partial(self.turn_to, page))

    def _next_start(self, seat: int) -> list[Speech]:
        present = self.roster.players[seat].head_start_ms
        higher = next((ms for ms in lines.HEAD_STARTS_MS if ms > present), 0)
        self.roster.change(seat, head_start_ms=higher)
        return [lines.MILLISECONDS(ms=higher) if higher else lines.NO_HEAD_START]

    def _call_the_roll(self) -> None:
        """Pictures come first, since a voice and a seat are kept under the player who gave them."""

        def call() -> None:
            self._roll_called = True
            players = self._with_the_sides_in_play(
                lined_up(self.roster.players.values(), context.profiles)
            )
            back = partial(context.go, self)
            context.go(roll_call.prepare(context, players, lambda: self, back, is_whole=True))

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
