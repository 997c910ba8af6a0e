"""Sounds as pitch and resonance, so that any voice can make them, never twice the same."""

from dataclasses import dataclass

import numpy as np
from scipy import fft

from models.hearing.acoustics import wander
from referee.hearing.detector.sound import RATE, Floats, Samples

STEP = 128
WINDOW = 2 * STEP
STEPS_A_SECOND = RATE / STEP
HERTZ = np.fft.rfftfreq(WINDOW, 1 / RATE).astype(np.float32)
MELS = np.log1p(HERTZ / 700) / np.log1p(HERTZ[-1] / 700)
TAPER = np.sqrt(np.hanning(WINDOW + 1)[:WINDOW]).astype(np.float32)
LONGEST_S = 1.3


@dataclass(frozen=True)
class Contours:
    """One row a step: semitones from the voice's own pitch, decibels, and the share of noise."""

    pitch: Floats
    resonance: Floats
    breath: Floats


@dataclass(frozen=True)
class VocalTract:
    hertz: float
    size: float  # above 1, every resonance is higher, as in a child
    colour: Floats
    breath: float
    roughness: float
    variability: float  # how much one take differs from the next

    @classmethod
    def draw(cls, rng: np.random.Generator) -> "VocalTract":
        youth = rng.random()
        return cls(
            hertz=100 * 3.6**youth * rng.lognormal(0, 0.15),
            size=(0.88 + 0.36 * youth) * rng.lognormal(0, 0.04),
            colour=colouring(rng, 3.5, 10),
            breath=0.3 * rng.random() ** 3,
            roughness=0.04 * rng.random() ** 4,
            variability=rng.uniform(0.4, 1.7),
        )


def colouring(rng: np.random.Generator, spread_db: float, knots: int) -> Floats:
    bends = rng.normal(0, spread_db, knots)
    return np.interp(MELS, np.linspace(0, 1, knots), bends).astype(np.float32)


def retime(sound: Contours, paces: Floats) -> Contours:
    """Go through a sound at a pace of its own for each step."""
    arrivals = np.concatenate([[0], np.cumsum(1 / paces[:-1])])
    steps = np.arange(min(arrivals[-1], LONGEST_S * STEPS_A_SECOND))
    places = np.interp(steps, arrivals, np.arange(len(paces)))
    parts = sound.pitch, sound.resonance, sound.breath
    return Contours(*(_between(part, places) for part in parts))


def _between(rows: Floats, places: Floats) -> Floats:
    below = np.minimum(places.astype(int), len(rows) - 2)
    share = np.minimum(places - below, 1).astype(np.float32).reshape(-1, *[1] * (rows.ndim - 1))
    return rows[below] * (1 - share) + rows[below + 1] * share


def synthesise(sound: Contours, tract: VocalTract, rng: np.random.Generator) -> Samples:
    """One take."""
    loose = tract.variability
    paces = wander(rng, len(sound.pitch), 0.17 * loose, 7) + rng.normal(0, 0.1 * loose)
    sound = retime(sound, np.exp(paces))
    steps = len(sound.pitch)
    effort = rng.normal(0, loose)
    pitch = sound.pitch + effort + wander(rng, steps, loose, 4) + wander(rng, steps, 0.2, 25)
    places = np.arange(len(HERTZ)) / (tract.size * rng.lognormal(0, 0.022 * loose))
    resonance = _between(sound.resonance.T, places).T + tract.colour + 4 * effort * MELS
    resonance += wander(rng, steps, 2.5 * loose, 7)[:, None]
    for _ in range(3):
        resonance += np.outer(wander(rng, steps, 1, 5), colouring(rng, 1.8 * loose, 12))
    breath = sound.breath + tract.breath * rng.lognormal(0, loose) * MELS
    hertz = np.clip(tract.hertz * 2 ** (pitch / 12), 35, 2200)
    pulses = _pulses(hertz, tract.roughness * rng.lognormal(0, 0.5), rng)
    return _sound(pulses, resonance, breath.clip(0, 1), rng)


def _pulses(hertz: Floats, roughness: float, rng: np.random.Generator) -> Samples:
    """The vocal folds: an uneven train of clicks, with a flat spectrum."""
    ticks = np.arange((len(hertz) + 1) * STEP)
    rates = np.interp(ticks / STEP, np.arange(len(hertz)), hertz) / RATE
    phases = np.cumsum(rates)
    times = np.interp(np.arange(0.01, phases[-1]), phases, ticks)
    periods = 1 / rates[times.astype(int)]
    times += periods * rng.normal(0, roughness / 2, len(times))
    sizes = np.sqrt(periods) * (1 + 5 * roughness * (-1) ** np.arange(len(times)))
    near = times.astype(int)[:, None] + np.arange(-3, 5)
    clicks = np.sinc(near - times[:, None]) * sizes[:, None]
    train = np.bincount(near.clip(0, ticks[-1]).ravel(), clicks.ravel(), len(ticks))
    return (train - np.sqrt(rates)).astype(np.float32)


def _sound(pulses: Samples, resonance: Floats, breath: Floats, rng: np.random.Generator) -> Samples:
    def spectra(source: Samples) -> np.ndarray:
        return fft.rfft(np.lib.stride_tricks.sliding_window_view(source, WINDOW)[::STEP] * TAPER)

    noise = rng.standard_normal(len(pulses), np.float32)
    source = spectra(pulses) * np.sqrt(1 - breath) + spectra(noise) * np.sqrt(breath)
    frames = fft.irfft(source * np.exp(resonance * np.float32(np.log(10) / 20))) * TAPER
    samples = np.zeros(len(pulses), np.float32)
    samples[:-STEP] += frames[:, :STEP].ravel()
    samples[STEP:] += frames[:, STEP:].ravel()
    return samples
