"""The photo finish, above a row of ways to correct it."""

from pygame import Rect

from referee.games.crazy_farm.drawing.photo_finish import draw_photo_finish
from referee.games.crazy_farm.views import OOPS_TILES_PER_PAGE, Oops
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.layout import columns, cut_top, pack, rows
from referee.ui.drawing.photos import draw_photo
from referee.ui.drawing.tiles import draw_tiles
from referee.ui.drawing.widgets import draw_page_heading

FINISH_SHARE = 0.4  # of the height; the same at every step, so the race stays still
WITH_THE_TABLE_SHARE = 0.52


def draw_oops(canvas: Canvas, oops: Oops, area: Rect) -> None:
    if oops.finish:
        share = WITH_THE_TABLE_SHARE if oops.table else FINISH_SHARE
        finish, area = cut_top(area, area.height * share, canvas.px(4))
        if oops.table:
            divide = rows if canvas.portrait else columns
            table, finish = divide(finish, 3, 2 if canvas.portrait else 5, gap=canvas.px(4))
            canvas.touch(draw_photo(canvas, oops.table, table), "table")
        draw_photo_finish(canvas, oops.finish, finish)
    count, cursor = len(oops.tiles), oops.cursor
    area, page = draw_page_heading(
        canvas, oops.question, area, cursor, count, OOPS_TILES_PER_PAGE, height=54
    )
    cells = pack(area, min(count, OOPS_TILES_PER_PAGE), 0.95, canvas.px(6), give=1.3)
    tiles = oops.tiles[page.start : page.stop]
    draw_tiles(canvas, tiles, cells[: len(tiles)], cursor - page.start)
