"""What a seat sounds like to the array: delays and levels, with no geometry and no audio."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec
import numpy as np

from referee.hearing.detector.sound import (
    RATE,
    SILENCE,
    Block,
    Floats,
    Samples,
    Spectra,
    decibels,
    power,
    running_peak,
    spectra,
)

FRAME, HOP = 256, 64
BINS = slice(3, 112)  # 190 Hz to 7 kHz
FINER = 16  # delays are found to this fraction of a sample
LONGEST_DELAY = 48  # samples, which is microphones a metre apart
RISE, SINCE, UNTIL = 2.5, 12, 3  # a bin counts while it is so far above its peak of those hops ago
OVER_NOISE = 8.0
DEPTH = 1e-6  # of the loudest bin; anything fainter is the taper's leakage or distortion
LEVEL_S = 0.1
US = 1e6 / RATE  # microseconds in a sample

# Two seats are told apart if some pair of microphones hears them this differently,
LEAST_APART_US = 25.0
LEAST_APART_SHARE = 0.12  # and by this share of the longest delay, since heads move.


class Signature(msgspec.Struct, frozen=True):
    """One number a microphone, each against the microphones' mean, and a shout's loudness."""

    delays_us: tuple[float, ...]
    gains_db: tuple[float, ...]
    level_db: float  # of the loudest tenth of a second, against full scale

    def __post_init__(self) -> None:
        if not 1 <= len(self.delays_us) == len(self.gains_db):
            raise ValueError("a signature needs a delay and a gain for each microphone")
        if not np.all(np.abs([*self.gains_db, self.level_db]) < 200):
            raise ValueError("a signature's levels must be within 200 dB of full scale")

    @property
    def channels(self) -> int:
        return len(self.delays_us)

    def steering(self, hertz: Floats) -> Spectra:
        """[channel, frequency]: how a sound from this seat reaches each microphone."""
        turns = np.outer(self.delays_us, hertz) * 1e-6
        gains = 10 ** (np.array(self.gains_db)[:, None] / 20)
        return np.asarray(gains * np.exp(-2j * np.pi * turns), np.complex64)

    def of_channels(self, kept: Sequence[int]) -> "Signature":
        delays, gains = (np.take(values, kept) for values in (self.delays_us, self.gains_db))
        return Signature(_centred(delays), _centred(gains), self.level_db)

    def apart_us(self, other: "Signature") -> float:
        """The most that any pair of microphones' delay differs between the two."""
        return float(np.ptp(np.subtract(self.delays_us, other.delays_us)))


ONE_MICROPHONE = Signature((0.0,), (0.0,), 0.0)


@dataclass(frozen=True)
class Bearing:
    signature: Signature
    clarity: float  # 1 when every rising bin agrees with the delays, and 0 when none does


def measure(block: Block, start: int) -> Bearing:
    """The bearing of what begins from that sample on. What comes before gives the background.

    This is GCC-PHAT over only the bins that are rising, which hold the direct sound and not yet
    its echoes.
    """
    # Never padded with silence: the step would be a click that reaches every microphone at once.
    heard = spectra(block, FRAME, HOP)[..., BINS]
    powers = power(heard)
    weights = _rising(powers.mean(axis=0), max(start - FRAME, 0) // HOP)
    phases = heard / np.sqrt(powers + SILENCE)
    cross = np.einsum("atf,btf->abf", phases * weights, phases.conj())
    # Each frequency has a say that grows only slowly with how often it rose.
    often = weights.sum(axis=0)
    say = 1 / np.sqrt(often + 0.1 * often.mean() + SILENCE)
    delays, agreement = _delays(cross * say / ((often * say).sum() + SILENCE))
    gains = (decibels(powers) * weights).sum(axis=(1, 2)) / (weights.sum() + SILENCE)
    signature = Signature(_centred(delays * US), _centred(gains), round(level_db(block[start:]), 1))
    return Bearing(signature, agreement)


def typical(signatures: Sequence[Signature]) -> Signature:
    """Of several shouts from one seat. One that went astray does not move it."""
    apart = [sum(one.apart_us(other) for other in signatures) for one in signatures]
    middle = signatures[int(np.argmin(apart))]
    near = sorted(signatures, key=middle.apart_us)[: len(signatures) // 2 + 1]
    near = [one for one in near if one.apart_us(middle) < 4 * LEAST_APART_US]
    return Signature(
        _centred(np.mean([one.delays_us for one in near], axis=0)),
        _centred(np.mean([one.gains_db for one in near], axis=0)),
        round(float(np.median([one.level_db for one in signatures])), 1),
    )


def beam(block: Block, seat: Signature) -> Samples:
    """Delay and sum."""
    steering = seat.steering(np.fft.rfftfreq(len(block), 1 / RATE).astype(np.float32))
    summed = (np.fft.rfft(block.T) * steering.conj()).sum(axis=0) / power(steering).sum(axis=0)
    return np.fft.irfft(summed, len(block)).astype(np.float32)


def level_db(block: Block) -> float:
    """The loudest tenth of a second, without rumble."""
    heard = spectra(np.pad(block, ((0, round(LEVEL_S * RATE) + 512), (0, 0))), 512, 256)
    powers = power(heard[..., 4:]).sum(axis=2).mean(axis=0)
    frames = round(LEVEL_S * RATE / 256)
    return float(decibels(np.convolve(powers, np.ones(frames) / frames).max()))


def too_alike(seats: Mapping[str, Signature]) -> list[tuple[str, str]]:
    """The pairs of players whose seats cannot be told apart."""
    least = max(LEAST_APART_US, LEAST_APART_SHARE * longest_delay_us(seats))
    pairs = itertools.combinations(seats, 2)
    return [(one, other) for one, other in pairs if seats[one].apart_us(seats[other]) < least]


def directions(seats: Mapping[str, Signature]) -> list[list[str]]:
    """The players in each direction that can be told from the others."""
    groups = [[player] for player in seats]
    for pair in too_alike(seats):
        joined = [group for group in groups if not set(pair).isdisjoint(group)]
        groups = [group for group in groups if group not in joined]
        groups.append([player for group in joined for player in group])
    return groups


def longest_delay_us(seats: Mapping[str, Signature]) -> float:
    """About how long sound takes to cross the array."""
    return max((float(np.ptp(seat.delays_us)) for seat in seats.values()), default=0.0)


def _rising(powers: Floats, first: int) -> Floats:
    """[frame, bin]: how much each counts."""
    before = np.zeros_like(powers)
    before[UNTIL:] = running_peak(powers, SINCE - UNTIL)[:-UNTIL]
    lead_in = powers[:first]
    noise = np.median(lead_in, axis=0) if len(lead_in) > 4 else np.percentile(powers, 5, axis=0)
    floor = np.maximum(OVER_NOISE * noise, DEPTH * powers.max()) + SILENCE
    rise = np.log(powers / np.maximum(RISE * before, floor) + SILENCE)
    rise[:first] = 0
    weights: Floats = rise.clip(0, 3)
    return weights


def _delays(cross: Spectra) -> tuple[Floats, float]:
    """One delay a microphone, in samples, which together best fit every pair's correlation."""
    count, length = len(cross), FRAME * FINER
    if count == 1:
        return np.zeros(1, np.float32), 1.0
    padded = np.pad(cross, ((0, 0), (0, 0), (BINS.start, 0)))
    fits = np.fft.irfft(padded, length) * (length / 2)  # [a, b, how much later a is than b]
    lags = np.arange(-LONGEST_DELAY * FINER, LONGEST_DELAY * FINER + 1)
    # A squeal fits as well a whole period away, so the shorter delay is preferred.
    likely = fits * (1 - 0.2 * np.sqrt(np.abs(np.fft.fftfreq(length)) * FRAME / LONGEST_DELAY))
    a, b = np.triu_indices(count, 1)
    tries = []
    for reference in range(count):
        delays = lags[likely[:, reference, lags].argmax(axis=1)]
        for one in [*range(count)] * 2:
            others = [other for other in range(count) if other != one]
            total = sum(likely[one, other, lags - delays[other]] for other in others)
            delays[one] = lags[np.argmax(total)]
        tries.append(delays)
    best = max(tries, key=lambda delays: likely[a, b, delays[a] - delays[b]].sum())
    return (best / FINER).astype(np.float32), float(fits[a, b, best[a] - best[b]].mean())


def _centred(values: Floats) -> tuple[float, ...]:
    return tuple(round(float(value), 1) for value in values - values.mean())
