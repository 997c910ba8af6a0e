"""Where one small frame differs from another, whatever the lamp and the shadows do."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.sight.reader.pictures import Floats, Frame, Mask, Picture, evenly_lit, grey, logarithm

LIGHT = 11  # small pixels. Anything smoother is taken for light and shade.
LEAST_CHANGE, OVER_NOISE = 0.07, 4.5

Window = tuple[slice, slice]
EVERYWHERE: Window = np.s_[:, :]


@dataclass(frozen=True, eq=False)
class Glance:
    frame: Frame
    look: Floats  # the small frame, evenly lit
    least: float  # the change that is more than noise
    moving: Mask  # since the frame before
    moved_at: Floats  # when each pixel last moved. Later glances write over it.

    @property
    def at(self) -> float:
        return self.frame.at

    def differs(self, other: Floats, window: Window = EVERYWHERE) -> Mask:
        """`other` is another frame's `look`."""
        return _over(cv2.absdiff(self.look[window], other[window]), self.least)

    def differs_plainly(self, other: Floats, window: Window = EVERYWHERE) -> Mask:
        """By more than a tremble of the camera would explain."""
        now, then, nearby = self.look[window], other[window], np.ones((3, 3), np.uint8)
        beyond = cv2.max(now - cv2.dilate(then, nearby), cv2.erode(then, nearby) - now)
        return _over(np.maximum(beyond, 0), self.least)


def glance_at(frame: Frame, before: Glance | None) -> Glance:
    look = _look_of(frame.small)
    before = before if before and before.look.shape == look.shape else None
    change = cv2.absdiff(look, before.look if before else look)
    least = max(LEAST_CHANGE, OVER_NOISE * float(np.median(grey(change[::8, ::8]))))
    moving = _over(change, least)
    moved_at = before.moved_at if before else np.full(moving.shape, frame.at)
    moved_at[moving.view(bool)] = frame.at
    return Glance(frame, look, least, moving, moved_at)


@dataclass(frozen=True, eq=False)
class Patch:
    """A part of the small frame."""

    window: Window
    mask: Mask

    @classmethod
    def of(cls, outline: Floats, shape: tuple[int, ...]) -> "Patch":
        last = np.array(shape[1::-1])
        start = np.clip(np.floor(outline.min(axis=0)), 0, last - 2).astype(int)
        end = np.clip(np.ceil(outline.max(axis=0)) + 1, start + 2, last).astype(int)
        mask = np.zeros((end - start)[::-1], np.uint8)
        cv2.fillConvexPoly(mask, ((outline - start) * 16).astype(np.int32), 1, shift=4)
        return cls(np.s_[start[1] : end[1], start[0] : end[0]], mask)

    def share(self, marked: Mask) -> float:
        """`marked` is of its window."""
        return cv2.countNonZero(marked & self.mask) / max(cv2.countNonZero(self.mask), 1)

    def moving(self, glance: Glance) -> float:
        return self.share(glance.moving[self.window])

    def changed(self, glance: Glance, since: Floats) -> float:
        return self.share(glance.differs(since, self.window))

    def of_all(self, values: Floats) -> Floats:
        """Its own pixels, or the window's if it is out of the picture."""
        return np.asarray(values[self.window][self.mask >= self.mask.max()])

    def paint(self, onto: Floats, values: Floats) -> None:
        inside = self.mask > 0
        onto[self.window][inside] = values[self.window][inside]


def _look_of(small: Picture) -> Floats:
    look = evenly_lit(logarithm(cv2.blur(small, (2, 2))), LIGHT)
    return np.asarray(cv2.subtract(look, (*np.median(look[::8, ::8], axis=(0, 1)).tolist(), 0)))


def _over(change: Floats, least: float) -> Mask:
    return (grey(change) > least).view(np.uint8)
