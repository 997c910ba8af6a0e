"""The end of a game of Crazy Farm."""

from collections.abc import Callable

from referee.games.crazy_farm.awards import awards
from referee.games.crazy_farm.dealt.personal_best import PersonalBest
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.speech import lines
from referee.language.units import in_seconds
from referee.messages import _, counted
from referee.rules.players import Player
from referee.ui.scene import Scene
from referee.ui.scenes.finish import Finish
from referee.ui.views import Face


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
        super().__init__(game.context, game.setup, self.winners, earned)
        self._best_ms = best.ms if best else None
        self._game = game
        self._play, self._oops_menu = play, oops_menu

    def face(self, player: Player) -> Face:
        won = sum(ruling.winner == player.name for ruling in self._game.told)
        note = counted("{n} duel", "{n} duels")(n=won)
        if self._best_ms is not None and not player.computer:
            note = _("{duels}, best {time}")(duels=note, time=in_seconds(self._best_ms))
        return self._game.face(player.name, note)

    def successor(self) -> Scene | None:
        """History may have given the game to somebody else."""
        return None if self._game.state.winners == self.winners else self._play

    def oops(self) -> None:
        self.context.go(self._oops_menu(self))
