"""The real devices, put together."""

import shutil
from collections.abc import Callable, Mapping

import numpy as np
import pygame

from referee.app.recording import Recorder
from referee.devices.audio.microphone import Microphone
from referee.devices.audio.speaker import Speaker
from referee.devices.buttons.gpio import Gpio
from referee.devices.buttons.terminal import Terminal
from referee.devices.buttons.usb import UsbBuzzers
from referee.devices.display.display import Display
from referee.devices.inputs import Button, CaughtUp, Control, Input, Post
from referee.games import registry
from referee.hearing.messages import Report
from referee.hearing.service import Service
from referee.settings.paths import Paths
from referee.settings.values import Devices, Settings
from referee.sight import messages as sight_messages
from referee.sight import service as sight_service
from referee.ui.drawing.painter import Drawn, Painter
from referee.ui.views import Screen


class Hardware:
    """Make and close them on the main thread, which the display needs."""

    def __init__(
        self,
        post: Callable[[Input | Report | sight_messages.Report], None],
        paths: Paths,
        settings: Settings,
        recorder: Recorder | None = None,
    ) -> None:
        self.post, self._recorder = post, recorder
        self._devices = devices = settings.devices
        pins = settings.pins
        controls = {Control.BARN: pins.barn, Control.OOPS: pins.oops, Control.MENU: pins.menu}
        self.gpio = Gpio(post, pins.buzzers, pins.lights, controls)
        self.usb = UsbBuzzers(post, paths.usb_buzzers, devices.encoder)
        self.display = Display(
            post, devices.rotation, framebuffer=devices.framebuffer, caption="Crazy Farm referee"
        )
        self.terminal = Terminal(post)
        on_roll_call = recorder.called if recorder else None
        self.hearing = Service(post, paths, devices.microphone, self._microphone, on_roll_call)
        self.sight = sight_service.Service(post, paths.deck)
        self.speaker = self._speaker()
        self.can_say_names = shutil.which("espeak-ng") is not None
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

    def take_typing(self, on: bool) -> None:
        self.display.takes_typing = on

    def catch_up(self, moment: float) -> None:
        """Posts `CaughtUp` behind every press up to this past moment."""

        def then() -> None:
            self.usb.catch_up()
            self.post(CaughtUp(moment))

        self.gpio.after(moment, then)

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
        before, self._devices = self._devices, devices
        if devices.speaker != before.speaker:
            self.speaker.close()
            self.speaker = self._speaker()
        self.speaker.prefer(devices.heard_on)

    def close(self) -> None:
        for part in (
            self.terminal,
            self.hearing,
            self.sight,
            self.speaker,
            self.usb,
            self.gpio,
            self.display,
        ):
            part.close()

    def _speaker(self) -> Speaker:
        on_sound, on_hush = self.hearing.playback, self.hearing.playback_stopped
        return Speaker(self.post, self._devices.speaker, self._devices.heard_on, on_sound, on_hush)

    def _microphone(
        self, post: Post, on_block: Callable[[np.ndarray, int, float], None], name: str
    ) -> Microphone:
        def hear(block: np.ndarray, rate: int, at: float) -> None:
            self.speaker.delay.heard(block, rate, at)
            on_block(block, rate, at)
            if self._recorder:
                self._recorder.hear(block, rate, at)

        return Microphone(post, hear, name, self._devices.microphone_channels)


def new_painter() -> Painter:
    games = registry.scenes().values()
    return Painter({view: draw for game in games for view, draw in game.DRAWINGS.items()})
