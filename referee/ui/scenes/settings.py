"""The settings that can be changed on the box."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from referee.app.box import Box
from referee.devices.audio.microphone import microphones
from referee.devices.audio.speaker import speakers
from referee.settings.values import LOUDNESS
from referee.ui import lines
from referee.ui.menu import Choice, MenuScene, following, switch
from referee.ui.scene import Scene
from referee.ui.scenes.profile_menu import players_choice
from referee.ui.scenes.self_test import SelfTest

_TIES_MS = (0, 20, 40, 60, 80, 120, 160)
_DUELS_MS = (1500, 2000, 2500, 3000, 4000)
_PACES_MS = (1000, 1500, 2000, 2500, 3500, 5000)


def settings_choice(box: Box, back: Scene) -> Choice:
    def choices() -> list[Choice]:
        settings = box.settings
        return [
            _stepper(box, "volume", lines.VOLUME, "volume", tuple(LOUDNESS), str(settings.volume)),
            switch(
                "chimes", lines.CHIMES_ONLY, settings.chimes_only, partial(_set, box, "chimes_only")
            ),
            _stepper(box, "tie", lines.TIE_WINDOW, "tie_ms", _TIES_MS),
            _stepper(box, "shout", lines.SHOUT_TIE_WINDOW, "shout_tie_ms", _TIES_MS),
            _stepper(box, "timer", lines.LATE_ANSWER, "duel_ms", _DUELS_MS),
            pace_choice(box),
            switch("microphone", lines.LISTEN, settings.listen, partial(_set, box, "listen")),
            players_choice(box, menu),
            Choice("doctor", lines.PARTS, lambda: box.go(_parts_menu(box, menu))),
        ]

    menu: MenuScene = MenuScene(box, lines.SETTINGS, choices, back)
    return Choice("settings", lines.SETTINGS, lambda: box.go(menu))


def pace_choice(box: Box) -> Choice:
    return _stepper(box, "pace", lines.PACE, "pace_ms", _PACES_MS)


def _set(box: Box, key: str, value: Any) -> None:
    box.change(replace(box.settings, **{key: value}))


def _stepper(
    box: Box, picture: str, label: str, key: str, steps: Sequence[int], value: str = ""
) -> Choice:
    present = getattr(box.settings, key)
    higher = next((step for step in steps if step > present), steps[0])
    value = value or (f"{present} ms" if present < 1000 else f"{present / 1000:g} s")
    return Choice(picture, label, partial(_set, box, key, higher), value)


def _parts_menu(box: Box, back: Scene) -> MenuScene:
    names = {"speaker": ["", *speakers()], "microphone": ["", *microphones()]}

    def device(key: str, label: str) -> Choice:
        devices = box.settings.devices
        present = getattr(devices, key)
        changed = replace(devices, **{key: following(names[key], present)})
        return Choice(key, label, partial(_set, box, "devices", changed), present or "Automatic")

    def relearn() -> None:
        box.parts.usb.forget()
        box.go(SelfTest(box, menu))

    def choices() -> list[Choice]:
        test = Choice("doctor", lines.SELF_TEST, lambda: box.go(SelfTest(box, menu)))
        usb = [Choice("usb", lines.RELEARN_USB, relearn)] if box.parts.usb.found else []
        return [
            test,
            device("speaker", lines.SPEAKER),
            device("microphone", lines.MICROPHONE),
            *usb,
        ]

    menu: MenuScene = MenuScene(box, lines.PARTS, choices, back)
    return menu
