"""The first screen."""

from referee.app.box import Box
from referee.games import registry as games
from referee.ui import lines
from referee.ui.menu import Choice, MenuScene
from referee.ui.scene import Scene
from referee.ui.scenes.history import HistoryScene
from referee.ui.scenes.settings import settings_choice


class Home(MenuScene):
    def __init__(self, box: Box) -> None:
        super().__init__(box, "What shall we play?", self._offers, back=None)
        self._explained = False

    def enter(self) -> None:
        self.box.ears.rest()
        self._cursor = 0
        super().enter()
        if not self._explained:
            self._explained = True
            self.box.voice.then(lines.HOW_TO_CHOOSE)

    def _offers(self) -> list[Choice]:
        box, choices = self.box, []
        if is_unfinished(box):
            choices.append(Choice("play", lines.CARRY_ON, lambda: box.go(carry_on(box))))
        if setup := box.last_setup:
            again = Choice(
                "again",
                lines.SAME_AGAIN,
                lambda: box.go(games.scenes()[setup.game].again(box, setup)),
            )
            choices.append(again)
        for game in games.scenes().values():
            choices += game.offers(box)
        history = Choice("history", lines.HISTORY, lambda: box.go(HistoryScene(box, self)))
        return [*choices, history, settings_choice(box, self)]


def is_unfinished(box: Box) -> bool:
    return box.match is not None and not box.match.state.winners


def carry_on(box: Box) -> Scene:
    if box.last_setup is None or not is_unfinished(box):
        return box.home
    scene: Scene = games.scenes()[box.last_setup.game].scene_for(box.match)
    return scene
