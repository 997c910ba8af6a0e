"""Something to beat for a child who plays alone: their quickest winning claim."""

from collections.abc import Iterator

from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.record import quickest_win_ms
from referee.records import summaries
from referee.rules.players import Player


class PersonalBest:
    def __init__(self, game: FarmInPlay, player: Player) -> None:
        self._game, self.player = game, player
        self._of_other_games: float | None = None
        self.is_known = False
        game.context.in_background(self._look_up)

    @property
    def ms(self) -> float | None:
        times = (self._of_other_games, quickest_win_ms(self._game.state, self.player.name))
        known = [ms for ms in times if ms is not None]
        return min(known) if known and self.is_known else None

    @property
    def is_new(self) -> bool:
        """Whether this game has beaten every other."""
        earlier, best = self._of_other_games, self.ms
        return earlier is not None and best is not None and best < earlier

    def _look_up(self) -> None:
        self._of_other_games, self.is_known = min(self._other_games(), default=None), True

    def _other_games(self) -> Iterator[float]:
        player = self.player
        for game in summaries.gather(self._game.context.archive).games:
            for part in game.parts if game.file != self._game.path.name else ():
                same = part.profile == player.profile and (part.profile or part.name == player.name)
                if same and part.duels.quickest_ms is not None:
                    yield part.duels.quickest_ms
