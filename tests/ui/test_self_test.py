import pytest
from gpiozero.pins.mock import MockFactory

from referee.devices.audio.level import LevelWarning, Reading
from referee.devices.buttons.debounce import Switch
from referee.devices.status import DeviceStatus
from referee.diagnostics.wiring import HEADER
from referee.hearing.messages import ModelStatus
from referee.hearing.vosk.speech_model import ABSENT
from referee.ui.scenes.self_test import SelfTest
from tests.app.bench import BARN, MENU, OOPS, Bench


@pytest.fixture
def bench(tmp_path):
    bench = Bench(tmp_path)
    for part in ("display", "speaker", "microphone"):
        bench.send(DeviceStatus(part, True, f"a {part}"))
    bench.parts.hearing.change(model=ModelStatus(health=ABSENT))
    return bench


def begin(bench):
    bench.box.go(SelfTest(bench.box, bench.box.home))
    bench.wait(0.1)


def follow_the_lights(bench, count, shining=None):
    """`shining` says which buzzer a seat's light is really in."""
    for _ in range(count):
        (seat,) = bench.lights
        bench.press((shining or {}).get(seat, seat))


def failures(bench):
    return {check.label: check.detail for check in bench.view.checks if check.passed is False}


def detail(bench, label):
    return next(check.detail for check in bench.view.checks if check.label == label)


def test_a_well_built_box_lacks_only_a_speech_model(bench):
    bouncy = Switch(1)
    for closed, at in [(True, 1), (False, 1.002), (True, 1.0045), (False, 2)]:
        bouncy.edge(closed, at)
    bench.parts.gpio.switches = [bouncy]
    begin(bench)
    assert bench.view.title == "Press the red buzzer."
    bench.press(1, 2, 3, 4, 5, BARN, OOPS, MENU)
    follow_the_lights(bench, 5)
    assert "If you can hear me" in bench.hears()
    bench.press(3)
    assert [each.label for each in bench.view.checks if not each.passed] == ["Speech model"]
    assert detail(bench, "Red buzzer") == "It works, and bounces for 4.5 ms."
    assert bench.view.checks[bench.view.cursor].label == "Speech model"
    bench.press(OOPS)
    assert bench.box.scene is bench.box.home


def test_a_parent_with_one_buzzer_miswired_and_no_microphone_is_told_what_to_do(bench):
    bench.send(DeviceStatus("microphone", False, "none is plugged in"))
    begin(bench)
    bench.press(1, 2, 4, BARN, BARN)  # yellow is on green's pin; green and purple are not fitted
    bench.press(BARN, OOPS, MENU)
    follow_the_lights(bench, 3, shining={3: 4})
    bench.press(1)
    found = failures(bench)
    assert found["Yellow buzzer"] == (
        "It answers as the green buzzer. Move its wire from pin 36 (GPIO16) to pin 33 (GPIO13)."
    )
    assert "If it is fitted" in found["Purple buzzer"]
    assert "Plug in a USB microphone" in found["Microphone"]
    assert detail(bench, "Yellow light") == "It lights."
    assert bench.view.checks[bench.view.cursor].label == "Yellow buzzer"


def test_crossed_lights_a_dark_one_crossed_controls_and_a_silent_speaker(bench):
    begin(bench)
    bench.press(1, 2, 3, 4, 5, OOPS, BARN, MENU)
    follow_the_lights(bench, 5, shining={1: 2, 2: 1, 5: BARN})
    bench.press(BARN)
    found = failures(bench)
    assert "from pin 13 (GPIO27) to pin 11 (GPIO17)" in found["Barn button"]
    assert "from pin 32 (GPIO12) to pin 15 (GPIO22)" in found["Red light"]
    assert "+ leg goes to pin 22 (GPIO25)" in found["Purple light"]
    assert "Turn it up" in found["Speaker"]


def test_a_shorted_buzzer_and_a_busy_pin_are_not_asked_for(bench):
    shorted = Switch(1)
    shorted.hold(0)
    bench.parts.gpio.switches = [shorted]
    bench.parts.gpio.pin_faults = {6: "GPIO busy"}
    bench.parts.hearing.change(level=Reading(0, LevelWarning.MUTED))
    begin(bench)
    assert bench.view.title == "Press the yellow buzzer."
    found = failures(bench)
    assert "stuck down" in found["Red buzzer"]
    assert "Pin 31 (GPIO6) cannot be used: GPIO busy" in found["Blue buzzer"]
    assert "muted" in found["Microphone"]


def test_a_double_or_stray_press_blames_nothing_and_a_dead_buzzer_is_not_waited_for(bench):
    begin(bench)
    bench.press(1, 1, then=0.2)
    bench.press(2, 1)
    assert bench.view.title == "Press the yellow buzzer."
    bench.wait(10)
    assert bench.view.title == "Press the green buzzer."
    assert list(failures(bench)) == ["Yellow buzzer", "Speech model"]


def test_oops_leads_out_even_while_the_controls_are_being_asked_for(bench):
    begin(bench)
    bench.press(1, 2, 3, 4, 5, 1)  # a buzzer says that Barn does not work
    assert "Barn button" in failures(bench)
    bench.press(OOPS, OOPS)
    assert bench.box.scene is bench.box.home


def test_with_nobody_there_no_buzzer_is_blamed(bench):
    begin(bench)
    bench.wait(21)
    assert bench.view.title == "Test the box"
    assert list(failures(bench)) == ["Speech model"]


def test_header_positions_are_those_that_gpiozero_knows():
    board = MockFactory().board_info
    assert tuple(board.headers["J8"].pins[place].name for place in HEADER) == tuple(
        f"GPIO{number}" for number in range(28)
    )


def test_an_output_is_said_to_work_only_once_it_is_heard_and_is_then_remembered(bench):
    bench.parts.speaker.output, bench.parts.speaker.guesses = "HDMI 0", ["HDMI 0", "Headphones"]
    for answer, remembered in [(3, "HDMI 0"), (BARN, "")]:
        begin(bench)
        assert ("not yet heard" in detail(bench, "Speaker")) == bool(remembered)
        bench.press(1, 2, 3, 4, 5, BARN, OOPS, MENU)
        follow_the_lights(bench, 5)
        bench.press(answer)
        assert bench.box.settings.devices.heard_on == remembered


@pytest.mark.parametrize(("late_s", "advice"), [(0.6, "allows for"), (1.5, "game mode")])
def test_a_late_speaker_is_allowed_for_up_to_a_point(bench, late_s, advice):
    bench.parts.speaker.delay.seconds = late_s
    begin(bench)
    assert advice in detail(bench, "Speaker")
