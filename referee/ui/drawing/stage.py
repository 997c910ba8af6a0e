"""A big picture beside a few words: how notices, rulings and results are all shown."""

import math
from collections.abc import Sequence

from pygame import Rect

from referee.ui.drawing import shapes
from referee.ui.drawing.buttons import draw_button_and_key
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_face
from referee.ui.drawing.layout import columns, cut_left, fitted, inset, middle, pack, part, rows
from referee.ui.drawing.palette import WHITE
from referee.ui.drawing.widgets import draw_heading, draw_line
from referee.ui.views import Face, Notice

HOP_SECONDS = 0.6
HOPS = 2


def divide_stage(canvas: Canvas, area: Rect) -> list[Rect]:
    """Room for the picture, and for the words."""
    if area.width < 1.15 * area.height:
        return rows(area, 1, 1, gap=canvas.gap)
    return cut_left(area, min(area.width * 0.4, area.height * 1.3), canvas.gap)


def draw_stars(
    canvas: Canvas, faces: Sequence[Face], sign: str, area: Rect, cheering_since: float | None
) -> None:
    """The players in the big picture, with a sign that says why. Winners hop on their shape."""
    if not faces:
        draw_big_picture(canvas, sign, area)
        return
    *cells, beside = _gather(area, len(faces))
    for face, cell in zip(faces, cells, strict=True):
        if cheering_since is not None:
            canvas.drawing(shapes.seat_plate(face.seat), cell)
            bounce = _bounce(canvas.progress(cheering_since, HOP_SECONDS))
            cell = inset(cell, cell.height * 0.17).move(0, -int(bounce * cell.height * 0.06))
            canvas.picture(face.picture, cell)
        else:
            draw_face(canvas, face, cell)
    canvas.picture(sign, beside)


def _bounce(progress: float) -> float:
    return abs(math.sin(progress * HOPS * math.pi))


def _gather(area: Rect, count: int) -> list[Rect]:
    """A place for each face, then one for the sign."""
    if count == 1:
        square = fitted(area)
        return [square, part(square, 0.66, 0.66, 0.34, 0.34)]
    if count == 2:
        sign, faces = rows(fitted(area, 1.2), 2, 3)
        return [*columns(faces, 1, 1), sign]
    return pack(area, count + 1)


def draw_big_picture(canvas: Canvas, picture: str, area: Rect) -> None:
    spot = inset(fitted(area), canvas.gap)
    canvas.rounded(spot, WHITE)
    canvas.picture(picture, inset(spot, spot.width * 0.13))


def draw_subject(canvas: Canvas, notice: Notice, area: Rect) -> None:
    """A notice's picture, as large as can be, and then the button that the box is waiting for."""
    if notice.button is None:
        draw_big_picture(canvas, notice.picture, area)
        return
    is_tall = area.width < area.height
    picture, rest = rows(area, 3, 2) if is_tall else columns(fitted(area, 2), 1, 1)
    arrow, button = columns(rest, 1, 2)
    draw_big_picture(canvas, notice.picture, picture)
    canvas.picture("next", inset(arrow, canvas.gap))
    button = fitted(button)
    margin = button.width * 0.1 * (1 - _bounce(canvas.answering()))
    draw_button_and_key(canvas, notice.button, inset(button, margin))


def draw_notice(canvas: Canvas, notice: Notice, area: Rect) -> None:
    if notice.button is not None:
        area = draw_heading(canvas, notice.title, area)
        draw_subject(canvas, notice, draw_line(canvas, notice.line, area) if notice.line else area)
        return
    picture, words = divide_stage(canvas, area)
    draw_big_picture(canvas, notice.picture, picture)
    words, gap = inset(words, canvas.gap), canvas.px(16)
    room = max(0, words.height - 2 * gap)
    title = canvas.measure(notice.title, middle(words, height=room / (1 + bool(notice.line))), 64)
    line = canvas.measure(notice.line, middle(words, height=room - title.height), 34)
    both = middle(words, height=title.height + line.height + 2 * gap)
    above, below, _spare = rows(both, title.height, line.height, 0, gap=gap)
    canvas.text(notice.title, above, 64)
    canvas.text(notice.line, below, 34)
