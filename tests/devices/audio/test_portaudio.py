from referee.devices.audio.portaudio import Card, choose, plugged_in


def card(name, is_hardware=True):
    return Card(name, 0, 48000, 2, is_hardware, is_default=name == "default")


PI = [
    card("vc4-hdmi-0: MAI PCM i2s-hifi-0"),
    card("bcm2835 Headphones: -"),
    card("seeed-2mic-voicecard: wm8960-hifi"),
    card("UACDemoV1.0: USB Audio"),
    card("dmix", is_hardware=False),
    card("default", is_hardware=False),
]


def chosen(portaudio, name=""):
    return [each.name.split(":")[0] for each in choose(portaudio, name)]


def test_on_a_pi_a_card_that_somebody_added_comes_before_the_jack_and_hdmi():
    added = ["UACDemoV1.0", "seeed-2mic-voicecard"]
    assert chosen(PI) == [*added, "bcm2835 Headphones", "default", "vc4-hdmi-0"]


def test_on_a_desktop_the_sound_server_decides():
    assert chosen([*PI, card("pulse", is_hardware=False)])[0] == "default"


def test_a_name_matches_whatever_number_the_card_had():
    assert chosen(PI, "UACDemoV1.0: USB Audio (hw:3,0)") == ["UACDemoV1.0"]
    assert chosen(PI, " headphones") == ["bcm2835 Headphones"]
    assert chosen(PI, "Jabra") == []


def test_playing_on_a_card_is_not_taken_for_plugging_it_in_again(tmp_path, monkeypatch):
    monkeypatch.setattr("referee.devices.audio.portaudio.NODES", tmp_path)
    node = tmp_path / "pcmC0D0p"
    node.touch()
    before, made_at = plugged_in(), node.stat().st_ctime_ns
    while node.stat().st_ctime_ns == made_at:
        node.touch()  # as the kernel does when ALSA writes to the card's memory
    assert plugged_in() == before
    node.rename(tmp_path / "gone")
    node.touch()
    assert plugged_in() != before
