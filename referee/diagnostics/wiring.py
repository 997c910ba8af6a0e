"""What the answers say about each button and light, and which wire to move."""

from collections.abc import Mapping
from dataclasses import replace

from referee.devices.buttons.gpio import Gpio
from referee.devices.buttons.usb import UsbBuzzers
from referee.devices.inputs import Button, Control
from referee.diagnostics.findings import Finding
from referee.diagnostics.questions import Question
from referee.language.names import colour
from referee.messages import Message, _
from referee.rules.seats import SEATS
from referee.settings.values import Pins

# Where BCM 0, 1, 2 ... are on the 40-pin header, which is what a person with a wire counts.
HEADER = (
    *(27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33),
    *(8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13),
)
WORN_BOUNCE_MS = 20
NOISY_SPIKES = 3  # one or two may be a sleeve brushing the button
PIN_TAKEN = _("Stop the referee or program that has it, or choose another pin in the settings.")
CONTROLS = {Control.BARN: _("barn"), Control.OOPS: _("oops"), Control.MENU: _("menu")}
_ANSWERS_AS = _("it answers as the {colour} buzzer"), _("it answers as the {control} button")
# Each fix, for a part on a pin and for one on USB.
_STUCK = (
    _("Check that it springs back, and that {pin} goes to the switch's NO tag, not NC or ground."),
    _("Check that it springs back."),
)
_DEAD = (
    _("If it is fitted, check its wires to {pin} and to ground."),
    _("If it is fitted, check its plug."),
)
_DARK = (
    _("Check its resistor, and that its + leg goes to {pin}."),
    _("Run systemd/install.sh, which lets the box light it."),
)

Answers = Mapping[Question, Button | None]


class Wiring:
    def __init__(self, gpio: Gpio, usb: UsbBuzzers, pins: Pins) -> None:
        self._gpio, self._usb = gpio, usb
        self._button_pins: dict[Button, int] = {}
        self._light_pins: dict[Button, int] = {}
        # A Pi always has pins, so USB buzzers are the only sign that none are wired.
        if (gpio.found or gpio.pin_faults) and not usb.found:
            controls = zip(Control, (pins.barn, pins.oops, pins.menu), strict=True)
            self._button_pins = dict([*enumerate(pins.buzzers, start=1), *controls])
            self._light_pins = dict(enumerate(pins.lights[: len(pins.buzzers)], start=1))
        self.buttons: list[Button] = list(self._button_pins) or [*SEATS, *Control]

    @property
    def lights(self) -> list[int]:
        return [seat for seat in SEATS if seat in self._light_pins or self._usb.has_light(seat)]

    def of_button(self, button: Button, answers: Answers, now: float) -> Finding:
        pin = self._button_pins.get(button)
        label = _named(button, _("{colour} buzzer"), _("{control} button"))
        found = _at(pin, _("on {pin}, not pressed"), _("not pressed"))
        untested = Finding("buzzer", label, None, found, button=button)
        failed = replace(untested, passed=False, is_essential=True)
        if pin is not None and pin in self._gpio.pin_faults:
            return replace(failed, found=self._refusal(pin), fix=PIN_TAKEN)
        switches = [s for s in (*self._gpio.switches, *self._usb.switches) if s.button == button]
        if any(each.is_stuck(now) for each in switches):
            return replace(failed, found=_("it is stuck down"), fix=_at(pin, *_STUCK))
        question = Question("button", button)
        if question not in answers:
            return untested
        answer = answers[question]
        if answer is None:
            fix = _at(pin, *_DEAD)
            return replace(failed, found=_("no press came"), fix=fix, is_essential=False)
        if answer != button:
            fix = _move(
                _("Move its wire from {wrong} to {right}."), self._button_pins, answer, button
            )
            return replace(failed, found=_named(answer, *_ANSWERS_AS), fix=fix)
        if not switches:
            return replace(untested, passed=True, found=_("it works"))
        bounce_ms = round(max(each.bounce_ms or 0.0 for each in switches), 1)
        advice = _("That is fair, but it is wearing out.") if bounce_ms > WORN_BOUNCE_MS else ""
        found = _("it works, and bounces for {ms:g} ms")(ms=bounce_ms)
        return replace(untested, passed=True, found=found, fix=advice, bounce_ms=bounce_ms)

    def with_noise(self, finding: Finding) -> Finding:
        """Noise presses nothing, so it spoils no game, and any other fault comes first."""
        spikes = sum(each.spikes for each in self._gpio.switches if each.button == finding.button)
        if spikes < NOISY_SPIKES or finding.passed is False or finding.button is None:
            return finding
        noisy = _("its lead to {pin} picks up noise")
        found = _at(self._button_pins.get(finding.button), noisy, _("its lead picks up noise"))
        fix = _("Twist it with its ground wire, and keep it away from power leads.")
        return replace(finding, passed=False, found=found, fix=fix)

    def of_light(self, seat: int, answers: Answers) -> Finding:
        pin = self._light_pins.get(seat)
        found = _at(pin, _("on {pin}, not seen"), _("not seen"))
        untested = Finding("light", _("{colour} light")(colour=colour(seat)), None, found)
        failed = replace(untested, passed=False)
        if pin is not None and pin in self._gpio.pin_faults:
            return replace(failed, found=self._refusal(pin), fix=PIN_TAKEN)
        question = Question("light", seat)
        if question not in answers:
            return untested
        answer = answers[question]
        if answer is None:
            return replace(failed, found=_("it stayed dark"), fix=_at(pin, *_DARK))
        # Crossed buzzers do not make their lights wrong: go by which buzzer gives this answer.
        givers = (each for each in SEATS if answers.get(Question("button", each)) == answer)
        lit_at = next(givers, int(answer))
        if lit_at != seat:
            move = _("Move that light's wire from {wrong} to {right}.")
            found = _("the {colour} buzzer lit instead")(colour=colour(lit_at))
            return replace(failed, found=found, fix=_move(move, self._light_pins, seat, lit_at))
        return replace(untested, passed=True, found=_("it lights"))

    def _refusal(self, pin: int) -> Message:
        refusal = _("pin {place} (GPIO{number}) cannot be used: {cause}")
        return refusal(place=HEADER[pin], number=pin, cause=self._gpio.pin_faults[pin])


def _named(button: Button, of_a_buzzer: Message, of_a_control: Message) -> Message:
    if isinstance(button, int):
        return of_a_buzzer(colour=colour(button))
    return of_a_control(control=CONTROLS[button])


def _place(pin: int) -> Message:
    return _("pin {place} (GPIO{number})")(place=HEADER[pin], number=pin)


def _at(pin: int | None, wired: Message, on_usb: Message) -> Message:
    return on_usb if pin is None else wired(pin=_place(pin))


def _move(move: Message, pins: Mapping[Button, int], wrong: Button, right: Button) -> Message:
    if wrong in pins and right in pins:
        return move(wrong=_place(pins[wrong]), right=_place(pins[right]))
    return _("Choose Learn the USB buzzers again in Settings, or swap the two round.")
