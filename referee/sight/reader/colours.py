"""A card's overall colour, which is all that sets some faces apart.

The rest of the reader takes any overall colour for the lamp's. Here it counts in two ways: as it
is, allowing for another lamp, and against the card's own border, which no lamp changes.
"""

from collections.abc import Iterable

import cv2
import numpy as np

from referee.sight.reader.pictures import Floats, Picture

BORDER = 0.06  # of a card's width
# In logarithms: how far a lamp may shift a colour, and how well a border can be measured.
LAMP, MEASURED = 0.3, 0.02
BLED = 0.2  # the share of a colour that blur may take into the border
PLAINLY = 9  # squared deviations, from which two colours are not one


def colour_of(card: Picture) -> Floats:
    """[as it is, against its border]. The picture is of the whole card."""
    side = max(round(BORDER * card.shape[1]), 1)
    is_border = np.ones(card.shape[:2], bool)
    is_border[side:-side, side:-side] = False
    border = card[is_border]
    whiteness = border.min(axis=1)
    white = border[whiteness >= np.percentile(whiteness, 70)].mean(axis=0)
    own = _hue(np.array(cv2.mean(card[2 * side : -2 * side, 2 * side : -2 * side])[:3]))
    return np.array([own, own - _hue(white)])


class Colours:
    def __init__(self, faces: Iterable[Picture]) -> None:
        self._faces = np.array([colour_of(face) for face in faces])
        borders = self._faces[:, 0] - self._faces[:, 1]
        # A deck with no border, or one that was cut out roughly, has borders of all colours.
        self._unevenness = float(np.sqrt(borders.var(axis=0).sum() / 2))  # a hue has two axes

    def misfits(self, card: Picture) -> Floats:
        """Of each face, in squared deviations."""
        return _misfits(self._faces, colour_of(card), self._unevenness)


def differ(face: Picture, other: Picture) -> bool:
    return bool(_misfits(colour_of(face)[None], colour_of(other), 0)[0] > PLAINLY)


def _misfits(faces: Floats, colour: Floats, unevenness: float) -> Floats:
    as_it_is, against_its_border = np.moveaxis(faces - colour, 1, 0)
    # Blur makes a colour weaker against its border, but leaves its hue alone.
    spread = (MEASURED**2 + unevenness**2) * np.eye(3) + BLED**2 * np.outer(colour[1], colour[1])
    errors = as_it_is**2 / LAMP**2 + against_its_border @ np.linalg.inv(spread) * against_its_border
    return np.asarray(errors.sum(axis=1))


def _hue(colour: Floats) -> Floats:
    logs = np.log(colour + 0.1 * colour.max() + 1)
    return np.asarray(logs - logs.mean())
