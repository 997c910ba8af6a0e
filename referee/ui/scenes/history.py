"""The family's history on the box: each player's totals, and the games one by one."""

from collections.abc import Callable
from functools import partial

from referee.errors import Refused
from referee.messages import _
from referee.records import summaries
from referee.records.summaries import Summary
from referee.ui import lines
from referee.ui.announcer import Speech
from referee.ui.menu import BACK, Choice, MenuScene
from referee.ui.scene import Context, Scene
from referee.ui.scenes.past_game import PastGame
from referee.ui.scenes.totals import TotalsScene
from referee.ui.views import Hint, Notice, View

GAMES_LISTED = 100


def history_menu(context: Context, back: Scene) -> MenuScene:
    def choices() -> list[Choice]:
        return [
            Choice("profile", lines.TOTALS, lambda: context.go(TotalsScene(context, menu))),
            Choice("cards", lines.GAMES, lambda: context.go(_Games(context, menu))),
        ]

    menu = MenuScene(context, lines.HISTORY, choices, back)
    return menu


class _Games(MenuScene):
    """The latest first. They are read afresh on each return, as one may have been changed."""

    def __init__(self, context: Context, back: Scene) -> None:
        super().__init__(context, lines.GAMES, self._each_game, back)
        self._read: list[Summary] | None = None
        self._skipped: list[Refused] = []
        self._games: list[Summary] | None = None

    def enter(self) -> None:
        def read() -> None:
            found = summaries.gather(self.context.archive)
            self._skipped, self._read = found.damaged, found.played

        self._read = self._games = None
        self.announcer.hush()
        self.context.in_background(read)

    def tick(self) -> None:
        if self._games is None and self._read is not None:
            self._games = self._read
            for cause in self._skipped[:1]:
                self.context.notice(_("Skipped {cause}")(cause=cause.message))
            super().enter()

    def view(self) -> View:
        if self._games:
            return super().view()
        return Notice("history", _("Reading the games…") if self._games is None else lines.NO_GAMES)

    def hints(self) -> tuple[Hint, ...]:
        return super().hints() if self._games else (BACK,)

    def _each_game(self) -> list[Choice]:
        numbered = list(enumerate(self._games or (), 1))[-GAMES_LISTED:]
        choices = [self._choice(number, game) for number, game in reversed(numbered)]
        return choices or [Choice("history", lines.NO_GAMES, self.oops)]

    def _choice(self, number: int, game: Summary) -> Choice:
        profiles, title = self.context.profiles, _("Game {number}")(number=number)
        act: Callable[[], None] = partial(self._open, title, game)
        winners = [part.player for part in game.parts if part.won]
        if len(winners) == 1 and not game.left_out:
            face, speech = profiles.face(winners[0]), [profiles.call_out(winners[0])]
            return Choice("trophy", title, act, game.date[:10], face, speech)
        picture, how = ("tie", lines.WIN_SHARED) if winners else ("pause", lines.UNFINISHED)
        if game.left_out:
            picture, how = "no", lines.LEFT_OUT
        return Choice(picture, title, act, _("{word}")(word=how), speech=[how])

    def _open(self, title: Speech, game: Summary) -> None:
        self.context.go(PastGame(self.context, title, game.file, back=self))
