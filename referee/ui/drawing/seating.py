"""The screens before a game: taking seats, and the roll call."""

from pygame import Rect

from referee.language.names import SOUNDS
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_players
from referee.ui.drawing.layout import columns, cut_bottom, inset, middle, pack, part, rows
from referee.ui.drawing.palette import GREEN, INK, PAPER, SOFT_INK, WHITE
from referee.ui.drawing.stage import draw_big_picture
from referee.ui.drawing.widgets import draw_heading, draw_line, draw_meter
from referee.ui.views import Seats, Turn

SOUND_OF = {str(animal): sound for animal, sound in SOUNDS.items()}


def draw_seats(canvas: Canvas, seats: Seats, area: Rect) -> None:
    area = draw_heading(canvas, seats.title, area, seats.picture)
    if seats.meter:
        meter, area = cut_bottom(area, canvas.px(48), canvas.gap)
        draw_meter(canvas, seats.meter, meter)
    draw_players(canvas, seats.faces, draw_line(canvas, seats.line, area), seats.chosen)


def draw_turn(canvas: Canvas, turn: Turn, area: Rect) -> None:
    area = draw_heading(canvas, turn.title, area)
    bar, area = cut_bottom(area, canvas.px(14), canvas.gap)
    canvas.pill(bar, PAPER, SOFT_INK)
    canvas.rounded(part(inset(bar, canvas.px(2)), 0, 0, min(turn.progress, 1), 1), GREEN)
    meter, area = cut_bottom(area, canvas.px(48), canvas.gap)
    draw_meter(canvas, turn.meter, meter)
    area = draw_line(canvas, turn.line, area)
    if canvas.portrait:
        animal, beneath = rows(area, 3, 2, gap=canvas.gap)
        player, shout = columns(beneath, 2, 3, gap=canvas.gap)
    else:
        player, animal, shout = columns(area, 2, 3, 3, gap=canvas.gap)
    draw_players(canvas, [turn.face], inset(player, canvas.gap))
    draw_big_picture(canvas, turn.animal, animal.inflate(canvas.gap, canvas.gap))
    sound, takes = rows(middle(shout, height=canvas.px(170)), 3, 2, gap=canvas.gap)
    if turn.animal in SOUND_OF:
        bubble = canvas.panel(sound, WHITE, INK, 3)
        canvas.captioned("shout", SOUND_OF[turn.animal], bubble, 40)
    for take, cell in enumerate(pack(takes, turn.wanted, gap=canvas.px(4))):
        if take < turn.given:
            canvas.picture("yes", cell)
        else:
            canvas.pill(inset(cell, cell.width // 12), PAPER, SOFT_INK, 3)
