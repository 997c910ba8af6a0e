"""Made-up rooms and arrays, quick enough to move a head for every sound.

Early echoes come from image sources, and the rest is a diffuse field. The benchmark uses another
simulator and another measured room, so nothing here is ever marked against itself.
"""

import itertools

import numpy as np
from scipy import fft

from referee.hearing.detector.sound import RATE, Floats

SPEED = 343.0
FIELD = 1 << 15  # samples of diffuse noise, from which tails and the room's hum are cut
EARLY = 1024  # samples of a response that hold image sources
TAPS = np.arange(-11, 13)
LEAD = 32  # samples before the direct sound reaches the array's centre
IMAGES = np.array([n for n in itertools.product(range(-3, 4), repeat=3) if sum(map(abs, n)) <= 3])
IMAGES = IMAGES[np.argsort(np.abs(IMAGES).sum(axis=1), kind="stable")]
TREBLE = 1 / (1 + (1500 / (np.fft.rfftfreq(EARLY, 1 / RATE) + 1)) ** 2)


def draw_array(rng: np.random.Generator) -> Floats:
    """[microphone, xyz] in metres, about the centre."""
    shape = rng.choice(["one", "ring", "line", "pair", "scatter"], p=[0.27, 0.3, 0.17, 0.21, 0.05])
    if shape == "one":
        flat = np.zeros((1, 2))
    elif shape == "ring":
        count = rng.choice([3, 4], p=[0.1, 0.9])
        angles = 2 * np.pi * np.arange(count) / count
        flat = rng.uniform(0.022, 0.052) * np.c_[np.cos(angles), np.sin(angles)]
    elif shape == "line":
        flat = np.c_[np.arange(4) * rng.uniform(0.02, 0.07), np.zeros(4)]
    elif shape == "pair":
        flat = np.array([[0, 0], [0.04 * 6 ** rng.random() ** 2, 0]])
    else:
        flat = rng.normal(0, 0.03 * 4 ** rng.random(), (rng.integers(3, 5), 2))
    return np.c_[flat - flat.mean(axis=0), np.zeros(len(flat))]


class Room:
    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.microphones = draw_array(rng)
        self.channels = len(self.microphones)
        self.size = rng.uniform([3, 2.8, 2.3], [7.5, 6, 3.1])
        self.box = np.append(self.size[:2] * rng.uniform(0.3, 0.7, 2), rng.uniform(0.7, 1.2))
        self.far = rng.random() < 0.25
        self.decay_s = 0.2 * 4 ** rng.random()
        volume, surface = self.size.prod(), 2 * (self.size @ np.roll(self.size, 1))
        self.reflects = np.exp(-0.08 * volume / surface / self.decay_s)
        self.critical_m = 0.057 * np.sqrt(volume / self.decay_s)
        self.over_table = rng.choice([0, 0.01, 0.03, 0.08, 0.15]) * rng.uniform(0.7, 1.3)
        self.table = rng.uniform(0.4, 0.95) * bool(self.over_table)
        self.beaming = rng.choice([0, rng.uniform(0.2, 0.8)])  # a mouth's treble goes forwards
        self.shading = rng.choice([0, rng.uniform(0, 0.7)], p=[0.7, 0.3])  # by the array's case
        self.sway_m = rng.choice([0, 0.02, 0.06, 0.1, 0.13])
        self.field = self._diffuse_field()
        self.speaker = self.box + np.append(rng.normal(0, 0.1, 2), 0.08)
        self.reflectors: list[tuple[Floats, float, float]] = []

    def _add_reflectors(self, seats: list[Floats]) -> None:
        """A window, a wall or a screen, often behind a seat, which sends a shout back hard."""
        rng = self.rng
        for _ in range(rng.integers(1, 4)):
            towards = seats[rng.integers(len(seats))] if rng.random() < 0.7 else self.somewhere()
            direction = (towards - self.box) / np.linalg.norm(towards - self.box)
            direction += rng.normal(0, 0.1, 3)
            detour_m, gain = 0.3 * 20 ** rng.random(), rng.uniform(0.25, 0.75)
            self.reflectors.append((direction / np.linalg.norm(direction), detour_m, gain))

    def seats(self, count: int) -> list[Floats]:
        """Up to so many places whose delays differ, so not mirror images about a line."""
        rng, chosen = self.rng, []
        width = np.ptp(self.microphones, axis=0).max()
        crowded = rng.random() < 0.25  # as on a bench or a sofa
        least = width * (rng.uniform(0.14, 0.3) if crowded else rng.uniform(0.25, 0.6))
        middle = rng.uniform(0, 2 * np.pi)
        for _ in range(60):
            place = self.somewhere(middle, 1.0 if crowded else np.pi)
            if len(chosen) < count and all(self.apart(place, one) >= least for one in chosen):
                chosen.append(place)
        if rng.random() < 0.25:
            self._add_reflectors(chosen)
        return chosen

    def somewhere(self, middle: float = 0, spread: float = np.pi) -> Floats:
        rng = self.rng
        angle = middle + rng.uniform(-spread, spread)
        reach = rng.uniform(0.9, 3.5) if self.far else rng.uniform(0.35, 1.1)
        offset = [reach * np.cos(angle), reach * np.sin(angle), rng.uniform(0.05, 0.5)]
        return np.clip(self.box + offset, 0.25, self.size - 0.25)

    def apart(self, one: Floats, other: Floats) -> float:
        """The most by which two microphones' paths differ between the places, in metres."""
        paths = [np.linalg.norm(p - self.box - self.microphones, axis=1) for p in (one, other)]
        return float(np.ptp(paths[0] - paths[1]))

    def response(self, place: Floats) -> Floats:
        """[channel, frames] from a head that is near a place. Its sound arrives LEAD samples in."""
        place = place + self.sway_m * self.rng.uniform(-1, 1, 3) * [1, 1, 0.6]
        rng, mirrored = self.rng, IMAGES % 2 == 1
        images = IMAGES * self.size + np.where(mirrored, self.size - place, place) - self.box
        orders = np.abs(IMAGES).sum(axis=1)
        gains = self.reflects**orders * np.where(orders, rng.uniform(0.5, 1.3, len(orders)), 1)
        bounced = images[0] * [1, 1, -1] - [0, 0, 2 * self.over_table]
        images, gains = np.vstack([images, bounced]), np.append(gains, self.table)
        forwards = np.append(np.where(orders, 1 - self.beaming * rng.random(len(orders)), 1), 1)

        direct = np.linalg.norm(images[0])
        for direction, detour_m, gain in self.reflectors:
            images = np.vstack([images, direction * (direct + detour_m)])
            gains = np.append(gains, gain * (1 + detour_m / direct) ** 0.8)
            forwards = np.append(forwards, 1)
        paths = np.linalg.norm(images - self.microphones[:, None], axis=2)
        outwards = self.microphones / (np.linalg.norm(self.microphones, axis=1)[:, None] + 1e-9)
        lit = 1 + self.shading * (outwards @ images.T) / paths
        times = np.minimum(LEAD + (paths - direct) * RATE / SPEED, EARLY - 2 * LEAD)
        ticks = times.astype(int)[..., None] + TAPS
        offsets = ticks - times[..., None]
        pulses = np.sinc(offsets) * np.cos(offsets * np.pi / 26) ** 2
        pulses *= (gains * (times < EARLY - 2 * LEAD) * direct / paths)[..., None]
        ticks = (ticks + EARLY * np.arange(len(paths))[:, None, None]).ravel()
        bass, treble = (
            fft.rfft(np.bincount(ticks, one.ravel(), EARLY * len(paths)).reshape(-1, EARLY))
            for one in (pulses, pulses * (forwards * lit)[..., None])
        )

        seconds = np.arange(round(min(self.decay_s * 0.8, 0.55) * RATE), dtype=np.float32) / RATE
        envelope = np.exp(-6.9 * seconds / self.decay_s) * ((seconds - 0.004) / 0.03).clip(0, 1)
        strength = 0.75 * direct / self.critical_m * (1 - self.beaming / 2)
        envelope *= np.float32(strength / np.linalg.norm(envelope))
        start = rng.integers(FIELD - len(seconds))
        response = self.field[:, start : start + len(seconds)] * envelope
        response[:, :EARLY] += fft.irfft(bass + TREBLE * (treble - bass))
        return response / np.float32(max(np.linalg.norm(place - self.box), 0.5) ** 0.5)

    def _diffuse_field(self) -> Floats:
        """[channel, FIELD] of white noise from every side, with a power of 1."""
        hertz = np.fft.rfftfreq(FIELD, 1 / RATE)
        gaps = np.linalg.norm(self.microphones - self.microphones[:, None], axis=2)
        coherence = np.sinc(2 * hertz[::64, None, None] * gaps / SPEED) + 1e-4 * np.eye(len(gaps))
        mixing = np.linalg.cholesky(coherence).repeat(64, axis=0)[: len(hertz)].astype(np.float32)
        white = fft.rfft(self.rng.standard_normal((len(gaps), FIELD), np.float32))
        return fft.irfft(np.einsum("fab,bf->af", mixing, white))


class MeasuredRoom:
    """A dummy head in a real room. A place is the number of a bearing, five degrees apart."""

    channels = 2

    def __init__(self, rng: np.random.Generator, responses: np.ndarray) -> None:
        self.rng, self._responses = rng, responses
        self.field = rng.standard_normal((self.channels, FIELD), np.float32)
        self.speaker = self.somewhere()

    def seats(self, count: int) -> list[int]:
        apart = self.rng.integers(4, 12)
        first = self.rng.integers(1, len(self._responses) - 1 - apart * (count - 1))
        return [first + apart * n for n in range(count)]

    def somewhere(self) -> int:
        return self.rng.integers(1, len(self._responses) - 1)

    def apart(self, one: int, other: int) -> float:
        return abs(one - other)

    def response(self, place: int) -> Floats:
        response = self._responses[place + self.rng.integers(-1, 2)]
        sizes = np.abs(response).max(axis=0)
        start = np.argmax(sizes > sizes.max() / 3)
        return np.pad(response, ((0, 0), (LEAD, 0)))[:, start:] * (2 / np.linalg.norm(response))
