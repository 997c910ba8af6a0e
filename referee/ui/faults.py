"""What is wrong with the box just now, in a few words for the screen."""

from typing import TYPE_CHECKING

from referee.devices.status import DeviceStatus
from referee.messages import in_words
from referee.ui.views import Fault

if TYPE_CHECKING:
    from referee.app.box import Box

NOTICE_S = 20.0
_PICTURES = {
    "buzzers": "buzzer",
    "usb buzzers": "usb",
    "display": "display",
    "speaker": "speaker",
    "microphone": "microphone",
    "speech model": "shout",
    "voices": "teach",
    "storage": "storage",
    "files": "storage",
}
_SPEAK_FOR_THEMSELVES = ("storage", "files")
_SOON_OLD_NEWS = ("files", "voices", "speech model")
_MAY_BE_LEFT_OUT = ("speaker", "microphone")  # a box built without one must not nag all evening


class Faults:
    def __init__(self, box: "Box") -> None:
        self._box = box
        self.news: dict[str, DeviceStatus] = {}
        """The latest word from each part."""
        self._once_worked: set[str] = set()
        self._lasting: dict[str, Fault] = {}
        self._passing: dict[Fault, float] = {}

    def hear(self, news: DeviceStatus) -> None:
        before, self.news[news.device] = self.news.get(news.device), news
        if news.working:
            self._once_worked.add(news.device)
            if not self._is_missed("buzzers"):  # USB ones have been plugged in
                self._lasting.pop("buzzers", None)
            if news.device in _MAY_BE_LEFT_OUT:
                self._passing = {f: t for f, t in self._passing.items() if f.picture != news.device}
            if self._lasting.pop(news.device, None):
                self._box.console.tell(f"{news.device.capitalize()}: working again.")
            return
        if not self._is_missed(news.device):
            return
        named = "" if news.device in _SPEAK_FOR_THEMSELVES else f"{news.device.capitalize()}: "
        fault = Fault(_PICTURES.get(news.device, "warning"), named + in_words(news.detail))
        if news.device in _SOON_OLD_NEWS:
            self.notice(fault.text, fault.picture)
        elif news.device in _MAY_BE_LEFT_OUT and news.device not in self._once_worked:
            if news != before:
                self.notice(fault.text, fault.picture)
        elif self._lasting.get(news.device) != fault:
            self._lasting[news.device] = fault
            self._box.console.tell(fault.text)

    def is_down(self, part: str) -> bool:
        return part in self.news and not self.news[part].working

    def notice(self, text: str, picture: str = "warning") -> None:
        """Shown for a while, and then forgotten."""
        self._passing[Fault(picture, text)] = self._box.now + NOTICE_S
        self._box.console.tell(text)

    def showing(self) -> tuple[Fault, ...]:
        passing = self._passing.items()
        self._passing = {fault: until for fault, until in passing if not self._box.reached(until)}
        return (*self._lasting.values(), *self._passing)

    def _is_missed(self, part: str) -> bool:
        """Nobody misses a second kind of buzzer that the box never had."""
        parts = self._box.parts
        if part in self._once_worked:
            return True
        if part == "buzzers":
            return parts.gpio.found or not (parts.keys or parts.usb.found)
        return part not in ("usb buzzers", "terminal")
