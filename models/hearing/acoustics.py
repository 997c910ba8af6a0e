"""Small changes to a dry sound, and a slap."""

import numpy as np
import soxr

from referee.hearing.detector.sound import HOP, RATE, Block, Floats, Samples, decibels


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def wander(rng: np.random.Generator, length: int, spread: float, knots: int) -> Floats:
    """A random line with so many bends."""
    places = np.linspace(0, knots - 1, length)
    return np.interp(places, np.arange(knots), rng.normal(0, spread, knots)).astype(np.float32)


def levelled(samples: Samples, decibels: float = 0) -> Samples:
    """Scaled so that its loudest tenth of a second is so far from a power of 1."""
    energy = np.cumsum(np.pad(samples, (1, RATE // 10)) ** 2, dtype=np.float64)
    loudest = np.sqrt((energy[RATE // 10 :] - energy[: -RATE // 10]).max() * 10 / RATE)
    return (samples * (gain(decibels) / (loudest + 1e-9))).astype(np.float32)


def sped_up(samples: Samples, by: float) -> Samples:
    """Faster and higher, or slower and lower."""
    return soxr.resample(samples, RATE * by, RATE, "LQ")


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


def with_automatic_gain(block: Block, most_db: float = 20, recovery_db_s: float = 12) -> Block:
    """As by a microphone that turns itself down at once for a loud sound, and slowly up again."""
    ticks = np.pad(block, ((0, -len(block) % HOP), (0, 0))).reshape(-1, HOP * block.shape[1])
    levels_db = decibels(np.square(ticks).mean(axis=1))
    recovered = recovery_db_s * HOP / RATE * np.arange(len(ticks))
    held_db = np.maximum.accumulate(levels_db + recovered) - recovered
    gains = 10 ** (np.minimum(np.percentile(levels_db, 99) - held_db, most_db) / 20)
    smooth = np.interp(np.arange(len(block)) / HOP, np.arange(len(ticks)), gains)
    return (block * smooth[:, None]).astype(np.float32)


def tune(rng: np.random.Generator, seconds: float) -> Samples:
    """Music of a kind: up to four instruments on one beat, and perhaps drums."""
    track, beat_s = np.zeros(round(seconds * RATE) + 2 * RATE), rng.uniform(0.12, 0.4)
    times, drums = np.arange(2 * RATE) / RATE, [slap(rng) for _ in range(3)]
    for _ in range(rng.integers(2, 5)):
        every, lowest = rng.choice([1, 2, 2, 4]), 65 * 8 ** rng.random()
        harmonics = rng.lognormal(0, 0.8, 12) / np.arange(1, 13) ** rng.uniform(0.6, 2.5)
        swell = np.minimum(times / (0.003 * 40 ** rng.random()), 1)
        swell *= np.exp(-times / (beat_s * every * rng.uniform(0.2, 1)))
        notes = list(drums) if rng.random() < 0.25 else []
        for hertz in lowest * 2 ** (rng.integers(0, 15, 0 if notes else 6) / 12):
            partials = hertz * np.arange(1, 13)
            waves = np.sin(2 * np.pi * np.outer(partials, times)) * (partials < 7000)[:, None]
            notes.append(harmonics @ waves * swell / np.linalg.norm(harmonics))
        for at in np.arange(0, seconds, beat_s * every):
            note = notes[rng.integers(len(notes))]
            track[round(at * RATE) :][: len(note)] += note * rng.lognormal(0, 0.4)
    return track.astype(np.float32)
