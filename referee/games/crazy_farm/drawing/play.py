"""Crazy Farm with real cards."""

from pygame import Rect

from referee.games.crazy_farm.drawing.calls import draw_call, draw_question
from referee.games.crazy_farm.drawing.tokens import draw_tokens
from referee.games.crazy_farm.views import Call, Play
from referee.messages import _
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_players
from referee.ui.drawing.layout import columns, cut_bottom, cut_right, middle, rows
from referee.ui.drawing.stage import draw_notice
from referee.ui.views import Face


def draw_play(canvas: Canvas, play: Play, area: Rect) -> None:
    if canvas.flat:
        _draw_for_both_sides(canvas, play, area)
        return
    players, stage = cut_bottom(area, canvas.px(116), canvas.gap)
    if canvas.portrait:
        status, stage = cut_bottom(stage, canvas.px(56), canvas.gap)
    else:
        status, players = cut_right(players, canvas.px(150), canvas.gap)
    draw_players(canvas, play.faces, players)
    _draw_status(canvas, play, status)
    _draw_stage(canvas, play, stage)


def _draw_for_both_sides(canvas: Canvas, play: Play, area: Rect) -> None:
    """The ruling faces each long side, with the players' animals and the tokens between."""
    across = canvas.px(64)
    half = (area.height - across) / 2
    far, between, near = rows(area, half, across, half, gap=canvas.px(4))
    _draw_stage(canvas, play, near)
    canvas.repeat_upside_down(near, middle(far, *near.size))
    players, status = columns(between, 2, 1, gap=canvas.gap)
    faces = (Face(f.seat, f.picture, key=f.key, other_side=f.other_side) for f in play.faces)
    draw_players(canvas, tuple(faces), players)
    _draw_status(canvas, play, status)


def _draw_status(canvas: Canvas, play: Play, area: Rect) -> None:
    inside = canvas.panel(area)
    tokens, ready = (columns if inside.width > 3 * inside.height else rows)(inside, 6, 5)
    draw_tokens(canvas, play.tokens, tokens)
    picture, word = ("buzzer", _("Ready")) if play.ready else ("wait", _("Wait"))
    canvas.captioned(picture, word, ready, 26)


def _draw_stage(canvas: Canvas, play: Play, stage: Rect) -> None:
    if isinstance(play.call, Call):
        expert = any(face.other_side for face in play.faces)
        draw_call(canvas, play.call, stage, expert, play.question)
        return
    if play.question:
        question, stage = cut_bottom(stage, canvas.px(60))
        draw_question(canvas, play.question, question)
    draw_notice(canvas, play.call, stage)
