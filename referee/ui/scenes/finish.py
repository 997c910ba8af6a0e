"""The end of any game: the winner, everyone's figures, and a rematch in one press."""

from functools import partial

from referee.app.box import Box
from referee.language.clips import called
from referee.records import summaries
from referee.rules.players import Player
from referee.ui import lines
from referee.ui.menu import Choice
from referee.ui.scene import Scene
from referee.ui.scenes.game_menu import game_menu
from referee.ui.scenes.history import HistoryScene
from referee.ui.views import Face, Hint, Result, Tile

_BARN_RESTS_S = 1.5  # the press that ended the game must not begin the next


class Finish(Scene):
    def __init__(self, box: Box, winners: list[Player], expert: bool = False) -> None:
        super().__init__(box)
        self._winners = winners
        self._called = [called(player, expert) for player in winners]
        self._since: float | None = None

    def faces(self) -> tuple[Face, ...]:
        raise NotImplementedError

    def again(self) -> Scene:
        raise NotImplementedError

    def before_the_winner(self) -> list[str]:
        return []

    def after_the_winner(self) -> list[str]:
        return [lines.PLAY_AGAIN]

    def offer(self) -> Tile | None:
        return None

    def enter(self) -> None:
        self.box.ears.rest()
        if self._since is not None:
            return
        self._since = self.box.now
        self.box.parts.chores.add(
            "update the history", partial(summaries.keep_up, self.box.archive)
        )
        self.box.rest_barn(_BARN_RESTS_S)
        self.box.voice.chime("fanfare")
        several = [lines.PLAYER(who) for who in self._called] if len(self._called) > 1 else []
        names = [name for player in self._winners for name in self.box.family.spoken_name(player)]
        winner = [self._title(), *several, *names]
        self.box.voice.say(*self.before_the_winner(), *winner, *self.after_the_winner())

    def view(self) -> Result:
        faces = self.faces()
        winners = tuple(face for face in faces if face.seat in self.lit())
        return Result(self._title(), winners, faces, self.offer(), self._since or 0)

    def hints(self) -> tuple[Hint, ...]:
        menu = () if self.offer() else (Hint("menu", "home", "Menu"),)
        return Hint("barn", "again", "Again"), Hint("oops", "oops", "Oops"), *menu

    def lit(self) -> frozenset[int]:
        return frozenset(player.seat for player in self._winners)

    def barn(self) -> None:
        self.box.go(self.again())

    def menu(self) -> None:
        self.box.go(game_menu(self.box, self, self._choices))

    def _choices(self, menu: Scene) -> list[Choice]:
        history = HistoryScene(self.box, menu)
        return [
            Choice("again", lines.SAME_AGAIN, self.barn),
            Choice("history", lines.HISTORY, lambda: self.box.go(history)),
        ]

    def _title(self) -> str:
        return lines.GAME_WON(*self._called) if len(self._called) == 1 else lines.WIN_SHARED
