"""A Pi's sound cards, for the real ALSA and PortAudio. Their sound goes through `VirtualSound`."""

import struct
from dataclasses import dataclass
from pathlib import Path

CARD_FACTS = struct.Struct("6i16s32s14i")
INPUTS = 7  # a master, and then each channel
ALSA_CHANNELS = ("front-left", "front-right", "rear-left", "rear-right", "front-center", "lfe")

# A card's PCM is looked up by its number. Only `sysdefault` reaches a television.
ALSA = """
ctl.hw { @args [ CARD ] @args.CARD.type string type hw card $CARD }
ctl.sysdefault ctl.hw
pcm.hw {
    @args [ CARD DEV ] @args.CARD.type string @args.DEV.type integer
    type empty slave.pcm { @func concat strings [ "stand_in.card" $CARD ] }
}
pcm.sysdefault {
    @args [ CARD ] @args.CARD { type string default none }
    type empty slave.pcm { @func concat strings [ "stand_in." $CARD ] }
}
"""


@dataclass(frozen=True)
class Model:
    id: str
    name: str
    plays: bool = False
    channels: int = 0  # that it records
    quietest_db: int = -46  # its mixer goes up 50 dB from here


JACK = Model("Headphones", "bcm2835 Headphones", plays=True)
HDMI = [Model(f"vc4hdmi{socket}", f"vc4-hdmi-{socket}", plays=True) for socket in (0, 1)]
USB_SPEAKER = Model("UACDemoV10", "USB UACDemoV1.0", plays=True)
USB_MICROPHONE = Model("Microphone", "USB Yeti Microphone", plays=True, channels=2)
RESPEAKER = Model("ArrayUAC10", "ReSpeaker 4 Mic Array (UAC1.0)", plays=True, channels=6)
XVF3800 = Model("Array", "reSpeaker XVF3800 4-Mic Array", plays=True, channels=6)


class StandInCards:
    """Start the box with `{**os.environ, **cards.env}`, which includes the Pi's and the sound's."""

    def __init__(self, pi, sound, *models):
        self.env = pi.env | sound.env
        self._root, self._sound = pi.root, sound
        self._alsa = Path(sound.env["ALSA_CONFIG_PATH"])
        self._alsa.write_text(ALSA)
        self._numbers = {}
        (self._root / "dev/snd").mkdir()
        for socket in (0, 1):
            self._set_connector(socket, "disconnected")
        for model in models:
            self.plug_in(model)

    def plug_in(self, model):
        """Its mixer starts 20 dB down, and muted. Its inputs start at their lowest, and off."""
        number = self._numbers[model] = len(self._numbers)
        pcm = ""
        if model.plays:
            self._sound.add_sink(f"{model.id}-out")
            pcm += f'playback.pcm {{ type pulse device "{model.id}-out" }} '
        if count := model.channels:
            self._sound.add_sink(f"{model.id}-in", ",".join(ALSA_CHANNELS[:count]))
            pcm += f'capture.pcm {{ type pulse device "{model.id}-in.monitor" }}'
        with self._alsa.open("a") as alsa:
            alsa.write(f"stand_in.card{number} {{ type asym {pcm} }}\n")
        mixer = (model.quietest_db, max(0, -20 - model.quietest_db), False)
        names = (model.id.encode(), model.name.encode())
        self._control(model).write_bytes(
            CARD_FACTS.pack(number, model.plays, count, *mixer, *names, *[0] * 2 * INPUTS)
        )
        for suffix, is_there in (("c", count), ("p", model.plays)):
            if is_there:
                (self._root / f"dev/snd/pcmC{number}D0{suffix}").touch()

    def switch_on_television(self, socket):
        name = HDMI[socket].id
        self._sound.add_sink(name)
        with self._alsa.open("a") as alsa:
            alsa.write(
                f"stand_in.{name} {{ type asym playback.pcm {{ type pulse device {name} }} }}\n"
            )
        self._set_connector(socket, "connected")

    def record(self, model):
        """What a person would hear from it. The raw HDMI card's own sink is heard by nobody."""
        return self._sound.record(model.id if model in HDMI else f"{model.id}-out")

    def say(self, model, wav_path, wait=True):
        """Plays a file, channel for channel, into this card's microphones."""
        return self._sound.say(wav_path, wait, into=f"{model.id}-in")

    def mixer(self, model):
        """Its volume in dB, and whether it is unmuted."""
        quietest_db, volume, is_on = CARD_FACTS.unpack(self._control(model).read_bytes())[3:6]
        return quietest_db + volume, bool(is_on)

    def inputs(self, model):
        """For the master and then each channel, its volume in dB and whether it is on."""
        facts = CARD_FACTS.unpack(self._control(model).read_bytes())
        inputs = zip(facts[-2 * INPUTS : -INPUTS], facts[-INPUTS:], strict=True)
        return [(facts[3] + volume, bool(is_on)) for volume, is_on in inputs][: model.channels + 1]

    def _control(self, model):
        return self._root / f"dev/snd/controlC{self._numbers[model]}"

    def _set_connector(self, socket, status):
        connector = self._root / f"sys/class/drm/card1-HDMI-A-{socket + 1}"
        connector.mkdir(parents=True, exist_ok=True)
        (connector / "status").write_text(f"{status}\n")
