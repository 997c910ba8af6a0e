"""The box's buttons, drawn the same wherever they appear."""

from pygame import Rect

from referee.ui.drawing import shapes
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.layout import cut_bottom, cut_left, fitted, inset, middle
from referee.ui.drawing.palette import INK, SOFT_INK, WHITE
from referee.ui.views import Button

CONTROLS = ("barn", "oops", "menu")


def draw_button(canvas: Canvas, button: Button, area: Rect) -> None:
    square = fitted(area)
    if isinstance(button, int):
        canvas.drawing(shapes.seat_buzzer(button), square)
    elif button in CONTROLS:
        canvas.pill(square, WHITE, INK, 3)
        canvas.picture(button, inset(square, square.width * 0.16))
    else:
        canvas.picture(button, square)


def draw_button_and_key(canvas: Canvas, button: Button, area: Rect) -> None:
    """On a laptop the key goes beside the button, or beneath it where that leaves more room."""
    if button in canvas.keys:
        if area.width >= 2 * area.height:
            both = middle(area, area.height + _key_width(canvas, button, area) + canvas.gap)
            area, cap = cut_left(both, area.height)
        else:
            cap, area = cut_bottom(area, min(area.height * 0.4, canvas.px(24)))
        draw_key(canvas, button, cap)
    draw_button(canvas, button, area)


def draw_key(canvas: Canvas, button: Button, area: Rect) -> None:
    if button in canvas.keys:
        cap = middle(area, _key_width(canvas, button, area), _key_height(canvas, area))
        canvas.rounded(cap, SOFT_INK, cap.height // 4)
        canvas.text(canvas.keys[button], middle(cap, cap.width - canvas.px(4)), 19, WHITE)


def _key_height(canvas: Canvas, area: Rect) -> int:
    return min(area.height, canvas.px(26))


def _key_width(canvas: Canvas, button: Button, area: Rect) -> float:
    return _key_height(canvas, area) * (0.6 + 0.45 * len(canvas.keys[button]))
