"""What is wrong with the box just now, in a few words for the screen."""

import logging
from collections.abc import Iterable, Mapping

from referee.app.console import Console
from referee.app.hardware import Hardware
from referee.devices.status import Device, DeviceStatus
from referee.diagnostics.findings import PICTURES_AND_LABELS
from referee.hearing.detector.health import ChannelFault
from referee.messages import Text, _, in_words
from referee.ui.in_play import Clock
from referee.ui.views import Fault

NOTICE_S = 20.0
_PICTURES_AND_LABELS = PICTURES_AND_LABELS | {
    Device.TERMINAL: ("warning", _("Terminal")),
    Device.VOICES: ("teach", _("Voices")),
    Device.FILES: PICTURES_AND_LABELS[Device.STORAGE],
}
_SPEAK_FOR_THEMSELVES = (Device.STORAGE, Device.FILES)
_SOON_STALE = (Device.FILES, Device.VOICES, Device.SPEECH_MODEL)
_MAY_BE_LEFT_OUT = (Device.SPEAKER, Device.MICROPHONE)  # a box without one must not nag

log = logging.getLogger(__name__)


class Faults:
    def __init__(self, clock: Clock, console: Console, hardware: Hardware) -> None:
        self._clock, self._console, self._hardware = clock, console, hardware
        self.status: dict[Device, DeviceStatus] = {}
        self._once_worked: set[Device] = set()
        self._told_of_channels: set[int] = set()
        self._lasting: dict[Device, Fault] = {}
        self._passing: dict[Fault, float] = {}

    def hear(self, status: DeviceStatus) -> None:
        device = status.device
        before, self.status[device] = self.status.get(device), status
        picture, label = _PICTURES_AND_LABELS[device]
        if status.working:
            self._once_worked.add(device)
            if not self._is_missed(Device.BUZZERS):  # USB ones have been plugged in
                self._lasting.pop(Device.BUZZERS, None)
            if device in _MAY_BE_LEFT_OUT:
                self._passing = {f: t for f, t in self._passing.items() if f.picture != picture}
            if self._lasting.pop(device, None):
                self._console.tell(_("{what}: working again.")(what=label))
            return
        if not self._is_missed(device):
            return
        named = _("{what}: {detail}")(what=label, detail=status.detail)
        fault = Fault(picture, status.detail if device in _SPEAK_FOR_THEMSELVES else named)
        if device in _SOON_STALE:
            self.notice(fault.text, picture)
        elif device in _MAY_BE_LEFT_OUT and device not in self._once_worked:
            if status != before:
                self.notice(fault.text, picture)
        elif self._lasting.get(device) != fault:
            log.warning("%s: %s", device, in_words(status.detail))
            self._lasting[device] = fault
            self._console.tell(fault.text)

    def follow(self, device: Device, status: DeviceStatus | None) -> None:
        """For a device that is often switched off, and is then at no fault."""
        if status is None:
            self.status.pop(device, None)
            self._lasting.pop(device, None)
        elif status != self.status.get(device):
            self.hear(status)

    def hear_of_channels(self, broken: Mapping[int, ChannelFault]) -> bool:
        """Names each broken channel once. True if one is newly left out."""
        new = {channel: broken[channel] for channel in broken.keys() - self._told_of_channels}
        self._told_of_channels |= new.keys()
        for channel, fault in new.items():
            label = _("Channel {number}")(number=channel + 1)
            self.notice(_("{what}: {detail}")(what=label, detail=fault.value), "microphone")
        return any(fault is not ChannelFault.REVERSED for fault in new.values())

    def is_down(self, device: Device) -> bool:
        return device in self.status and not self.status[device].working

    def notice(self, text: Text, picture: str) -> None:
        self._passing[Fault(picture, text)] = self._clock.now + NOTICE_S
        self._console.tell(text)

    @property
    def notices_end(self) -> Iterable[float]:
        return self._passing.values()

    def showing(self) -> tuple[Fault, ...]:
        self._passing = {f: until for f, until in self._passing.items() if self._clock.now < until}
        return (*self._lasting.values(), *self._passing)

    def _is_missed(self, device: Device) -> bool:
        """Nobody misses a second kind of buzzer that the box never had."""
        hardware = self._hardware
        if device in self._once_worked:
            return True
        if device is Device.BUZZERS:
            return hardware.gpio.found or not (hardware.keys or hardware.usb.found)
        return device not in (Device.USB_BUZZERS, Device.TERMINAL)
