import time
from contextlib import closing

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from referee.devices.buttons import gpio as gpio_module
from referee.devices.buttons.gpio import Gpio
from referee.devices.inputs import CaughtUp, Control, Held, Press, Release
from tests.devices.inbox import Inbox, Remote
from tests.stand_ins.pi import PI_5, StandInPi
from tests.stand_ins.waiting import paused, wait_until

START = """
from referee.devices.buttons import gpio as module
from referee.devices.inputs import Control
module.CHECK_EVERY = 0.1
gpio = module.Gpio(post, [5, 6], [12, 22], {Control.BARN: 17})
"""
CATCH_UP = """
import time
from referee.devices.inputs import CaughtUp
moment = time.monotonic()
gpio.after(moment, lambda: post(CaughtUp(moment)))
"""
HOLD_UP_LGPIO = """
import threading
module.LOST_AFTER = 600
go_on, edge = threading.Event(), gpio._edge
gpio._edge = lambda *how: go_on.wait() and edge(*how)
"""


@pytest.fixture
def pins(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    return Device.pin_factory


def still_waits(box):
    """Whether the box goes on waiting to catch up, once it has looked a few times."""
    waits = "[each.waited > 10 * module.LOOK_AGAIN for each in list(gpio._waiting)]"
    wait_until(lambda: all(box.run(waits)))
    return box.run(waits) == [True]


def test_mock_pins_press_buttons_and_show_lights(pins):
    inbox = Inbox()
    with closing(Gpio(inbox.post, [5, 6], [12, 22], {Control.OOPS: 27})) as gpio:
        pins.pin(6).drive_low()
        pins.pin(27).drive_low()
        time.sleep(0.01)
        pins.pin(27).drive_high()
        gpio.light(2, True)
        gpio.light(5, True)  # this box has no fifth light
        assert [press.button for press in inbox.wait_for(Press, 2)] == [2, Control.OOPS]
        assert [release.button for release in inbox.wait_for(Release)] == [Control.OOPS]
        assert (pins.pin(12).state, pins.pin(22).state) == (False, True)
    assert not pins.pin(22).state


def test_a_stamp_from_another_clock_is_not_believed(pins):
    inbox = Inbox()
    with closing(Gpio(inbox.post, [5], [], {})):
        before = time.monotonic()
        pins.pin(5).when_changed(time.time(), 0)
        time.sleep(0.01)
        pins.pin(5).when_changed(time.time(), 1)
        assert before <= inbox.all(Press)[0].at <= time.monotonic()


def test_a_passing_error_is_shown_for_a_while(pins, monkeypatch):
    monkeypatch.setattr(gpio_module, "CHECK_EVERY", 0.01)
    inbox = Inbox()
    with closing(Gpio(inbox.post, [5], [], {})):
        pins.pin(5).when_changed(None, 0)
        assert inbox.status("buzzers", working=False).startswith("button 1: ")
        monkeypatch.setattr(gpio_module, "MISHAP_SHOWN_FOR", 0)
        assert inbox.status("buzzers", working=True) == "mock pins"


def test_real_lgpio_gives_the_kernels_stamps_and_leaves_no_litter(tmp_path):
    chips = {0: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}
    with StandInPi(PI_5, chips) as pi, Remote(pi.env, cwd=tmp_path) as box:
        box.run(START)
        assert box.status("buzzers", working=True) == "pinctrl-rp1"
        with paused(box.process):
            first = time.monotonic() - 0.02
            for ms, high in [(0, False), (2, True), (3, False), (7, True), (8, False)]:
                pi.edge(6, high, first + ms / 1000)
            pi.press(5, first + 0.0001)
        stamps = {press.button: press.at for press in box.wait_for(Press, 2)}
        assert stamps == pytest.approx({2: first, 1: first + 0.0001}, abs=1e-6)
        bounces = pytest.approx([0, 8, None], abs=0.001)
        wait_until(lambda: box.run("[each.bounce_ms for each in gpio.switches]") == bounces)
        assert len(box.all(Press)) == 2

        box.run("gpio.light(2, True)")
        assert (pi.is_high(12), pi.is_high(22)) == (False, True)
        assert box.run("__import__('os').getcwd()") == str(tmp_path)
        box.run("gpio.close()")
        assert not pi.is_high(22)
        assert box.finish() == 0
    assert list(tmp_path.iterdir()) == []


def test_a_busy_pin_a_shorted_one_and_a_lost_edge_leave_the_rest_working():
    with StandInPi() as pi, Remote(pi.env) as box:
        pi.set_busy(5)
        pi.set_level(6, high=False)
        box.run(START)
        assert box.status("buzzers", working=False) == "pin 5: GPIO busy"
        assert [held.button for held in box.all(Held)] == [2]
        pi.tap(17)
        assert [press.button for press in box.wait_for(Press)] == [Control.BARN]

        pi.set_busy(5, False)
        box.status("buzzers", working=True)
        pi.set_level(6, high=True)
        assert {release.button for release in box.wait_for(Release, 2)} == {Control.BARN, 2}
        pi.tap(5)
        pi.tap(6)
        assert {press.button for press in box.wait_for(Press, 3)} == {Control.BARN, 1, 2}


def test_an_exception_in_a_callback_does_not_end_lgpios_thread():
    with StandInPi() as pi, Remote(pi.env) as box:
        box.run(START)
        box.run("gpio.switches[1].edge = lambda *_: 1 / 0")
        pi.spike(6)
        assert box.status("buzzers", working=False) == "button 2: division by zero"
        pi.press(5)
        assert box.wait_for(Press)[0].button == 1


def test_a_chip_that_comes_late_is_picked_up():
    with StandInPi(chips={}) as pi, Remote(pi.env) as box:
        box.run(START)
        assert box.status("buzzers", working=False) == "this computer has no GPIO pins"
        assert not box.run("gpio.found")
        box.run("gpio.light(2, True)")
        pi.add_chip(0, "pinctrl-bcm2711")
        box.status("buzzers", working=True)
        assert (pi.is_high(12), pi.is_high(22)) == (False, True)


def test_spikes_on_every_lead_press_nothing_and_a_tap_among_them_keeps_its_time():
    with StandInPi() as pi, Remote(pi.env) as box:
        box.run(START)
        for turn in range(300):
            for pin in (5, 6, 17):
                pi.spike(pin)
            time.sleep(0.001)
            if turn == 200:
                at = pi.tap(6)
        box.run(CATCH_UP)
        box.wait_for(CaughtUp)
        assert box.all(Press) == [Press(2, pytest.approx(at, abs=1e-6))]
        assert [release.button for release in box.wait_for(Release)] == [2]


def test_a_tap_that_lgpio_is_slow_to_hand_over_comes_before_word_of_having_caught_up():
    with StandInPi() as pi, Remote(pi.env) as box:
        box.run(START)
        pi.press(5)
        box.wait_for(Press)
        box.run(HOLD_UP_LGPIO)
        pi.tap(6)
        box.run(CATCH_UP)
        assert still_waits(box)
        assert not box.all(CaughtUp)
        box.run("go_on.set()")
        box.wait_for(CaughtUp)
        told = [each for each in box.inputs if isinstance(each, Press | CaughtUp)]
        assert [getattr(each, "button", None) for each in told] == [1, 2, None]


def test_a_press_that_is_still_bouncing_is_waited_for_however_late_its_edges_come():
    with StandInPi() as pi, Remote(pi.env) as box:
        box.run(START)
        with paused(box.process):
            at = time.monotonic() - 0.1
            for pin, high, ms in [(5, False, 0), (5, True, 0.1), (6, False, 1)]:
                pi.edge(pin, high, at + ms / 1000)
        box.wait_for(Press)
        box.run(HOLD_UP_LGPIO)
        pi.press(5, at + 0.008)
        box.run(f"gpio.after({at + 0.0009}, lambda: post('caught up'))")
        assert still_waits(box)
        box.run("go_on.set()")
        box.wait_for(str)
        assert box.inputs[-2:] == [Press(1, pytest.approx(at, abs=1e-6)), "caught up"]


def test_catching_up_needs_no_further_edge_and_can_be_done_again():
    with StandInPi() as pi, Remote(pi.env) as box:
        box.run(START + "module.LOST_AFTER = 600")
        pi.press(5)
        box.wait_for(Press)
        for count in (1, 2):
            box.run(CATCH_UP)
            box.wait_for(CaughtUp, count)


def test_with_no_earlier_press_a_closed_pin_is_waited_for_but_not_for_ever():
    with StandInPi() as pi, Remote(pi.env) as box:
        box.run(START + "module.LOST_AFTER = 600")
        pi.set_level(6, high=False)  # its edge never comes
        box.run(CATCH_UP)
        assert still_waits(box)
        assert not box.all(CaughtUp)
        box.run("module.LOST_AFTER = 0.01")
        box.wait_for(CaughtUp)
