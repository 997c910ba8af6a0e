"""Whether a picture is good enough to read cards in."""

import cv2
import numpy as np

from referee.sight.messages import View
from referee.sight.reader.changes import Glance
from referee.sight.reader.pictures import Floats, grey, scaled

DARKEST = 22  # of 255, in the brightest hundredth of the picture
EDGE = 0.08  # in an evenly lit picture
FEWEST_EDGES = 40  # small pixels. A single card has over a hundred.
MOST_BLUR = 2.2  # pixels of a picture that is 1280 wide
_WIDTH, _SMOOTHED = 1280, (1.0, 3.0)


def view_of(glance: Glance) -> View:
    """A bare table with no grain shows nothing at all, so it needs a card on it."""
    if is_dark(glance):
        return View.DARK
    if len(edges_of(glance)) < FEWEST_EDGES:
        return View.COVERED
    return View.BLURRED if _blur(glance) > MOST_BLUR else View.CLEAR


def is_dark(glance: Glance) -> bool:
    return bool(np.percentile(glance.frame.small[::4, ::4, 1], 99) < DARKEST)


def edges_of(glance: Glance) -> Floats:
    return np.flatnonzero(np.abs(grey(glance.look)) > max(EDGE, glance.least))


def _blur(glance: Glance) -> float:
    """Smoothing takes much from the steepness of a sharp edge, and little from a blurred one's."""
    whole = grey(glance.frame.whole)
    picture = scaled(whole, _WIDTH / max(whole.shape)).astype(np.float32)
    steepest = []
    for sigma in _SMOOTHED:
        smooth = cv2.GaussianBlur(picture, (0, 0), sigma)
        steepest.append(np.percentile(cv2.magnitude(*np.gradient(smooth))[::2, ::2], 99.97))
    ratio = max((steepest[0] / (steepest[1] + 1e-6)) ** 2, 1.01)
    less, more = np.square(_SMOOTHED)
    return float(np.sqrt(max((more - ratio * less) / (ratio - 1), 0)))
