"""A duel as a race to a finish line. It freezes as the first runner gets there."""

from dataclasses import dataclass

from pygame import BLEND_RGB_MULT, Rect

from referee.games.crazy_farm.views import Lane, Margin, PhotoFinish
from referee.language.units import duration
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_badge, draw_face
from referee.ui.drawing.layout import (
    around,
    columns,
    cut_left,
    cut_right,
    cut_top,
    grid,
    middle,
    pack,
    part,
)
from referee.ui.drawing.palette import (
    INK,
    MEADOW,
    NAVY,
    SEAT_COLOURS,
    SEAT_TINTS,
    SOFT_INK,
    SUNLIGHT,
    WAVE,
    WHITE,
)

PEAK_MS = 5
SHORTEST_MS = 250  # the track is at least this long, so that a hair's breadth looks like one
LEAD_SHARE = 0.7  # of the track: how far behind the last runner is


@dataclass(frozen=True)
class Track:
    """The later a moment, the further it lies behind the finish line."""

    area: Rect
    first_ms: float
    length_ms: float

    def x(self, ms: float) -> int:
        behind = (ms - self.first_ms) / self.length_ms
        return self.area.right - round(behind * self.area.width)

    def between(self, from_ms: float, to_ms: float, row: Rect) -> Rect:
        return Rect(self.x(to_ms), row.top, self.x(from_ms) - self.x(to_ms), row.height).clip(row)


def draw_photo_finish(canvas: Canvas, finish: PhotoFinish, area: Rect) -> None:
    inside = canvas.panel(area, WHITE)
    heading, field = cut_top(inside, min(inside.height * 0.2, canvas.px(48)), canvas.px(3))
    title, margin = columns(heading, 3, 2 if finish.margin else 0, gap=canvas.gap)
    canvas.text(finish.title, title, 32)
    _draw_margin(canvas, finish.margin, margin)

    if not finish.lanes:
        return
    strips = grid(field, len(finish.lanes), 1, canvas.px(2))
    side = min(max(strips[0].height, canvas.px(52)), canvas.px(110), field.height)
    line = cut_right(field, side * 0.8)[0]
    line.width = canvas.px(16)
    claims = [lane.claim_ms for lane in finish.lanes if lane.claim_ms is not None]
    first_ms = min(claims, default=0)
    length_ms = max((max(claims, default=0) - first_ms) / LEAD_SHARE, SHORTEST_MS)
    start = field.left + side
    track = Track(Rect(start, field.top, line.left - start, field.height), first_ms, length_ms)

    for lane, strip in zip(finish.lanes, strips, strict=True):
        canvas.rounded(strip, SEAT_TINTS[lane.face.seat] if lane.face else MEADOW, canvas.px(6))
    window = track.between(first_ms, first_ms + finish.tie_ms, field)
    canvas.surface.fill(SUNLIGHT, window, BLEND_RGB_MULT)
    _draw_waveform(canvas, finish, field, track)
    _draw_finish_line(canvas, line)
    run = canvas.progress(finish.since, finish.seconds)
    for lane, strip in reversed(list(zip(finish.lanes, strips, strict=True))):
        if lane.claim_ms is None:
            still = Rect(strip.topleft, (strip.height, strip.height))
            _draw_runner(canvas, lane, middle(still, side, side))
            continue
        nose = start + run * (track.x(lane.claim_ms) - start)
        place = around((nose - side * 0.42, strip.centery), side, side).clamp(field)
        trail = middle(Rect(strip.topleft, (place.centerx - strip.left, strip.height)), height=4)
        canvas.rounded(trail, SEAT_COLOURS[lane.face.seat] if lane.face else INK)
        _draw_runner(canvas, lane, place)
        if lane.won and run == 1:
            canvas.picture(
                "winner",
                around((line.right + side * 0.3, place.centery), *place.size).scale_by(0.6),
            )


def _draw_margin(canvas: Canvas, margin: Margin | None, area: Rect) -> None:
    if margin is None:
        return
    side = min(area.height, area.width // 9)
    prints, words = cut_left(area, side * max(margin.steps, 1), canvas.px(4))
    for place in pack(prints, margin.steps or 1):
        canvas.picture("hoofprint" if margin.steps else "timer", place)
    words, exact = columns(words, 2, 1, gap=canvas.gap)
    canvas.text(margin.words, words, 30, NAVY, centred=False)
    canvas.text(duration(margin.ms), exact, 20, SOFT_INK)


def _draw_runner(canvas: Canvas, lane: Lane, place: Rect) -> None:
    """Behind the runner come what they shouted and their badge, such as a head start's."""
    if lane.face:
        draw_face(canvas, lane.face, place)
    else:
        draw_badge(canvas, "shout", place)
    pictures = [*lane.shouts, *([lane.face.badge] if lane.face and lane.face.badge else [])]
    for behind, picture in enumerate(pictures[:3], 1):
        across = 0.45 + 0.6 * behind if place.left < behind * 0.7 * place.width else -0.6 * behind
        draw_badge(canvas, picture, part(place, across, 0.2, 0.58, 0.58))


def _draw_finish_line(canvas: Canvas, line: Rect) -> None:
    canvas.surface.fill(WHITE, line)
    side = max(1, line.width // 2)
    for row, top in enumerate(range(line.top, line.bottom, side)):
        canvas.surface.fill(INK, Rect(line.left + row % 2 * side, top, side, side).clip(line))


def _draw_waveform(canvas: Canvas, finish: PhotoFinish, field: Rect, track: Track) -> None:
    for place, peak in enumerate(finish.waveform):
        ms = finish.waveform_from_ms + place * PEAK_MS
        bar = track.between(ms, ms + PEAK_MS, middle(field, height=max(1, peak * field.height)))
        if bar:
            canvas.surface.fill(WAVE, bar, BLEND_RGB_MULT)  # the tie window shows through
