"""Small things that several screens share."""

import math

from pygame import Rect

from referee.messages import Text, _
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.layout import (
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    middle,
    pack,
)
from referee.ui.drawing.palette import GREEN, INK, ORANGE, PAPER_EDGE, SOFT_INK, WHITE
from referee.ui.views import Meter

METER_BARS = 16
LOUD_BARS = 3
MOST_PAGE_DOTS = 12


def draw_heading(
    canvas: Canvas, title: Text, area: Rect, picture: str = "", height: int = 58
) -> Rect:
    """Returns the room left beneath."""
    heading, rest = cut_top(area, canvas.px(76 if picture else height), canvas.gap)
    if picture:
        canvas.captioned(picture, title, heading, 44)
    else:
        canvas.text(title, heading, 42)
    return rest


def draw_line(canvas: Canvas, line: Text, area: Rect) -> Rect:
    """A sentence along the foot of an area. Returns the room left above."""
    foot, rest = cut_bottom(area, canvas.px(72 if canvas.portrait else 50), canvas.gap)
    canvas.text(line, foot, 28)
    return rest


def draw_page_heading(
    canvas: Canvas,
    title: Text,
    area: Rect,
    cursor: int,
    count: int,
    per_page: int,
    height: int = 58,
) -> tuple[Rect, range]:
    """A heading with arrows if there are other pages. Returns the room and this page's places."""
    pages = math.ceil(count / per_page)
    if pages <= 1:
        return draw_heading(canvas, title, area, height=height), range(count)
    page = min(cursor // per_page, pages - 1)
    heading, rest = cut_top(area, canvas.px(height), canvas.gap)
    previous, heading = cut_left(heading, canvas.px(76), canvas.gap)
    following, heading = cut_right(heading, canvas.px(76), canvas.gap)
    for arrow, picture, key in (
        (previous, "back", "previous page"),
        (following, "next", "next page"),
    ):
        canvas.picture(picture, canvas.panel(arrow))
        canvas.touch(arrow, key)
    dots, words = cut_bottom(heading, canvas.px(12))
    canvas.text(title, words, 42)
    if pages <= MOST_PAGE_DOTS:
        for place, dot in enumerate(pack(dots, pages, gap=canvas.gap)):
            canvas.pill(dot, INK if place == page else WHITE, INK)
    return rest, range(page * per_page, min(count, (page + 1) * per_page))


def draw_meter(canvas: Canvas, meter: Meter, area: Rect) -> None:
    """Bars that rise with the level. A warning's place is kept, so they never move aside."""
    level, warning = columns(canvas.panel(area), 1, 1, gap=canvas.gap)
    microphone, bars = cut_left(level, min(level.height, level.width // 4))
    canvas.picture("microphone", microphone)
    for place, bar in enumerate(columns(bars, *[1] * METER_BARS, gap=canvas.px(3))):
        if place < meter.level * METER_BARS:
            canvas.rounded(bar, ORANGE if place >= METER_BARS - LOUD_BARS else GREEN)
        else:
            canvas.rounded(middle(bar, height=bar.height // 4), PAPER_EDGE)
    if meter.warning:
        canvas.captioned("warning", meter.warning, warning, 22)
    else:
        canvas.text(_("Listening"), warning, 22, SOFT_INK)
