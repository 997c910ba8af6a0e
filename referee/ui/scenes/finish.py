"""The end of any game: the winner, everyone's figures, and a rematch in one press."""

from functools import partial

from referee.language.names import called
from referee.messages import Message, _
from referee.records import summaries
from referee.rules.players import Player
from referee.ui import lines
from referee.ui.announcer import Speech
from referee.ui.menu import Choice
from referee.ui.scene import Context, Scene
from referee.ui.scenes.game_menu import game_menu
from referee.ui.scenes.history import HistoryScene
from referee.ui.views import Face, Hint, Result, Tile

_BARN_RESTS_S = 1.5  # the press that ended the game must not begin the next


class Finish(Scene):
    def __init__(self, context: Context, winners: list[Player], expert: bool = False) -> None:
        super().__init__(context)
        self._winners = winners
        self._called = [called(player, expert) for player in winners]
        self._since: float | None = None

    def faces(self) -> tuple[Face, ...]:
        raise NotImplementedError

    def before_the_winner(self) -> list[Speech]:
        return []

    def after_the_winner(self) -> list[Speech]:
        return [lines.PLAY_AGAIN]

    def offer(self) -> Tile | None:
        return None

    def enter(self) -> None:
        self.context.listening.rest()
        if self._since is not None:
            return
        self._since = self.context.now
        self.context.in_background(partial(summaries.keep_up, self.context.archive))
        self.context.ignore_barn(_BARN_RESTS_S)
        self.announcer.chime("fanfare")
        several = [lines.PLAYER(who=who) for who in self._called] if len(self._called) > 1 else []
        names = [
            name for player in self._winners for name in self.context.profiles.spoken_name(player)
        ]
        winner: list[Speech] = [self._title(), *several, *names]
        self.announcer.say(*self.before_the_winner(), *winner, *self.after_the_winner())

    def view(self) -> Result:
        faces = self.faces()
        winners = tuple(face for face in faces if face.seat in self.lit())
        return Result(self._title(), winners, faces, self.offer(), self._since or 0)

    def hints(self) -> tuple[Hint, ...]:
        menu = () if self.offer() else (Hint("menu", "home", _("Menu")),)
        return Hint("barn", "again", _("Again")), Hint("oops", "oops", _("Oops")), *menu

    def lit(self) -> frozenset[int]:
        return frozenset(player.seat for player in self._winners)

    def barn(self) -> None:
        self.context.rematch()

    def menu(self) -> None:
        self.context.go(game_menu(self.context, self, self._choices))

    def _choices(self, menu: Scene) -> list[Choice]:
        history = HistoryScene(self.context, menu)
        return [
            Choice("again", lines.SAME_AGAIN, self.barn),
            Choice("history", lines.HISTORY, lambda: self.context.go(history)),
        ]

    def _title(self) -> Message:
        return lines.GAME_WON(who=self._called[0]) if len(self._called) == 1 else lines.WIN_SHARED
