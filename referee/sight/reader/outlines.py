"""Cards that lie apart on an empty table: where they are, and their faces."""

import cv2
import numpy as np

from referee.sight.messages import ShownCard
from referee.sight.reader.faces import FACE_WIDTH
from referee.sight.reader.pictures import (
    Floats,
    Mask,
    Picture,
    as_jpeg,
    as_outline,
    grey,
    scaled,
    tripled,
)

WORKING = 1280  # pixels along the longer side, at most
LEAST_CHANGE, OVER_NOISE = 6, 4  # of 255, and against the usual change
HALO = 0.3  # against the change within a card
NARROWEST = 24  # pixels across a card
LEAST_FILLED = 0.76  # of the rectangle round it
LONGEST = 2.3  # widths


def cards_on(
    table: Picture, picture: Picture, in_a_row: bool = False
) -> tuple[list[ShownCard], int]:
    """The cards that have been put on the table, largest first, and how many other things."""
    factor = min(1.0, WORKING / max(picture.shape))
    change = _change(scaled(table, factor), scaled(picture, factor))
    hulls = sorted(map(cv2.convexHull, _outlines(change > 1)), key=cv2.contourArea, reverse=True)
    least = max(NARROWEST**2, 0.25 * cv2.contourArea(hulls[len(hulls) > 2]) if hulls else 0)
    large = (hull for hull in hulls if cv2.contourArea(hull) > least)
    things = [thing for hull in large for thing in _tightened(hull, change, in_a_row)]
    cards = [_corners(hull) for hull in things if _is_a_card(hull, change.shape)]
    laid = [_cut(picture, (corners + 0.5) / factor - 0.5) for corners in cards]
    return laid, len(things) - len(cards)


def _change(table: Picture, picture: Picture) -> Floats:
    """Over 1 where it is more than noise. The light may have changed, and the camera trembled."""
    before, now = (cv2.blur(one, (3, 3)).astype(np.float32) for one in (table, picture))
    now *= np.median((before[::8, ::8] + 1) / (now[::8, ::8] + 1), axis=(0, 1))
    shade = _median(scaled(cv2.log((grey(now) + 5) / (grey(before) + 5)), 1 / 16))
    now /= tripled(cv2.resize(cv2.exp(shade), now.shape[1::-1]))
    nearby = np.ones((3, 3), np.uint8)
    change = cv2.max(now - cv2.dilate(before, nearby), cv2.erode(before, nearby) - now)
    noise = np.median(np.abs(now - before)[::8, ::8])
    blue, green, red = cv2.split(change)
    return np.asarray(cv2.max(cv2.max(blue, green), red) / max(LEAST_CHANGE, OVER_NOISE * noise))


def _outlines(mask: Mask) -> list[Floats]:
    joined = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    return list(cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def _tightened(hull: Floats, change: Floats, in_a_row: bool) -> list[Floats]:
    """Without the halo and the shadow round a card, which in a row may join it to the next."""
    inside = cv2.fillConvexPoly(np.zeros(change.shape, np.uint8), hull, 1) > 0
    parts = _outlines(inside & (change > max(1, HALO * np.percentile(change[inside], 85))))
    area = cv2.contourArea(hull)
    apart = [one for one in map(cv2.convexHull, parts) if cv2.contourArea(one) > area / 20]
    areas = list(map(cv2.contourArea, apart))
    if in_a_row and len(apart) > 1 and min(areas) > max(areas) / 2 and sum(areas) > area / 2:
        return apart
    tight = cv2.convexHull(np.concatenate(parts)) if parts else hull
    is_as_square = _filled(tight) > _filled(hull) - 0.05  # or a pale card has lost a part
    return [tight if cv2.contourArea(tight) > 0.55 * area and is_as_square else hull]


def _filled(hull: Floats) -> float:
    return float(cv2.contourArea(hull) / max(np.prod(cv2.minAreaRect(hull)[1]), 1))


def _median(plane: Floats) -> Floats:
    """Over a third of the picture's width, which is far more than a row of cards covers."""
    coded = (plane * 200 + 128).clip(0, 255).astype(np.uint8)
    return (cv2.medianBlur(coded, max(plane.shape) // 6 * 2 + 1).astype(np.float32) - 128) / 200


def _is_a_card(hull: Floats, shape: tuple[int, ...]) -> bool:
    shorter, longer = sorted(cv2.minAreaRect(hull)[1])
    is_whole = hull.min() > 0 and (hull[:, 0] < np.subtract(shape[::-1], 1)).all()
    is_filled = _filled(hull) > LEAST_FILLED
    return bool(is_whole and is_filled and shorter > NARROWEST and longer < LONGEST * shorter)


def _corners(hull: Floats) -> Floats:
    """A tilted camera sees no rectangle, and rounded corners have no point."""
    ends = hull[:, 0].astype(np.float32)
    lengths = np.linalg.norm(ends - np.roll(ends, -1, axis=0), axis=1).astype(int) + 1
    points = np.concatenate(list(map(np.linspace, ends, np.roll(ends, -1, axis=0), lengths)))
    corners = cv2.boxPoints(cv2.minAreaRect(hull))
    for _ in range(2):
        pairs = zip(corners, np.roll(corners, -1, axis=0), strict=True)
        lines = np.array([_side(points, start, end) for start, end in pairs])
        crossings = np.cross(lines, np.roll(lines, 1, axis=0))
        corners = crossings[:, :2] / crossings[:, 2:]
    offsets = corners - corners.mean(axis=0)
    corners = corners[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    return np.roll(corners, int(sides[::2].sum() > sides[1::2].sum()), axis=0)


def _side(points: Floats, start: Floats, end: Floats) -> Floats:
    """The line through the points that lie along the middle of one side."""
    along, off = ((points - start) @ np.array([end - start, (end - start)[::-1] * (1, -1)]).T).T
    square = np.sum(np.square(end - start))
    is_beside = np.abs(along / square - 0.5) < 0.33
    near = points[is_beside & (np.abs(off) < np.abs(off[is_beside]).max() / 2)]
    across, down, x, y = cv2.fitLine(near.astype(np.float32), cv2.DIST_L1, 0, 0.01, 0.01)[:, 0]
    return np.cross((x, y, 1), (x + across, y + down, 1))


def _cut(picture: Picture, corners: Floats) -> ShownCard:
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    width, height = sides[::2].mean(), sides[1::2].mean()
    size = round(width), round(height)
    upright = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size - 0.5
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), upright.astype(np.float32))
    face = cv2.warpPerspective(
        picture, warp, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    jpeg, side = as_jpeg(scaled(face, FACE_WIDTH / size[0]), is_a_face=True), max(picture.shape)
    return ShownCard(jpeg, as_outline(corners / side), float(width / side))
