"""What the network is told about each seat, step by step.

Nothing here depends on the array's shape or gain: a direction is a fit to a seat's signature, and
a level is against that seat's roll call.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee.hearing.direction.signature import Signature
from referee.hearing.direction.speaker import SpeakerBearing
from referee.hearing.direction.spectra import Block, Spectra, running_peak, spectra
from referee.hearing.direction.votes import FAIR, LOOSE, STRICT, closeness, fits, votes
from referee.hearing.direction.whitening import FLOOR, Whitener
from referee.hearing.sound import RATE, Floats, power

FRAME, HOP = 512, 256
OVERLAP = FRAME - HOP
FRAMES_A_STEP = 2
STEP = FRAMES_A_STEP * HOP
STEP_S = STEP / RATE
BINS = slice(4, 224)  # 125 Hz to 7 kHz
SHORT_BINS = slice(2, 112)  # the same, in frames of half the length
HERTZ = np.fft.rfftfreq(FRAME, 1 / RATE)[BINS].astype(np.float32)


def _bands(*edges: int) -> Floats:
    member = np.digitize(HERTZ, edges)[:, None] == np.arange(len(edges) + 1)
    return np.asarray(member, np.float32)


BAND_SUMS = _bands(600, 1500, 3200)
BAND_MEANS = BAND_SUMS / BAND_SUMS.sum(axis=0)
FINE_SUMS = _bands(280, 600, 1000, 1500, 2200, 3200, 4800)
FINE_MEANS = FINE_SUMS / FINE_SUMS.sum(axis=0)
SHORT_MEANS = BAND_SUMS[::2] / BAND_SUMS[::2].sum(axis=0)
PERIODS = np.cos(2 * np.pi * np.outer(HERTZ, np.arange(12, 200)) / RATE).astype(np.float32)

NEW_FROM = 2.2  # times the power that a bin had lately
RISING_FROM, SINCE, UNTIL = 2.5, 7, 2  # times its peak of between so many short hops ago
AUDIBLE = 1e-5  # of a shout's power
LEVEL_FRAMES = 6  # a tenth of a second, as in a signature's level
# Recent talk: the share of the time that the room has been louder than each of these.
TALK_DB = np.array([-24, -16, -11, -7, -3], np.float32)
TALK_MEMORY = np.exp(-STEP_S / np.array([[2.5], [10]], np.float32))
WARM_S = 8.0


def middle_of_step_s(step: float) -> float:
    """From the start of a stream, whose first frame is centred on its first sample."""
    return step * STEP_S + HOP / 2 / RATE


class Features:
    def __init__(self, seats: Sequence[Signature]) -> None:
        self._whitener = Whitener(seats[0].channels, len(HERTZ))
        self._scale = 10 ** (-float(np.mean([seat.level_db for seat in seats])) / 20)
        self._powers = np.zeros((len(seats) + 1, LEVEL_FRAMES - 1), np.float32)
        self._shape = np.zeros((1, len(HERTZ)), np.float32)
        self._short_powers = np.zeros((SINCE, len(SHORT_MEANS)), np.float32)
        self._talk = np.zeros((len(TALK_MEMORY), len(TALK_DB)), np.float32)
        self._steps = 0
        self.speaker = SpeakerBearing(len(seats))
        self.loudest = 0, -np.inf  # the seat that most of the sound fits, and its level
        self.aim(seats)

    def aim(self, seats: Sequence[Signature]) -> None:
        steering = np.stack([seat.steering(HERTZ) for seat in seats], axis=1)
        self._steering = steering / np.sqrt(power(steering).sum(axis=0))
        levels = np.array([seat.level_db for seat in seats], np.float32)
        self._shouts = (10 ** (levels / 10) * self._scale**2)[:, None, None]
        self._layout = np.array([_layout(seat, seats) for seat in seats], np.float32)

    def of(self, sound: Block, gains: Floats | None = None) -> Floats:
        """[seat, step, feature], from a whole number of steps and the OVERLAP before them.

        `gains` are [frame, bin], and turn down the box's own sound.
        """
        sound = sound * np.float32(self._scale)
        long = spectra(sound, FRAME, HOP)[..., BINS]
        short = spectra(sound[HOP // 2 :], FRAME // 2, HOP // 2)[..., SHORT_BINS]
        if gains is not None:
            self.speaker.note(long, gains, self._steering)
            long, short = long * gains, short * gains[:, ::2].repeat(2, axis=0)
        channels, seats, steps = len(long), len(self._shouts), long.shape[1] // FRAMES_A_STEP
        powers, fitting = fits(long, self._steering)
        whitened = self._whitener.compare(long, self._steering)
        new = _rise(whitened.excess / NEW_FROM)
        audible = powers / (powers + AUDIBLE)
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
            (whitened.capon / (whitened.lately + AUDIBLE))[:, 1::2] @ FINE_MEANS,
        ]
        its_own = (powers * loose) @ BAND_SUMS
        bands = [
            its_own,
            (np.maximum(powers - whitened.lately, 0) * loose * loose) @ BAND_SUMS,
            (whitened.beams * new_votes) @ BAND_SUMS,
            whitened.capon[:, 1::2] @ BAND_SUMS,
        ]
        levels_db = self._levels(its_own.sum(axis=2), powers.sum(axis=1))

        def by_step(*parts: Floats) -> Floats:
            return _joined(
                *(one.reshape(len(one) if one.ndim == 3 else 1, steps, -1) for one in parts)
            )

        bands_db = self._against_shouts(by_step(*bands, powers @ FINE_SUMS))
        return _joined(
            _soft(by_step(*shares, rising @ SHORT_MEANS, new @ BAND_MEANS)),
            np.maximum(bands_db, -60) / 15 + 2,
            levels_db.reshape(seats, steps, -1).clip(-24, 12) / 6 + 2,
            self._voice(powers).reshape(steps, -1),
            self._recent_talk(levels_db),
            self._layout[:, None],
        )

    def _attack(self, short: Spectra) -> tuple[Floats, Floats]:
        """How much each bin of the short frames is rising, and how it fits each seat.

        A rising bin holds the direct sound, and not yet its echoes.
        """
        powers, fitting = fits(short, self._steering[..., ::2])
        both = np.concatenate([self._short_powers, powers])
        self._short_powers = both[len(powers) :]
        before = running_peak(both, SINCE - UNTIL)[SINCE - UNTIL :][: len(powers)]
        return _rise(powers / (RISING_FROM * before + FLOOR)), fitting

    def _against_shouts(self, powers: Floats) -> Floats:
        return np.asarray(10 * np.log10(powers / self._shouts + FLOOR), np.float32)

    def _levels(self, seats: Floats, whole: Floats) -> Floats:
        """[seat, frame, 2]: the last tenth of a second, of this seat's part and of everything."""
        powers = np.concatenate([self._powers, np.vstack([seats, whole])], axis=1)
        self._powers = powers[:, len(whole) :]
        held = np.mean([powers[:, n : n + len(whole)] for n in range(LEVEL_FRAMES)], axis=0)
        return self._against_shouts(_joined(held[:-1, :, None], held[-1, :, None]))

    def _voice(self, powers: Floats) -> Floats:
        """[frame, 2]: whether the sound has a pitch, and whether it is like the last frame's."""
        sizes = np.sqrt(powers) + FLOOR
        pitched = (sizes @ PERIODS).max(axis=1) / sizes.sum(axis=1)
        shapes = np.vstack([self._shape, sizes / np.linalg.norm(sizes, axis=1, keepdims=True)])
        self._shape = shapes[-1:]
        steady = (shapes[1:] * shapes[:-1]).sum(axis=1)
        return np.asarray(4 * np.stack([pitched - 0.3, steady - 0.8], axis=1), np.float32)

    def _recent_talk(self, levels_db: Floats) -> Floats:
        """[step, feature], the last being how long there has been to listen."""
        levels_db = levels_db[:, FRAMES_A_STEP - 1 :: FRAMES_A_STEP]
        speaking = (levels_db[..., 0] - levels_db[..., 1]).argmax(axis=0)
        level = levels_db[speaking, np.arange(len(speaking)), 1]
        self.loudest = int(speaking[-1]), float(levels_db[speaking[-1], -1, 0])
        shares = np.empty((len(level), *self._talk.shape), np.float32)
        for n, over in enumerate(((level[:, None] - TALK_DB) / 4 + 0.5).clip(1e-6, 1)):
            shares[n] = self._talk = TALK_MEMORY * (self._talk - over) + over
        heard = self._steps + np.arange(1, len(level) + 1, dtype=np.float32)[:, None]
        self._steps += len(level)
        shares = 3 * np.sqrt(shares / (1 - TALK_MEMORY ** heard[..., None])) - 1
        return np.hstack([shares.reshape(len(level), -1), np.minimum(heard * STEP_S / WARM_S, 1)])


def _layout(seat: Signature, seats: Sequence[Signature]) -> list[float]:
    """How hard this seat is to place."""
    apart = [seat.apart_us(other) for other in seats if other is not seat] or [400]
    spreads = np.log(np.clip([min(apart), max(apart)], 20, 1500) / 200)
    return [seat.channels == 2, min(len(seats), 5) / 2 - 2, *spreads]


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
