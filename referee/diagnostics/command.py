"""A checkup from the command line, which opens the devices itself."""

import contextlib
import queue
import time
from collections.abc import Callable, Mapping

import numpy as np

from referee.devices.audio.level import LevelMeter
from referee.devices.audio.microphone import Microphone
from referee.devices.audio.sounds import Words
from referee.devices.audio.speaker import Speaker
from referee.devices.buttons.gpio import Gpio
from referee.devices.buttons.usb import UsbBuzzers
from referee.devices.display.display import Display
from referee.devices.inputs import Control, Input, Press
from referee.devices.power_supply import PowerSupply
from referee.devices.status import Device, DeviceStatus
from referee.diagnostics import findings, lines
from referee.diagnostics.channels import Channels
from referee.diagnostics.checkup import Checkup
from referee.diagnostics.findings import Finding
from referee.language.language import Language
from referee.messages import Message, _
from referee.rules.seats import SEATS
from referee.settings.paths import Paths
from referee.settings.values import LOUDNESS, Settings
from referee.sight.messages import Aim, Report, Snapshot, View
from referee.sight.service import Service
from referee.worker import start_thread

LOOK_EVERY_S = 0.05
STORAGE_PATIENCE_S = 8.0
PATIENCE_S = 60.0  # a small Pi is slow to load the speech model
_NO_BY_BUZZER = _("If you can't, press any buzzer or wait.")
_NO_BY_BARN = _("If you can't, press Barn or wait.")


class StandaloneCheckup(contextlib.ExitStack):
    """Make it on the main thread, and use it in a `with`."""

    def __init__(
        self,
        paths: Paths,
        settings: Settings,
        language: Language,
        at_a_terminal: bool,
        check_speech_model: Callable[[], DeviceStatus],
        nearest_channels: Callable[[int], Mapping[int, int]],
    ) -> None:
        super().__init__()
        self._language = language
        self._inputs: queue.SimpleQueue[Input | Report] = queue.SimpleQueue()
        self._statuses: dict[Device, DeviceStatus] = {}
        self._level = LevelMeter()
        post, pins, devices = self._inputs.put, settings.pins, settings.devices
        controls = {Control.BARN: pins.barn, Control.OOPS: pins.oops, Control.MENU: pins.menu}
        self._gpio = Gpio(post, pins.buzzers, pins.lights, controls)
        self._supply = PowerSupply(post)
        self._usb = UsbBuzzers(post, paths.usb_buzzers, devices.encoder)
        with contextlib.closing(Display(post, framebuffer=devices.framebuffer)) as display:
            has_keys = at_a_terminal or bool(display.keys)
        self._speaker = Speaker(post, devices.speaker, devices.heard_on)
        self._speaker.volume(LOUDNESS[settings.volume])
        self._channels = Channels(nearest_channels)
        self._microphone = Microphone(
            post, self._hear, devices.microphone, devices.microphone_channels
        )
        self._view: View | None = None
        sight = Service(post, paths.deck)
        sight.use(devices.camera)
        sight.obey(Aim())
        for device in (self._gpio, self._usb, self._speaker, self._microphone, sight):
            self.callback(device.close)
        self._began = time.monotonic()
        self._checkup = Checkup(
            paths,
            settings,
            self._gpio,
            self._usb,
            self._speaker,
            self._statuses.get,
            has_keys,
            self._began,
        )
        start_thread("storage check", self._checkup.check_storage)
        start_thread("speech model check", lambda: post(check_speech_model()))

    @property
    def has_buzzers(self) -> bool:
        return self._gpio.found or self._usb.found

    def keyboards(self) -> list[Finding]:
        """Any of them may be an encoder of an unknown make."""
        return [findings.of_keyboard(name) for name in self._usb.keyboards]

    def ask(self, tell: Callable[[str], None]) -> None:
        """Returns once the questions are answered, or nobody seems to be there."""
        self._checkup.ask()
        questions, asked = self._checkup.questions, None
        try:
            while question := questions.asking:
                if question != asked:
                    asked = question
                    self._light()
                    no = _NO_BY_BUZZER if question.is_about_a_control else _NO_BY_BARN
                    tell(self._language.words((question.words, no)))
                    self._speaker.hush()
                    self._say(question.words)
                self._look()
        finally:
            questions.stop()
            self._light()

    def findings(self) -> list[Finding]:
        """Waits for the checks that need no person."""
        checkup, give_up_at = self._checkup, time.monotonic() + PATIENCE_S
        has_spoken = False
        self._look()
        while checkup.is_busy and time.monotonic() < give_up_at:
            if self._speaker.found and self._microphone.found and not has_spoken:
                has_spoken = True
                self._say(lines.SELF_TEST)  # to time it
            self._look()
            waited = time.monotonic() - self._began
            if checkup.storage.passed is None and waited > STORAGE_PATIENCE_S:
                checkup.storage = findings.slow_storage(waited)
        return [*checkup.findings().values(), *self._channels.findings(self._microphone.channels)]

    def _say(self, line: Message) -> None:
        language = self._language
        self._speaker.say([language.clip(line) or Words(language.aloud(line), language.espeak)])

    def _hear(self, block: np.ndarray, rate: int, at: float) -> None:
        self._level.feed(self._channels.feed(block, rate), rate)
        self._speaker.delay.heard(block, rate, at)

    def _light(self) -> None:
        for seat in SEATS:
            for lights in (self._gpio, self._usb):
                lights.light(seat, seat in self._checkup.lit)

    def _look(self) -> None:
        self._supply.check(time.monotonic())
        with contextlib.suppress(queue.Empty):
            match self._inputs.get(timeout=LOOK_EVERY_S):
                case DeviceStatus() as status:
                    self._statuses[status.device] = status
                case Snapshot(view=view):
                    self._view = view
                case Press(button, at):
                    self._checkup.questions.press(button, at)
        self._checkup.tick(time.monotonic(), self._level.reading, self._view)
