"""Frames, and the arithmetic on pictures that the rest of the reader shares."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]  # [row, column, blue green red], in bytes unless it is said otherwise
Floats = NDArray[Any]
Mask = NDArray[Any]  # bytes, 0 or 1

SMALL = 384  # pixels along the longer side of the copy that is watched for changes
_MEAN = np.full((1, 3), 1 / 3, np.float32)


class Frame:
    """Most frames are only glanced at, so the whole picture is made only if it is wanted."""

    def __init__(self, at: float, reduced: Picture, whole: Callable[[], Picture]) -> None:
        self.at, self._whole = at, whole
        self.small = scaled(reduced, SMALL / max(reduced.shape))

    @classmethod
    def of(cls, at: float, picture: Picture) -> "Frame":
        reduced = picture
        while max(reduced.shape) >= 1.6 * SMALL:
            reduced = cv2.pyrDown(reduced)
        return cls(at, reduced, lambda: picture)

    @classmethod
    def of_jpeg(cls, at: float, jpeg: bytes) -> "Frame | None":
        """None for a damaged one, which cameras send now and then."""
        encoded = np.frombuffer(jpeg, np.uint8)
        reduced = cv2.imdecode(encoded, cv2.IMREAD_REDUCED_COLOR_4) if jpeg else None
        if reduced is None:
            return None
        return cls(at, reduced, lambda: np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR)))

    @cached_property
    def whole(self) -> Picture:
        return self._whole()


def scaled(picture: Picture, factor: float) -> Picture:
    size = [max(1, round(side * factor)) for side in picture.shape[1::-1]]
    how = cv2.INTER_AREA if factor < 0.7 else cv2.INTER_LINEAR
    return cv2.resize(picture, size, interpolation=how)


def grey(picture: Picture) -> Picture:
    return cv2.transform(picture, _MEAN)


def tripled(plane: Floats) -> Floats:
    return cv2.cvtColor(plane, cv2.COLOR_GRAY2BGR)


def logarithm(picture: Picture, floor: float = 0.3) -> Floats:
    """In which a lamp's strength and colour drop out. The floor tames the noise of dark parts."""
    means = np.array(cv2.mean(picture)[:3]) + 1
    scaling = np.column_stack([np.diag(1 / means), np.full(3, floor)])
    return cv2.log(cv2.transform(picture.astype(np.float32), scaling))


def evenly_lit(logs: Floats, across: float) -> Floats:
    """Without any light or shade that is much wider than this many pixels."""
    side = 2 * round(across / 2) + 1
    return logs - tripled(cv2.blur(grey(logs), (side, side)))


def rotation(radians: float) -> Floats:
    cos, sin = np.cos(radians), np.sin(radians)
    return np.array([[cos, -sin], [sin, cos]])


def warped(picture: Picture, pose: Floats, size: tuple[int, int]) -> Picture:
    """`pose` is 2 by 3, and takes a pixel of the result to its place in the picture."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, pose[:2], size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def affine(linear: Floats, shift: Floats | tuple[float, float]) -> Floats:
    """3 by 3, so that one can follow another."""
    matrix = np.eye(3)
    matrix[:2, :2], matrix[:2, 2] = linear, shift
    return matrix


def unturned(pose: Floats) -> Floats:
    """Its place, and how the lens stretches a card there, without the card's own angle."""
    axes, stretches, _ = np.linalg.svd(pose[:2, :2])
    return affine(axes @ np.diag(stretches) @ axes.T, pose[:2, 2])


def as_jpeg(picture: Picture, is_a_face: bool = False) -> bytes:
    """A face keeps its colours as finely as its brightness."""
    fine = [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444] * is_a_face
    quality = [cv2.IMWRITE_JPEG_QUALITY, 93 if is_a_face else 80]
    return cv2.imencode(".jpg", picture, quality + fine)[1].tobytes()


def as_outline(corners: Floats) -> tuple[tuple[float, float], ...]:
    return tuple((x, y) for x, y in corners.tolist())
