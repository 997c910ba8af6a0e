"""A parent who follows the wiring diagram gets a box that works with the default settings."""

import hashlib
import json
import re
from pathlib import Path

import pytest
import yaml
from gpiozero.pins.pi import PiBoardInfo

from referee.rules.seats import COLOURS, SEATS
from referee.settings.values import Settings

HARDWARE = Path(__file__).parents[2] / "hardware"
DIAGRAM = yaml.safe_load((HARDWARE / "wiring.yml").read_text(encoding="utf-8"))
PI_4 = 0xC03114
HEADER = {
    number: pin.name for number, pin in PiBoardInfo.from_revision(PI_4).headers["J8"].pins.items()
}
PINS = Settings().pins


def wires():
    """Each terminal's real header pin, and whether a resistor lies on the way."""
    found = {}
    for pi, *between, end in DIAGRAM["connections"]:
        [numbers] = pi.values()
        [(part, terminals)] = end.items()
        if isinstance(numbers, int):
            numbers, terminals = [numbers], [terminals]
        for number, terminal in zip(numbers, terminals, strict=True):
            if isinstance(terminal, int):
                terminal = DIAGRAM["connectors"][part]["pinlabels"][terminal - 1]
            found[part, terminal] = (HEADER[number], "Resistor." in between)
    return found


def assert_switches_to_ground(part, pin):
    assert wires()[part, "switch NO"] == (f"GPIO{pin}", False)
    assert wires()[part, "switch COM"] == ("GND", False)


@pytest.mark.parametrize("seat", SEATS)
def test_each_buzzer_joins_its_pin_to_ground(seat):
    assert_switches_to_ground(f"Seat {seat}", PINS.buzzers[seat - 1])


@pytest.mark.parametrize("control", ["barn", "oops", "menu"])
def test_each_control_button_joins_its_pin_to_ground(control):
    assert_switches_to_ground(control.title(), getattr(PINS, control))


@pytest.mark.parametrize("seat", SEATS)
def test_each_light_is_fed_by_its_pin_through_a_resistor(seat):
    assert wires()[f"Seat {seat}", "LED +"] == (f"GPIO{PINS.lights[seat - 1]}", True)
    assert wires()[f"Seat {seat}", "LED -"] == ("GND", False)


def test_the_hungriest_light_stays_within_what_a_pin_of_a_pi_4_can_give():
    volts, most_amps = 3.3 - 1.7, 0.008  # no visible LED drops less than a red one's 1.7 V
    ohms = int(DIAGRAM["connectors"]["Resistor"]["type"].removesuffix(" Ω"))
    assert volts / ohms <= most_amps


def test_the_names_beside_the_pin_numbers_are_the_header_s_own():
    blocks = [block for name, block in DIAGRAM["connectors"].items() if name.startswith("Pi ")]
    assert len(blocks) == len(SEATS) + 1
    for block in blocks:
        assert block["pinlabels"] == [HEADER[number] for number in block["pins"]]


def test_the_table_of_the_header_says_what_is_on_each_pin():
    uses = {"GND": "ground", "5V": "5 V: keep off"}
    for control in ("barn", "oops", "menu"):
        uses[f"GPIO{getattr(PINS, control)}"] = control.title()
    for seat, switch, light in zip(SEATS, PINS.buzzers, PINS.lights, strict=True):
        uses[f"GPIO{switch}"] = f"{COLOURS[seat].title()} switch"
        uses[f"GPIO{light}"] = f"{COLOURS[seat].title()} light"
    page = (HARDWARE / "README.md").read_text(encoding="utf-8")
    table = {}
    for left, odd, even, right in re.findall(r"\|(.*)\| (\d+) \| (\d+) \|(.*)\|", page):
        table |= {int(odd): left.strip(), int(even): right.strip()}
    assert table == {number: uses.get(name, "") for number, name in HEADER.items()}


def test_each_buzzer_has_its_seat_s_colour():
    assert {seat: DIAGRAM["connectors"][f"Seat {seat}"]["type"] for seat in SEATS} == COLOURS


@pytest.mark.parametrize("source", ["wiring.yml", "case.scad", "assembly.scad"])
def test_the_pictures_were_drawn_from_today_s_sources(source):
    checksum = hashlib.sha256((HARDWARE / source).read_bytes()).hexdigest()
    drawn_from = (HARDWARE / "pictures" / "sources.sha256").read_text().splitlines()
    assert f"{checksum}  {source}" in drawn_from, "Run hardware/draw.sh"


def test_the_lid_has_the_screen_s_pictures_in_the_screen_s_order(bench):
    source = (HARDWARE / "case.scad").read_text()
    on_the_lid = json.loads(re.search(r"controls = (.*);", source)[1])
    assert on_the_lid == [hint.button for hint in bench("Lily:cow,Noah:pig").screen.hints]
    art = HARDWARE / re.search(r'\nart = "(.*)";', source)[1]
    assert all((art / f"{control}.svg").is_file() for control in on_the_lid)


def test_each_step_of_the_assembly_has_its_picture():
    page = (HARDWARE / "assembly.md").read_text(encoding="utf-8")
    steps = re.split(r"\n## [0-9]+\. ", page)[1:]
    shown = [re.search(r"\]\((pictures/.*?)\)", step)[1] for step in steps]
    assert len(shown) == 7
    assert all((HARDWARE / picture).is_file() for picture in shown)
