"""Crazy Farm with real cards, and the end of any game."""

import math
import random

from pygame import Rect

from referee.games.crazy_farm.drawing.calls import draw_call, draw_question
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_players
from referee.ui.drawing.layout import around, columns, cut_bottom, cut_right, inset, rows
from referee.ui.drawing.palette import SEAT_COLOURS
from referee.ui.drawing.stage import divide_stage, draw_notice, draw_stars
from referee.ui.drawing.tiles import draw_tiles
from referee.ui.drawing.widgets import draw_tokens
from referee.ui.views import Call, Play, Result

CONFETTI = 60
CONFETTI_SECONDS = 3.0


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
    picture, word = ("buzzer", "Ready") if play.ready else ("wait", "Wait")
    canvas.captioned(picture, word, ready, 26)
    if isinstance(play.call, Call):
        expert = any(face.other_side for face in play.faces)
        draw_call(canvas, play.call, stage, expert, play.question)
        return
    if play.question:
        question, stage = cut_bottom(stage, canvas.px(60))
        draw_question(canvas, play.question, question)
    draw_notice(canvas, play.call, stage)


def draw_result(canvas: Canvas, result: Result, area: Rect) -> None:
    players, stage = cut_bottom(area, canvas.px(140), canvas.gap)
    _draw_confetti(canvas, stage, result.since)
    draw_players(canvas, result.faces, players, [face.seat for face in result.winners])
    picture, words = divide_stage(canvas, stage)
    draw_stars(
        canvas, result.winners, "trophy" if result.winners else "flag", picture, result.since
    )
    if result.offer:
        words, offer = rows(words, 3, 2, gap=canvas.gap)
        draw_tiles(canvas, [result.offer], [offer])
    canvas.text(result.title, words, 68)


def _draw_confetti(canvas: Canvas, area: Rect, since: float) -> None:
    fallen = canvas.progress(since, CONFETTI_SECONDS)
    side = canvas.px(12)
    sky = inset(area, 2 * side)
    chance = random.Random(0)
    for _ in range(CONFETTI):
        across, delay, phase = chance.random(), chance.random(), chance.uniform(0, math.tau)
        colour = chance.choice(list(SEAT_COLOURS.values()))
        depth = 2 * fallen - delay
        if 0 < depth < 1:
            sway = math.sin(phase + depth * math.tau * 2)
            centre = (sky.left + across * sky.width + sway * side, sky.top + depth * sky.height)
            canvas.surface.fill(colour, around(centre, side, side * (0.3 + 0.7 * abs(sway))))
