"""Screens for grown-ups: tables of figures, and the doctor's checks."""

from pygame import Rect

from referee.ui.drawing import shapes
from referee.ui.drawing.buttons import draw_button_and_key
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.layout import (
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    fitted,
    grid,
    middle,
    part,
    rows,
)
from referee.ui.drawing.palette import ALARM, INK, NAVY, PAPER, WHITE
from referee.ui.drawing.sprites import artwork
from referee.ui.drawing.widgets import draw_heading, draw_line, draw_page_heading
from referee.ui.views import CHECKS_PER_PAGE, Check, Checklist, Sheet

SHEET_ROWS = 4  # fewer rows than this are no taller
NAME_WIDTH = 2.2  # beside a column of figures, whose width is 1
VERDICTS = {True: "yes", False: "no", None: "wait"}


def draw_sheet(canvas: Canvas, sheet: Sheet, area: Rect) -> None:
    area = draw_heading(canvas, sheet.title, area)
    if sheet.line:
        area = draw_line(canvas, sheet.line, area)
    header, area = cut_top(area, canvas.px(70 if canvas.portrait else 62), canvas.px(4))
    _, *cells = _split_row(canvas, header, len(sheet.columns))
    for column, cell in zip(sheet.columns, cells, strict=True):
        picture, label = rows(Rect(cell.left, header.top, cell.width, header.height), 3, 2)
        canvas.picture(column.picture, picture)
        size = canvas.shared_size((each.label for each in sheet.columns), label, 20)
        canvas.text(column.label, label, size)
    strips = rows(area, *[1] * max(SHEET_ROWS, len(sheet.rows)), gap=canvas.px(4))
    for row, strip in zip(sheet.rows, strips, strict=False):
        canvas.panel(strip)
        name, *cells = _split_row(canvas, strip, len(sheet.columns))
        picture, label = cut_left(name, min(name.height, name.width // 3), canvas.gap)
        canvas.drawing(shapes.seat_shape(row.seat) if row.seat else artwork(row.picture), picture)
        if row.badge:
            badge = part(fitted(picture), 0.35, 0.35, 0.7, 0.65)
            canvas.pill(badge, WHITE, INK)
            canvas.text(row.badge, badge, 26)
        canvas.text(row.label, label, 28, centred=False)
        for figure, cell in zip(row.cells, cells, strict=False):
            canvas.text(figure, cell, 26, NAVY)


def _split_row(canvas: Canvas, area: Rect, figures: int) -> list[Rect]:
    """Room for the name, then for each figure. On a narrow display the name goes above."""
    inside = middle(area, area.width - 2 * canvas.gap, area.height - canvas.px(6))
    name, rest = rows(inside, 1, 1) if canvas.portrait else columns(inside, NAME_WIDTH, figures)
    return [name, *columns(rest, *[1] * figures, gap=canvas.px(4))]


def draw_checklist(canvas: Canvas, checklist: Checklist, area: Rect) -> None:
    checks, cursor = checklist.checks, checklist.cursor
    area, page = draw_page_heading(
        canvas, checklist.title, area, cursor, len(checks), CHECKS_PER_PAGE
    )
    if not checks:
        canvas.picture("wait", middle(area, height=canvas.px(160)))
    detail, area = cut_bottom(area, area.height * 0.3, canvas.gap)
    cells = grid(area, CHECKS_PER_PAGE, 1 if canvas.portrait else 2, canvas.px(5))
    for place, cell in zip(page, cells, strict=False):
        _draw_check(canvas, checks[place], cell, place == cursor)
    if cursor in page and checks[cursor].detail:
        canvas.text(checks[cursor].detail, canvas.panel(detail, WHITE, INK), 26)


def _draw_check(canvas: Canvas, check: Check, area: Rect, chosen: bool) -> None:
    inside = canvas.choice(area, chosen, ALARM if check.passed is False else PAPER)
    keyed = check.button in canvas.keys
    picture, inside = cut_left(inside, inside.height * (2.6 if keyed else 1), canvas.gap)
    verdict, label = cut_right(inside, inside.height, canvas.gap)
    if check.button is None:
        canvas.picture(check.picture, picture)
    else:
        draw_button_and_key(canvas, check.button, picture)
    canvas.text(check.label, label, 26, centred=False)
    canvas.picture(VERDICTS[check.passed], verdict)
