"""The end of Feed The Chickens."""

from itertools import accumulate

from referee.games.chickens.playing import Playing, spoken_total
from referee.language.names import called
from referee.messages import counted
from referee.rules.events import Undo
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.scenes.finish import Finish
from referee.ui.views import Face


class ChickensFinish(Finish):
    def __init__(self, game: Playing) -> None:
        self._game, self._state = game, game.match.state
        super().__init__(game.context, list(map(game.setup.player, self._state.winners)))

    def faces(self) -> tuple[Face, ...]:
        points = counted("{n} point", "{n} points")
        scores, players = self._state.position.scores, self._state.setup.players
        return tuple(self.context.profiles.face(p, note=points(n=scores[p.name])) for p in players)

    def before_the_winner(self) -> list[Speech]:
        """With real cards the score is counted aloud, pile by pile, so the table can follow it."""
        setup, position, words = self._state.setup, self._state.position, list[Speech]()
        for player in setup.players:
            tops = position.piles[player.name]
            if setup.real_cards and tops:
                running = accumulate(tops[food] for food in setup.foods if food in tops)
                words += [
                    menu_lines.PLAYER(who=called(player)),
                    *(menu_lines.NUMBER(number=n) for n in running),
                ]
            else:
                words += spoken_total(player, position.scores[player.name])
        return words

    def oops(self) -> None:
        self._game.step(Undo(self._game.match.now))
