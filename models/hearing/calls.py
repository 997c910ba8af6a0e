"""Invented animal calls: moos, squeaks, bleats, growls, snorts and hisses of no real animal.

A call is a table of numbers between 0 and 1, so a small nudge gives someone else's version of it.
"""

from collections.abc import Iterator

import numpy as np

from models.hearing.vocoder import HERTZ, MELS, STEPS_A_SECOND, Contours
from referee.hearing.detector.sound import Floats

PARAMS = 40
FORMANT_RANGES = [(260, 950), (750, 2500), (2200, 3300), (3400, 4600)]
HUSH_DB = -70


def draw_call(rng: np.random.Generator) -> tuple[Floats, list[int]]:
    """Two syllables, and the order they come in."""
    orders = [[0], [0], [0], [0, 0], [0, 0], [0, 0, 0, 0], [0, 1], [0, 1, 0, 1], [0, 0, 1]]
    return rng.random((2, PARAMS)), orders[rng.integers(len(orders))]


def nudge(params: Floats, by: float, rng: np.random.Generator) -> Floats:
    return (params + rng.normal(0, by, params.shape)).clip(0, 1)


def contours_of(params: Floats, order: list[int]) -> Contours:
    longest_s = 1.1 if len(order) == 1 else 0.45
    return join([_syllable(iter(params[n]), longest_s) for n in order])


def join(sounds: list[Contours]) -> Contours:
    parts = zip(*((one.pitch, one.resonance, one.breath) for one in sounds), strict=True)
    return Contours(*(np.concatenate(part).astype(np.float32) for part in parts))


def _rarely(param: float, share: float) -> float:
    """Nothing for most params, rising to 1 over the top share of them."""
    return max(0.0, (param - 1 + share) / share)


def _syllable(params: Iterator[float], longest_s: float) -> Contours:
    def line(knots: int) -> Floats:
        return np.interp(times, np.linspace(0, length, knots), [next(params) for _ in range(knots)])

    length = 0.1 * (longest_s / 0.1) ** next(params) ** 0.7
    times = np.arange(0, length + 0.02 + 0.25 * next(params) ** 2, 1 / STEPS_A_SECOND)
    register = next(params)
    pitch = 26 * _rarely(register, 0.45) ** 1.5 - 18 * _rarely(1 - register, 0.15)
    pitch = pitch + (line(4) - 0.5) * 18 * next(params)

    resonance = np.zeros((len(times), len(HERTZ)))
    width, glide = 60 + 130 * next(params), next(params)
    for (low, high), knots in zip(FORMANT_RANGES, [3, 3, 2, 1], strict=True):
        path = line(knots)
        centre = low * (high / low) ** (glide * path + (1 - glide) * path.mean())[:, None]
        damping = HERTZ * width * (0.7 + centre / 2000) / centre**2
        resonance -= 10 * np.log10((1 - (HERTZ / centre) ** 2) ** 2 + damping**2)
    resonance = np.maximum(resonance, -28 - 10 * MELS) - (2 + 30 * next(params)) * MELS
    breath = np.tile(min(1, 2 * _rarely(next(params), 0.3)) + 0.3 * MELS**4, (len(times), 1))

    # It may open with a hum, as in "moo", or with noise, as in "quack" and "hee".
    opening = np.clip((0.015 + 0.13 * next(params) ** 2 - times) / 0.02, 0, 1)[:, None]
    manner, place, opening_db = next(params), next(params), -24 * next(params)
    hum = opening * min(1, 3 * _rarely(manner, 0.35))
    hiss = opening * min(1, 3 * _rarely(1 - manner, 0.4))
    resonance -= hum * 45 * np.minimum(MELS, 0.6)
    resonance += hiss * (-45 * np.abs(MELS - 0.3 - 0.65 * place) - resonance)
    resonance -= 10 * np.log10(np.sum(10 ** (resonance / 10), axis=1, keepdims=True))

    attack, release = 0.008 * 22 ** next(params), length * (0.1 + 0.6 * next(params))
    swell = np.clip((times + 0.002) / attack, 0, 1) * np.clip((length - times) / release, 0, 1)
    loudness = np.maximum(20 * np.log10(swell + 1e-6), HUSH_DB) + 12 * line(3)
    tremble = np.sin(2 * np.pi * 6 * 6 ** next(params) * times) * _rarely(next(params), 0.35)
    resonance += (loudness + 9 * tremble)[:, None] + (hum + hiss) * opening_db
    return Contours(pitch + 1.5 * tremble, resonance, np.maximum(breath, hiss))
