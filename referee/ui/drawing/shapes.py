"""Drawings that take a colour or a size from the program, as SVG."""

import math
from functools import cache

from referee.rules.seats import SHAPES
from referee.ui.drawing.palette import (
    FAR_HILL,
    GRASS,
    INK,
    SEAT_COLOURS,
    SEAT_INKS,
    SEAT_TINTS,
    WHITE,
)


def _svg(body: str, width: int = 100, height: int = 100) -> str:
    return f'<svg viewBox="0 0 {width} {height}" stroke-linejoin="round">{body}</svg>'


def _star(points: int, outer: float, inner: float, centre_y: float = 50) -> str:
    corners = []
    for corner in range(2 * points):
        radius = inner if corner % 2 else outer
        angle = math.pi * corner / points
        x, y = 50 + radius * math.sin(angle), centre_y - radius * math.cos(angle)
        corners.append(f"{x:.1f} {y:.1f}")
    return f"M{' L'.join(corners)}Z"


_OUTLINES = {
    "circle": "M12 50 A38 38 0 1 1 88 50 A38 38 0 1 1 12 50Z",
    "square": "M16 16 H84 V84 H16Z",
    "triangle": "M50 10 L92 84 H8Z",
    "diamond": "M50 6 L86 50 L50 94 L14 50Z",
    "star": _star(5, 46, 22, centre_y=54),
}


@cache
def seat_shape(seat: int) -> str:
    outline = _OUTLINES[SHAPES[seat]]
    return _svg(
        f'<path d="{outline}" fill="{WHITE}" stroke="{WHITE}" stroke-width="12"/>'
        f'<path d="{outline}" fill="{SEAT_COLOURS[seat]}" stroke="{INK}" stroke-width="6"/>'
    )


@cache
def seat_plate(seat: int) -> str:
    """A seat's shape, to stand a winner on."""
    outline = _OUTLINES[SHAPES[seat]]
    return _svg(
        f'<path d="{outline}" fill="{WHITE}" stroke="{WHITE}" stroke-width="11"/>'
        f'<path d="{outline}" fill="{SEAT_TINTS[seat]}" stroke="{SEAT_INKS[seat]}"'
        ' stroke-width="5"/>'
    )


@cache
def seat_buzzer(seat: int) -> str:
    return _svg(
        f'<g stroke="{INK}" stroke-width="4">'
        f'<path d="M9 74 C5 -8 95 -8 91 74Z" fill="{SEAT_COLOURS[seat]}"/>'
        '<rect x="3" y="72" width="94" height="17" rx="7" fill="#5f6773"/>'
        f'<path d="{_OUTLINES[SHAPES[seat]]}" fill="{WHITE}" stroke-width="6"'
        ' transform="translate(25 19) scale(.5)"/></g>'
    )


@cache
def burst(fill: str, edge: str) -> str:
    return _svg(f'<path d="{_star(16, 49, 41)}" fill="{fill}" stroke="{edge}" stroke-width="1.5"/>')


@cache
def disc(fill: str) -> str:
    return _svg(f'<circle cx="50" cy="50" r="50" fill="{fill}"/>')


@cache
def arrow(both_ways: bool) -> str:
    tail = "H30 V47 L3 25 L30 3 V15Z" if both_ways else "H4 V15Z"
    outline = f"M70 15 V3 L97 25 L70 47 V35 {tail}"
    return _svg(f'<path d="{outline}" fill="{WHITE}" stroke="{INK}" stroke-width="4"/>', height=50)


def hills(width: int, height: int) -> str:
    return _svg(
        f'<g transform="scale({width / 100} {height / 100})">'
        f'<path d="M0 30 Q20 -15 46 25 T100 10 V100 H0Z" fill="{FAR_HILL}"/>'
        f'<path d="M0 62 Q28 40 56 56 T100 48 V100 H0Z" fill="{GRASS}"/></g>',
        width,
        height,
    )
