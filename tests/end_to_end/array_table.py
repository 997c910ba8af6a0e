"""Five players round a six-channel array, which the real `referee play` hears through ALSA."""

import contextlib

import numpy as np
import soundfile

from referee.ui.views import Turn
from tests.end_to_end.running import Running
from tests.hearing.spoken import RATE
from tests.hearing.table import SEATS, shouted, table
from tests.stand_ins.pi import StandInPi
from tests.stand_ins.sound import VirtualSound
from tests.stand_ins.sound_cards import RESPEAKER, USB_SPEAKER, StandInCards

WHO = dict(enumerate(SEATS, 1))
ANIMAL_OF = dict(enumerate(["cow", "pig", "duck", "cat", "dog"], 1))  # as the box hands them out
# A test is of the ruling and not of its speed, so a busy machine must not make hearing give up.
PATIENT = """
from referee.games.crazy_farm import in_play
from referee.hearing import lag
lag.STALE_S = lag.MOST_BEHIND_S = 30
in_play.HEARING_PATIENCE_MS = 30_000
"""


class ArrayTable(contextlib.ExitStack):
    def __init__(self, state, settings=""):
        super().__init__()
        self.state, self.turned = state, 0  # the box, in degrees
        heard_on = f'[devices]\nspeaker = "{USB_SPEAKER.id[:7]}"\n'
        (state / "settings.toml").write_text(f"{settings}\n{heard_on}")
        self.sound = self.enter_context(VirtualSound())
        self.pi = pi = self.enter_context(StandInPi())
        self.cards = StandInCards(pi, self.sound, RESPEAKER, USB_SPEAKER)
        self.env = self.cards.env | {
            "GPIOZERO_PIN_FACTORY": "mock",
            "REFEREE_MODELS_DIR": str(state / "no models"),
        }

    def box(self, *options, **how):
        return Running(self.state, "--timing=shouts", *options, env=self.env, **how)

    def heard(self, *shouts, after_s=0.1, take=3):
        """What the four microphones get of each (second, seat, animal)."""
        sounds = (
            (at, shouted(WHO[seat], animal, turned=self.turned, take=take))
            for at, seat, animal in shouts
        )
        return table(*sounds, after_s=after_s)

    def channels_of(self, raw):
        """As the array delivers it: a late, loud mix, the four microphones, and its loopback."""
        processed = np.roll(raw.mean(axis=1), RATE // 20) * 3
        return np.column_stack([processed, raw, np.zeros(len(raw))])

    def play(self, raw, wait=True):
        soundfile.write(self.state / "table.wav", self.channels_of(raw), RATE)
        return self.cards.say(RESPEAKER, self.state / "table.wav", wait)

    def answer_the_roll(self, box, sound_of=None):
        """Whoever's light is on shouts the animal shown. Returns who was called, for what."""

        def cue():
            view = box.view
            if not isinstance(view, Turn):
                return "over"
            return (
                box.lights == {view.face.seat}
                and view.animal
                and (view.face.seat, view.animal, view.line)
            )

        sound_of = sound_of or (lambda *turn: self.heard((0.25, *turn), after_s=0.4, take=0))
        called = []
        box.sees(Turn)
        while (turn := box.wait(cue)) != "over":
            called.append(turn[:2])
            self.play(sound_of(*turn[:2]))
            box.wait(lambda turn=turn: cue() != turn)
        return called
