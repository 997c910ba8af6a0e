"""What the answers say about each button and light, and which wire to move."""

from collections.abc import Mapping
from dataclasses import replace

from referee.devices.buttons.gpio import Gpio
from referee.devices.buttons.usb import UsbBuzzers
from referee.devices.inputs import Button, Control
from referee.diagnostics.findings import Finding
from referee.diagnostics.questions import Question
from referee.rules.seats import COLOURS, SEATS
from referee.settings.values import Pins

# Where BCM 0, 1, 2 ... are on the 40-pin header, which is what a person with a wire counts.
HEADER = (
    *(27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33),
    *(8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13),
)
WORN_BOUNCE_MS = 20
PIN_TAKEN = "Stop the referee or program that has it, or choose another pin in the settings."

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
        untested = Finding("buzzer", _named(button), None, _not_yet("pressed", pin), button=button)
        failed = replace(untested, passed=False, is_essential=True)
        if pin is not None and pin in self._gpio.pin_faults:
            return replace(failed, found=self._refusal(pin), fix=PIN_TAKEN)
        switches = [*self._gpio.switches, *self._usb.switches]
        if any(each.button == button and each.is_stuck(now) for each in switches):
            wires = f", and that {_place(pin)} goes to the switch's NO tag, not NC or ground"
            fix = f"Check that it springs back{'' if pin is None else wires}."
            return replace(failed, found="it is stuck down", fix=fix)
        question = Question("button", button)
        if question not in answers:
            return untested
        answer = answers[question]
        if answer is None:
            wires = "its plug" if pin is None else f"its wires to {_place(pin)} and to ground"
            fix = f"If it is fitted, check {wires}."
            return replace(failed, found="no press came", fix=fix, is_essential=False)
        if answer != button:
            fix = _move("its wire", self._button_pins, answer, button)
            return replace(failed, found=f"it answers as the {_named(answer).lower()}", fix=fix)
        bounces = [each.bounce_ms or 0.0 for each in switches if each.button == button]
        if not bounces:
            return replace(untested, passed=True, found="it works")
        bounce_ms = round(max(bounces), 1)
        advice = "That is fair, but it is wearing out." if bounce_ms > WORN_BOUNCE_MS else ""
        found = f"it works, and bounces for {bounce_ms:g} ms"
        return replace(untested, passed=True, found=found, fix=advice, bounce_ms=bounce_ms)

    def of_light(self, seat: int, answers: Answers) -> Finding:
        pin = self._light_pins.get(seat)
        untested = Finding("light", f"{COLOURS[seat].title()} light", None, _not_yet("seen", pin))
        failed = replace(untested, passed=False)
        if pin is not None and pin in self._gpio.pin_faults:
            return replace(failed, found=self._refusal(pin), fix=PIN_TAKEN)
        question = Question("light", seat)
        if question not in answers:
            return untested
        answer = answers[question]
        if answer is None:
            fix = "Run systemd/install.sh, which lets the box light it."
            if pin is not None:
                fix = f"Check its resistor, and that its + leg goes to {_place(pin)}."
            return replace(failed, found="it stayed dark", fix=fix)
        # Crossed buzzers do not make their lights wrong: go by which buzzer gives this answer.
        givers = (each for each in SEATS if answers.get(Question("button", each)) == answer)
        lit_at = next(givers, answer)
        if lit_at != seat:
            fix = _move("that light's wire", self._light_pins, seat, lit_at)
            return replace(failed, found=f"the {_named(lit_at).lower()} lit instead", fix=fix)
        return replace(untested, passed=True, found="it lights")

    def _refusal(self, pin: int) -> str:
        return f"{_place(pin)} cannot be used: {self._gpio.pin_faults[pin]}"


def _named(button: Button) -> str:
    if isinstance(button, int):
        return f"{COLOURS[button].title()} buzzer"
    return f"{button.title()} button"


def _place(pin: int | None) -> str:
    return "" if pin is None else f"pin {HEADER[pin]} (GPIO{pin})"


def _not_yet(done: str, pin: int | None) -> str:
    return f"not {done}" if pin is None else f"on {_place(pin)}, not {done}"


def _move(wire: str, pins: Mapping[Button, int], wrong: Button, right: Button) -> str:
    if wrong in pins and right in pins:
        return f"Move {wire} from {_place(pins[wrong])} to {_place(pins[right])}."
    return "Choose Learn the USB buzzers again in Settings, or swap the two round."
