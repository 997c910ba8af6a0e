"""Which animal a placed shout names, by what the one-microphone listener makes of its beam."""

from collections.abc import Iterable

import numpy as np

from referee.hearing.direction.signature import Signature
from referee.hearing.direction.spectra import Block
from referee.hearing.listener import Listener
from referee.hearing.recogniser import Recogniser
from referee.hearing.sound import RATE, Samples
from referee.hearing.voices import Voices
from referee.rules.animals import Animal

BEFORE_S, AFTER_S = 0.6, 0.75
SAME_ONSET_S = 0.12


def beam(block: Block, seat: Signature) -> Samples:
    """Delay and sum."""
    hertz = np.fft.rfftfreq(len(block), 1 / RATE).astype(np.float32)
    steering = seat.steering(hertz)
    summed = (np.fft.rfft(block.T) * steering.conj()).sum(axis=0) / np.sum(np.abs(steering) ** 2, 0)
    return np.fft.irfft(summed, len(block)).astype(np.float32)


class Namer:
    def __init__(self, voices: Voices | None, recogniser: Recogniser | None) -> None:
        self._voices, self._recogniser = voices, recogniser
        self._animals: tuple[Animal, ...] = ()
        self._players: tuple[str, ...] = ()

    def expect(self, animals: Iterable[Animal], players: Iterable[str]) -> None:
        self._animals, self._players = tuple(animals), tuple(players)
        if self._voices:
            self._listener()  # whatever it fits to these animals is then ready

    def name(self, block: Block, seat: Signature) -> Animal | None:
        """Of the shout that begins BEFORE_S into the block, and only if that is sure."""
        if not (self._animals and (self._voices or self._recogniser)):
            return None
        listener = self._listener()
        heard = listener.feed(beam(block, seat), -BEFORE_S) + listener.finish()
        its = [one for one in heard if abs(one.at) <= SAME_ONSET_S]
        return its[0].animal if len(its) == 1 and not its[0].unsure else None

    def _listener(self) -> Listener:
        listener = Listener(self._voices, self._recogniser)
        listener.expect(self._animals, self._players)
        return listener
