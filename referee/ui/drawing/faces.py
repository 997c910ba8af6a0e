"""Players: an animal in a ring of the seat's colour, with the seat's shape pinned to it."""

import math
from collections.abc import Collection, Sequence

from pygame import Rect

from referee.ui.drawing import shapes
from referee.ui.drawing.buttons import draw_button, draw_key
from referee.ui.drawing.canvas import SMALL_PRINT, Canvas
from referee.ui.drawing.layout import cut_bottom, cut_left, fitted, grid, inset, middle, pack, rows
from referee.ui.drawing.palette import (
    FADED,
    NAVY,
    ORANGE,
    PAPER,
    PAPER_EDGE,
    SEAT_COLOURS,
    SEAT_TINTS,
    SOFT_INK,
    SUN,
    WHITE,
)
from referee.ui.views import Face

TURN_SECONDS = 0.7
MEDAL_FROM_WIDTH = 70  # real pixels: on a narrower card an award needs all the room for its words
NAME_SIZE = 28
BADGE_SHARE = 0.38


def draw_face(canvas: Canvas, face: Face, area: Rect) -> None:
    square = fitted(area)
    if not face.picture:
        draw_button(canvas, face.seat, inset(square, square.width * 0.12))
        return
    ring = inset(square, round(square.width * 0.09))
    canvas.rounded(ring, SEAT_COLOURS[face.seat])
    canvas.rounded(inset(ring, max(1, ring.width // 20)), SEAT_TINTS[face.seat])
    canvas.picture(face.picture, inset(square, square.width * 0.1))
    side = _badge_side(canvas, square)
    inward = int(
        (square.width * BADGE_SHARE - side) / 3
    )  # a smaller badge must still meet the ring
    corner = Rect(square.left + inward, square.bottom - side - inward, side, side)
    canvas.drawing(shapes.seat_shape(face.seat), corner)


def _badge_side(canvas: Canvas, square: Rect) -> int:
    """A smaller share of a large face, where it is plain to see anyway."""
    return round(min(square.width * BADGE_SHARE, square.width * 0.22 + canvas.px(11)))


def draw_trimmed_face(canvas: Canvas, face: Face, area: Rect) -> None:
    """A face that glows with its buzzer, with its badge, laptop key and other side around it."""
    square = fitted(area)
    if face.seat in canvas.lit:
        canvas.drawing(shapes.burst(SUN, ORANGE), square)
    draw_face(canvas, face, square)
    side = _badge_side(canvas, square)
    # Where there is room the badges stand off to the sides, clear of the animal.
    frame = middle(area, square.width + side, square.height)
    right = frame.right - side
    if face.badge:
        draw_badge(canvas, face.badge, Rect(frame.left, frame.top, side, side))
    if face.other_side:
        draw_badge(canvas, face.other_side, Rect(right, frame.bottom - side, side, side))
    if face.badge != "robot":  # a computer's key does nothing
        draw_key(canvas, face.seat, Rect(right, frame.top, side, side))


def draw_badge(canvas: Canvas, picture: str, area: Rect) -> None:
    canvas.pill(area, WHITE, SOFT_INK, 1.4)
    canvas.picture(picture, inset(area, area.width * 0.1))


def draw_turning_face(canvas: Canvas, face: Face, area: Rect, since: float) -> None:
    """An expert's card turns over from its other side."""
    turned = canvas.progress(since, TURN_SECONDS)
    if turned == 1:
        draw_face(canvas, face, area)
    else:
        side = face.other_side if turned < 0.5 and face.other_side else face.picture
        canvas.turning(side, area, abs(math.cos(turned * math.pi)))


def draw_players(
    canvas: Canvas, faces: Sequence[Face], area: Rect, chosen: Collection[int] = ()
) -> None:
    """A card each, with a line for a name, a note and an award if anyone has one."""
    labelled, noted = any(face.label for face in faces), any(face.note for face in faces)
    for face, cell in zip(faces, _cells(canvas, area, len(faces)), strict=True):
        inside = draw_seat_panel(canvas, face, cell, face.seat in chosen)
        if any(each.award for each in faces):
            award, inside = cut_bottom(inside, max(inside.height * 0.26, canvas.px(30)))
            if face.award and award.width >= MEDAL_FROM_WIDTH:
                canvas.captioned("medal", face.award, award, 22)
            else:
                canvas.text(face.award, award, 22)
        picture, lines = _divide(canvas, inside, labelled + noted)
        draw_trimmed_face(canvas, face, picture)
        # With too few lines the name gives way first, since the animal already says who it is.
        if noted and lines:
            note_size = canvas.shared_size((each.note for each in faces), lines[-1], 34)
            canvas.text(face.note, lines.pop(), note_size, NAVY)
        if lines:
            size = canvas.shared_size((each.label for each in faces), lines[0], NAME_SIZE)
            canvas.text(face.label, lines[0], size)
        canvas.touch(cell, face.key)


def _cells(canvas: Canvas, area: Rect, count: int) -> list[Rect]:
    if area.height < canvas.px(160):
        return grid(middle(area, count * area.height * 2.3), count, count, canvas.px(6))
    return pack(area, count, 0.8, canvas.gap, give=1.25)


def draw_seat_panel(canvas: Canvas, face: Face, area: Rect, chosen: bool) -> Rect:
    if face.seat in canvas.lit and not chosen:
        return canvas.panel(area, SEAT_TINTS[face.seat], SEAT_COLOURS[face.seat], 6)
    if face.picture:
        return canvas.choice(area, chosen, PAPER, SEAT_COLOURS[face.seat])
    return canvas.choice(area, chosen, FADED, PAPER_EDGE)


def _divide(canvas: Canvas, area: Rect, lines: int) -> tuple[Rect, list[Rect]]:
    """Room for the face, and for as many of the lines as fit beside or beneath it."""
    least = max(canvas.px(20), SMALL_PRINT)
    beside = area.width > 1.75 * area.height
    lines = min(lines, int(area.height * (1 if beside else 0.5) / least))
    if not lines:
        return area, []
    if beside:
        picture, words = cut_left(area, area.height)
        words = middle(words, height=lines * canvas.px(56))
    else:
        spare = max(area.height - area.width, area.height * (0.08 + 0.13 * lines))
        words, picture = cut_bottom(area, min(max(spare, lines * least), lines * canvas.px(52)))
    return picture, rows(words, *[1] * lines)
