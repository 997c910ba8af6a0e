"""The first screen."""

from collections.abc import Callable

from referee.messages import _
from referee.ui import lines
from referee.ui.menu import Choice, MenuScene
from referee.ui.scene import Context, Scene
from referee.ui.scenes import find_speaker
from referee.ui.scenes.history import history_menu
from referee.ui.scenes.settings import settings_choice


class Home(MenuScene):
    def __init__(self, context: Context, games: Callable[[], list[Choice]]) -> None:
        super().__init__(
            context, _("What shall we play?"), lambda: games() + self._others, back=None
        )
        self._history = Choice("history", lines.HISTORY, history_menu(context, self).open)
        self._settings = settings_choice(context, self)
        self._others = [self._settings]
        self._explained = False
        self.is_new = False  # whether the box has never been played with, nor left this screen

    def successor(self) -> Scene | None:
        if self.is_new and find_speaker.is_needed(self.context):
            self.is_new = self._explained = False
            return find_speaker.FindSpeaker(self.context)
        return None

    def barn(self) -> None:
        self.is_new = False
        super().barn()

    def enter(self) -> None:
        self.context.hearing.rest()
        self.context.sight.rest()
        self._cursor = 0
        if self.context.in_play or self.context.archive.names():
            self._others = [self._history, self._settings]
        super().enter()
        if not self._explained:
            self._explained = True
            self.announcer.then(lines.HOW_TO_CHOOSE)
