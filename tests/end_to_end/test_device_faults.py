"""None of these stops a game or changes a ruling, and each is shown."""

import time
from pathlib import Path

import pytest

from referee.app.held_buttons import SHUT_DOWN_S
from referee.games.crazy_farm.views import Play
from referee.messages import in_words
from referee.rules.crazy_farm.setup import rest_ms_for
from referee.ui.views import Menu, Notice, Result, Seats
from tests.end_to_end.running import PINS, Running
from tests.stand_ins.pi import BUZZ, StandInPi
from tests.stand_ins.sound import VirtualSound
from tests.stand_ins.sound_cards import HDMI, JACK, StandInCards
from tests.stand_ins.waiting import paused

PLAYERS = ("--players", "Lily:chick,Noah:cow,Ava:pig")
NAMES = {1: "Lily", 2: "Noah", 3: "Ava"}

DUEL_MS = 600
SHORTED_BUZZER = """
Device.ensure_pin_factory()
Device.pin_factory.pin(13).pull = "up"
Device.pin_factory.pin(13).drive_low()
"""
SLOW_SECOND_BUZZER = """
from referee.devices.buttons.gpio import Gpio
edge = Gpio._edge
def slowly(gpio, switch, *how):
    time.sleep(0.1 * (switch.button == 2))
    edge(gpio, switch, *how)
Gpio._edge = slowly
"""
HASTY_UNTIL_THE_JACK = """
from referee.devices.audio.speaker import Speaker
from referee.ui.scenes import find_speaker
prefer = Speaker.prefer
def allowing_time(speaker, output):
    find_speaker.ANSWER_S = 600 if "Headphones" in output else 2.5
    prefer(speaker, output)
Speaker.prefer = allowing_time
"""
RAISING_CALLBACK = """
from referee.devices.buttons.debounce import Switch
edge = Switch.edge
Switch.edge = lambda switch, *how: 1 / 0 if switch.button == 3 else edge(switch, *how)
"""


@pytest.fixture
def state(tmp_path):
    (tmp_path / "settings.toml").write_text(f"duel_ms = {DUEL_MS}\n")
    return tmp_path


@pytest.fixture
def sound():
    with VirtualSound(running=False) as sound:
        yield sound


@pytest.fixture
def pi():
    with StandInPi() as pi:
        yield pi


def wins(box, seat, press=None):
    """A whole duel, which needs no display to follow."""
    before = len(box.rulings)
    (press or box.slap)(seat)
    box.wait(lambda: len(box.rulings) > before)
    assert (box.rulings[-1]["kind"], box.rulings[-1]["winner"]) == ("win", NAMES[seat])
    # The duel and its rest are then over, however late the box is in seeing it.
    time.sleep((DUEL_MS + rest_ms_for(DUEL_MS)) / 1000)


def tap_until(box, pi, pin, kind):
    """The box ignores a button for a while after a press."""

    def has_moved_on():
        if isinstance(box.view, kind):
            return True
        pi.tap(pin)
        time.sleep(0.3)
        return False

    box.wait(has_moved_on)


def faults(box):
    return " ".join(in_words(fault.text) for fault in box.screen.faults)


def winners(box):
    return [ruling["winner"] for ruling in box.result()["rulings"]]


def test_a_display_and_a_speaker_that_come_late_and_are_then_unplugged(state, sound):
    panel = state / "fb1"
    with (state / "settings.toml").open("a") as settings:
        settings.write(f'[devices]\nframebuffer = "{panel}"\n')
    box = Running(state, *PLAYERS, env=sound.env)
    try:
        box.hears("Not found: USB buzzers, keyboard, display, speaker")
        wins(box, 1)

        panel.touch()
        box.wait(lambda: box.screen and "Display" not in faults(box))
        assert in_words(box.view.call.title) == "Lily wins!"
        assert "Speaker: none is plugged in" in faults(box)
        box.wait(lambda: any(panel.read_bytes()))
        sound.restart()
        box.wait(lambda: not faults(box))
        with sound.record() as recording:
            wins(box, 2)
            box.wait(lambda: recording.loud_seconds() > 0.3)

        sound.freeze()
        wins(box, 3)
        box.wait(lambda: "Speaker: it has stopped answering" in faults(box))
        panel.unlink()
        wins(box, 1)
        box.wait(lambda: sum(line.startswith("Display:") for line in box.said) >= 3)
        box.process.terminate()
        assert box.process.wait(timeout=20) == 0
    finally:
        box.kill()
    assert winners(box) == ["Lily", "Noah", "Ava", "Lily"]


def test_a_shorted_buzzer_blinks_and_claims_nothing(state, sound):
    with Running(state, *PLAYERS, env=sound.env, mischief=SHORTED_BUZZER) as box:
        wins(box, 2)
        box.wait(lambda: "The yellow buzzer is stuck down" in faults(box))
        for is_lit in (True, False, True):
            box.wait(lambda is_lit=is_lit: (3 in box.lights) == is_lit)
        wins(box, 1)
        assert winners(box) == ["Noah", "Lily"]


def test_an_exception_in_one_pins_callback_leaves_real_lgpio_serving_the_rest(state, sound, pi):
    with Running(state, *PLAYERS, env=pi.env | sound.env, mischief=RAISING_CALLBACK) as box:
        pi.tap(PINS.buzzers[2])
        box.wait(lambda: "button 3: division by zero" in faults(box))
        wins(box, 2, lambda seat: pi.tap(PINS.buzzers[seat - 1]))
        assert winners(box) == ["Noah"]


def test_usb_buzzers_pulled_out_and_put_back(state, sound, pi):
    buzz = pi.plug_in(0, BUZZ, "usb-1.2")

    def press(seat):
        buzz.tap(0x2C0 + 5 * (seat - 1))

    with Running(state, *PLAYERS, env=pi.env | sound.env) as box:
        wins(box, 1, press)
        wins(box, 2, press)
        buzz.unplug()
        box.wait(lambda: "was unplugged" in faults(box))
        buzz = pi.plug_in(1, BUZZ, "usb-1.2")
        box.wait(lambda: "was unplugged" not in faults(box))
        wins(box, 2, press)
        assert winners(box) == ["Lily", "Noah", "Noah"]


def test_a_short_game_on_real_lgpio_with_switches_that_bounce(state, sound, pi):
    with Running(state, *PLAYERS, env=pi.env | sound.env) as box:
        at = time.monotonic()
        edges = [(0, 6, False), (3, 6, True), (9, 6, False), (60, 6, True)]
        edges += [(75.5, 5, False), (76, 5, True), (77, 5, False), (90, 5, True)]
        for ms, pin, high in edges:
            time.sleep(max(0, at + ms / 1000 - time.monotonic()))
            pi.edge(pin, high, at + ms / 1000)
        box.sees(Play, lambda play: in_words(play.call.title) == "Noah wins!")
        box.wait(lambda: box.events[-1].get("margin_ms"))
        assert box.events[-1]["margin_ms"] == pytest.approx(75.5, abs=0.01)
        assert pi.driven_at(PINS.lights[1]) > at

        tap_until(box, pi, PINS.barn, Seats)
        pi.tap(PINS.buzzers[2])
        tap_until(box, pi, PINS.barn, Result)
        result = box.result()
    assert (result["tokens"], result["winners"], len(result["rulings"])) == (3, ["Ava"], 1)


def test_noise_on_every_lead_and_a_broken_sound_library_leave_the_duels_alone(state, sound, pi):
    Path(sound.env["ALSA_CONFIG_PATH"]).write_text("pcm.default { type\n")
    with Running(state, *PLAYERS, env=pi.env | sound.env) as box:
        until = time.monotonic() + SHUT_DOWN_S + 0.3
        while time.monotonic() < until:
            for pin in (*PINS.buzzers, PINS.barn, PINS.oops, PINS.menu):
                pi.spike(pin)
            time.sleep(0.01)
        wins(box, 2, lambda seat: pi.tap(PINS.buzzers[seat - 1]))
        assert (winners(box), box.result()["tokens"]) == (["Noah"], 0)
        box.hears("the sound library has crashed")


def test_a_tie_whose_second_press_comes_while_the_box_is_held_up_is_never_a_win(state, sound, pi):
    with Running(state, *PLAYERS, env=pi.env | sound.env, mischief=SLOW_SECOND_BUZZER) as box:
        with paused(box.process):
            at = time.monotonic()
            pi.press(PINS.buzzers[0], at - 0.03)
            pi.press(PINS.buzzers[1], at - 0.01)
            pi.release(PINS.buzzers[1], at)
        assert box.wait(lambda: box.rulings)[0]["kind"] == "tie"


def test_a_new_box_tries_each_output_until_somebody_hears_it(tmp_path, pi):
    with VirtualSound() as sound:
        cards = StandInCards(pi, sound, JACK, *HDMI)
        cards.switch_on_television(0)  # a panel with no speaker
        with (
            cards.record(JACK) as ear,
            Running(tmp_path, env=cards.env, mischief=HASTY_UNTIL_THE_JACK) as box,
        ):
            box.sees(Notice, lambda notice: notice.line == "HDMI 0")
            box.wait(lambda: ear.loud_seconds() > 0.8)
            tap_until(box, pi, PINS.buzzers[0], Menu)
            settings = tmp_path / "settings.toml"
            box.wait(lambda: f'heard_on = "{JACK.name}' in settings.read_text())
        with cards.record(JACK) as ear, Running(tmp_path, env=cards.env) as box:
            box.wait(lambda: ear.loud_seconds() > 0.3)
            assert isinstance(box.view, Menu)
