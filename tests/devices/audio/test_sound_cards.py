"""Choosing a card. Where a Pi's cards are plugged in, it is through the real ALSA and PortAudio."""

from dataclasses import replace

import numpy as np
import pytest
import soundfile

from referee.devices.audio.sound_cards import Card, choose, plugged_in
from tests.devices.inbox import Remote
from tests.stand_ins.pi import StandInPi
from tests.stand_ins.sound import VirtualSound
from tests.stand_ins.sound_cards import (
    HDMI,
    JACK,
    RESPEAKER,
    USB_MICROPHONE,
    USB_SPEAKER,
    XVF3800,
    Model,
    StandInCards,
)
from tests.stand_ins.waiting import wait_until

START = """
import numpy as np
from referee.devices.audio.microphone import Microphone
from referee.devices.audio.sounds import Samples
from referee.devices.audio.speaker import Speaker, speakers
tone = Samples(np.sin(np.arange(8000), dtype="f") / 2, 8000)
blocks = []
def listen(*channels): return Microphone(post, lambda *block: blocks.append(block), "", channels)
"""


@pytest.fixture
def cards():
    with StandInPi() as pi, VirtualSound() as sound:
        yield StandInCards(pi, sound)


@pytest.fixture
def box(cards):
    with Remote(cards.env) as box:
        box.run(START)
        yield box


def is_heard_on(box, cards, model):
    with cards.record(model) as recording:
        box.run("speaker.say([tone], 60)")
        return wait_until(lambda: recording.loud_seconds() > 0.2)


def test_a_pi_4_speaks_through_its_television_and_never_offers_the_raw_card(cards, box):
    for model in (JACK, *HDMI, USB_MICROPHONE):
        cards.plug_in(model)
    cards.switch_on_television(1)
    box.run("speaker = Speaker(post)")
    assert box.status("speaker", working=True) == "HDMI 1"
    assert box.run("speakers()") == ["HDMI 1", f"{JACK.name}: PCM", f"{USB_MICROPHONE.name}: PCM"]
    assert is_heard_on(box, cards, HDMI[1])


def test_a_television_that_comes_on_late_speaks_and_the_microphone_misses_nothing(cards, box):
    for model in (*HDMI, USB_MICROPHONE):
        cards.plug_in(model)
    box.run("speaker = Speaker(post, heard_on='HDMI 1'); microphone = listen()")
    assert box.status("speaker", working=True) == f"{USB_MICROPHONE.name}: PCM"
    box.status("microphone", working=True)
    recorder = box.run("microphone._stream._process.pid")
    cards.switch_on_television(0)
    wait_until(lambda: box.run("speaker.output") == "HDMI 0")
    assert is_heard_on(box, cards, HDMI[0])
    assert box.run("microphone._stream._process.pid") == recorder


@pytest.mark.parametrize(("quietest_db", "set_to_db"), [(-46, 0), (-60, -10), (0, 50)])
def test_only_the_chosen_cards_mixer_is_turned_up_and_unmuted(cards, box, quietest_db, set_to_db):
    speaker = replace(USB_SPEAKER, quietest_db=quietest_db)  # some call their quietest 0 dB
    cards.plug_in(JACK)
    cards.plug_in(speaker)
    box.run("speaker = Speaker(post)")
    box.status("speaker", working=True)
    assert (cards.mixer(speaker), cards.mixer(JACK)) == ((set_to_db, True), (-20, False))


@pytest.mark.parametrize(
    ("model", "setting", "heard"),
    [
        (RESPEAKER, (), [1, 2, 3, 4]),
        (XVF3800, (), [2, 3, 4, 5]),
        (replace(XVF3800, channels=2), (), [1]),
        (Model("CameraB409241", "USB Camera-B4.09.24.1", channels=4), (), [0, 1, 2, 3]),
        (USB_MICROPHONE, (), [0, 1]),
        (Model("Array", "Some other array", channels=6), (5, 0), [5, 0]),
    ],
)
def test_only_an_arrays_raw_channels_are_heard(cards, box, tmp_path, model, setting, heard):
    cards.plug_in(model)
    box.run(f"microphone = listen(*{setting})")
    box.status("microphone", working=True)
    tenths = np.tile(np.arange(1, model.channels + 1) / 10, (8000, 1))  # channel 0 is at 0.1
    soundfile.write(tmp_path / "tenths.wav", tenths, 16000)
    cards.say(model, tmp_path / "tenths.wav")
    steady = "[b for b, *_ in blocks if b.min() > 0.05 and b.std(axis=0).max() < 0.001]"
    assert [round(each * 10) - 1 for each in wait_until(lambda: box.run(steady))[0][0]] == heard


@pytest.mark.parametrize(
    ("model", "each_input"),
    [
        (XVF3800, (0, True)),
        (RESPEAKER, (0, True)),
        (USB_MICROPHONE, (-46, False)),  # as its owner left it
        (Model("seeed2micvoicec", "seeed-2mic-voicecard", channels=2), (-46, False)),
    ],
)
def test_every_input_of_a_known_usb_array_is_switched_on_at_0_db(cards, box, model, each_input):
    cards.plug_in(model)
    box.run("microphone = listen()")
    box.status("microphone", working=True)
    assert cards.inputs(model) == [each_input] * (model.channels + 1)
    assert cards.mixer(model) == (-20, False)


def test_a_channel_that_the_microphone_lacks_is_named(cards, box):
    cards.plug_in(USB_MICROPHONE)
    box.run("microphone = listen(0, 2)")
    assert box.status("microphone", working=False).endswith("has no channel 2")


def card(name, channels=2, **more):
    alsa_card = "" if name in ("default", "dmix", "pulse") else "0"
    return Card(name, 0, 48000, channels, alsa_card, is_default=name == "default", **more)


PI = [
    card("HDMI 0"),
    card("bcm2835 Headphones: -"),
    card("snd_rpi_hifiberry_dac: pcm5102a-hifi-0"),
    card("Yeti: USB Audio", also_records=True),
    card("UACDemoV1.0: USB Audio"),
    card("dmix"),
    card("default"),
]


def chosen(cards, name="", favourite=""):
    return [each.name.split(":")[0] for each in choose(cards, name, favourite)]


def test_a_card_that_somebody_added_comes_first_unless_it_also_records():
    added = ["UACDemoV1.0", "snd_rpi_hifiberry_dac"]
    assert chosen(PI) == [*added, "HDMI 0", "bcm2835 Headphones", "Yeti", "default"]


def test_the_output_that_was_heard_comes_first_while_it_is_there():
    assert chosen(PI, favourite="Yeti: USB Audio")[:2] == ["Yeti", "UACDemoV1.0"]
    assert chosen(PI, favourite="Jabra") == chosen(PI)


def test_an_array_comes_before_a_plain_microphone():
    assert chosen([card("Yeti: USB Audio"), card("seeed-2mic-voicecard")])[0].startswith("seeed")


def test_on_a_desktop_the_sound_server_decides():
    assert chosen([*PI, card("pulse")])[0] == "default"


def test_a_name_matches_whatever_number_the_card_had_and_either_socket():
    assert chosen(PI, "UACDemoV1.0: USB Audio (hw:3,0)") == ["UACDemoV1.0"]
    assert chosen(PI, " headphones") == ["bcm2835 Headphones"]
    assert chosen(PI, "vc4-hdmi-1: MAI PCM i2s-hifi-0") == ["HDMI 0"]
    assert chosen(PI, "Jabra") == []


def test_playing_on_a_card_is_not_taken_for_plugging_it_in_again(tmp_path, monkeypatch):
    monkeypatch.setattr("referee.devices.audio.sound_cards.NODES", tmp_path)
    node = tmp_path / "pcmC0D0p"
    node.touch()
    before, made_at = plugged_in("output"), node.stat().st_ctime_ns
    while node.stat().st_ctime_ns == made_at:
        node.touch()  # as the kernel does when ALSA writes to the card's memory
    assert plugged_in("output") == before
    node.rename(tmp_path / "gone")
    node.touch()
    assert plugged_in("output") != before
