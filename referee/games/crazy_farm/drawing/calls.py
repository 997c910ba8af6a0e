"""A ruling: who won, large, and where the pile goes. Nothing moves as more becomes known."""

from collections.abc import Sequence

from pygame import Rect

from referee.games.crazy_farm.views import Call, Move
from referee.ui.drawing import shapes
from referee.ui.drawing.buttons import draw_button
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_face, draw_turning_face
from referee.ui.drawing.layout import columns, fitted, inset, pack, part, rows
from referee.ui.drawing.stage import draw_big_picture, draw_stars
from referee.ui.views import Face

KIND_PICTURES = {
    "win": "winner",
    "lost": "shout",
    "tie": "tie",
    "wrong_sound": "wrong_sound",
    "no_match": "no_match",
    "annulled": "covered",
    "undecided": "undecided",
    "starts": "flip",
}
MOVE_SECONDS = 0.6


def draw_call(canvas: Canvas, call: Call, area: Rect, answers: Sequence[Face]) -> None:
    """Those who may answer a question stand where the unknown player would."""
    if call.kind == "tie" and call.faces:
        _draw_tie(canvas, call, area)
    elif call.moves or answers:
        _draw_giving(canvas, call, area, answers)
    else:
        draw_call_picture(canvas, call, area)


def draw_call_picture(canvas: Canvas, call: Call, area: Rect) -> None:
    is_won = call.kind in ("win", "wrong_sound") and bool(call.faces)
    sign = "winner" if is_won else KIND_PICTURES[call.kind]
    draw_stars(canvas, call.faces, sign, area, call.since if is_won else None)
    if call.disputed:
        draw_button(canvas, "oops", part(fitted(area), 0, 0, 0.18, 0.18))


def _draw_giving(canvas: Canvas, call: Call, area: Rect, answers: Sequence[Face]) -> None:
    if area.width < area.height:
        giver, rest = rows(area, 3, 2)
    else:
        giver, rest = columns(fitted(area, 2.3), 1, 1.3)
    draw_call_picture(canvas, call, giver)
    if answers:
        for face, cell in zip(answers, pack(rest, len(answers), gap=canvas.gap), strict=True):
            draw_face(canvas, face, canvas.panel(cell))
            canvas.touch(cell, face.key)
        return
    arrow, taker = columns(rest, 1, 1.1)
    _draw_arrow(canvas, arrow, call.since)
    _draw_taker(canvas, call, call.moves[0], fitted(taker))


def _draw_taker(canvas: Canvas, call: Call, move: Move, area: Rect) -> None:
    if move.taker is None:
        canvas.picture("help", inset(area, area.height * 0.15))
    elif move.taker == move.giver:
        draw_big_picture(canvas, "deck", area)
    elif call.turned:
        draw_turning_face(canvas, call.turned, area, call.turned_since)
    else:
        draw_face(canvas, move.taker, area)
    if call.kind == "wrong_sound":
        canvas.picture("wrong_sound", part(area, 0.55, 0.55, 0.45, 0.45))


def _draw_arrow(canvas: Canvas, area: Rect, since: float | None) -> None:
    """The pile travels along it. With no moment to start from, it points both ways."""
    area = fitted(area, 1.3)
    canvas.drawing(shapes.arrow(since is None), area)
    left = 0.28 if since is None else 0.16 * canvas.progress(since, MOVE_SECONDS)
    canvas.picture("deck", part(area, left, 0.15, 0.44, 0.7))


def _draw_tie(canvas: Canvas, call: Call, area: Rect) -> None:
    if len(call.faces) != 2:
        draw_call_picture(canvas, call, area)
        return
    divide = rows if area.width < area.height else columns
    one, between, other = divide(area, 1, 0.7, 1)
    draw_face(canvas, call.faces[0], one)
    draw_face(canvas, call.faces[1], other)
    scales, arrow = (columns if divide is rows else rows)(between, 1, 1)
    canvas.picture("tie", inset(scales, canvas.gap))
    _draw_arrow(canvas, arrow, None)
