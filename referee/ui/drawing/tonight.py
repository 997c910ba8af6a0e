"""The evening so far: a row of its games, a row of its players, and a row of its best moments."""

from pygame import Rect

from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_face, draw_players
from referee.ui.drawing.layout import cut_bottom, cut_left, fitted, grid, pack, part, rows
from referee.ui.drawing.palette import NAVY
from referee.ui.drawing.widgets import draw_heading
from referee.ui.views import Tile, Tonight


def draw_tonight(canvas: Canvas, tonight: Tonight, area: Rect) -> None:
    area = draw_heading(canvas, tonight.title, area)
    share = (5 if canvas.portrait else 3) if tonight.moments else 0
    games, players, moments = rows(area, 3.4, 7 if canvas.portrait else 4, share, gap=canvas.gap)
    cells = pack(games, len(tonight.games), 1.1, canvas.gap)
    for game, cell in zip(tonight.games, cells, strict=True):
        label, picture = cut_bottom(inside := canvas.panel(cell), inside.height * 0.25)
        _draw_whose(canvas, game, picture, "trophy")
        canvas.text(game.label, label, 22)
    draw_players(canvas, tonight.faces, players)
    count = len(tonight.moments)
    cells = grid(moments, count, 1 if canvas.portrait else 3, canvas.gap)
    for moment, cell in zip(tonight.moments, cells, strict=True):
        inside = canvas.panel(cell)
        picture, words = cut_left(inside, min(inside.height, inside.width / 3), canvas.gap)
        _draw_whose(canvas, moment, picture, "medal")
        label, figure = rows(words, 3, 2)
        canvas.text(moment.label, label, 22)
        canvas.text(moment.value, figure, 28, NAVY)


def _draw_whose(canvas: Canvas, tile: Tile, area: Rect, prize: str) -> None:
    if tile.face:
        draw_face(canvas, tile.face, area)
    else:
        canvas.picture(tile.picture, area)
    canvas.picture(prize, part(fitted(area), 0.62, 0.5, 0.5, 0.5))
