"""Ways to divide a rectangle. None of them changes the rectangle that it is given."""

import math
from itertools import accumulate, pairwise

from pygame import Rect


def columns(area: Rect, *shares: float, gap: int = 0) -> list[Rect]:
    spans = _spans(area.left, area.width, shares, gap)
    return [Rect(left, area.top, width, area.height) for left, width in spans]


def rows(area: Rect, *shares: float, gap: int = 0) -> list[Rect]:
    spans = _spans(area.top, area.height, shares, gap)
    return [Rect(area.left, top, area.width, height) for top, height in spans]


def _spans(start: int, length: int, shares: tuple[float, ...], gap: int) -> list[tuple[int, int]]:
    scale = max(0, length - gap * (len(shares) - 1)) / (sum(shares) or 1)
    edges = [round(edge * scale) for edge in accumulate(shares, initial=0.0)]
    return [
        (start + near + gap * place, far - near)
        for place, (near, far) in enumerate(pairwise(edges))
    ]


def cut_top(area: Rect, height: float, gap: int = 0) -> list[Rect]:
    """The piece cut off, then the rest; and likewise for the other three sides."""
    return rows(area, height, max(0, area.height - height - gap), gap=gap)


def cut_bottom(area: Rect, height: float, gap: int = 0) -> list[Rect]:
    return rows(area, max(0, area.height - height - gap), height, gap=gap)[::-1]


def cut_left(area: Rect, width: float, gap: int = 0) -> list[Rect]:
    return columns(area, width, max(0, area.width - width - gap), gap=gap)


def cut_right(area: Rect, width: float, gap: int = 0) -> list[Rect]:
    return columns(area, max(0, area.width - width - gap), width, gap=gap)[::-1]


def around(centre: tuple[float, float], width: float, height: float) -> Rect:
    width, height = round(width), round(height)
    return Rect(round(centre[0] - width / 2), round(centre[1] - height / 2), width, height)


def middle(area: Rect, width: float = math.inf, height: float = math.inf) -> Rect:
    """The middle of an area, no larger than this."""
    centre = (area.left + area.width / 2, area.top + area.height / 2)
    return around(centre, max(0, min(width, area.width)), max(0, min(height, area.height)))


def inset(area: Rect, margin: float) -> Rect:
    return middle(area, area.width - 2 * margin, area.height - 2 * margin)


def fitted(area: Rect, aspect: float = 1) -> Rect:
    """The largest rectangle in an area that is `aspect` times as wide as it is high."""
    return middle(area, area.height * aspect, area.width / aspect)


def part(area: Rect, left: float, top: float, width: float, height: float) -> Rect:
    """A part of an area, given in fractions of it."""
    return Rect(
        area.left + round(left * area.width),
        area.top + round(top * area.height),
        round(width * area.width),
        round(height * area.height),
    )


def grid(area: Rect, count: int, across: int, gap: int = 0) -> list[Rect]:
    """Equal cells in reading order. A short last row is centred."""
    if not count:
        return []
    down = math.ceil(count / across)
    width = max(0, (area.width - gap * (across - 1)) // across)
    height = max(0, (area.height - gap * (down - 1)) // down)
    cells = []
    for place in range(count):
        row, column = divmod(place, across)
        in_row = min(across, count - row * across)
        left = area.left + (area.width - in_row * (width + gap) + gap) // 2
        top = area.top + row * (height + gap)
        cells.append(Rect(left + column * (width + gap), top, width, height))
    return cells


def pack(area: Rect, count: int, aspect: float = 1, gap: int = 0, give: float = 1) -> list[Rect]:
    """The largest cells of about this aspect, gathered in the middle of the area.

    A cell may be `give` times wider or higher than its aspect asks, to use up spare room.
    """
    if not count:
        return []
    trials = {across: grid(area, count, across, gap)[0] for across in range(count, 0, -1)}
    across = max(trials, key=lambda across: fitted(trials[across], aspect).width)
    down = math.ceil(count / across)
    across = math.ceil(count / down)
    cell = fitted(trials[across], aspect)
    width = (cell.width * give + gap) * across - gap
    height = (cell.height * give + gap) * down - gap
    return grid(middle(area, width, height), count, across, gap)
