"""A deck's faces, at each of the sizes at which they are compared with a picture."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from referee.errors import Refused
from referee.sight.messages import LearntDeck
from referee.sight.reader.pictures import Floats, Picture, affine, evenly_lit, grey, logarithm

FACE_WIDTH = 96
COARSE, MIDDLING, FINE = 14, 26, 62  # pixels across a card
# Of a card's width, along its edges, which show the table when a face is not quite in place.
RIMS = {COARSE: 0.11, MIDDLING: 0.03, FINE: 0.03}
LIGHT = 0.5  # of a card's width. Anything smoother is taken for light and shade.


@dataclass(frozen=True)
class Deck:
    faces: Mapping[str, Picture]  # all of one size, and no wider than they are high
    card_width: float  # as a share of the picture's longer side, when it was learnt

    @classmethod
    def of(cls, learnt: LearntDeck) -> "Deck":
        """Raises Refused if a face is not a picture."""
        faces = {name: decoded(jpeg) for name, jpeg in learnt.faces.items()}
        aspect = np.median([len(face) / face.shape[1] for face in faces.values()]).clip(1, 3)
        size = FACE_WIDTH, round(FACE_WIDTH * aspect)
        return cls(
            {name: cv2.resize(face, size) for name, face in faces.items()}, learnt.card_width
        )


def decoded(jpeg: bytes) -> Picture:
    face = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
    if face is None or max(face.shape) > 20 * FACE_WIDTH:
        raise Refused("one of its faces is not a small picture")
    return face


class Templates:
    """Each face twice, the second time upside down, at one size."""

    def __init__(self, deck: Deck, width: int) -> None:
        rim = round(RIMS[width] * next(iter(deck.faces.values())).shape[1])
        faces = [face[rim:-rim, rim:-rim] for face in deck.faces.values()]
        height, across = faces[0].shape[:2]
        factor = width / (across + 2 * rim)
        self.width, self.size = width, (round(across * factor), round(height * factor))
        logs = [
            logarithm(cv2.resize(one, self.size, interpolation=cv2.INTER_AREA)) for one in faces
        ]
        logs = [cv2.GaussianBlur(one, (3, 3), 0.6 if width < FINE else 0.3) for one in logs]
        self.logs = [one for face in logs for one in (face, face[::-1, ::-1].copy())]
        # From its pixels to a card's own measure: in widths, from the middle.
        steps = np.array([across, height]) / (across + 2 * rim) / self.size
        self.to_card = affine(np.diag(steps), -steps * (np.array(self.size) - 1) / 2)
        # The small sizes are slid over a picture, which cannot be evenly lit for each place.
        rows = np.stack([levelled(one, is_lit_evenly=width == FINE).ravel() for one in self.logs])
        self.norms = np.linalg.norm(rows, axis=1) + 1e-6
        self.rows = rows / self.norms[:, None]

    def likeness(self, products: Floats, norms: Floats | float) -> Floats:
        """The correlation of patches with each face, less if their contrast is far from its own.

        `products` are those of the levelled patches with `rows`.
        """
        contrast = norms / self.norms
        return np.asarray(products / norms * np.sqrt(2 * contrast / (1 + contrast**2)))

    def grey(self, number: int) -> Floats:
        return grey(self.logs[number])


def levelled(logs: Floats, is_lit_evenly: bool = True) -> Floats:
    logs = evenly_lit(logs, LIGHT * FINE) if is_lit_evenly else logs
    return np.asarray(cv2.subtract(logs, cv2.mean(logs)))
