"""Pictures to choose from: in a menu, in Oops and on the keypad."""

from collections.abc import Sequence

from pygame import Rect

from referee.ui.drawing.buttons import draw_button_and_key
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_badge, draw_face
from referee.ui.drawing.layout import (
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    fitted,
    inset,
    middle,
    pack,
)
from referee.ui.drawing.palette import INK, NAVY, WHITE
from referee.ui.drawing.widgets import draw_line, draw_page_heading
from referee.ui.views import TILES_PER_PAGE, Keypad, Menu, Tile

LABEL_SIZE = 32
ONE_ROW = 4
KEYPAD_PICTURES = {"space": "space", "delete": "delete", "done": "yes"}


def draw_menu(canvas: Canvas, menu: Menu, area: Rect) -> None:
    count = len(menu.tiles)
    area, page = draw_page_heading(canvas, menu.title, area, menu.cursor, count, TILES_PER_PAGE)
    if menu.line:
        area = draw_line(canvas, menu.line, area)
    if count <= ONE_ROW and not canvas.portrait:
        area = middle(area, height=canvas.px(280))
    # Every page has the cells of a full one, so a last lone tile does not balloon.
    cells = pack(area, min(count, TILES_PER_PAGE), 0.95, canvas.gap, give=1.5)
    tiles = menu.tiles[page.start : page.stop]
    draw_tiles(canvas, tiles, cells[: len(tiles)], menu.cursor - page.start)


def draw_tiles(
    canvas: Canvas, tiles: Sequence[Tile], cells: Sequence[Rect], cursor: int | None = None
) -> None:
    """Tiles in equal cells, laid out alike."""
    valued = any(tile.value for tile in tiles)
    buttoned = any(tile.button is not None for tile in tiles)
    for place, (tile, cell) in enumerate(zip(tiles, cells, strict=True)):
        inside = canvas.choice(cell, place == cursor)
        picture, words, button = _divide(canvas, inside, buttoned, valued)
        if tile.button is not None:
            draw_button_and_key(canvas, tile.button, button)
        if tile.face:
            draw_face(canvas, tile.face, picture)
        else:
            canvas.picture(tile.picture, picture)
        value, label = cut_bottom(words, words.height * 0.4 if valued else 0)
        size = canvas.shared_size((each.label for each in tiles), label, LABEL_SIZE)
        canvas.text(tile.label, label if tile.value else words, size)
        if tile.value:
            canvas.text(tile.value, value, 28, NAVY)
        canvas.touch(cell, tile.key)


def _divide(canvas: Canvas, area: Rect, buttoned: bool, valued: bool) -> list[Rect]:
    """Room for the picture, the words and the button."""
    if area.width > 1.8 * area.height:
        side = min(area.height, area.width * (0.22 if buttoned else 0.38))
        button, area = cut_left(area, side if buttoned else 0)
        return [*cut_left(area, side, canvas.px(2)), button]
    button, area = cut_bottom(area, min(area.height * 0.3, canvas.px(76)) if buttoned else 0)
    words, picture = cut_bottom(area, area.height * (0.5 if valued else 0.34))
    return [inset(picture, picture.height // 30), words, middle(button, button.height * 3)]


def draw_keypad(canvas: Canvas, keypad: Keypad, area: Rect) -> None:
    top, area = cut_top(area, canvas.px(84), canvas.gap)
    portrait, field = cut_left(top, top.height, canvas.gap)
    draw_badge(canvas, keypad.portrait or "guest", portrait)
    pencil, name = cut_right(canvas.panel(field, WHITE, INK, 3), canvas.px(44), canvas.gap)
    canvas.picture("name", pencil)
    canvas.text(f"{keypad.text}_", name, 52)
    if keypad.line:
        line, area = cut_bottom(area, canvas.px(28), canvas.gap)
        canvas.text(keypad.line, line, 22)
    cells = pack(area, len(keypad.letters), gap=canvas.px(5), give=1.3)
    for place, (letter, cell) in enumerate(zip(keypad.letters, cells, strict=True)):
        inside = canvas.choice(cell, place == keypad.cursor)
        if letter in KEYPAD_PICTURES:
            canvas.picture(KEYPAD_PICTURES[letter], inset(fitted(inside), canvas.px(4)))
        else:
            canvas.text(letter, inside, 48)
        canvas.touch(cell, letter)
