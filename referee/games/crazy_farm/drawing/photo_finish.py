"""A duel as a race: a lane for each player, replayed slowly from left to right."""

from dataclasses import dataclass

from pygame import BLEND_RGB_MULT, Rect

from referee.games.crazy_farm.views import Lane, PhotoFinish
from referee.language.units import duration
from referee.messages import _
from referee.ui.drawing import shapes
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_face
from referee.ui.drawing.layout import around, cut_bottom, cut_left, cut_top, grid, inset, middle
from referee.ui.drawing.palette import (
    INK,
    PAPER_EDGE,
    RED,
    SEAT_COLOURS,
    SUN,
    SUNLIGHT,
    WAVE,
    WHITE,
)
from referee.ui.drawing.sprites import artwork

PEAK_MS = 5
WAVE_TAIL_MS = 250  # enough of the last shout to see it swell
ROOMY_LANE = 48
SMALLEST_MARK = 32
SHORTEST_MS = 120  # so that a hair's breadth still looks like one


@dataclass(frozen=True)
class Timeline:
    """Where each moment falls across the display."""

    track: Rect
    first_ms: float
    last_ms: float

    def x(self, ms: float) -> int:
        share = (ms - self.first_ms) / (self.last_ms - self.first_ms)
        return self.track.left + round(share * self.track.width)

    def between(self, from_ms: float, to_ms: float, row: Rect) -> Rect:
        return Rect(self.x(from_ms), row.top, self.x(to_ms) - self.x(from_ms), row.height)


def draw_photo_finish(canvas: Canvas, finish: PhotoFinish, area: Rect) -> None:
    inside = canvas.panel(area, WHITE)
    title, inside = cut_top(inside, min(inside.height * 0.18, canvas.px(56)))
    canvas.text(finish.title, title, 34)
    scale, field = cut_bottom(inside, min(inside.height * 0.22, canvas.px(44)))
    # Players who kept still lose their lanes before anyone's lane gets thin.
    roomy = field.height >= len(finish.lanes) * canvas.px(ROOMY_LANE)
    lanes = [lane for lane in finish.lanes if roomy or _moments(lane)]
    if not lanes:
        return
    field = middle(field, height=len(lanes) * canvas.px(150))
    tracks = grid(field, len(lanes), 1)
    mark = min(max(tracks[0].height, canvas.px(SMALLEST_MARK)), canvas.px(68))
    course = _draw_runners(canvas, lanes, tracks, field)

    moments = [0, finish.tie_from_ms, *(ms for lane in lanes for ms in _moments(lane))]
    tie_until_ms = finish.tie_from_ms + finish.tie_ms
    tail_ms = WAVE_TAIL_MS if finish.waveform else 0
    last_ms = max(max(moments) + tail_ms, tie_until_ms, min(moments) + SHORTEST_MS)
    timeline = Timeline(middle(course, course.width - 1.5 * mark), min(moments), last_ms)
    replayed = canvas.progress(finish.since, max(moments) * finish.slowed / 1000)
    reached_ms = replayed * max(moments)

    window = timeline.between(finish.tie_from_ms, tie_until_ms, field)
    canvas.panel(window.inflate(2, 0), SUNLIGHT, SUN)
    _draw_waveform(canvas, finish, course, timeline)
    for track in tracks:
        canvas.rounded(middle(track.clip(course), height=canvas.px(3)), PAPER_EDGE)
    for lane, track in zip(lanes, tracks, strict=True):
        _draw_lane(canvas, lane, around(track.center, track.width, mark), timeline, reached_ms)
    _draw_scale(canvas, finish, Rect((scale.left, field.bottom), scale.size), timeline)
    if replayed < 1:
        cursor = around((timeline.x(reached_ms), field.centery), canvas.px(4), field.height)
        canvas.rounded(cursor, RED)


def _draw_runners(canvas: Canvas, lanes: list[Lane], tracks: list[Rect], field: Rect) -> Rect:
    """Each lane's face, staggered if the lanes are thin. Returns the room left for the race."""
    staggered = tracks[0].height < canvas.px(SMALLEST_MARK)
    side = min(tracks[0].height * (1.8 if staggered else 1), canvas.px(96))
    for place, (lane, track) in enumerate(zip(lanes, tracks, strict=True)):
        column = place % 2 if staggered else 0
        picture = around((track.left + (column + 0.5) * side, track.centery), side, side)
        if lane.face:
            draw_face(canvas, lane.face, picture)
        else:
            canvas.picture("shout", picture)
    return cut_left(field, side * (1 + staggered), canvas.px(4))[1]


def _moments(lane: Lane) -> list[float]:
    claim = [] if lane.claim_ms is None else [lane.claim_ms]
    return [*lane.presses, *(ms for ms, _ in lane.shouts), *claim]


def _draw_lane(
    canvas: Canvas, lane: Lane, row: Rect, timeline: Timeline, reached_ms: float
) -> None:
    """Presses and shouts wait as ghosts until the replay reaches them."""

    def mark(ms: float) -> Rect:
        return around((timeline.x(ms), row.centery), row.height, row.height)

    if lane.face and lane.face.head_start_ms and lane.claim_ms is not None:
        made_ms = min(lane.claim_ms + lane.face.head_start_ms, timeline.last_ms)
        lead = timeline.between(lane.claim_ms, made_ms, middle(row, height=row.height // 4))
        canvas.rounded(lead, SEAT_COLOURS[lane.face.seat])
        canvas.picture("head_start", mark(lane.claim_ms))
    for ms, animal in lane.shouts:
        canvas.pill(mark(ms), WHITE, PAPER_EDGE if ms > reached_ms else INK)
        picture = inset(mark(ms), row.height // 8)
        canvas.picture(animal or "undecided", picture, faded=ms > reached_ms)
    buzzer = shapes.seat_buzzer(lane.face.seat) if lane.face else artwork("buzzer")
    for ms in lane.presses:
        canvas.drawing(buzzer, mark(ms), faded=ms > reached_ms)


def _draw_waveform(canvas: Canvas, finish: PhotoFinish, row: Rect, timeline: Timeline) -> None:
    for place, peak in enumerate(finish.waveform):
        ms = finish.waveform_from_ms + place * PEAK_MS
        bar = timeline.between(ms, ms + PEAK_MS, middle(row, height=max(1, peak * row.height)))
        if row.contains(bar):
            canvas.surface.fill(WAVE, bar, BLEND_RGB_MULT)  # the tie window shows through


def _draw_scale(canvas: Canvas, finish: PhotoFinish, row: Rect, timeline: Timeline) -> None:
    """A bracket between the two first claims, then the margin and the tie window in words."""
    bracket, words = cut_top(row, row.height // 4)
    claims = sorted(lane.claim_ms for lane in finish.lanes if lane.claim_ms is not None)
    if finish.margin_ms is not None and claims:
        until_ms = min(claims[0] + finish.margin_ms, timeline.last_ms)
        span = timeline.between(claims[0], until_ms, bracket)
        stroke = canvas.px(3)
        canvas.surface.fill(INK, (span.left, span.bottom - stroke, span.width + stroke, stroke))
        for x in (span.left, span.right):
            canvas.surface.fill(INK, (x, span.top, stroke, span.height))
    margin, window = grid(words, 2, 2)
    if finish.margin_ms is not None:
        canvas.captioned("timer", _("{gap} apart")(gap=duration(finish.margin_ms)), margin, 22)
    window = middle(window, canvas.px(230))
    canvas.pill(window, SUNLIGHT, SUN)
    canvas.captioned("tie", _("tie within {gap}")(gap=duration(finish.tie_ms)), window, 18)
