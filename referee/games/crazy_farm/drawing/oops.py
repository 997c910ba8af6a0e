"""The photo finish, above a row for each way to correct it."""

from pygame import Rect

from referee.games.crazy_farm.drawing.calls import draw_question
from referee.games.crazy_farm.drawing.photo_finish import draw_photo_finish
from referee.games.crazy_farm.views import Group, Oops
from referee.ui.drawing.buttons import draw_button_and_key
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_players
from referee.ui.drawing.layout import cut_bottom, cut_left, cut_top, grid, inset, middle, pack, rows
from referee.ui.drawing.palette import SUN
from referee.ui.drawing.tiles import draw_tiles
from referee.ui.views import Face

RIM = 3
FINISH_SHARE = 0.47  # of the height; the same at every step, so the race stays still


def draw_oops(canvas: Canvas, oops: Oops, area: Rect) -> None:
    asking = bool(oops.faces or oops.question)
    count = len(oops.groups) + asking
    if oops.finish:
        choices, finish = cut_bottom(area, area.height * (1 - FINISH_SHARE) if count else 0)
        draw_photo_finish(canvas, oops.finish, finish)
        _, area = cut_top(choices, canvas.px(5))
    strips = rows(middle(area, height=canvas.px(360) * count), *[1] * count, gap=canvas.px(5))
    for group, strip in zip(oops.groups, strips, strict=False):
        _draw_group(canvas, group, strip)
    if asking and oops.groups:
        _draw_faces_row(canvas, oops, strips[-1])
    elif asking:
        question, players = cut_top(strips[-1], canvas.px(50), canvas.px(4))
        if oops.question:
            draw_question(canvas, oops.question, middle(question, canvas.px(420)))
        draw_players(canvas, oops.faces, players)


def _draw_group(canvas: Canvas, group: Group, area: Rect) -> None:
    count = len(group.tiles)
    if any(tile.button is not None for tile in group.tiles):
        draw_tiles(canvas, group.tiles, pack(area, count, 1, canvas.gap, give=1.4))
        return
    button, tiles = _draw_tray(canvas, area, canvas.px(68 if canvas.keys else 54))
    draw_button_and_key(canvas, group.button, middle(button, height=canvas.px(80)))
    draw_tiles(canvas, group.tiles, grid(tiles, count, count, canvas.px(RIM)))


def _draw_faces_row(canvas: Canvas, oops: Oops, area: Rect) -> None:
    """The row is too low for names and badges."""
    question, players = _draw_tray(canvas, area, area.width // 4)
    canvas.captioned("buzzer", oops.question, inset(question, canvas.px(RIM)), 28)
    faces = [Face(face.seat, face.picture, key=face.key) for face in oops.faces]
    draw_players(canvas, faces, players)


def _draw_tray(canvas: Canvas, area: Rect, handle: int) -> list[Rect]:
    """Ties a button to what it chooses. Returns room for each."""
    tray, rim = middle(area, height=canvas.px(160)), canvas.px(RIM)
    canvas.panel(tray, SUN, SUN)
    return cut_left(inset(tray, rim), handle, rim)
