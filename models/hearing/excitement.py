"""Making a calm recording sound excited, with the WORLD vocoder.

A raised voice is higher and brighter, its jaw is more open, and its vowels are longer and louder.
"""

from dataclasses import dataclass

import numpy as np
import pyworld

from models.hearing.acoustics import wander
from models.hearing.corpus import trimmed
from referee.hearing.detector.sound import RATE, Samples

STEP_MS, FFT = 8.0, 1024
LONGEST_S = 1.4
HERTZ = np.fft.rfftfreq(FFT, 1 / RATE)
BRIGHTNESS = np.clip(np.log((HERTZ + 1) / 300) / np.log(8), -0.5, 1)  # 0 at 300 Hz, 1 from 2.4 kHz


@dataclass(frozen=True)
class Mood:
    semitones: float
    brighter_db: float
    jaw: float  # the share by which the first formant rises
    pace: float
    unrest: float  # how far one take's tune and colour stray from another's

    @classmethod
    def draw(cls, rng: np.random.Generator) -> "Mood":
        strength = rng.uniform(0.25, 1)
        return cls(
            semitones=13 * strength * rng.uniform(0.3, 1),
            brighter_db=16 * strength * rng.random(),
            jaw=0.3 * strength * rng.random(),
            pace=float(np.exp(rng.normal(0.05, 0.22))),
            unrest=strength * rng.uniform(0.5, 1.5),
        )


class Analysed:
    def __init__(self, take: Samples) -> None:
        sound = take[: round(LONGEST_S * RATE)].astype(np.float64)
        rough, times = pyworld.dio(sound, RATE, f0_ceil=900, frame_period=STEP_MS, speed=3)
        self._pitch = pyworld.stonemask(sound, rough, times, RATE)
        self._envelope = pyworld.cheaptrick(sound, self._pitch, times, RATE, fft_size=FFT)
        self._breath = pyworld.d4c(sound, self._pitch, times, RATE, threshold=0, fft_size=FFT)

    def said(self, mood: Mood, rng: np.random.Generator) -> Samples:
        power = self._envelope.sum(axis=1)
        vowel = (power / power.max()) ** 0.25
        lengths = np.exp(wander(rng, len(power), 0.2, 5) + vowel * rng.normal(0.1, 0.25))
        ends = np.cumsum(lengths / mood.pace)
        rows = np.searchsorted(ends, np.arange(ends[-1]))
        tune = wander(rng, len(rows), 2.5 * mood.unrest, 4) + wander(rng, len(rows), 0.2, 40)
        pitch = self._pitch[rows] * 2 ** ((mood.semitones * rng.lognormal(0, 0.2) + tune) / 12)
        raised = 1 + mood.jaw * np.exp(-((HERTZ / 1300) ** 2)) + rng.normal(mood.jaw / 8, 0.02)
        columns = np.minimum(np.arange(len(HERTZ)) / raised, len(HERTZ) - 1).round().astype(int)
        colour_db = mood.brighter_db * BRIGHTNESS + wander(rng, len(HERTZ), 3 * mood.unrest, 9)
        swell = vowel[rows] ** rng.uniform(-0.6, 1) * 10 ** (wander(rng, len(rows), 3, 5) / 10)
        envelope = self._envelope[rows][:, columns] * swell[:, None] * 10 ** (colour_db / 10)
        breath = np.maximum(self._breath[rows], 0.6 * rng.random() ** 3)
        parts = map(np.ascontiguousarray, (pitch.clip(0, 1100), envelope, breath))
        return trimmed(pyworld.synthesize(*parts, RATE, STEP_MS).astype(np.float32))
