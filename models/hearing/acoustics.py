"""Made-up rooms and microphones, quick enough to draw afresh for every batch."""

import numpy as np
from scipy import fft

from referee.hearing.sound import FRAME_S, HOP, RATE, Floats, Samples, excerpt

LENGTH = 24_576  # of every track; its start is spoilt by the echo of its end, and is not used
ECHO = 8_000
HERTZ = np.fft.rfftfreq(LENGTH, 1 / RATE).astype(np.float32)
MELS = np.log1p(HERTZ / 700) / np.log1p(HERTZ[-1] / 700)
SEATS = 8


def room(rng: np.random.Generator) -> list[np.ndarray]:
    """The frequency response from each seat to the microphone."""
    times = np.arange(ECHO) / RATE
    decay_s, direct_db = 0.17 * 6 ** rng.random(), rng.uniform(-9, 12)
    seats = []
    for _ in range(SEATS):
        sparse = rng.random(ECHO) < 0.02 + (times / 0.04) ** 2
        echoes = (
            rng.standard_normal(ECHO) * sparse / np.sqrt((0.02 + (times / 0.04) ** 2).clip(0, 1))
        )
        echoes[: rng.integers(10, 100)] = 0
        low, high = (
            fft.rfft(echoes * 1e-3 ** (times / s), LENGTH) for s in (decay_s, decay_s / 1.6)
        )
        tail = low * (1 - MELS) + high * MELS
        tail *= gain(-direct_db + rng.normal(0, 2)) / np.sqrt(np.mean(np.abs(tail) ** 2))
        response = 1 + tail
        seats.append((response / np.sqrt(np.mean(np.abs(response) ** 2))).astype(np.complex64))
    return seats


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def wander(rng: np.random.Generator, length: int, spread: float, knots: int) -> Floats:
    """A random line with so many bends."""
    places = np.linspace(0, knots - 1, length)
    return np.interp(places, np.arange(knots), rng.normal(0, spread, knots)).astype(np.float32)


def tone(rng: np.random.Generator, spread_db: float) -> Floats:
    """A smooth random equaliser."""
    curve = wander(rng, 256, spread_db, 7) + rng.normal(0, spread_db) * np.linspace(-1, 1, 256)
    return (10 ** (curve / 20)).astype(np.float32)[(MELS * 255).astype(int)]


def microphone(rng: np.random.Generator) -> Floats:
    top = rng.choice([3700, 5500, 9000], p=[0.2, 0.1, 0.7])
    passed = 1 / (1 + (HERTZ / top) ** 40) / (1 + (rng.uniform(20, 220) / (HERTZ + 1)) ** 2)
    return (tone(rng, 3) * passed).astype(np.float32)


def hum(rng: np.random.Generator) -> Samples:
    """Steady noise of some colour, with a power of 1."""
    slope = (HERTZ + 50) ** -rng.uniform(0, 1) * tone(rng, 3)
    noise = fft.irfft(fft.rfft(rng.standard_normal(LENGTH, np.float32)) * slope)
    return (noise / noise.std()).astype(np.float32)


def slap(rng: np.random.Generator) -> Samples:
    """A hand, a card or a buzzer: a burst of noise, and perhaps a ringing table."""
    times = np.arange(RATE // 5) / RATE
    noise = rng.standard_normal(len(times)) * np.exp(-times / (0.002 * 12 ** rng.random()))
    dullness = np.exp(-np.arange(40) / (0.2 * 60 ** rng.random()))
    burst = np.convolve(noise, dullness)[: len(times)]
    burst /= np.abs(burst).max()
    for _ in range(rng.integers(3)):
        ring = np.sin(2 * np.pi * 70 * 30 ** rng.random() ** 2 * times)
        burst += rng.random() * ring * np.exp(-times / rng.uniform(0.005, 0.04))
    return (burst / np.abs(burst).max()).astype(np.float32)


def loudest(samples: Samples) -> float:
    """The amplitude of the loudest 40 ms."""
    blocks = excerpt(samples, 0, (len(samples) // 640 + 1) * 640).reshape(-1, 640)
    return float(np.sqrt(np.einsum("ij,ij->i", blocks, blocks).max() / 640)) + 1e-9


def sped_up(samples: Samples, by: float) -> Samples:
    """Faster and higher, or slower and lower."""
    places = np.arange(0, len(samples) - 1.01, by, dtype=np.float32)
    below = places.astype(np.intp)
    share = places - np.floor(places)
    samples = samples.astype(np.float32)
    return samples[below] * (1 - share) + samples[below + 1] * share


def automatic_gain(samples: Samples, attack_s: float = 0.02, release_s: float = 0.5) -> Samples:
    """As in a conference microphone: turned down quickly, and up again by as much as 30 dB."""
    levels = excerpt(samples, 0, (len(samples) // HOP + 1) * HOP).reshape(-1, HOP).std(axis=1)
    followed, level = np.empty_like(levels), levels.mean()
    for n, now in enumerate(levels):
        followed[n] = level = level + (now - level) * FRAME_S / (
            attack_s if now > level else release_s
        )
    gains = 0.1 / np.maximum(followed, levels.max() * gain(-30))
    smooth = np.interp(np.arange(len(samples)) / HOP - 1, np.arange(len(gains)), gains)
    return (samples * smooth).clip(-1, 1).astype(np.float32)
