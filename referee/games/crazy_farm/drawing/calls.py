"""A ruling. Each fact has a place of its own, so nothing moves when another becomes known."""

from collections.abc import Sequence

from pygame import Rect

from referee.games.crazy_farm.views import Call, Margin, Move
from referee.language.units import duration
from referee.messages import Text, _
from referee.ui.drawing import shapes
from referee.ui.drawing.buttons import draw_button
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_face, draw_turning_face
from referee.ui.drawing.layout import columns, cut_left, fitted, inset, middle, pack, part, rows
from referee.ui.drawing.palette import NAVY, SOFT_INK, SUN, WHITE
from referee.ui.drawing.stage import divide_stage, draw_stars
from referee.ui.views import Face

KIND_PICTURES = {
    "win": "winner",
    "lost": "shout",
    "tie": "tie",
    "wrong_sound": "wrong_sound",
    "no_match": "no_match",
    "annulled": "covered",
    "undecided": "undecided",
}
NO_CARDS_MOVE = ("annulled", "undecided")
MOVE_SECONDS = 0.6
ARROW_WIDTH = 1.3  # beside a face, whose width is 1


def draw_call(canvas: Canvas, call: Call, area: Rect, expert: bool, question: Text) -> None:
    """A question takes the last row, where who flips next will go once it is answered."""
    picture, words = divide_stage(canvas, area)
    draw_call_picture(canvas, call, picture)
    words = canvas.panel(words, WHITE)
    still = call.kind in NO_CARDS_MOVE and not call.moves
    if canvas.flat and words.width > 2 * words.height:  # one of the table layout's two halves
        left, right = columns(words, 5, 4, gap=canvas.gap)
        title, remark = rows(left, 2, 1)
        moves, foot = rows(right, 3, 2, gap=canvas.px(4))
    else:
        shares = (60, 15, 0, 25) if still else (27, 15, 34, 24)
        title, remark, moves, foot = rows(words, *shares, gap=canvas.px(4))
    canvas.text(call.title, title, 66)
    if call.cheer and not call.margin:
        canvas.text(call.cheer, remark, 32, NAVY)
    draw_margin(canvas, call.margin, remark)
    draw_moves(canvas, call.moves, moves, call.since)
    if question:
        draw_question(canvas, question, middle(foot, foot.width * 0.8))
        return
    flips_next, turned = columns(foot, 3, 2, gap=canvas.gap)
    if not (expert or call.turned):
        flips_next = middle(foot, max(flips_next.width, canvas.px(240)))
    if call.flips_next or any(move.taker is None for move in call.moves):
        _draw_flips_next(canvas, call.flips_next, flips_next)
    if call.turned:
        _draw_turned(canvas, call.turned, turned, call.turned_since)


def draw_call_picture(canvas: Canvas, call: Call, area: Rect) -> None:
    cheering_since = call.since if call.kind == "win" else None
    draw_stars(canvas, call.faces, KIND_PICTURES[call.kind], area, cheering_since)
    if call.disputed:
        draw_button(canvas, "oops", part(fitted(area), 0, 0, 0.2, 0.2))


def draw_margin(canvas: Canvas, margin: Margin | None, area: Rect) -> None:
    if margin is None:
        return
    side = min(area.height, area.width // 9)
    prints, words = cut_left(area, side * max(margin.steps, 1), canvas.px(4))
    for place in pack(prints, margin.steps or 1):
        canvas.picture("hoofprint" if margin.steps else "timer", place)
    words, exact = columns(words, 2, 1, gap=canvas.gap)
    canvas.text(margin.words, words, 30, NAVY, centred=False)
    canvas.text(duration(margin.ms), exact, 20, SOFT_INK)


def draw_moves(canvas: Canvas, moves: Sequence[Move], area: Rect, since: float) -> None:
    """Faces joined by arrows, along which the cards travel. A swap is one arrow both ways."""
    if not moves:
        return
    swap = len(moves) == 2 and moves[0] == Move(moves[1].taker or moves[1].giver, moves[1].giver)
    chain = [moves[0].giver, *(move.taker for move in (moves[:1] if swap else moves))]
    arrow = ARROW_WIDTH if len(moves) <= 2 else ARROW_WIDTH / 2
    shares = [1, *(arrow, 1) * (len(chain) - 1)]
    cells = columns(fitted(area, sum(shares)), *shares)
    for face, cell in zip(chain, cells[::2], strict=True):
        _draw_someone(canvas, face, cell)
    left = 0.26 if swap else 0.14 * canvas.progress(since, MOVE_SECONDS)
    for cell in cells[1::2]:
        canvas.drawing(shapes.arrow(swap), cell)
        canvas.picture("deck", part(cell, left, 0.15, 0.48, 0.7))


def _draw_someone(canvas: Canvas, face: Face | None, area: Rect) -> None:
    if face:
        draw_face(canvas, face, area)
    else:
        canvas.picture("help", inset(fitted(area), area.height * 0.09))


def draw_question(canvas: Canvas, question: Text, area: Rect) -> None:
    canvas.captioned("help", question, canvas.panel(area, SUN, SUN), 32)


def _draw_flips_next(canvas: Canvas, face: Face | None, area: Rect) -> None:
    inside = canvas.panel(area)
    picture, words = cut_left(inside, min(inside.height, inside.width // 3))
    _draw_someone(canvas, face, picture)
    canvas.captioned("flip", _("flips next"), words, 26)


def _draw_turned(canvas: Canvas, face: Face, area: Rect, since: float) -> None:
    before, sign, after = columns(fitted(canvas.panel(area), 2.5), 0.8, 0.7, 1)
    if face.other_side:
        canvas.picture(face.other_side, before, faded=True)
    canvas.picture("redo", inset(sign, canvas.px(2)))
    draw_turning_face(canvas, face, after, since)
