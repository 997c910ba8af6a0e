"""What the onset network is told about each direction, step by step.

Nothing here depends on the array's shape or gain: a direction is a fit to a seat's signature, and
a level is against the loudest recent sound. One microphone has one direction, which all sound fits.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee.hearing.detector import sound
from referee.hearing.detector.direction.signature import Signature
from referee.hearing.detector.direction.votes import FAIR, LOOSE, STRICT, closeness, fits, votes
from referee.hearing.detector.direction.whitening import FLOOR, Whitener
from referee.hearing.detector.sound import (
    RATE,
    Block,
    Floats,
    Spectra,
    power,
    running_peak,
    spectra,
)

FRAME, HOP = 512, 256
OVERLAP = FRAME - HOP
FRAMES_A_STEP = 2
STEP = FRAMES_A_STEP * HOP
STEP_S = STEP / RATE
BINS = slice(4, 224)  # 125 Hz to 7 kHz
SHORT_BINS = slice(2, 112)  # the same, in frames of half the length
HERTZ = sound.HERTZ[BINS]
SCALE_DB = 60  # so that the faintest sound's powers, and their products, fit single precision


def _bands(*edges: int) -> Floats:
    member = np.digitize(HERTZ, edges)[:, None] == np.arange(len(edges) + 1)
    return np.asarray(member, np.float32)


BAND_SUMS = _bands(600, 1500, 3200)
BAND_MEANS = BAND_SUMS / BAND_SUMS.sum(axis=0)
FINE_SUMS = _bands(280, 600, 1000, 1500, 2200, 3200, 4800)
FINE_MEANS = FINE_SUMS / FINE_SUMS.sum(axis=0)
SHORT_MEANS = BAND_SUMS[::2] / BAND_SUMS[::2].sum(axis=0)
MEL_SUMS = sound.mel_filters(16, HERTZ)
PERIODS = np.cos(2 * np.pi * np.outer(HERTZ, np.arange(12, 200)) / RATE).astype(np.float32)

NEW_FROM = 2.2  # times the power that a bin had lately
RISING_FROM, SINCE, UNTIL = 2.5, 7, 2  # times its peak of between so many short hops ago
AUDIBLE = 1e-5  # of the loudest recent power
FORGETTING_DB = 4 * STEP_S  # of that power, in each step
ROOM_STEPS = round(4 / STEP_S)  # the quietest of so many is the room's own noise


def middle_of_step(step: float) -> float:
    """In samples from the start of a stream, whose first frame is centred on its first sample."""
    return step * STEP + HOP / 2


class Features:
    def __init__(self, directions: Sequence[Signature]) -> None:
        self._whitener = Whitener(directions[0].channels, len(HERTZ))
        self._shape = np.zeros((1, len(HERTZ)), np.float32)
        self._short_powers = np.zeros((SINCE, len(SHORT_MEANS)), np.float32)
        self._peak_db = sound.decibels(FLOOR)
        self._recent_db = np.full(ROOM_STEPS, np.inf, np.float32)
        self.aim(directions)

    @property
    def room_db(self) -> float:
        """Against full scale."""
        return float(self._recent_db.min()) - SCALE_DB

    def aim(self, directions: Sequence[Signature]) -> None:
        steering = np.stack([one.steering(HERTZ) for one in directions], axis=1)
        self._steering = steering / np.sqrt(power(steering).sum(axis=0))
        self._layout = np.array([_layout(one, directions) for one in directions], np.float32)

    def of(self, block: Block, gains: Floats | None = None) -> Floats:
        """[direction, step, feature], from a whole number of steps and the OVERLAP before them.

        `gains` are [frame, bin], and turn down the box's own sound.
        """
        block = block * np.float32(10 ** (SCALE_DB / 20))
        long = spectra(block, FRAME, HOP)[..., BINS]
        short = spectra(block[HOP // 2 :], FRAME // 2, HOP // 2)[..., SHORT_BINS]
        if gains is not None:
            long, short = long * gains, short * gains[:, ::2].repeat(2, axis=0)
        channels, steps = len(long), long.shape[1] // FRAMES_A_STEP
        powers, fitting = fits(long, self._steering)
        peaks_db, loudness = self._loudness(powers)
        peaks = 10 ** (peaks_db / 10)
        faint = AUDIBLE * peaks.repeat(FRAMES_A_STEP, axis=0)
        whitened = self._whitener.compare(long, self._steering)
        new = _rise(whitened.excess / NEW_FROM)
        audible = powers / (powers + faint)
        loose, strict = votes(fitting, channels, LOOSE), votes(fitting, channels, STRICT)
        new_votes = votes(whitened.fits, channels, FAIR)
        rising, short_fits = self._attack(short)
        rising_votes = rising * votes(short_fits, channels, STRICT)

        shares = [
            rising_votes @ SHORT_MEANS,
            (rising_votes * np.square(closeness(short_fits))) @ SHORT_MEANS,
            (new * new_votes) @ BAND_MEANS,
            (new * closeness(whitened.fits)) @ BAND_MEANS,
            (audible * closeness(fitting)) @ BAND_MEANS,
            (audible * strict * strict) @ FINE_MEANS,
            (whitened.capon / (whitened.lately + faint))[:, 1::2] @ FINE_MEANS,
            rising @ SHORT_MEANS,
            new @ FINE_MEANS,
        ]
        bands = [
            (powers * loose) @ BAND_SUMS,
            (np.maximum(powers - whitened.lately, 0) * loose * loose) @ BAND_SUMS,
            (whitened.beams * new_votes) @ BAND_SUMS,
            whitened.capon[:, 1::2] @ BAND_SUMS,
            powers @ MEL_SUMS,
        ]

        def by_step(parts: list[Floats]) -> Floats:
            return _joined(
                *(one.reshape(len(one) if one.ndim == 3 else 1, steps, -1) for one in parts)
            )

        return _joined(
            _soft(by_step(shares)),
            np.log10(by_step(bands) / peaks + 1e-6) / 1.5 + 2,
            self._voice(powers).reshape(steps, -1),
            loudness,
            self._layout[:, None],
        )

    def _loudness(self, powers: Floats) -> tuple[Floats, Floats]:
        """For each step, the loudest recent level; and its rise, and its height over the room."""
        whole = powers.reshape(-1, FRAMES_A_STEP * len(HERTZ)).sum(axis=1) / FRAMES_A_STEP
        levels_db = sound.decibels(whole + FLOOR)
        forgotten = FORGETTING_DB * np.arange(len(whole) + 1, dtype=np.float32)
        peaks_db = (
            np.maximum.accumulate(np.append(self._peak_db, levels_db) + forgotten) - forgotten
        )
        self._peak_db = peaks_db[-1]
        self._recent_db = np.append(self._recent_db[len(whole) :], levels_db)
        rises, heights = np.diff(peaks_db), peaks_db[1:] - self._recent_db.min()
        both = np.stack([rises.clip(0, 30) / 6, heights.clip(0, 60) / 15 - 2], axis=1)
        return peaks_db[1:, None], both

    def _attack(self, short: Spectra) -> tuple[Floats, Floats]:
        """How much each bin of the short frames is rising, and how it fits each direction.

        A rising bin holds the direct sound, and not yet its echoes.
        """
        powers, fitting = fits(short, self._steering[..., ::2])
        both = np.concatenate([self._short_powers, powers])
        self._short_powers = both[len(powers) :]
        before = running_peak(both, SINCE - UNTIL)[SINCE - UNTIL :][: len(powers)]
        return _rise(powers / (RISING_FROM * before + FLOOR)), fitting

    def _voice(self, powers: Floats) -> Floats:
        """[frame, 2]: whether the sound has a pitch, and whether it is like the last frame's."""
        sizes = np.sqrt(powers) + FLOOR
        pitched = (sizes @ PERIODS).max(axis=1) / sizes.sum(axis=1)
        shapes = np.vstack([self._shape, sizes / np.linalg.norm(sizes, axis=1, keepdims=True)])
        self._shape = shapes[-1:]
        steady = (shapes[1:] * shapes[:-1]).sum(axis=1)
        return np.asarray(4 * np.stack([pitched - 0.3, steady - 0.8], axis=1), np.float32)


def _layout(seat: Signature, seats: Sequence[Signature]) -> list[float]:
    """How hard this seat is to place."""
    apart = [seat.apart_us(other) for other in seats if other is not seat] or [400]
    spreads = np.log(np.clip([min(apart), max(apart)], 20, 1500) / 200)
    return [seat.channels == 1, seat.channels == 2, min(len(seats), 5) / 2 - 2, *spreads]


def _rise(ratios: NDArray[np.floating[Any]]) -> Floats:
    return np.asarray(np.minimum(np.log(np.maximum(ratios, 1)), 2), np.float32)


def _soft(shares: Floats) -> Floats:
    return np.asarray(np.log1p(50 * shares) / 1.5 - 0.5, np.float32)


def _joined(*parts: NDArray[np.floating[Any]]) -> Floats:
    """Side by side, repeating for every seat or step whatever they all share."""
    leading = parts[0].shape[:2]
    joined = np.empty((*leading, sum(part.shape[-1] for part in parts)), np.float32)
    column = 0
    for part in parts:
        joined[..., column : column + part.shape[-1]] = part
        column += part.shape[-1]
    return joined
