"""The settings that can be changed on the box."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from typing import Any

from msgspec.structs import replace

from referee.devices.audio.microphone import microphones
from referee.devices.audio.speaker import speakers
from referee.language.units import SECONDS
from referee.messages import Message, Text, _
from referee.settings.values import LOUDNESS
from referee.ui import lines
from referee.ui.menu import Choice, MenuScene, following, switch
from referee.ui.scene import Context, Scene
from referee.ui.scenes.camera import camera_choice
from referee.ui.scenes.language import language_choice
from referee.ui.scenes.profile_menu import players_choice
from referee.ui.scenes.self_test import SelfTest

_TIES_MS = (0, 20, 40, 60, 80, 120, 160)
_DUELS_MS = (1500, 2000, 2500, 3000, 4000)
_PACES_MS = (1000, 1500, 2000, 2500, 3500, 5000)


def settings_choice(context: Context, back: Scene) -> Choice:
    def choices() -> list[Choice]:
        settings = context.settings
        layout = following(tuple(lines.LAYOUTS), settings.layout)
        return [
            _stepper(
                context,
                "volume",
                lines.VOLUME,
                "volume",
                tuple(LOUDNESS),
                lines.NUMBER(number=settings.volume),
            ),
            switch(
                "chimes",
                lines.CHIMES_ONLY,
                settings.chimes_only,
                partial(_set, context, "chimes_only"),
            ),
            players_choice(context, menu),
            language_choice(context, menu),
            pace_choice(context),
            Choice(
                "display",
                lines.LAYOUT,
                partial(_set, context, "layout", layout),
                lines.LAYOUTS[settings.layout],
            ),
            switch("microphone", lines.LISTEN, settings.listen, partial(_set, context, "listen")),
            camera_choice(context, menu),
            Choice("doctor", lines.PARTS, lambda: context.go(_parts_menu(context, menu))),
            Choice("timer", lines.FINE_TUNING, lambda: context.go(_fine_tuning(context, menu))),
        ]

    menu: MenuScene = MenuScene(context, lines.SETTINGS, choices, back)
    return Choice("settings", lines.SETTINGS, menu.open)


def _fine_tuning(context: Context, back: Scene) -> MenuScene:
    def choices() -> list[Choice]:
        return [
            _stepper(context, "tie", lines.TIE_WINDOW, "tie_ms", _TIES_MS),
            _stepper(context, "shout", lines.SHOUT_TIE_WINDOW, "shout_tie_ms", _TIES_MS),
            _stepper(context, "timer", lines.LATE_ANSWER, "duel_ms", _DUELS_MS),
        ]

    return MenuScene(context, lines.FINE_TUNING, choices, back)


def pace_choice(context: Context) -> Choice:
    return _stepper(context, "pace", lines.PACE, "pace_ms", _PACES_MS)


def _set(context: Context, key: str, value: Any) -> None:
    context.change(replace(context.settings, **{key: value}))


def _stepper(
    context: Context, picture: str, label: Message, key: str, steps: Sequence[int], value: Text = ""
) -> Choice:
    present = getattr(context.settings, key)
    higher = next((step for step in steps if step > present), steps[0])
    value = value or SECONDS(seconds=Decimal(present) / 1000)
    return Choice(picture, label, partial(_set, context, key, higher), value)


def _parts_menu(context: Context, back: Scene) -> MenuScene:
    names = {"speaker": ["", *speakers()], "microphone": ["", *microphones()]}

    def device(key: str, label: Message) -> Choice:
        devices = context.settings.devices
        present = getattr(devices, key)
        changed = replace(devices, **{key: following(names[key], present)})
        return Choice(
            key, label, partial(_set, context, "devices", changed), present or _("Automatic")
        )

    def relearn() -> None:
        context.equipment.forget_usb_buzzers()
        context.go(SelfTest(context, menu))

    def choices() -> list[Choice]:
        test = Choice("doctor", lines.SELF_TEST, lambda: context.go(SelfTest(context, menu)))
        choices = [test, device("speaker", lines.SPEAKER), device("microphone", lines.MICROPHONE)]
        if context.equipment.has_usb_buzzers:
            choices.append(Choice("usb", lines.RELEARN_USB, relearn))
        return choices

    menu: MenuScene = MenuScene(context, lines.PARTS, choices, back)
    return menu
