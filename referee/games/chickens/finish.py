"""The end of Feed The Chickens."""

from itertools import accumulate

from referee.games.chickens.playing import Playing, spoken_total
from referee.language.clips import called
from referee.rules.events import Undo
from referee.ui import lines as menu_lines
from referee.ui.scene import Scene
from referee.ui.scenes.finish import Finish
from referee.ui.views import Face


class ChickensFinish(Finish):
    def __init__(self, game: Playing) -> None:
        self._game, self._yard = game, game.match.state
        super().__init__(game.box, list(map(game.setup.player, self._yard.winners)))

    def faces(self) -> tuple[Face, ...]:
        scores, players = self._yard.position.scores, self._yard.setup.players
        return tuple(self.box.family.face(p, note=f"{scores[p.name]} points") for p in players)

    def before_the_winner(self) -> list[str]:
        """With real cards the score is counted aloud, pile by pile, so the table can follow it."""
        setup, position, words = self._yard.setup, self._yard.position, []
        for player in setup.players:
            tops = position.piles[player.name]
            if setup.real_cards and tops:
                running = accumulate(tops[food] for food in setup.foods if food in tops)
                words += [menu_lines.PLAYER(called(player)), *map(menu_lines.NUMBER, running)]
            else:
                words += spoken_total(player, position.scores[player.name])
        return words

    def again(self) -> Scene:
        from referee.games.chickens.start import again  # games go round in a circle

        return again(self.box, self._yard.setup)

    def oops(self) -> None:
        self._game.step(Undo(self._game.match.now))
