"""Make-believe duels, mixed from a family's takes, for the family's head to learn from.

They are mixed as band powers, not as samples, so that no duel needs a Fourier transform.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from referee.hearing.network import TAKE_FRAMES, TAKE_LEAD_FRAMES
from referee.hearing.sound import BAND_EDGES, BANDS, SILENCE, Floats

FRAMES = TAKE_LEAD_FRAMES + 40
# The share of duels, and the frames from the first shout to the second:
GAPS = {(0, 3): 0.2, (6, 14): 0.5, (14, 60): 0.3}
ANSWER_DB = (-5, 13)  # mostly louder, since a quiet first shout is the one that gets missed
SLAPPED = 0.2
PITCHES = (0.95, 1, 1.06, 1.13)
# How far a shout strays from its take. All but the onset's frames are natural logs.
ONSET_SPREAD, PACE_SPREAD, SWELL_SPREAD, COLOUR_SPREAD, RIPPLE_SPREAD = 1.5, 0.25, 0.2, 0.25, 0.6
ECHO_FADES = (0.2, 0.3, 0.45, 0.6)  # in each frame, for rooms that echo for 0.7 to 0.25 seconds

_CENTRES = BAND_EDGES[1:-1]
_TRANSPOSED = np.array(
    [[np.interp(_CENTRES / by, _CENTRES, band) for band in np.eye(BANDS)] for by in PITCHES],
    np.float32,
)
_LAGS = np.subtract.outer(np.arange(FRAMES), np.arange(FRAMES))
_ECHOES = np.array(
    [(_LAGS > 0) * fade * np.exp(-fade * np.abs(_LAGS)) for fade in ECHO_FADES], np.float32
)


@dataclass(frozen=True)
class Rehearsal:
    """Every array has a row for each duel."""

    bands: Floats  # the first shout starts at TAKE_LEAD_FRAMES
    answers: NDArray[np.str_]  # the second shout's animal
    gaps: Floats  # in frames


class Stage:
    def __init__(self, openings: Floats, animals: NDArray[np.str_]) -> None:
        loudest = openings.sum(axis=2).max(axis=1)
        self._openings = openings / (loudest[:, None, None] + SILENCE)
        self._animals = animals
        self._rng = np.random.default_rng(0)  # the same takes always teach the same

    def rehearse(self, first: NDArray[np.intp]) -> Rehearsal:
        """A duel for each of these takes, in which it comes first."""
        rng, count = self._rng, len(first)
        rivals = rng.integers(len(self._animals), size=(count, 8))
        differs = self._animals[rivals] != self._animals[first, None]
        second = rivals[np.arange(count), differs.argmax(axis=1)]
        gaps = rng.uniform(*rng.choice(list(GAPS), count, p=list(GAPS.values())).T)
        gaps[~differs.any(axis=1)] = 2 * FRAMES  # with no other animal to answer, it is alone
        starts = rng.normal(TAKE_LEAD_FRAMES, ONSET_SPREAD, count)
        answers = self._shouts(second, starts + gaps) * self._gains(count, *ANSWER_DB)
        heard = self._in_rooms(self._shouts(first, starts) + answers + self._slaps(count))
        return Rehearsal(heard, self._animals[second], gaps.astype(np.float32))

    def _shouts(self, takes: NDArray[np.intp], starts: NDArray[np.float64]) -> Floats:
        rng, count = self._rng, len(takes)
        since = (np.arange(FRAMES) - starts[:, None]) * rng.lognormal(0, PACE_SPREAD, (count, 1))
        frames = np.rint(since).astype(int) + TAKE_LEAD_FRAMES
        shouts = self._openings[takes[:, None], frames.clip(0, TAKE_FRAMES - 1)]
        shouts = shouts @ _TRANSPOSED[rng.integers(len(PITCHES), size=count)]
        swell = self._curves(count, FRAMES, SWELL_SPREAD) * (frames >= 0)
        colour = self._curves(count, BANDS, COLOUR_SPREAD) * self._ripple(count, BANDS)
        return np.asarray(shouts * swell[..., None] * colour[:, None], np.float32)

    def _slaps(self, count: int) -> Floats:
        at = self._rng.uniform(-10, TAKE_LEAD_FRAMES + 2, (count, 1))
        slaps = np.exp(-1.2 * np.abs(np.arange(FRAMES) - at), dtype=np.float32)
        slaps *= self._rng.random((count, 1)) < SLAPPED
        colour = self._curves(count, BANDS, 3 * COLOUR_SPREAD) / BANDS
        heard = slaps[..., None] * colour[:, None] * self._gains(count, -10, 10)
        return np.asarray(heard, np.float32)

    def _in_rooms(self, sounds: Floats) -> Floats:
        rng, count = self._rng, len(sounds)
        echoes = _ECHOES[rng.integers(len(_ECHOES), size=count)] @ sounds
        tilts = np.exp(-np.linspace(0, 1, BANDS) * rng.uniform(0, 5, (count, 1, 1)))
        hums = (tilts / tilts.sum(axis=2, keepdims=True)).astype(np.float32)
        diffuse = echoes * self._gains(count, -10, 0) + hums * self._gains(count, -50, -22)
        return np.asarray(sounds + diffuse * self._ripple(count, FRAMES, BANDS), np.float32)

    def _gains(self, count: int, least_db: float, most_db: float) -> Floats:
        decibels = self._rng.uniform(least_db, most_db, (count, 1, 1))
        return np.asarray(10 ** (decibels / 10), np.float32)

    def _curves(self, count: int, length: int, spread: float) -> Floats:
        """Gains that wander smoothly about 1."""
        waves = np.arange(1, 9)[:, None]
        cosines = np.cos(waves * np.linspace(0, np.pi, length)) / np.sqrt(waves)
        logs = self._rng.normal(0, spread, (count, len(waves))) @ cosines
        return np.asarray(np.exp(logs), np.float32)

    def _ripple(self, *shape: int) -> Floats:
        return np.asarray(np.exp(RIPPLE_SPREAD * self._rng.standard_normal(shape, np.float32)))
