"""How far each bin of a spectrum speaks for each seat. Arrays are [seat, frame, bin]."""

import numpy as np

from referee.hearing.detector.direction.whitening import FLOOR
from referee.hearing.detector.sound import Floats, Spectra, power

# The misfit that a bin may have and still be its seat's. Seats side by side need the least.
LOOSE, FAIR, STRICT = 0.11, 0.04, 0.02
ELSEWHERE = 0.25  # a bin that misses every seat by more than this is mostly nobody's


def fits(heard: Spectra, steering: Spectra) -> tuple[Floats, Floats]:
    """Each [frame, bin]'s power, and the share of it that is from each seat's direction.

    `heard` is [channel, frame, bin] and `steering` is [channel, seat, bin], of length 1.
    """
    whole = power(heard).sum(axis=0)
    beams = (steering.conj()[:, :, None] * heard[:, None]).sum(axis=0)
    return whole / len(heard), power(beams) / (whole + FLOOR)


def votes(fitting: Floats, channels: int, misfit: float) -> Floats:
    """Each seat's share of a bin, leaving some for a sound from anywhere else."""
    ratio = ELSEWHERE / ((1 + misfit) - fitting)
    odds = ratio * ratio * ratio if channels > 2 else ratio * ratio
    shares: Floats = odds / (odds.sum(axis=0) + 1)
    return shares


def closeness(fitting: Floats) -> Floats:
    """The eighth power, which is near 1 only for the direct sound."""
    return np.asarray(np.square(np.square(np.square(fitting + 1e-3))), np.float32)
