"""The end of any game."""

import math
import random

from pygame import Rect

from referee.ui.awards import MOST_AWARDS
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_players
from referee.ui.drawing.layout import around, cut_bottom, inset
from referee.ui.drawing.palette import SEAT_COLOURS
from referee.ui.drawing.stage import divide_stage, draw_stars
from referee.ui.views import Result

CONFETTI = 60
CONFETTI_SECONDS = 3.0


def draw_result(canvas: Canvas, result: Result, area: Rect) -> None:
    players, stage = cut_bottom(area, canvas.px(300 if canvas.portrait else 124), canvas.gap)
    _draw_confetti(canvas, stage, result.since)
    honoured = [face for face in result.faces if face.award]
    is_crowded = len(result.faces) > MOST_AWARDS and honoured
    draw_players(canvas, honoured if is_crowded else result.faces, players)
    picture, words = divide_stage(canvas, stage)
    draw_stars(
        canvas, result.winners, "trophy" if result.winners else "flag", picture, result.since
    )
    canvas.text(result.title, inset(words, canvas.gap), 76)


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
