"""The end of Feed The Chickens."""

from collections.abc import Iterator
from itertools import accumulate

from referee.games.chickens import lines
from referee.games.chickens.playing import Playing
from referee.messages import counted
from referee.rules.chickens.cards import WORMS_VALUE
from referee.rules.chickens.state import ChickensState
from referee.rules.events import Undo
from referee.rules.players import Player
from referee.ui import lines as menu_lines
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
        """With real cards the score is counted aloud, pile by pile, so the table can follow it."""
        setup, position, words = self._state.setup, self._state.position, list[Speech]()
        for player in setup.players:
            tops = position.piles[player.name]
            if setup.real_cards and tops:
                running = accumulate(tops[food] for food in setup.foods if food in tops)
                words += [
                    self.context.profiles.call_out(player),
                    *(menu_lines.NUMBER(number=n) for n in running),
                ]
            else:
                words += self._playing.total(player)
        return words

    def oops(self) -> None:
        self._playing.step(Undo(self._playing.game.now))


def awards(state: ChickensState) -> Iterator[Award]:
    piles = state.position.piles
    hens = max(map(len, piles.values()))
    plumpest = max((value for tops in piles.values() for value in tops.values()), default=0)
    yield lines.MOST_HENS, [name for name, tops in piles.items() if tops and len(tops) == hens]
    yield lines.WORM_CATCHER, [name for name in piles if WORMS_VALUE in piles[name].values()]
    yield lines.PLUMPEST_HEN, [name for name in piles if plumpest in piles[name].values()]
    yield lines.FED_LAST, [state.position.last_fed]
    yield lines.FED_A_HEN, [name for name in piles if piles[name]]
