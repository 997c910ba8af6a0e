"""What the network is told about each seat, step by step.

Nothing here depends on the array's shape or gain: a direction is a fit to a seat's signature, and
a level is against that seat's roll call.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee.hearing.direction.signature import Signature
from referee.hearing.direction.spectra import Spectra
from referee.hearing.direction.whitening import FLOOR, Whitener
from referee.hearing.sound import RATE, Floats, power

FRAME, HOP = 512, 256
FRAMES_A_STEP = 2
STEP = FRAMES_A_STEP * HOP
STEP_S = STEP / RATE
BINS = slice(4, 224)  # 125 Hz to 7 kHz
HERTZ = np.fft.rfftfreq(FRAME, 1 / RATE)[BINS].astype(np.float32)


def _bands(*edges: int) -> Floats:
    member = np.digitize(HERTZ, edges)[:, None] == np.arange(len(edges) + 1)
    return np.asarray(member, np.float32)


BAND_SUMS = _bands(600, 1500, 3200)
BAND_MEANS = BAND_SUMS / BAND_SUMS.sum(axis=0)
FINE_SUMS = _bands(280, 600, 1000, 1500, 2200, 3200, 4800)
PERIODS = np.cos(2 * np.pi * np.outer(HERTZ, np.arange(12, 200)) / RATE).astype(np.float32)

NEW_FROM = 2.2  # times the power that a bin had lately
SHARPNESS = 0.9  # of a bin's vote for the seat that fits it best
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
        self._talk = np.zeros((len(TALK_MEMORY), len(TALK_DB)), np.float32)
        self._steps = 0
        self.loudest = 0, -np.inf  # the seat that most of the sound fits, and its level
        self.aim(seats)

    def aim(self, seats: Sequence[Signature]) -> None:
        steering = np.stack([seat.steering(HERTZ) for seat in seats], axis=1)
        self._steering = steering / np.sqrt(power(steering).sum(axis=0))
        levels = np.array([seat.level_db for seat in seats], np.float32)
        self._shouts = (10 ** (levels / 10) * self._scale**2)[:, None, None]
        self._layout = np.array([_layout(seat, seats) for seat in seats], np.float32)

    def of(self, heard: Spectra) -> Floats:
        """[seat, step, feature], from the [channel, frame, bin] of a whole number of steps."""
        heard = heard * self._scale
        powers = power(heard).mean(axis=0)
        lately, excess, new_fits = self._whitener.compare(heard, self._steering)
        beams = (self._steering.conj()[:, :, None] * heard[:, None]).sum(axis=0)
        fits = power(beams) / (len(heard) * powers + FLOOR)
        rising = np.log(np.maximum(powers / (NEW_FROM * lately), 1)).clip(max=2)
        new = np.log(np.maximum(excess / NEW_FROM, 1)).clip(max=2)
        votes, new_votes = _votes(fits, len(heard)), _votes(new_fits, len(heard))
        close, new_close = _eighth_power(fits), _eighth_power(new_fits)
        audible = powers / (powers + AUDIBLE)

        shares = [rising * votes, rising * close, new * new_votes, new * new_close, audible * close]
        its_own = (powers * votes) @ BAND_SUMS
        its_rise = (np.maximum(powers - lately, 0) * votes * votes) @ BAND_SUMS
        spectrum = np.broadcast_to(powers @ FINE_SUMS, (*its_own.shape[:2], FINE_SUMS.shape[1]))
        bands_db = self._against_shouts(np.concatenate([its_own, its_rise, spectrum], axis=2))
        levels_db = self._levels(its_own.sum(axis=2), powers.sum(axis=1))
        shared = [_soft(rising @ BAND_MEANS), _soft(new @ BAND_MEANS), self._voice(powers)]
        each_frame = _joined(
            *(_soft(share @ BAND_MEANS) for share in shares),
            np.maximum(bands_db, -60) / 15 + 2,
            levels_db.clip(-24, 12) / 6 + 2,
            np.concatenate(shared, axis=1),
        )
        each_step = each_frame.reshape(len(fits), -1, FRAMES_A_STEP * each_frame.shape[2])
        return _joined(each_step, self._recent_talk(levels_db), self._layout[:, None])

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
        rows = []
        for over in ((level[:, None] - TALK_DB) / 4 + 0.5).clip(1e-6, 1):
            self._steps += 1
            self._talk += (1 - TALK_MEMORY) * (over - self._talk)
            shares = self._talk / (1 - TALK_MEMORY**self._steps)
            rows.append(np.append(3 * np.sqrt(shares) - 1, min(self._steps * STEP_S / WARM_S, 1)))
        return np.array(rows, np.float32)


def _layout(seat: Signature, seats: Sequence[Signature]) -> list[float]:
    """How hard this seat is to place."""
    apart = [seat.apart_us(other) for other in seats if other is not seat] or [400]
    spreads = np.log(np.clip([min(apart), max(apart)], 20, 1500) / 200)
    return [seat.channels == 2, min(len(seats), 5) / 2 - 2, *spreads]


def _votes(fits: Floats, channels: int) -> Floats:
    """Each seat's share of a bin, leaving some for a sound from anywhere else."""
    odds = (1 - SHARPNESS) / (1 - SHARPNESS * np.minimum(fits, 1)) ** channels
    votes: Floats = odds / (odds.sum(axis=0) + 1)
    return votes


def _eighth_power(fits: Floats) -> Floats:
    return np.asarray(np.square(np.square(np.square(fits + 1e-3))), np.float32)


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
