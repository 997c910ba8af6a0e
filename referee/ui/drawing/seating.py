"""The screens before a game: taking seats, and the roll call."""

from pygame import Rect

from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_players
from referee.ui.drawing.layout import columns, cut_bottom, inset, middle
from referee.ui.drawing.palette import PAPER, SOFT_INK
from referee.ui.drawing.shapes import seat_shape
from referee.ui.drawing.stage import draw_big_picture
from referee.ui.drawing.widgets import draw_heading, draw_line, draw_meter
from referee.ui.views import Seats, Turn


def draw_seats(canvas: Canvas, seats: Seats, area: Rect) -> None:
    area = draw_heading(canvas, seats.title, area, seats.picture)
    if seats.meter:
        meter, area = cut_bottom(area, canvas.px(48), canvas.gap)
        draw_meter(canvas, seats.meter, meter)
    draw_players(canvas, seats.faces, draw_line(canvas, seats.line, area), seats.chosen)


def draw_turn(canvas: Canvas, turn: Turn, area: Rect) -> None:
    """One animal, and under it the player's shape on its way along a track."""
    words = turn.line or turn.warning or turn.title
    area = draw_heading(canvas, words, area, "teach" if turn.is_replay else "shout")
    track, area = cut_bottom(area, canvas.px(48), canvas.gap // 2)
    _draw_track(canvas, turn, track)
    if turn.animal:
        draw_big_picture(canvas, turn.animal, area.inflate(canvas.gap, canvas.gap))
    else:
        canvas.drawing(seat_shape(turn.face.seat), inset(area, 2 * canvas.gap))


def _draw_track(canvas: Canvas, turn: Turn, area: Rect) -> None:
    canvas.pill(area, PAPER, SOFT_INK, 3)
    for step, cell in enumerate(columns(inset(area, canvas.px(5)), *[1] * (turn.wanted + 1))):
        spot = middle(cell, cell.height, cell.height)
        if step == turn.given:
            canvas.drawing(seat_shape(turn.face.seat), spot)
        elif step < turn.given or step == turn.wanted:
            canvas.picture("yes" if step < turn.given else "flag", spot)
        else:
            canvas.pill(inset(spot, spot.width // 3), SOFT_INK, SOFT_INK)
