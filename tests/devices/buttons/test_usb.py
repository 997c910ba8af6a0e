import shutil
import time
from pathlib import Path

import pytest

from referee.devices.buttons.usb_seats import Plug, UsbSeats
from referee.devices.inputs import Control, Press, Release
from referee.messages import in_words
from tests.devices.inbox import Remote
from tests.stand_ins.pi import BLUETOOTH, BUZZ, ENCODER, GAME_PAD, I_PAC, KEYBOARD, MOUSE, StandInPi
from tests.stand_ins.waiting import wait_until

RED = [0x2C0, 0x2C5, 0x2CA, 0x2CF]
SAMPLE = Path(__file__).parents[2] / "samples/usb-buzzers-1.json"
ADAPTER, LILYS, NOAHS = "dc:a6:32:00:00:01", "a4:ae:12:00:00:0a", "a4:ae:12:00:00:0b"
CROSS = 0x130


@pytest.fixture
def pi():
    with StandInPi() as pi:
        yield pi


@pytest.fixture
def box(pi, tmp_path):
    with Remote(pi.env) as box:
        box.run("import pathlib; from referee.devices.buttons import usb as module")
        box.run("module.LOOK_EVERY = 0.05")
        box.run(f"path = pathlib.Path('{tmp_path}/usb.json')")
        box.run("start = lambda *named: module.UsbBuzzers(post, path, *named)")
        yield box


def buttons(box, count):
    return [press.button for press in box.wait_for(Press, count)]


def test_buzz_handsets_take_seats_in_the_order_they_are_pressed(pi, box):
    buzz = pi.plug_in(0, BUZZ, "usb-1.3")
    box.run("usb = start()")
    assert box.status("usb buzzers", working=True) == "Logitech Buzz(tm) Controller V1"
    at = buzz.tap(RED[2])
    for code in (RED[0], RED[0] + 4, RED[1] + 2, RED[1] + 3, RED[3] + 1):
        buzz.tap(code)
    assert buttons(box, 5) == [1, 2, Control.BARN, Control.OOPS, Control.MENU]
    assert box.all(Press)[0].at == pytest.approx(at, abs=1e-5)

    box.run("usb.light(1, True)")
    assert [buzz.is_lit(handset) for handset in (1, 2, 3, 4)] == [False, False, True, False]

    buzz.report([RED[0], RED[2]], down=True, at=time.monotonic() + 0.1)
    one, other = box.wait_for(Press, 7)[5:]
    assert {one.button, other.button} == {1, 2}
    assert one.at == other.at


def test_twin_encoders_keep_their_seats_when_their_numbers_swap(pi, box):
    left, right = pi.plug_in(0, ENCODER, "usb-1.1"), pi.plug_in(1, ENCODER, "usb-1.2")
    box.run("usb = start()")
    right.tap(0x120)
    box.wait_for(Press)
    left.tap(0x120)
    left.tap(0x129)
    assert buttons(box, 3) == [1, 2, Control.BARN]
    box.run("usb.close()")
    left.unplug()
    right.unplug()

    left, right = pi.plug_in(1, ENCODER, "usb-1.1"), pi.plug_in(0, ENCODER, "usb-1.2")
    box.run("usb = start()")
    left.tap(0x120)
    assert buttons(box, 4)[-1] == 2
    box.run("usb.forget()")
    left.report([0x120], down=True, at=time.monotonic() + 0.1)
    assert buttons(box, 5)[-1] == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([(ADAPTER, LILYS, BLUETOOTH), (ADAPTER, NOAHS, BLUETOOTH)],) * 2,
        ([("usb-1.1", "A1"), ("usb-1.2", "B2")], [("usb-1.2", "A1"), ("usb-1.1", "B2")]),
        ([("usb-1.1", "0000"), ("usb-1.2", "0000")],) * 2,
    ],
    ids=["bluetooth", "own serial numbers and swapped ports", "one serial number"],
)
def test_pads_of_one_model_that_wake_in_the_other_order_keep_their_seats(pi, box, before, after):
    pads = [pi.plug_in(number, GAME_PAD, *where) for number, where in enumerate(before)]
    box.run("usb = start()")
    for count, pad in enumerate(pads, start=1):
        pad.tap(CROSS)
        box.wait_for(Press, count)
    box.run("usb.close()")
    for pad in pads:
        pad.unplug()

    second = pi.plug_in(2, GAME_PAD, *after[1])
    box.run("usb = start()")
    second.tap(CROSS)
    box.wait_for(Press, 3)
    first = pi.plug_in(3, GAME_PAD, *after[0])
    wait_until(lambda: box.run("len(usb._pads)") == 2)
    first.tap(CROSS)
    assert buttons(box, 4) == [1, 2, 2, 1]


def test_a_friends_bluetooth_pad_does_not_take_the_seat_of_one_that_is_asleep(tmp_path):
    seats = UsbSeats(Path(shutil.copy(SAMPLE.with_name("usb-buzzers-2.json"), tmp_path)))
    lilys, noahs, friends = (Plug(ADAPTER, "054c:09cc", 0, each) for each in (LILYS, NOAHS, "c"))
    seats.follow(friends, {lilys, friends})
    assert [seats.seat_of(each, CROSS) for each in (noahs, lilys, friends)] == [2, 3, None]
    seats.close(10)


@pytest.mark.parametrize("port", ["usb-0000:01:00.0-1.3/input0", "usb-0000:01:00.0-1.1/input0"])
def test_a_set_that_was_stored_without_its_serial_number_keeps_its_seats(pi, box, tmp_path, port):
    shutil.copy(SAMPLE, tmp_path / "usb.json")
    buzz = pi.plug_in(0, BUZZ, port, "SN42")
    box.run("usb = start()")
    buzz.tap(RED[1])
    assert buttons(box, 1) == [2]


def test_bluetooth_pads_that_were_stored_without_addresses_get_a_seat_each(tmp_path):
    seats = UsbSeats(tmp_path / "usb.json")
    for unit in (0, 1):
        seats.learn(Plug(ADAPTER, "054c:09cc", unit), CROSS, ())
    pads = [Plug(ADAPTER, "054c:09cc", 0, each) for each in (LILYS, NOAHS)]
    for pad in pads:
        seats.follow(pad, pads)
    assert [seats.seat_of(pad, CROSS) for pad in pads] == [1, 2]
    seats.close(10)


def test_a_set_pulled_out_mid_press_and_moved_to_another_port_carries_on(pi, box):
    pi.plug_in(0, KEYBOARD, "usb-1.1")
    pi.plug_in(1, MOUSE, "usb-1.2")
    box.run("usb = start()")
    assert box.status("usb buzzers", working=False) == "none are plugged in"
    buzz = pi.plug_in(2, BUZZ, "usb-1.3")
    box.status("usb buzzers", working=True)
    buzz.report(RED[:2], down=True)
    box.wait_for(Press, 2)
    buzz.unplug()
    assert box.status("usb buzzers", working=False).endswith("V1 was unplugged")
    assert {release.button for release in box.all(Release)} == {1, 2}

    buzz = pi.plug_in(2, BUZZ, "usb-1.4")
    box.status("usb buzzers", working=True)
    buzz.tap(RED[1])
    assert buttons(box, 3) == [1, 2, 2]


def test_a_two_player_encoder_on_one_port_gives_two_seats_and_keeps_them_when_moved(pi, box):
    one, other = (pi.plug_in(number, ENCODER, "usb-1.1/input0") for number in (9, 10))
    box.run("usb = start()")
    other.tap(0x120)
    box.wait_for(Press)
    one.tap(0x120)
    assert buttons(box, 2) == [1, 2]
    box.run("usb.close()")
    one, other = (pi.plug_in(number, ENCODER, "usb-1.2/input0") for number in (3, 4))
    for number in (9, 10):
        (pi.root / f"dev/input/event{number}").unlink()
    box.run("usb = start()")
    one.tap(0x120)
    assert buttons(box, 3) == [1, 2, 2]


@pytest.mark.parametrize(("model", "setting"), [(I_PAC, ""), (KEYBOARD, "gaming KEY")])
def test_an_encoder_that_types_keys_gives_seats_and_types_nothing_else(pi, box, model, setting):
    control, space, x, enter = 29, 57, 45, 28
    encoder = pi.plug_in(0, model, "usb-1.1")
    box.run(f"usb = start({setting!r})")
    for key in (control, space, x, enter):
        encoder.tap(key)
    assert buttons(box, 4) == [1, 2, 3, Control.BARN]
    assert encoder.is_grabbed


def test_catching_up_posts_the_presses_that_its_thread_has_not_got_to(pi, box):
    encoder = pi.plug_in(0, ENCODER, "usb-1.1")
    box.run("module.start_thread = lambda *_: None; usb = start()")
    for _ in range(40):  # more than one read's worth
        encoder.tap(0x120)
    encoder.tap(0x121)
    box.run("usb.catch_up()")
    assert box.all(Press)[-1].button == 2


def test_the_first_format_of_remembered_seats_is_still_read():
    seats = UsbSeats(SAMPLE)
    assert seats.seat_of(Plug("usb-0000:01:00.0-1.3/input0", "054c:0002"), RED[1]) == 2
    assert not seats.problem


@pytest.mark.parametrize(
    ("text", "problem", "kept_as"),
    [
        ('{"format": 3, "buttons": {}}', "needs a newer referee", "usb.json"),
        ('{"form', "damaged", "usb.json.damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_kept_and_seats_are_learned(tmp_path, text, problem, kept_as):
    path, plug = tmp_path / "usb.json", Plug("usb-1", "0079:0006")
    path.write_text(text)
    seats = UsbSeats(path)
    assert problem in in_words(seats.problem)
    assert seats.learn(plug, 0x120, {plug}) == 1
    seats.close(10)
    assert (tmp_path / kept_as).read_text() == text


def test_with_every_seat_taken_only_an_unplugged_buttons_seat_is_given_away(tmp_path):
    seats = UsbSeats(Path(shutil.copy(SAMPLE, tmp_path)))
    plug = Plug("usb-1", "0079:0006")
    assert [seats.learn(plug, code, {plug}) for code in range(6)] == [3, 4, 5, 1, 2, None]
    seats.close(10)
