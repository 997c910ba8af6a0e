"""A ruling. Each fact has a place of its own, so nothing moves when another becomes known."""

from collections.abc import Sequence

from pygame import Rect

from referee.games.crazy_farm.views import Call, Move
from referee.language.units import duration
from referee.messages import Text, _
from referee.ui.drawing import shapes
from referee.ui.drawing.buttons import draw_button
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_face, draw_turning_face
from referee.ui.drawing.layout import columns, cut_left, fitted, inset, middle, part, rows
from referee.ui.drawing.palette import SUN
from referee.ui.drawing.stage import divide_stage, draw_stars
from referee.ui.views import Face

KIND_PICTURES = {
    "win": "winner",
    "tie": "tie",
    "wrong_sound": "wrong_sound",
    "no_match": "no_match",
    "annulled": "covered",
    "undecided": "undecided",
}
NO_CARDS_MOVE = ("annulled", "undecided")
MOVE_SECONDS = 0.9
ARROW_WIDTH = 1.3  # beside a face, whose width is 1


def draw_call(canvas: Canvas, call: Call, area: Rect, expert: bool, question: Text) -> None:
    """A question takes the last row, where who flips next will go once it is answered."""
    picture, words = divide_stage(canvas, area)
    draw_call_picture(canvas, call, picture)
    still = call.kind in NO_CARDS_MOVE and not call.moves
    shares = (63, 12, 0, 25) if still else (27, 12, 36, 25)
    title, margin, moves, foot = rows(words, *shares, gap=canvas.px(4))
    canvas.text(call.title, title, 66)
    draw_margin(canvas, call, margin)
    draw_moves(canvas, call.moves, moves, call.since)
    if question:
        draw_question(canvas, question, middle(foot, foot.width * 0.8))
        return
    flips_next, turned = columns(foot, 3, 2, gap=canvas.gap)
    if not (expert or call.turned):
        flips_next = middle(foot, flips_next.width)
    if call.flips_next:
        _draw_flips_next(canvas, call.flips_next, flips_next)
    if call.turned:
        _draw_turned(canvas, call.turned, turned, call.turned_since)


def draw_call_picture(canvas: Canvas, call: Call, area: Rect) -> None:
    cheering_since = call.since if call.kind == "win" else None
    draw_stars(canvas, call.faces, KIND_PICTURES[call.kind], area, cheering_since)
    if call.disputed:
        draw_button(canvas, "oops", part(fitted(area), 0, 0, 0.2, 0.2))


def draw_margin(canvas: Canvas, call: Call, area: Rect) -> None:
    if call.margin_ms is not None:
        words = _("by {gap}") if call.kind == "win" else _("{gap} apart")
        canvas.captioned("timer", words(gap=duration(call.margin_ms)), area, 28)


def draw_moves(canvas: Canvas, moves: Sequence[Move], area: Rect, since: float) -> None:
    """Faces joined by arrows, along which the cards travel. A swap is one arrow both ways."""
    if not moves:
        return
    seats = [(move.giver.seat, move.taker.seat) for move in moves]
    swap = len(moves) == 2 and seats[0] == seats[1][::-1]
    chain = _chain(moves[:1] if swap else moves)
    arrow = ARROW_WIDTH if len(moves) <= 2 else ARROW_WIDTH / 2
    shares = [1 if link else arrow for link in chain]
    travelled = canvas.progress(since, MOVE_SECONDS)
    for link, cell in zip(chain, columns(fitted(area, sum(shares)), *shares), strict=True):
        if link:
            draw_face(canvas, link, cell)
            continue
        canvas.drawing(shapes.arrow(swap), cell)
        left = 0.26 if swap else 0.14 * travelled
        canvas.picture("deck", part(cell, left, 0.15, 0.48, 0.7))


def _chain(moves: Sequence[Move]) -> list[Face | None]:
    """The faces in order, with None for each arrow. A taker who gives next appears once."""
    chain: list[Face | None] = []
    last_taker = None
    for move in moves:
        if move.giver.seat != last_taker:
            chain.append(move.giver)
        chain += [None, move.taker]
        last_taker = move.taker.seat
    return chain


def draw_question(canvas: Canvas, question: Text, area: Rect) -> None:
    canvas.captioned("help", question, canvas.panel(area, SUN, SUN), 32)


def _draw_flips_next(canvas: Canvas, face: Face, area: Rect) -> None:
    inside = canvas.panel(area)
    picture, words = cut_left(inside, min(inside.height, inside.width // 3))
    draw_face(canvas, face, picture)
    canvas.captioned("flip", _("flips next"), words, 26)


def _draw_turned(canvas: Canvas, face: Face, area: Rect, since: float) -> None:
    before, sign, after = columns(fitted(canvas.panel(area), 2.5), 0.8, 0.7, 1)
    if face.other_side:
        canvas.picture(face.other_side, before, faded=True)
    canvas.picture("redo", inset(sign, canvas.px(2)))
    draw_turning_face(canvas, face, after, since)
