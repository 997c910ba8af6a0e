"""Noticing that the camera has been knocked, covered or left in the dark."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from referee.sight.messages import View
from referee.sight.reader.changes import Glance
from referee.sight.reader.pictures import Floats, affine, grey
from referee.sight.reader.quality import EDGE, edges_of, is_dark

FEWEST_LANDMARKS = 600  # small pixels of edges, which is about three cards
SHAKEN, ALL_SHAKEN = 0.5, 0.8  # of the edges have changed: of landmarks, or else of the piles
OTHER_COLOUR = 0.2  # in its logarithm
BLANK = 0.2  # of the edges are left
CALM = 0.01  # of the picture is moving
NOISIER, AT_REST = 1.5, 2.0  # times as much noise; small pixels between two tries
NOISE_KEPT = 0.9  # a frame that the camera repeats seems to have none
REMEMBERS_EVERY_S, TRIES_EVERY_S, GIVES_UP_S = 1.0, 0.25, 1.5
LEAST_AGREEING = 8  # features,
LEAST_SPREAD = 2.0  # which lie so many card widths apart, or they may be one pile that was moved
LAIN_S = 1.0  # for a thing to be a landmark, and not a hand


class Steadiness:
    """It goes by the edges of what should stay put: the table's grain, decks and animal cards."""

    def __init__(self, first: Glance, piles: Sequence[Floats], card_width: float) -> None:
        self._began_at, self._card_width = first.at, card_width
        self.view = View.DARK if is_dark(first) else View.CLEAR
        self._shaken_at: float | None = None
        self._tried_at = -math.inf
        self._noise = 0.0
        self._shift: Floats | None = None  # at the last try
        self._remember(first, piles)

    @property
    def is_steady(self) -> bool:
        return self._shaken_at is None and self.view is View.CLEAR

    def watch(self, glance: Glance, piles: Sequence[Floats]) -> Floats | None:
        """As it becomes steady again, how the picture has shifted. `piles` are their outlines."""
        if is_dark(glance):
            self.view, self._shaken_at = View.DARK, glance.at
            return None
        is_calm = cv2.countNonZero(glance.moving) < CALM * glance.moving.size
        changed = grey(cv2.absdiff(glance.look.reshape(-1, 1, 3)[self._edges], self._at_edges))
        share = np.mean(changed > max(glance.least, 0.75 * EDGE))
        most = SHAKEN if self._has_landmarks else ALL_SHAKEN
        if self._is_noisier(glance) or (len(self._edges) > 1 and share > most):
            return self._shaken(glance, piles, is_calm)
        self.view, self._shaken_at = View.CLEAR, None
        if is_calm and glance.at > self._key.at + REMEMBERS_EVERY_S:
            self._remember(glance, piles)
        return None

    def _shaken(self, glance: Glance, piles: Sequence[Floats], is_calm: bool) -> Floats | None:
        if self._shaken_at is None:
            self._shaken_at, self._shift = glance.at, None
        if glance.at < self._tried_at + TRIES_EVERY_S or np.mean(glance.moving) > 10 * CALM:
            return None
        self._tried_at = glance.at
        knock = _knock(self._key, glance, LEAST_SPREAD * self._card_width)
        last_shift, self._shift = self._shift, np.eye(3) if knock is None else knock
        is_at_rest = last_shift is not None and np.abs(self._shift - last_shift).max() < AT_REST
        if self._is_noisier(glance) and not is_at_rest:
            return None
        if knock is None and self._is_blank(glance):
            self.view, self._shaken_at = View.COVERED, glance.at
            return None
        gives_up_at = self._shaken_at + GIVES_UP_S * self._has_landmarks
        if knock is None and not (is_calm and glance.at >= gives_up_at):
            return None
        self.view, self._shaken_at = View.CLEAR, None
        self._remember(glance, piles)
        return knock

    def _is_noisier(self, glance: Glance) -> bool:
        """The lamp has been dimmed, or else a patterned cloth is sliding, which looks the same."""
        return glance.least > NOISIER * self._noise

    def _is_blank(self, glance: Glance) -> bool:
        """A plain table that has been cleared is blank too, but it keeps its colour."""
        if len(edges_of(glance)) >= BLANK * self._count:
            return False
        before, now = (np.array(cv2.mean(one.frame.small)) + 5 for one in (self._key, glance))
        return self._has_landmarks or bool(np.abs(np.log(now / before)).max() > OTHER_COLOUR)

    def _remember(self, glance: Glance, piles: Sequence[Floats]) -> None:
        edges, on_piles = edges_of(glance), np.zeros(glance.moving.shape, np.uint8)
        for outline in piles:
            cv2.fillConvexPoly(on_piles, outline.round().astype(np.int32), 1)
        has_lain = glance.moved_at.ravel()[edges] <= max(glance.at - LAIN_S, self._began_at)
        landmarks = edges[has_lain & (on_piles.ravel()[edges] == 0)]
        self._key, self._count = glance, len(edges)
        self._noise = max(glance.least, NOISE_KEPT * self._noise)
        self._has_landmarks = len(landmarks) >= FEWEST_LANDMARKS
        edges = landmarks if self._has_landmarks else edges
        self._edges = np.append(edges[:: 1 + len(edges) // 2000], 0)
        self._at_edges = glance.look.reshape(-1, 1, 3)[self._edges]


def _knock(before: Glance, now: Glance, least_spread: float) -> Floats | None:
    def are_enough(points: Floats) -> bool:
        return len(points) >= LEAST_AGREEING and np.hypot(*np.ptp(points, axis=0)) > least_spread

    (old, old_looks), (new, new_looks) = map(_still_features, (before, now))
    if min(len(old), len(new)) < LEAST_AGREEING:
        return None
    pairs = cv2.BFMatcher().knnMatch(old_looks, new_looks, 2)
    clear = [best for best, second in pairs if best.distance < 0.75 * second.distance]
    if len(clear) < LEAST_AGREEING:
        return None
    sources = np.array([old[one.queryIdx].pt for one in clear])
    targets = np.array([new[one.trainIdx].pt for one in clear])
    if are_enough(sources[np.abs(sources - targets).max(axis=1) < 0.5]):
        return np.eye(3)
    found, agreeing = cv2.estimateAffinePartial2D(sources, targets, ransacReprojThreshold=2.5)
    # On a repeating pattern, many features can match one, as if the table had shrunk to a point.
    if all(are_enough(points[agreeing[:, 0] > 0]) for points in (sources, targets)):
        return affine(found[:, :2], found[:, 2])
    return None


def _still_features(glance: Glance) -> tuple[Sequence[cv2.KeyPoint], Floats]:
    """An arm that carries a pile shifts as a knocked picture does, but it is still moving."""
    picture = (128 + 200 * grey(glance.look)).clip(0, 255).astype(np.uint8)
    is_still = cv2.blur(glance.moving * 255, (9, 9)) < 40
    return cv2.SIFT.create(400).detectAndCompute(picture, is_still.view(np.uint8))
