"""Noticing that the box's own speaker lies in the same direction as a seat."""

import numpy as np

from referee.hearing.direction.spectra import Spectra
from referee.hearing.direction.votes import FAIR, fits, votes
from referee.hearing.sound import Floats

ALL_ECHO = 0.25  # a bin that is turned down this far holds little else
AUDIBLE = 1e-3  # of a shout's power
MEMORY = 0.95
SHARE, FEWEST_BINS = 0.3, 100


class SpeakerBearing:
    def __init__(self, seats: int) -> None:
        self._votes, self._bins = np.zeros(seats), 0.0

    @property
    def seat(self) -> int | None:
        is_clear = self._votes.max() > SHARE * (self._bins + FEWEST_BINS)
        return int(self._votes.argmax()) if is_clear else None

    def note(self, heard: Spectra, gains: Floats, steering: Spectra) -> None:
        powers, fitting = fits(heard, steering)
        echo = (gains < ALL_ECHO) & (powers > AUDIBLE)
        self._votes = MEMORY * self._votes + votes(fitting[:, echo], len(heard), FAIR).sum(axis=1)
        self._bins = MEMORY * self._bins + int(echo.sum())
