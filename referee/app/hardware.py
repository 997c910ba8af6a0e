"""The real devices, put together."""

from collections.abc import Callable, Mapping

import pygame

from referee.devices.audio.speaker import Speaker
from referee.devices.buttons.gpio import Gpio
from referee.devices.buttons.terminal import Terminal
from referee.devices.buttons.usb import UsbBuzzers
from referee.devices.display.display import Display
from referee.devices.inputs import Button, Control, Input
from referee.games import registry
from referee.listening.messages import Report
from referee.listening.service import Service
from referee.settings.paths import Paths
from referee.settings.values import Devices, Settings
from referee.ui.drawing.painter import Drawn, Painter
from referee.ui.views import Screen


class Hardware:
    """Make and close them on the main thread, which the display needs."""

    def __init__(
        self, post: Callable[[Input | Report], None], paths: Paths, settings: Settings
    ) -> None:
        self.post = post
        self._devices = devices = settings.devices
        pins = settings.pins
        controls = {Control.BARN: pins.barn, Control.OOPS: pins.oops, Control.MENU: pins.menu}
        self.gpio = Gpio(post, pins.buzzers, pins.lights, controls)
        self.usb = UsbBuzzers(post, paths.usb_buzzers)
        self.display = Display(
            post, devices.rotation, framebuffer=devices.framebuffer, caption="Crazy Farm referee"
        )
        self.terminal = Terminal(post)
        self.listening = Service(post, paths, devices.microphone)
        self.speaker = self._speaker(devices.speaker)
        self._painter = new_painter()
        self._drawn = Drawn((), moving=False)

    @property
    def keys(self) -> Mapping[Button, str]:
        """The keyboard's stand-ins for the buttons, where there are no real ones."""
        return {} if self.gpio.found else self.display.keys or self.terminal.keys

    @property
    def has_display(self) -> bool:
        return self.display.found

    @property
    def has_usb_buzzers(self) -> bool:
        return self.usb.found

    def forget_usb_buzzers(self) -> None:
        self.usb.forget()

    def light(self, seat: int, on: bool) -> None:
        self.gpio.light(seat, on)
        self.usb.light(seat, on)

    def show(self, number: int, screen: Screen) -> None:
        def paint(surface: pygame.Surface, now: float) -> bool:
            self._drawn = self._painter.draw(surface, screen, now)
            return self._drawn.moving

        self.display.show(number, paint)

    def key_at(self, x: int, y: int) -> str:
        return self._drawn.key_at(x, y)

    def use(self, devices: Devices) -> None:
        """Changes over to another speaker."""
        if devices.speaker != self._devices.speaker:
            self.speaker.close()
            self.speaker = self._speaker(devices.speaker)
        self._devices = devices

    def close(self) -> None:
        for part in (
            self.terminal,
            self.listening,
            self.speaker,
            self.usb,
            self.gpio,
            self.display,
        ):
            part.close()

    def _speaker(self, name: str) -> Speaker:
        return Speaker(self.post, name, self.listening.playback, self.listening.playback_stopped)


def new_painter() -> Painter:
    games = registry.scenes().values()
    return Painter({view: draw for game in games for view, draw in game.DRAWINGS.items()})
