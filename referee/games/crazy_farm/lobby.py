"""Setting up Crazy Farm: the expert variant, head starts and shouting."""

from dataclasses import replace

import msgspec

from referee.app.box import Box
from referee.games.crazy_farm import lines
from referee.games.crazy_farm.opening import Opening
from referee.rules.crazy_farm.cards import deal
from referee.rules.crazy_farm.computer import LEVELS
from referee.rules.crazy_farm.events import Timing
from referee.rules.crazy_farm.setup import FarmSetup
from referee.rules.players import Player
from referee.ui import lines as menu_lines
from referee.ui.menu import Choice, switch
from referee.ui.scene import Scene
from referee.ui.scenes import teaching
from referee.ui.scenes.lobby import Lobby, Page
from referee.ui.scenes.settings import pace_choice
from referee.ui.views import Face, Meter


def prepared(box: Box, setup: FarmSetup, back: Scene) -> Scene:
    """The opening, after teaching whatever a game of shouts still needs."""
    if setup.timing is Timing.BUZZERS:
        return Opening(box, setup)
    return teaching.prepare(box, setup.players, lambda: Opening(box, setup), back)


class FarmLobby(Lobby):
    def __init__(self, box: Box, box_deals: bool) -> None:
        super().__init__(box)
        self._box_deals = box_deals
        self.computer_levels = tuple(LEVELS) if box_deals else ()
        self._expert = False
        self._shouting = box.timing is Timing.SHOUTS

    def enter(self) -> None:
        super().enter()
        if self._shouting:
            self.box.ears.open()

    def meter(self) -> Meter | None:
        if not self._shouting:
            return None
        self.box.reached(self.box.now + 0.1)
        return self.box.meter()

    def face(self, player: Player) -> Face:
        face = super().face(player)
        return replace(face, other_side=player.other_side or "") if self._expert else face

    def choices(self) -> list[Choice]:
        choices = [
            switch("shout", lines.SHOUTING, self._shouting, self._set_shouting),
            switch("expert", lines.EXPERT, self._expert, self._set_expert),
        ]
        if self.people():
            sides = Page("flip", lines.OTHER_SIDES, lines.PICK_OTHER_SIDE, self._next_side, _turned)
            starts = Page("head_start", lines.HEAD_STARTS, lines.PICK_HEAD_START, self._next_start)
            choices += map(self.each_picks, [sides, starts] if self._expert else [starts])
            choices.append(Choice("teach", lines.TEACH, self._teach))
        return [*choices, *[pace_choice(self.box)] * self._box_deals]

    def start(self, players: tuple[Player, ...]) -> None:
        for player in players:
            if profile := self.box.family.profile_of(player):
                head_start = round(player.head_start_ms)
                self.box.family.keep(msgspec.structs.replace(profile, head_start_ms=head_start))
        players = self._with_the_sides_in_play(players)
        if self._box_deals:
            dealt = zip(players, deal(len(players), self.box.rng), strict=True)
            players = tuple(msgspec.structs.replace(player, deck=deck) for player, deck in dealt)
        self.begin(FarmSetup(players, self._timing(), expert=self._expert))

    def begin(self, setup: FarmSetup) -> None:
        self.box.go(prepared(self.box, setup, back=self))

    def _timing(self) -> Timing:
        return Timing.SHOUTS if self._shouting else Timing.BUZZERS

    def _with_the_sides_in_play(self, players: tuple[Player, ...]) -> tuple[Player, ...]:
        if self._expert:
            return players
        return tuple(msgspec.structs.replace(player, other_side=None) for player in players)

    def _set_shouting(self, on: bool) -> None:
        self._shouting = on
        if not on:
            self.box.ears.rest()

    def _set_expert(self, on: bool) -> None:
        self._expert = on

    def _next_side(self, seat: int) -> list[str]:
        self.roster.next_other_side(seat)
        return [menu_lines.PLAYER(self.roster.players[seat].other_side)]

    def _next_start(self, seat: int) -> list[str]:
        present = self.roster.players[seat].head_start_ms
        higher = next((ms for ms in lines.HEAD_START if ms > present), 0)
        self.roster.set_head_start(seat, higher)
        return [lines.HEAD_START[higher]]

    def _teach(self) -> None:
        players = self._with_the_sides_in_play(tuple(self.roster.players.values()))
        self.box.go(teaching.prepare(self.box, players, lambda: self, self, teach=True))


class LessonLobby(FarmLobby):
    """The first to buzz is the pupil, against a computer that leaves every match to them."""

    def __init__(self, box: Box) -> None:
        super().__init__(box, box_deals=True)

    def buzz(self, seat: int, at: float) -> None:
        self.join(seat)
        self.barn()

    def menu(self) -> None:
        self.buzz(1, self.box.now)

    def begin(self, setup: FarmSetup) -> None:
        self.box.go(
            Opening(self.box, msgspec.structs.replace(setup, lesson=True, timing=Timing.BUZZERS))
        )


def _turned(face: Face) -> Face:
    return replace(face, picture=face.other_side, other_side=face.picture)
