"""Crazy Farm with real cards: one large picture, under a few words."""

from pygame import Rect

from referee.games.crazy_farm.drawing.calls import draw_call
from referee.games.crazy_farm.drawing.seen import draw_seen_tops
from referee.games.crazy_farm.drawing.tokens import draw_tokens
from referee.games.crazy_farm.views import Call, Play
from referee.ui.drawing import shapes
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.layout import cut_bottom, cut_left, cut_right, cut_top, pack
from referee.ui.drawing.sprites import artwork
from referee.ui.drawing.stage import draw_subject


def draw_play(canvas: Canvas, play: Play, area: Rect) -> None:
    """On a flat display the words face both long sides of the table."""
    if canvas.flat:
        heading, area = cut_bottom(area, canvas.px(56), canvas.px(2))
        far, area = cut_top(area, heading.height, canvas.px(2))
        _draw_heading(canvas, play, heading)
        canvas.repeat_upside_down(heading, far)
    else:
        heading, area = cut_top(area, canvas.px(72), canvas.px(2))
        _draw_heading(canvas, play, heading)
    area = draw_seen_tops(canvas, play.tops, area)
    if isinstance(play.call, Call):
        draw_call(canvas, play.call, area, play.answers)
    else:
        draw_subject(canvas, play.call, area)


def _draw_heading(canvas: Canvas, play: Play, area: Rect) -> None:
    side = min(canvas.px(132), area.width // 4)
    tokens, area = cut_right(area, side, canvas.gap)
    status, words = cut_left(area, side / 2 if canvas.portrait else side, canvas.gap)
    draw_tokens(canvas, play.tokens, tokens)
    _draw_status(canvas, play, status)
    canvas.text(play.question or play.call.title, words, 62)


def _draw_status(canvas: Canvas, play: Play, area: Rect) -> None:
    """The buzzers that are lit, for a table whose own have no lights, and whether to wait."""
    signs = [shapes.seat_buzzer(seat) for seat in sorted(canvas.lit)]
    if not play.ready and isinstance(play.call, Call):
        signs.append(artwork("wait"))
    for sign, cell in zip(signs, pack(area, max(len(signs), 2), gap=canvas.px(2)), strict=False):
        canvas.drawing(sign, cell)
