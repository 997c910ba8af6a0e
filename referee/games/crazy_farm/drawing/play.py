"""Crazy Farm with real cards."""

from pygame import Rect

from referee.games.crazy_farm.drawing.calls import draw_call, draw_question
from referee.games.crazy_farm.drawing.tokens import draw_tokens
from referee.games.crazy_farm.views import Call, Play
from referee.messages import _
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_players
from referee.ui.drawing.layout import columns, cut_bottom, cut_right, rows
from referee.ui.drawing.stage import draw_notice


def draw_play(canvas: Canvas, play: Play, area: Rect) -> None:
    players, stage = cut_bottom(area, canvas.px(116), canvas.gap)
    if canvas.portrait:
        status, stage = cut_bottom(stage, canvas.px(48), canvas.gap)
        tokens, ready = columns(status, 1, 1)
    else:
        status, players = cut_right(players, canvas.px(140), canvas.gap)
        tokens, ready = rows(status, 3, 2)
    draw_players(canvas, play.faces, players)
    draw_tokens(canvas, play.tokens, tokens)
    picture, word = ("buzzer", _("Ready")) if play.ready else ("wait", _("Wait"))
    canvas.captioned(picture, word, ready, 26)
    if isinstance(play.call, Call):
        expert = any(face.other_side for face in play.faces)
        draw_call(canvas, play.call, stage, expert, play.question)
        return
    if play.question:
        question, stage = cut_bottom(stage, canvas.px(60))
        draw_question(canvas, play.question, question)
    draw_notice(canvas, play.call, stage)
