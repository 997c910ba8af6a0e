"""The menu that interrupts a game."""

from collections.abc import Callable, Sequence

from referee.messages import _
from referee.ui import lines
from referee.ui.announcer import Speech
from referee.ui.menu import Choice, MenuScene
from referee.ui.scene import Context, Scene
from referee.ui.scenes.settings import settings_choice


def game_menu(
    context: Context,
    back: Scene,
    own: Callable[[Scene], list[Choice]],
    help_words: Sequence[Speech] = (),
) -> MenuScene:
    """`own` is given this menu, and returns the game's own choices, which come first.

    The help is said and shown as the menu opens, so that it is one press away.
    """

    def choices() -> list[Choice]:
        return [
            *own(menu),
            Choice("home", lines.OTHER_GAME, context.go_home),
            settings_choice(context, menu),
        ]

    line = context.announcer.in_print(help_words) if help_words else ""
    menu: MenuScene = MenuScene(context, _("Menu"), choices, back, help_words, line)
    return menu
