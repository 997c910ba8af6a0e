"""Every check, in the order that they are shown."""

from collections.abc import Callable
from dataclasses import replace

from referee.devices.audio.delay import LONGEST_S
from referee.devices.audio.level import WATCHED_S, LevelWarning, Reading
from referee.devices.audio.speaker import Speaker
from referee.devices.buttons.gpio import Gpio
from referee.devices.buttons.usb import UsbBuzzers
from referee.devices.status import Device, DeviceStatus, FaultKind
from referee.diagnostics import findings
from referee.diagnostics.findings import Finding
from referee.diagnostics.questions import Question, Questions
from referee.diagnostics.wiring import Wiring
from referee.messages import _
from referee.rules.seats import SEATS
from referee.settings.paths import Paths
from referee.settings.values import Settings
from referee.sight.messages import View

LISTENING_S = WATCHED_S + 0.5
LEADS_WATCHED_S = 2.0  # for noise
NOTICEABLE_S = 0.1
_LEVEL_FIXES = {
    LevelWarning.CLIPPING: _("Or turn it down in alsamixer."),
    LevelWarning.LOUD_ROOM: _(
        "Move away from the noise, or turn the microphone down in alsamixer."
    ),
    LevelWarning.DROPOUTS: _("Try another cable or USB socket."),
    LevelWarning.MUTED: _("Check its switch, or turn it up in alsamixer."),
}


class Checkup:
    """`status_of` gives the latest from a device or the speech model, or None before any."""

    def __init__(
        self,
        paths: Paths,
        settings: Settings,
        gpio: Gpio,
        usb: UsbBuzzers,
        speaker: Speaker,
        status_of: Callable[[Device], DeviceStatus | None],
        has_keys: bool,
        now: float,
    ) -> None:
        self._paths, self._status_of, self._now = paths, status_of, now
        self._has_buzzers = gpio.found or usb.found or bool(gpio.pin_faults)
        self._has_keys = has_keys
        self._wiring = Wiring(gpio, usb, settings.pins)
        self._output, self._heard_on = speaker, settings.devices.heard_on
        self._leads_watched_at = now + (LEADS_WATCHED_S if gpio.found else 0)
        self._reading = Reading()
        self._loudest = 0.0
        self._has_a_camera = bool(settings.devices.camera)
        self._view: View | None = None
        self._listening_since: float | None = None
        self.storage = findings.of_storage(None, findings.STILL_CHECKING)
        self.questions = Questions([], self._is_worth_asking, now)

    def check_storage(self) -> None:
        """Slow, so for another thread."""
        self.storage = findings.check_storage(self._paths.state)

    def ask(self) -> None:
        """Starts the questions, for a person who is there."""
        buttons = [Question("button", button) for button in self._wiring.buttons]
        lights = [Question("light", seat) for seat in SEATS]
        questions = [*buttons, *lights, Question("speaker")]
        self.questions = Questions(questions, self._is_worth_asking, self._now)

    def tick(self, now: float, reading: Reading, view: View | None = None) -> None:
        self._now, self._reading, self._view = now, reading, view
        self._loudest = max(self._loudest, reading.level)
        if not self._of(Device.MICROPHONE).passed:
            self._listening_since = None
        elif self._listening_since is None:
            self._listening_since = now
        self.questions.tick(now)

    @property
    def is_busy(self) -> bool:
        """Whether a check that needs no person is still under way."""
        unaided = (
            *map(self._of, (Device.SPEAKER, Device.SPEECH_MODEL)),
            self._microphone(),
            *self._camera().values(),
            self.storage,
        )
        return self._now < self._leads_watched_at or any(each.passed is None for each in unaided)

    @property
    def lit(self) -> frozenset[int]:
        match self.questions.asking:
            case Question("light", int() as seat):
                return frozenset([seat])
        return frozenset()

    def findings(self) -> dict[Question | Device, Finding]:
        """Each under the question that settles it, if there is one."""
        answers, wiring = self.questions.answers, self._wiring
        found: dict[Question | Device, Finding] = {}
        if self._has_buzzers or answers or self.questions.asking:
            for button in wiring.buttons:
                finding = wiring.of_button(button, answers, self._now)
                found[Question("button", button)] = wiring.with_noise(finding)
            for seat in wiring.lights:
                found[Question("light", seat)] = wiring.of_light(seat, answers)
        else:
            found[Device.BUZZERS] = self._without_buzzers()
        usb = self._status_of(Device.USB_BUZZERS)
        if usb and usb.kind is not FaultKind.ABSENT:
            found[Device.USB_BUZZERS] = self._of(Device.USB_BUZZERS)
        found[Question("speaker")] = self._speaker()
        found[Device.DISPLAY] = self._of(Device.DISPLAY)
        found[Device.MICROPHONE] = self._microphone()
        found.update(self._camera())
        found[Device.SPEECH_MODEL] = self._of(Device.SPEECH_MODEL)
        found[Device.STORAGE] = self.storage
        if self._status_of(Device.POWER):
            found[Device.POWER] = self._of(Device.POWER)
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
        return bool(self._of(Device.SPEAKER).passed)

    def _of(self, device: Device) -> Finding:
        return findings.of_device(device, self._status_of(device))

    def _camera(self) -> dict[Question | Device, Finding]:
        """One that the family has not chosen is never opened."""
        if not self._has_a_camera:
            return {}
        return {Device.CAMERA: findings.of_camera(self._status_of(Device.CAMERA), self._view)}

    def _without_buzzers(self) -> Finding:
        finding = self._of(Device.BUZZERS)
        status = self._status_of(Device.BUZZERS)
        if self._has_keys and status and status.kind is FaultKind.ABSENT:
            return replace(finding, passed=True, found=_("the keyboard stands in for them"), fix="")
        return replace(finding, is_essential=True)

    def _speaker(self) -> Finding:
        finding, answers = self._of(Device.SPEAKER), self.questions.answers
        name, output, late_s = finding.found, self._output.output, self._output.delay.seconds
        if not finding.passed:
            return finding
        if answers.get(Question("speaker"), True) is None:
            fix = _("Turn it up, there and in alsamixer, or choose another in Settings.")
            return replace(
                finding, passed=False, found=_("{name} was not heard")(name=name), fix=fix
            )
        if late_s is None:
            was_heard = Question("speaker") in answers or output == self._heard_on
            if output in self._output.guesses and not was_heard:
                return replace(finding, passed=None, found=_("{name}, not yet heard")(name=name))
        elif late_s > NOTICEABLE_S:
            found = _("{name}, heard {ms:,} ms late")(name=name, ms=round(late_s * 100) * 10)
            if late_s > LONGEST_S + NOTICEABLE_S:
                fix = _("Turn on the television's game mode, or use a wired speaker.")
                return replace(finding, passed=False, found=found, fix=fix)
            return replace(finding, found=found, fix=_("The box allows for that."))
        return finding

    def _microphone(self) -> Finding:
        finding = self._of(Device.MICROPHONE)
        if self._listening_since is None:
            return finding
        if warning := self._reading.warning:
            return replace(finding, passed=False, found=warning.value, fix=_LEVEL_FIXES[warning])
        if self._now < self._listening_since + LISTENING_S:
            return replace(finding, passed=None, found=_("still listening"))
        if not self._loudest:
            fix = _("Turn it up in alsamixer, and speak to it while it is tested.")
            return replace(
                finding, passed=False, found=_("it is too quiet to hear a shout"), fix=fix
            )
        found = _("{name}, loudest at {level:.0%}")(name=finding.found, level=self._loudest)
        return replace(finding, found=found)
