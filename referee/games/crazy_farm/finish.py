"""The end of a game of Crazy Farm, with a head start to offer if the duels were uneven."""

from collections.abc import Callable

from msgspec.structs import replace

from referee.games.crazy_farm import lines, wording
from referee.games.crazy_farm.awards import awards
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.personal_best import PersonalBest
from referee.language.units import MILLISECONDS, duration
from referee.messages import _, counted
from referee.rules.crazy_farm import head_starts
from referee.rules.players import Player
from referee.ui.announcer import Speech
from referee.ui.scenes.finish import Finish
from referee.ui.views import Face, Tile


class FarmFinish(Finish):
    def __init__(
        self, game: FarmInPlay, on_oops: Callable[[], None], best: PersonalBest | None = None
    ) -> None:
        self.winners = game.state.winners
        earned = [*awards(game.state)]
        if best and best.is_new:
            earned.insert(0, (lines.NEW_BEST, [best.player.name]))
        super().__init__(game.context, game.setup, self.winners, earned, game.setup.expert)
        self._best_ms = best.ms if best else None
        self._game = game
        self._on_oops = on_oops
        self._rematch = game.setup
        fair = any(player.computer for player in game.setup.players)
        self._suggestion = None if fair else head_starts.suggest((*game.earlier, game.state))

    def face(self, player: Player) -> Face:
        won = sum(ruling.winner == player.name for ruling in self._game.told)
        note = counted("{n} duel", "{n} duels")(n=won)
        if self._best_ms is not None and not player.computer:
            note = _("{duels}, best {time}")(duels=note, time=duration(round(self._best_ms)))
        return self.context.profiles.face(self._rematch.player(player.name), note=note)

    def offer(self) -> Tile | None:
        if self._suggestion is None:
            return None
        player = self._rematch.player(self._suggestion.player)
        label = _("Head start for {name}?")(name=self.context.profiles.label(player))
        ms = self._suggestion.head_start_ms
        return Tile("head_start", label, "offer", MILLISECONDS(ms=ms) if ms else _("None"), "menu")

    def after_the_winner(self) -> list[Speech]:
        if self._suggestion is None:
            return super().after_the_winner()
        if self._rematch.player(self._suggestion.player).head_start_ms:
            return [lines.CHANGE_HEAD_START, lines.MENU_FOR_YES]
        offer = wording.tell(self._game, self._suggestion.player, lines.TRY_A_HEAD_START)
        return [*offer, lines.MENU_FOR_YES]

    def oops(self) -> None:
        self._on_oops()

    def menu(self) -> None:
        if self._suggestion:
            self.touch("offer")
        else:
            super().menu()

    def touch(self, key: str) -> None:
        if key != "offer" or self._suggestion is None:
            return
        player, ms = self._rematch.player(self._suggestion.player), self._suggestion.head_start_ms
        players = [
            replace(p, head_start_ms=ms) if p is player else p for p in self._rematch.players
        ]
        self._rematch = self._game.next_setup = replace(self._rematch, players=tuple(players))
        if profile := self.context.profiles.of(player):
            self.context.profiles.keep(replace(profile, head_start_ms=ms))
        self._suggestion = None
        self.announcer.say(lines.HEAD_START_SET, *super().after_the_winner())
