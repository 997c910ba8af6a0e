"""Crazy Farm's cards. Each pattern has its own colour, so cards that look alike do match."""

import math
from functools import lru_cache

from pygame import Rect

from referee.messages import _
from referee.ui.drawing import shapes
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.layout import around, fitted, inset, middle, rows
from referee.ui.drawing.palette import FADED, INK, NAVY, RED, SOFT_INK, SUN, SUNLIGHT, WHITE
from referee.ui.drawing.sprites import artwork

# None is a seat's colour, so that no card seems to belong to a player. All are about as dark.
PATTERN_INKS = {
    "a": "#c42a86",
    "b": "#0b7f86",
    "c": "#cc5500",
    "d": "#33478f",
    "e": "#66730a",
    "f": "#8a4b2a",
    "g": "#4d4d57",
}
PATTERN_SIZE = 60, 84  # of each pattern's artwork
DISC_SHARE = 0.6  # of a card's shorter side
WIDEST_DISC = 160
DIGIT_SHARE = 0.27

_RING = [(math.cos(turn * math.pi / 3), math.sin(turn * math.pi / 3)) for turn in range(6)]
_CORNERS = [(across, down) for across in (-0.7, 0.7) for down in (-0.7, 0.7)]
# As on a die, and each looks the same upside down. Seven is a flower.
_DOTS = {
    "1": [(0.0, 0.0)],
    "2": [(-0.55, 0.55), (0.55, -0.55)],
    "3": [(-0.72, 0.72), (0.0, 0.0), (0.72, -0.72)],
    "4": [(across * 0.88, down * 0.88) for across, down in _CORNERS],
    "5": [*_CORNERS, (0.0, 0.0)],
    "6": [(across, down) for across in (-0.5, 0.5) for down in (-0.94, 0.0, 0.94)],
    "7": [*_RING, (0.0, 0.0)],
}


def draw_card(canvas: Canvas, card: str, area: Rect) -> None:
    """A card such as "4c" or "crazy", or the empty place ("") where a pile will be.

    It fills its area. The number is in dots, which read alike from every seat, and in a corner.
    """
    side = min(area.size)
    radius, border = side // 12, canvas.px(3)
    ink = PATTERN_INKS.get(card[1:], SOFT_INK)
    canvas.rounded(area, ink, radius)
    face = {"": FADED, "crazy": SUNLIGHT}.get(card, WHITE)
    canvas.rounded(inset(area, border), face, radius - border)
    inside = inset(area, side * 0.05)
    if card == "crazy":
        name, barn, _beneath = rows(inside, 2, 6, 1)
        canvas.drawing(shapes.burst(SUN, RED), barn)
        canvas.picture("barn", inset(fitted(barn), min(barn.size) * 0.17))
        canvas.text(_("Crazy Farm"), name, 44, RED)
    elif card and min(inside.size) > 0:
        canvas.drawing(_pattern(card[1], round(inside.width / inside.height, 3)), inside)
        across = min(side * DISC_SHARE, canvas.px(WIDEST_DISC))
        _draw_dots(canvas, card[0], middle(area, across, across), ink)
        corner = Rect(area.topleft, (side * DIGIT_SHARE,) * 2)
        canvas.panel(corner, WHITE, ink, 3)
        canvas.text(card[0], corner, 90)


def _draw_dots(canvas: Canvas, number: str, disc: Rect, ink: str) -> None:
    canvas.pill(disc, WHITE, ink, 3)
    reach, size = disc.width * 0.3, disc.width * (0.34 if number == "1" else 0.225)
    for across, down in _DOTS[number]:
        centre = (disc.centerx + across * reach, disc.centery + down * reach)
        canvas.rounded(around(centre, size, size), INK)


@lru_cache(maxsize=128)
def _pattern(pattern: str, aspect: float) -> str:
    """The middle of the artwork, cut to the card's shape. A wide card has it lying down."""
    whole_width, whole_height = PATTERN_SIZE
    tall = min(aspect, 1 / aspect)
    width, height = min(whole_width, whole_height * tall), min(whole_height, whole_width / tall)
    centred = f"translate({-whole_width / 2} {-whole_height / 2})"
    if aspect > 1:
        width, height, centred = height, width, f"rotate(90) {centred}"
    opening, _end, body = artwork(f"pattern_{pattern}").partition(">")
    opening = opening.replace(f"0 0 {whole_width} {whole_height}", f"0 0 {width} {height}")
    placed = f'<g transform="translate({width / 2} {height / 2}) {centred}">'
    cut = f"{opening}>{placed}{body.replace('</svg>', '</g></svg>')}"
    return cut.replace(NAVY, PATTERN_INKS[pattern])
