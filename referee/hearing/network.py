"""The small network that finds onsets and compares what it hears with the taught takes.

It knows no animal and no player: it was trained only to tell whether *this* take starts *here*.
The same code runs on numpy in the box and on PyTorch in training, so its arrays are untyped.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee.hearing.dtw import align
from referee.hearing.sound import BANDS, SILENCE, Floats

Array = Any

WEIGHTS = files("referee.hearing") / "weights.npz"

# The network takes one step for every two frames of 10 ms.
WINDOW_FRAMES = 88
ZONE = range(35, 43)  # the frames of a window in which it is best at finding onsets
TAKE_LEAD_FRAMES = 8
TAKE_FRAMES = 56
TAKE_STEPS = 22
TRUNK_REACHES = (1, 1, 2)
ONSET_REACHES = (2, 4, 8)
TILE_BANDS = 4
EMBEDDING = 48
CHANCE_SIMILARITY = 0.25
SHARPNESS = 15  # a similarity is trained to be a logit once it is multiplied by this
# Each take is tried from these steps about the onset, and scored in these four parts.
STARTS = np.array([-8, -6, -4, -2, -1, 0, 1, 2, 4, 6, 8, 11, 14])
PART_EDGES = (0, 2, 5, 11, TAKE_STEPS)
PARTS = np.repeat(np.eye(4) / np.diff(PART_EDGES), np.diff(PART_EDGES), axis=0).astype(np.float32)
NEARBY_FRAMES = np.arange(-16, 33)


class Order(IntEnum):
    """When an animal's sound began, among the shouts near the onset that is being judged."""

    NEVER = 0
    EARLIER = 1  # too long before to be one of them
    FIRST = 2  # or level with the first
    LATER = 3


@dataclass(frozen=True)
class Scan:
    """What the network makes of some windows."""

    features: Array  # [window, frame, feature], as they were given
    trunk: Array  # [window, step, feature], as `describe` gives it
    sounds: Array  # [window, step, what is shouted or by whom, embedding]
    scene: Array  # [window, step, feature]
    onsets: Array  # [window, frame], as log odds


@dataclass(frozen=True)
class Taught:
    """The takes to compare with."""

    templates: Array  # [take, step, what is shouted or by whom, embedding]
    weights: Array  # [take, step]: how much each step matters
    consistency: Array  # [take, feature]: see consistency


@dataclass(frozen=True)
class Comparison:
    """Log odds, for each window."""

    timings: Array  # [window, animal, Order]
    leads: Array  # [window, animal, alone or level]: that it came first, against 0 for nobody
    onsets: Array  # [window, animal, nearby frame]
    takes: Array  # [window, take]: that the shouter is this take's, given its animal
    strangers: Array  # [window, animal]: that the shouter never taught this animal
    scores: Array  # [window, take, start, what or who, part]: the similarity behind them


def features(bands: Floats) -> Floats:
    """Each frame's shape and its loudness against the loudest, so that gain changes nothing."""
    totals = bands.sum(axis=-1, keepdims=True) + SILENCE
    peak = totals.max(axis=-2, keepdims=True)
    shape = np.log((bands + 1e-7 * peak) / (totals + 1e-5 * peak) + 1e-5) / 3 + 2
    loudness = np.log(totals / peak + 1e-6) + 5
    return np.concatenate([shape, loudness], axis=-1, dtype=np.float32)


class Network:
    def __init__(self, parameters: Mapping[str, Array], arrays: Any = np) -> None:
        self._parameters = parameters
        self._xp = arrays

    def scan(self, windows: Array) -> Scan:
        trunk = self._trunk(windows)
        described = self._rms_norm(trunk)
        scene = self._layer("scene", described)
        for n, reach in enumerate(ONSET_REACHES):
            scene = scene + self._block(f"onset{n}", scene, reach)
        scene = self._rms_norm(scene)
        onsets = self._layer("onsets", scene).reshape(len(windows), -1)
        return Scan(windows, described, self._embed("heard", trunk), scene, onsets)

    def describe(self, windows: Array) -> Array:
        return self._rms_norm(self._trunk(windows))

    def encode_takes(self, takes: Array) -> tuple[Array, Array, Array]:
        """The templates and weights of some takes, and how each would be heard as a shout."""
        first = TAKE_LEAD_FRAMES // 2
        trunk = self._trunk(takes)[:, first : first + TAKE_STEPS]
        weights = 1 + self._xp.tanh(self._layer("step_weights", self._rms_norm(trunk))[..., 0])
        return self._embed("taught", trunk), weights, self._embed("heard", trunk)

    def scores(self, sounds: Array, templates: Array, weights: Array, starts: Array) -> Array:
        """How like each take each window is: [window, take, start, what or who, part]."""
        xp = self._xp
        windows, heard_steps = sounds.shape[:2]
        similarity = []
        for aspect in range(2):
            taught = templates[:, :, aspect].reshape(-1, EMBEDDING)
            cosines = taught @ sounds[:, :, aspect].reshape(-1, EMBEDDING).T
            weighted = (cosines - CHANCE_SIMILARITY) * weights.reshape(-1, 1)
            grid = weighted.reshape(len(templates), TAKE_STEPS, windows, heard_steps)
            similarity.append(
                xp.moveaxis(grid, (0, 2), (3, 2)).reshape(TAKE_STEPS, heard_steps, -1)
            )
        path = xp.asarray(align(self._plain(similarity[0] + similarity[1] / 2), starts))
        along = xp.stack([xp.take(aspect, path) for aspect in similarity], axis=-1)
        parts = along.reshape(TAKE_STEPS, -1).T @ xp.asarray(PARTS)
        return xp.moveaxis(parts.reshape(len(starts), windows, len(templates), 2, -1), 0, 2)

    def similarity(self, templates: Array, weights: Array, sounds: Array) -> Floats:
        """How like each take each other take is: [take, other, what or who]."""
        scores = self.scores(sounds, templates, weights, np.zeros(1, np.intp))
        overall: Floats = self._plain(scores)[:, :, 0].mean(axis=-1)
        return overall.swapaxes(0, 1)

    def compare(self, scan: Scan, frames: Array, taught: Taught, animals: Array) -> Comparison:
        """Judge an onset at one frame of each window. `animals[animal, take]` is 1 or 0."""
        xp = self._xp
        rows, steps = np.arange(len(frames))[:, None], frames[:, None] // 2
        stretch = steps + np.arange(STARTS[0], TAKE_STEPS + 1)
        sounds = scan.sounds[rows, stretch.clip(0, scan.sounds.shape[1] - 1)]
        scores = self.scores(sounds, taught.templates, taught.weights, STARTS - STARTS[0])

        nearby = rows, frames[:, None] + NEARBY_FRAMES
        onsets, loudness = scan.onsets[nearby], scan.features[..., BANDS][nearby]
        scene = scan.scene[rows, steps + np.array([0, 4])].reshape(len(frames), -1)
        setting = xp.concatenate([xp.tanh(onsets / 4 + 1), loudness / 3, scene], axis=-1)
        setting = self._layer("setting", setting)
        about = xp.concatenate([taught.weights @ xp.asarray(PARTS), taught.consistency], axis=-1)
        own = 3 * scores.reshape(*scores.shape[:2], -1)
        behind_best = own - xp.amax(own, axis=1, keepdims=True)
        takes = self._layer("take0", xp.concatenate([own, behind_best], axis=-1))
        takes = self._relu(takes + setting[:, None] + self._layer("about", about))
        takes = self._relu(self._layer("take1", takes))

        best = xp.amax(takes[:, None] * animals[..., None], axis=2)
        usual = animals / animals.sum(axis=1, keepdims=True) @ takes
        sounds = self._relu(self._layer("animal0", xp.concatenate([best, usual], axis=-1)))
        sounds = self._among_rivals("animal1", sounds)
        voices = self._layer("voice0", xp.concatenate([takes, animals.T @ sounds], axis=-1))
        return Comparison(
            timings=self._layer("timings", sounds),
            leads=self._layer("leads", self._among_rivals("animal2", sounds)),
            onsets=self._layer("own onset", sounds) + onsets[:, None],
            takes=self._layer("voice1", self._relu(voices))[..., 0],
            strangers=self._layer("stranger", sounds)[..., 0],
            scores=scores,
        )

    def _among_rivals(self, name: str, sounds: Array) -> Array:
        others = self._xp.asarray(1 - np.eye(sounds.shape[1], dtype=np.float32))
        rivals = self._xp.amax(sounds[:, None] * others[..., None], axis=2)
        return self._relu(self._layer(name, self._xp.concatenate([sounds, rivals], axis=-1)))

    def _trunk(self, windows: Array) -> Array:
        pairs = windows.reshape(len(windows), -1, 2 * windows.shape[-1])
        trunk = self._layer("input", self._with_neighbours(pairs, 1))
        trunk = trunk + self._textures(windows)
        for n, reach in enumerate(TRUNK_REACHES):
            trunk = trunk + self._layer(f"mix{n}", self._block(f"trunk{n}", trunk, reach))
        return trunk

    def _textures(self, windows: Array) -> Array:
        """Local detail, such as a harmonic or an attack, found alike at every pitch."""
        xp, count = self._xp, len(windows)
        tiles = windows[..., :BANDS].reshape(count, -1, 2, BANDS // TILE_BANDS, TILE_BANDS)
        tiles = xp.moveaxis(tiles, 2, 3).reshape(count, -1, BANDS // TILE_BANDS, 2 * TILE_BANDS)
        tiles = self._with_neighbours(tiles, 1)
        tiles = xp.concatenate([tiles[:, :, :-1], tiles[:, :, 1:]], axis=-1)
        textures = self._layer("tiles0", 3 * (tiles - tiles.mean(axis=-1, keepdims=True)))
        return self._layer("tiles1", self._relu(textures).reshape(*tiles.shape[:2], -1))

    def _block(self, name: str, steps: Array, reach: int) -> Array:
        return self._relu(self._layer(name, self._with_neighbours(self._rms_norm(steps), reach)))

    def _embed(self, name: str, trunk: Array) -> Array:
        both = self._layer(name, trunk).reshape(*trunk.shape[:2], 2, EMBEDDING)
        return self._rms_norm(both) / EMBEDDING**0.5

    def _with_neighbours(self, steps: Array, reach: int) -> Array:
        nothing = self._xp.zeros_like(steps[:, :reach])
        padded = self._xp.concatenate([nothing, steps, nothing], axis=1)
        return self._xp.concatenate([padded[:, : -2 * reach], steps, padded[:, 2 * reach :]], -1)

    def _rms_norm(self, values: Array) -> Array:
        return values * ((values * values).mean(axis=-1, keepdims=True) + 1e-5) ** -0.5

    def _layer(self, name: str, values: Array) -> Array:
        return values @ self._parameters[name] + self._parameters[f"{name}.bias"]

    def _relu(self, values: Array) -> Array:
        return values.clip(min=0)

    def _plain(self, values: Array) -> Floats:
        plain: Floats = values
        return plain


def consistency(similarity: Floats, alike: NDArray[np.bool_], unlike: NDArray[np.bool_]) -> Floats:
    """How well each take matches its player's other takes of the sound, and of other sounds.

    This is what lets the network ask less of a child who never moos the same way twice.
    """
    summary = []
    for chosen in (alike & ~np.eye(len(alike), dtype=bool), unlike):
        count = chosen.sum(axis=1, keepdims=True)
        mean = (similarity * chosen[..., None]).sum(axis=1) / np.maximum(count, 1)
        best = np.where(chosen[..., None], similarity, -1).max(axis=1) * (count > 0)
        summary += [3 * mean, 3 * best, count > 0]
    return np.concatenate(summary, axis=1, dtype=np.float32)


@cache
def trained() -> Network:
    with WEIGHTS.open("rb") as file, np.load(file) as stored:
        return Network({name: stored[name].astype(np.float32) for name in stored.files})


def checksum() -> str:
    return hashlib.sha256(WEIGHTS.read_bytes()).hexdigest()
