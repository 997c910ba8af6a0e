"""The menu that interrupts a game."""

from collections.abc import Callable

from referee.app.box import Box
from referee.ui import lines
from referee.ui.menu import Choice, MenuScene
from referee.ui.scene import Scene
from referee.ui.scenes.settings import settings_choice


def game_menu(box: Box, back: Scene, own: Callable[[Scene], list[Choice]]) -> MenuScene:
    """`own` is given this menu, and returns the game's own choices, which come first."""

    def choices() -> list[Choice]:
        return [
            *own(menu),
            Choice("home", lines.OTHER_GAME, lambda: box.go(box.home)),
            settings_choice(box, menu),
        ]

    menu: MenuScene = MenuScene(box, "Menu", choices, back)
    return menu


def needing_a_screen(box: Box, scene: Callable[[], Scene]) -> Callable[[], None]:
    def go() -> None:
        if box.parts.display.found:
            box.go(scene())
        else:
            box.voice.say(lines.NEEDS_A_SCREEN)

    return go
