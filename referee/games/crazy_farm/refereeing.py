"""What both ways of playing share: presses and shouts in, rulings out, by light and voice.

Play is either on or held. Only the scene in front is given presses and shouts, so a menu or a
question gets them instead, and `hear` refuses whatever began before play was last let go on.
"""

import math
from collections.abc import Callable, Collection, Sequence
from functools import partial

from msgspec.structs import replace

from referee.devices.status import Device
from referee.games.crazy_farm.house_rules import tie_ms_for
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.shouts import Shouts
from referee.games.crazy_farm.speech import lines, wording
from referee.games.crazy_farm.speech.commentary import Commentary
from referee.games.crazy_farm.timing_choices import Changes, buzzer_choice, little_one_choice
from referee.hearing.messages import Shouted
from referee.rules.crazy_farm import little_ones
from referee.rules.crazy_farm.events import Adjust, Buzz, Set, Shout, Timing
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.crazy_farm.setup import FarmSetup, rest_ms_for
from referee.rules.players import Player
from referee.ui.announcer import Speech
from referee.ui.menu import Choice
from referee.ui.scene import DOUBLE_PRESS_S, FLASH_S, Scene
from referee.ui.scenes import roll_call, roll_call_lines
from referee.ui.scenes.game_menu import game_menu


class Refereeing(Scene):
    def __init__(self, game: FarmInPlay) -> None:
        super().__init__(game.context)
        self.game = game
        self.counts_from = -math.inf  # when play last resumed, on the game's clock
        self.called_at = 0.0
        self.turned_at = 0.0
        self.shouts = Shouts(game)
        self.commentary = Commentary(game)
        self._animals = game.settled.animals
        self._flashes: dict[int, float] = {}

    @property
    def setup(self) -> FarmSetup:
        return self.game.setup

    def called(self, ruling: Ruling) -> None:
        """A new ruling, or a corrected one, has just been spoken."""

    def make_way_for(self, event: Buzz | Shout) -> bool:
        """This counts, and is about to be recorded. False leaves it out after all."""
        return True

    @property
    def is_held(self) -> bool:
        return self.counts_from == math.inf

    def hold(self, chime: str = "hold") -> None:
        if not self.is_held:
            self.announcer.chime(chime)
            self.shouts.stop_listening()
        self.counts_from = math.inf
        self.commentary.stop()
        self.context.hold(self.setup.players)

    def play_on(self, after_s: float = 0) -> None:
        if self.is_held:
            self.announcer.chime("play")
            self.context.ignore_barn(DOUBLE_PRESS_S)
            self.shouts.listen()
        self.counts_from = self.game.t(self.context.now + after_s)
        self.context.let_go()

    def stop_for(self, scene: Scene) -> None:
        self.hold()
        self.context.go(scene)

    def enter(self) -> None:
        self._follow_the_settings()
        if self.is_held:
            self.shouts.stop_listening()
        else:
            self.context.let_go()
            self.shouts.listen()

    def ready(self) -> bool:
        return self.shouts.ready()

    def buzz(self, seat: int, at: float) -> None:
        player = self.setup.at_seat(seat)
        if player and not player.computer:
            self.hear(Buzz(self.game.t(at), player.name))

    def shouted(self, shout: Shouted) -> None:
        if event := self.shouts.event(shout):
            self.hear(event)

    def open_the_menu(
        self, own: Callable[[Scene], list[Choice]], help_words: Sequence[Speech]
    ) -> None:
        def choices(menu: Scene) -> list[Choice]:
            return [*own(menu), *self._timing_choices(menu)]

        self.stop_for(game_menu(self.context, self, choices, help_words))

    def call_the_roll(self, moved: Collection[int] = ()) -> None:
        self.stop_for(roll_call.mid_game(self.context, self.setup.players, self, moved))

    def hear(self, event: Buzz | Shout) -> None:
        """No claim goes in that began before play last resumed, however late it is recognised."""
        game = self.game
        if self.is_held and not (isinstance(event, Shout) and event.unsure):
            self.context.show_the_wait()
        if event.t < self.counts_from or not self.make_way_for(event):
            return
        if isinstance(event, Buzz):
            self.shouts.before_a_press(game.at(event.t))
        mashing = isinstance(event, Buzz) and game.state_at(event.t).is_mashing(event)
        game.add(event, wait=False)  # its light comes first, and its ruling will wait
        if self.is_secret():
            return
        if isinstance(event, Shout):
            self.commentary.shout_for_a_computer(event)
        elif not mashing:
            self.commentary.make_room_for_a_ruling()
            self.acknowledge(event.player)

    def acknowledge(self, name: str) -> None:
        self._flashes[self.game.seat(name)] = self.context.now
        self.announcer.chime(f"seat {self.game.seat(name)}")

    def is_secret(self) -> bool:
        """With head starts, a light or a chime would let a slower player win by copying."""
        unruled = self.game.is_judging or self.game.open_duel is None
        return self.setup.has_head_starts and unruled

    def tick(self) -> None:
        for was, now in self.game.announce():
            if now and self.commentary.call(was, now):
                self.called_at = self.context.now
                self.called(now)
        self.commentary.tick()
        self.turn_the_animals()
        self._adjust_head_starts()
        self.shouts.tick()
        if moved := self.shouts.to_call_again():
            self.call_the_roll(moved)
        flashes_end = (at + FLASH_S for at in self._flashes.values())
        self.context.wake_at(self.game.at(self.counts_from), *self.game.wake_ups(), *flashes_end)

    def lit(self) -> frozenset[int] | None:
        """The winner's light stays on until their buzzer counts again."""
        if self.is_held:
            return None
        game, duel = self.game, self.game.open_duel
        flashes = self._flashes.items()
        seats = {seat for seat, at in flashes if self.context.now < at + FLASH_S}
        if duel and game.is_judging and not self.is_secret():
            seats |= {game.seat(claim.player) for claim in duel.claims if claim.player}
        elif ruling := game.fresh_ruling:
            names = ruling.players or (ruling.winner or ruling.claimant,)
            seats |= {game.seat(name) for name in names if name}
        return frozenset(seats)

    def shows_a_win(self) -> bool:
        ruling = None if self.is_held else self.game.fresh_ruling
        return bool(ruling and ruling.kind is Kind.WIN and ruling.winner)

    def turn_the_animals(self) -> None:
        animals = self.game.settled.animals
        if animals != self._animals:
            self.announcer.then(*wording.turns(self.game, self._animals, animals))
            self._animals, self.turned_at = animals, self.context.now
            self.shouts.follow_the_animals()

    def _adjust_head_starts(self) -> None:
        game = self.game
        if not (game.open_duel or game.is_judging):
            for change in list(little_ones.adjustments(game.state, game.now)):
                game.add(change, wait=False)

    def _timing_choices(self, menu: Scene) -> list[Choice]:
        def change(player: Player, changes: Changes) -> None:
            game.add(replace(Adjust(game.now, player.name), **changes))

        game, by_shouts = self.game, self.game.state.chosen_timing is Timing.SHOUTS
        switches = [little_one_choice, *[buzzer_choice] * by_shouts] if game.setup.keeps_up else []
        choices = [
            each(self.context, lambda: game.setup.players, change, menu) for each in switches
        ]
        if by_shouts:
            choices.append(Choice("buzzer", lines.BUZZING, self._switch_to_buzzers))
        elif not self.context.is_down(Device.MICROPHONE):
            choices.append(Choice("shout", lines.SHOUTING, partial(self._switch_to_shouts, menu)))
        if self.shouts.may_call_the_roll:
            choices.append(Choice("microphone", roll_call_lines.CHOICE, self.call_the_roll))
        return choices

    def _switch_to_buzzers(self) -> None:
        self.game.switch_to(Timing.BUZZERS)
        self.context.go(self)

    def _switch_to_shouts(self, menu: Scene) -> None:
        def switch() -> Scene:
            self.game.switch_to(Timing.SHOUTS)
            return self

        back = partial(self.context.go, menu)
        self.context.go(roll_call.prepare(self.context, self.setup.players, switch, back))

    def _follow_the_settings(self) -> None:
        game, timing = self.game, self.game.state.timing
        was, now = game.settings, self.context.settings
        game.settings = now
        if tie_ms_for(was, timing) != tie_ms_for(now, timing):
            game.add(Set(game.now, tie_ms=tie_ms_for(now, timing)))
        if was.duel_ms != now.duel_ms:
            game.add(Set(game.now, duel_ms=now.duel_ms, rest_ms=rest_ms_for(now.duel_ms)))
