"""Five players round a six-channel array, which the real `referee play` hears through ALSA."""

import contextlib

import numpy as np
import soundfile

from referee.ui.views import Seats
from tests.end_to_end.running import Running
from tests.hearing.spoken import RATE
from tests.hearing.table import SEATS, shouted, table
from tests.stand_ins.pi import StandInPi
from tests.stand_ins.sound import VirtualSound
from tests.stand_ins.sound_cards import RESPEAKER, USB_SPEAKER, StandInCards

WHO = dict(enumerate(SEATS, 1))
ANIMAL_OF = {seat: SEATS[player][2] for seat, player in WHO.items()}


class ArrayTable(contextlib.ExitStack):
    def __init__(self, state, settings=""):
        super().__init__()
        self.state, self.turned = state, 0  # the box, in degrees
        heard_on = f'[devices]\nspeaker = "{USB_SPEAKER.id[:7]}"\n'
        (state / "settings.toml").write_text(f"{settings}\n{heard_on}")
        self.sound = self.enter_context(VirtualSound())
        pi = self.enter_context(StandInPi())
        self.cards = StandInCards(pi, self.sound, RESPEAKER, USB_SPEAKER)

    def box(self, *options):
        env = self.cards.env | {"GPIOZERO_PIN_FACTORY": "mock"}
        env["REFEREE_MODELS_DIR"] = str(self.state / "no models")
        return Running(self.state, "--timing=shouts", *options, env=env)

    def heard(self, *shouts, after_s=0.1, take=3):
        """What the four microphones get of each (second, seat, the seat shouted at)."""
        sounds = (
            (at, shouted(WHO[seat], ANIMAL_OF[other], turned=self.turned, take=take))
            for at, seat, other in shouts
        )
        return table(*sounds, after_s=after_s)

    def play(self, raw, wait=True):
        """As the array delivers it: a late, loud mix, the four microphones, and its loopback."""
        processed = np.roll(raw.mean(axis=1), RATE // 20) * 3
        channels = np.column_stack([processed, raw, np.zeros(len(raw))])
        soundfile.write(self.state / "table.wav", channels, RATE)
        return self.cards.say(RESPEAKER, self.state / "table.wav", wait)

    def answer_the_roll(self, box):
        """Whoever's light is on shouts their own animal. Returns the seats that were called."""

        def is_calling(view):
            return isinstance(view, Seats) and view.chosen and view.meter

        def cue():
            view = box.view
            return box.lights == set(view.chosen) and view.chosen if is_calling(view) else "over"

        called = []
        box.sees(Seats, is_calling)
        while (seats := box.wait(cue)) != "over":
            called += seats
            self.play(self.heard((0.7, *seats, *seats), after_s=0, take=0))
            box.wait(lambda seats=seats: cue() != seats)
        return called
