"""Every check, in the order that they are shown."""

from collections.abc import Mapping
from dataclasses import replace

from referee.devices.buttons.gpio import Gpio
from referee.devices.buttons.gpio_chip import NO_HEADER
from referee.devices.buttons.usb import NONE_PLUGGED_IN, UsbBuzzers
from referee.devices.inputs import DeviceStatus
from referee.diagnostics import findings
from referee.diagnostics.findings import Finding
from referee.diagnostics.questions import Question, Questions
from referee.diagnostics.wiring import Wiring
from referee.listening.level import CLIPPING, LOUD_ROOM, MUTED, WATCHED_S
from referee.rules.seats import SEATS
from referee.settings.paths import Paths
from referee.settings.values import Pins
from referee.ui.views import Meter

LISTENING_S = WATCHED_S + 0.5
_LEVEL_FIXES = {
    CLIPPING: "Or turn it down in alsamixer.",
    LOUD_ROOM: "Move away from the noise, or turn the microphone down in alsamixer.",
    MUTED: "Check its switch, or turn it up in alsamixer.",
}


class Checkup:
    """`news` is the latest from each part, kept up to date by the caller."""

    def __init__(
        self,
        paths: Paths,
        pins: Pins,
        gpio: Gpio,
        usb: UsbBuzzers,
        news: Mapping[str, DeviceStatus],
        has_keys: bool,
        now: float,
    ) -> None:
        self._paths, self._news, self._now = paths, news, now
        self._has_buzzers = gpio.found or usb.found or bool(gpio.pin_faults)
        self._has_keys = has_keys
        self._wiring = Wiring(gpio, usb, pins)
        self._meter = Meter(0)
        self._loudest = 0.0
        self._listening_since: float | None = None
        self.storage = Finding("storage", "Storage", None, "still checking")
        self.speech_model = Finding("shout", "Speech model", None, "still checking")
        self.questions = Questions([], self._is_worth_asking, now)

    def check_storage(self) -> None:
        """Slow, so for another thread."""
        self.storage = findings.of_storage(self._paths.state)

    def check_speech_model(self) -> None:
        """Slow, so for another thread."""
        self.speech_model = findings.of_speech_model(self._paths.models)

    def ask(self) -> None:
        """Starts the questions, for a person who is there."""
        buttons = [Question("button", button) for button in self._wiring.buttons]
        lights = [Question("light", seat) for seat in SEATS]
        questions = [*buttons, *lights, Question("speaker")]
        self.questions = Questions(questions, self._is_worth_asking, self._now)

    def tick(self, now: float, meter: Meter) -> None:
        self._now, self._meter = now, meter
        self._loudest = max(self._loudest, meter.level)
        if not self._is_working("microphone"):
            self._listening_since = None
        elif self._listening_since is None:
            self._listening_since = now
        self.questions.tick(now)

    @property
    def is_busy(self) -> bool:
        """Whether a check that needs no person is still under way."""
        unaided = (self._speaker(), self._microphone(), self.speech_model, self.storage)
        return any(finding.passed is None for finding in unaided)

    @property
    def lit(self) -> frozenset[int]:
        match self.questions.asking:
            case Question("light", int() as seat):
                return frozenset([seat])
        return frozenset()

    def findings(self) -> dict[Question | str, Finding]:
        """Each under the question that settles it, if there is one."""
        answers, wiring = self.questions.answers, self._wiring
        found: dict[Question | str, Finding] = {}
        if self._has_buzzers or answers or self.questions.asking:
            for button in wiring.buttons:
                found[Question("button", button)] = wiring.of_button(button, answers, self._now)
            for seat in wiring.lights:
                found[Question("light", seat)] = wiring.of_light(seat, answers)
        else:
            found["buzzers"] = self._without_buzzers()
        usb = self._news.get("usb buzzers")
        if usb and usb.detail != NONE_PLUGGED_IN:
            found["usb buzzers"] = self._part("usb buzzers")
        found[Question("speaker")] = self._speaker()
        found["display"] = self._part("display")
        found["microphone"] = self._microphone()
        found["speech model"] = self.speech_model
        found["storage"] = self.storage
        return found

    def _is_worth_asking(self, question: Question) -> bool:
        answers = self.questions.answers
        match question:
            case Question("button", button) if button is not None:
                return self._wiring.of_button(button, answers, self._now).passed is None
            case Question("light", int() as seat):
                can_answer = answers.get(Question("button", seat)) is not None
                is_untested = self._wiring.of_light(seat, answers).passed is None
                return can_answer and is_untested and seat in self._wiring.lights
        return self._is_working("speaker")

    def _is_working(self, part: str) -> bool:
        return self._part(part).passed is True

    def _part(self, part: str) -> Finding:
        return findings.of_part(part, self._news.get(part))

    def _without_buzzers(self) -> Finding:
        finding = self._part("buzzers")
        if self._has_keys and finding.found == NO_HEADER:
            return replace(finding, passed=True, found="the keyboard stands in for them", fix="")
        return replace(finding, is_essential=True)

    def _speaker(self) -> Finding:
        finding = self._part("speaker")
        if finding.passed and self.questions.answers.get(Question("speaker"), True) is None:
            fix = "Turn it up, there and in alsamixer, or choose another in Settings."
            return replace(finding, passed=False, found=f"{finding.found} was not heard", fix=fix)
        return finding

    def _microphone(self) -> Finding:
        finding = self._part("microphone")
        if self._listening_since is None:
            return finding
        if warning := self._meter.warning:
            return replace(finding, passed=False, found=warning, fix=_LEVEL_FIXES[warning])
        if self._now < self._listening_since + LISTENING_S:
            return replace(finding, passed=None, found="still listening")
        return replace(finding, found=f"{finding.found}, loudest at {self._loudest:.0%}")
