"""The end of Feed The Chickens."""

from collections.abc import Iterator

from referee.games.chickens import lines
from referee.games.chickens.playing import Playing
from referee.messages import counted
from referee.rules.chickens.cards import WORMS_VALUE
from referee.rules.chickens.state import ChickensState
from referee.rules.events import Undo
from referee.rules.players import Player
from referee.ui.announcer import Speech
from referee.ui.awards import Award
from referee.ui.scenes.finish import Finish
from referee.ui.views import Face


class ChickensFinish(Finish):
    def __init__(self, playing: Playing) -> None:
        self._playing, self._state = playing, playing.game.state
        super().__init__(playing.context, playing.setup, self._state.winners, awards(self._state))

    def face(self, player: Player) -> Face:
        points = counted("{n} point", "{n} points")(n=self._state.position.scores[player.name])
        return self.context.profiles.face(player, note=points)

    def before_the_winner(self) -> list[Speech]:
        return [
            word for player in self._state.setup.players for word in self._playing.total(player)
        ]

    def oops(self) -> None:
        self._playing.step(Undo(self._playing.game.now))


def awards(state: ChickensState) -> Iterator[Award]:
    piles = state.position.piles
    hens = max(map(len, piles.values()))
    most = [name for name, tops in piles.items() if len(tops) == hens]
    yield lines.MOST_HENS, most if len(most) == 1 else []
    yield lines.WORM_CATCHER, [name for name in piles if WORMS_VALUE in piles[name].values()]
