"""What the box takes each top card for."""

from collections.abc import Sequence

from pygame import Rect

from referee.games.crazy_farm.views import SeenTop
from referee.rules.crazy_farm.cards import HIDDEN
from referee.ui.drawing import shapes
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.layout import columns, cut_bottom, fitted, pack
from referee.ui.drawing.palette import FADED
from referee.ui.drawing.photos import CARD_ASPECT, draw_photo


def draw_seen_tops(canvas: Canvas, tops: Sequence[SeenTop], area: Rect) -> Rect:
    """Along the foot of an area. Returns the room left above."""
    if not tops:
        return area
    strip, rest = cut_bottom(area, min(canvas.px(66), area.height // 4), canvas.px(4))
    for top, cell in zip(tops, pack(strip, len(tops), 1.25, canvas.px(14)), strict=True):
        seat, card = columns(cell, 2, 3, gap=canvas.px(2))
        canvas.drawing(shapes.seat_shape(top.seat), seat)
        if top.photo:
            draw_photo(canvas, top.photo, card)
            continue
        inside = canvas.panel(fitted(card, CARD_ASPECT), FADED)
        if top.card == HIDDEN:
            canvas.picture("help", inside)
    return rest
