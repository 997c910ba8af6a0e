"""Crazy Farm's cards. Each is in its player's colour, so no colour can suggest a match."""

from functools import cache

from pygame import Rect

from referee.messages import _
from referee.ui.drawing import shapes
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.layout import fitted, inset, middle, rows
from referee.ui.drawing.palette import (
    FADED,
    INK,
    NAVY,
    PAPER_EDGE,
    RED,
    SEAT_INKS,
    SUN,
    SUNLIGHT,
    WHITE,
)
from referee.ui.drawing.sprites import artwork

CARD_ASPECT = 0.74
NUMBER_SIZE = 190


def draw_card(canvas: Canvas, card: str, area: Rect, seat: int, angle: int = 0) -> None:
    """A card such as "4c" or "crazy", or the empty place ("") where a pile will be.

    Only the number turns by `angle`, since a pattern is easiest to match when it lies alike.
    """
    if not card:
        canvas.panel(area, FADED, PAPER_EDGE)
        return
    radius, border = area.width // 10, canvas.px(2.6)
    canvas.rounded(area, INK, radius)
    canvas.rounded(inset(area, border), SUNLIGHT if card == "crazy" else WHITE, radius - border)
    inside = inset(area, area.width * 0.06)
    if card == "crazy":
        barn, name = rows(inside, 5, 2)
        canvas.drawing(shapes.burst(SUN, RED), barn)
        canvas.picture("barn", inset(fitted(barn), barn.width * 0.17))
        canvas.text(_("Crazy Farm"), name, 44, RED)
        return
    number, pattern = card[0], card[1]
    canvas.drawing(_pattern(pattern, seat), inside)
    spot = middle(area, area.width * 0.56, area.width * 0.56)
    canvas.pill(spot, WHITE, SEAT_INKS[seat], 3)
    canvas.text(number, spot.inflate(0, spot.height // 10), NUMBER_SIZE, INK, angle=angle)


@cache
def _pattern(pattern: str, seat: int) -> str:
    return artwork(f"pattern_{pattern}").replace(NAVY, SEAT_INKS[seat])
