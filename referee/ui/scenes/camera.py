"""Choosing a camera, and aiming it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from referee.devices.camera.cameras import cameras
from referee.messages import Text, _
from referee.sight.messages import Aim, View
from referee.ui import lines as menu_lines
from referee.ui.menu import BACK, Choice, MenuScene, following, needing_a_screen, switch
from referee.ui.scene import Context, Scene
from referee.ui.scenes import camera_lines as lines
from referee.ui.scenes.learn_deck import LearnDeck, live_picture, trouble
from referee.ui.views import Hint, Viewfinder


def camera_choice(context: Context, back: Scene) -> Choice:
    def choose() -> None:
        devices = context.settings.devices
        name = following(["", *cameras()], devices.camera)
        if not (name or devices.camera):
            context.announcer.say(lines.NO_CAMERA)
        context.change(replace(context.settings, devices=replace(devices, camera=name)))

    def glow(on: bool) -> None:
        context.change(replace(context.settings, glow=on))

    def choices() -> list[Choice]:
        name = context.settings.devices.camera
        chosen = Choice("camera", lines.CAMERA, choose, name or menu_lines.OFF)
        if not name:
            return [chosen]
        learning = partial(LearnDeck, context, menu)
        return [
            chosen,
            Choice(
                "cards",
                lines.SHOW_DECK,
                needing_a_screen(context, partial(Aiming, context, menu, learning)),
            ),
            Choice("display", lines.AIM, needing_a_screen(context, partial(Aiming, context, menu))),
            switch("light", lines.GLOW, context.settings.glow, glow),
        ]

    menu: MenuScene = _CameraMenu(context, lines.CAMERA, choices, back)
    return Choice("camera", lines.CAMERA, menu.open)


class _CameraMenu(MenuScene):
    def enter(self) -> None:
        self.context.sight.stop_showing()
        super().enter()


class Aiming(Scene):
    """A live picture. If the deck is to be learnt next, Barn says that the table is empty."""

    def __init__(self, context: Context, back: Scene, then: Callable[[], Scene] | None = None):
        super().__init__(context)
        self._back, self._then = back, then
        self._words = [lines.HOW_TO_AIM, *[lines.CLEAR_THE_TABLE] * bool(then)]

    def enter(self) -> None:
        self.context.sight.send(Aim())
        self.announcer.say(*self._words)

    def view(self) -> Viewfinder:
        live = self.context.sight.live
        line: Text = tuple(self._words)
        if live and live.view is not View.CLEAR and not (self._then and live.view is View.COVERED):
            line = _("{finding}.")(finding=live.view.value), *self._words[1:]
        return Viewfinder(lines.AIM, live_picture(self.context), trouble(self.context) or line)

    def hints(self) -> tuple[Hint, ...]:
        return Hint("barn", "yes", _("Ready")), BACK

    def barn(self) -> None:
        if not self._then:
            self.context.go(self._back)
        elif live_picture(self.context):
            self.context.go(self._then())
        else:
            self.announcer.say(lines.NO_CAMERA)

    def oops(self) -> None:
        self.context.go(self._back)

    def menu(self) -> None:
        self.announcer.say(*self._words)
