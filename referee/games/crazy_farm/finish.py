"""The end of a game of Crazy Farm, with a head start to offer if the duels were uneven."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from referee.games.crazy_farm.awards import awards
from referee.games.crazy_farm.dealt.personal_best import PersonalBest
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.speech import lines, wording
from referee.language.units import MILLISECONDS, duration
from referee.messages import _, counted
from referee.rules.crazy_farm import head_starts
from referee.rules.players import Player
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.menu import Choice, yes_or_no
from referee.ui.scene import DOUBLE_PRESS_S, Scene
from referee.ui.scenes.finish import Finish
from referee.ui.views import Face, Tile


class FarmFinish(Finish):
    def __init__(
        self,
        game: FarmInPlay,
        play: Scene,
        oops_menu: Callable[[Scene], Scene],
        best: PersonalBest | None = None,
    ) -> None:
        self.winners = game.state.winners
        earned = [*awards(game.state)]
        if best and best.is_new:
            earned.insert(0, (lines.NEW_BEST, [best.player.name]))
        super().__init__(game.context, game.setup, self.winners, earned, game.setup.expert)
        self._best_ms = best.ms if best else None
        self._game = game
        self._play, self._oops_menu = play, oops_menu
        fair = any(player.computer for player in game.setup.players)
        self._suggestion = None if fair else head_starts.suggest((*game.earlier, game.state))

    def face(self, player: Player) -> Face:
        won = sum(ruling.winner == player.name for ruling in self._game.told)
        note = counted("{n} duel", "{n} duels")(n=won)
        if self._best_ms is not None and not player.computer:
            note = _("{duels}, best {time}")(duels=note, time=duration(round(self._best_ms)))
        return self.context.profiles.face(self._game.next_setup.player(player.name), note=note)

    def offer(self) -> Tile | None:
        if self._suggestion is None:
            return None
        player = self._game.next_setup.player(self._suggestion.player)
        label = _("Head start for {name}?")(name=self.context.profiles.label(player))
        ms = self._suggestion.head_start_ms
        return Tile("head_start", label, "offer", MILLISECONDS(ms=ms) if ms else _("None"), "menu")

    def after_the_winner(self) -> list[Speech]:
        offer = [*self._question(), lines.IN_THE_MENU] if self._suggestion else []
        return [*offer, *super().after_the_winner()]

    def choices(self, menu: Scene) -> list[Choice]:
        offer = [Choice("head_start", lines.HEAD_START, self._ask)] if self._suggestion else []
        return [*offer, *super().choices(menu)]

    def successor(self) -> Scene | None:
        """History may have given the game to somebody else."""
        return None if self._game.state.winners == self.winners else self._play

    def oops(self) -> None:
        self.context.go(self._oops_menu(self))

    def touch(self, key: str) -> None:
        if key == "offer":
            self._ask()

    def _question(self) -> list[Speech]:
        assert self._suggestion is not None
        name = self._suggestion.player
        has_one = self._game.next_setup.player(name).head_start_ms
        line = lines.CHANGE_HEAD_START if has_one else lines.TRY_A_HEAD_START
        return wording.tell(self._game, name, line)

    def _ask(self) -> None:
        if offer := self.offer():
            yes = Choice("head_start", lines.YES_PLEASE, partial(self._answer, True), offer.value)
            no = Choice("no", menu_lines.NO_THANKS, partial(self._answer, False))
            self.context.go(yes_or_no(self.context, offer.label, self._question(), yes, no, self))

    def _answer(self, yes: bool) -> None:
        suggestion, self._suggestion = self._suggestion, None
        if yes and suggestion:
            self._give(suggestion.player, suggestion.head_start_ms)
        self.context.go(self)
        self.context.ignore_barn(DOUBLE_PRESS_S)
        self.announcer.say(*([lines.HEAD_START_SET] if yes else []), *self.after_the_winner())

    def _give(self, name: str, ms: int) -> None:
        setup, profiles = self._game.next_setup, self.context.profiles
        players = (replace(p, head_start_ms=ms) if p.name == name else p for p in setup.players)
        self._game.next_setup = replace(setup, players=tuple(players))
        self.context.play(self._game)  # so that the table is remembered with it
        if profile := profiles.of(setup.player(name)):
            profiles.keep(replace(profile, head_start_ms=ms))
