"""The camera's pictures."""

import io
from functools import partial

import pygame
from pygame import Rect

from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.layout import cut_bottom, fitted, inset, pack, part, rows
from referee.ui.drawing.palette import FADED, GREEN, INK, RED, SEAT_COLOURS, WHITE
from referee.ui.drawing.widgets import draw_heading, draw_line
from referee.ui.views import Photo, Slot, Viewfinder

CARD_ASPECT = 0.66


def draw_photo(canvas: Canvas, photo: Photo, area: Rect) -> Rect:
    """As large as fits. Returns what it covers."""
    if min(area.size) < 2:
        return area
    sprite = canvas.kept((photo, area.size), partial(_developed, canvas, photo, area.size))
    return canvas.surface.blit(sprite, sprite.get_rect(center=area.center))


def _developed(canvas: Canvas, photo: Photo, size: tuple[int, int]) -> pygame.Surface:
    try:
        loaded = pygame.image.load(io.BytesIO(photo.jpeg), "photo.jpg")
    except pygame.error:  # a deck file may have been damaged
        return pygame.Surface((1, 1))
    side = max(loaded.size)
    left, top, right, bottom = (each * side for each in photo.crop)
    crop = Rect(left, top, right - left, bottom - top).clip(loaded.get_rect()) or loaded.get_rect()
    cut = pygame.Surface(crop.size)
    cut.blit(loaded, (0, 0), crop)
    sprite = pygame.transform.smoothscale(cut, crop.fit(Rect((0, 0), size)).size)
    scale = sprite.width / crop.width
    for mark in photo.marks:
        points = [
            ((x * side - crop.x) * scale, (y * side - crop.y) * scale) for x, y in mark.outline
        ]
        colour = RED if mark.is_wrong else SEAT_COLOURS.get(mark.seat, GREEN)
        for ink, thickness in ((WHITE, 8), (colour, 4)):
            pygame.draw.lines(sprite, ink, True, points, canvas.px(thickness))
    return sprite


def draw_viewfinder(canvas: Canvas, view: Viewfinder, area: Rect) -> None:
    area = draw_heading(canvas, view.title, area, height=44) if view.title else area
    area = draw_line(canvas, view.line, area) if view.line else area
    if view.slots:
        slots, area = cut_bottom(area, area.height * 0.42, canvas.px(4))
        for slot, cell in zip(
            view.slots, pack(slots, len(view.slots), 0.8, canvas.px(4)), strict=True
        ):
            _draw_slot(canvas, slot, cell)
    if view.photo:
        draw_photo(canvas, view.photo, area)
    else:
        canvas.picture("camera", canvas.panel(fitted(area, 16 / 9), FADED), faded=True)


def _draw_slot(canvas: Canvas, slot: Slot, area: Rect) -> None:
    card, label = rows(area, 3, 1 if slot.label else 0)
    canvas.text(slot.label, label, 30, INK)
    if slot.photo:
        draw_photo(canvas, slot.photo, card)
    else:
        canvas.picture("help", canvas.panel(fitted(card, CARD_ASPECT), FADED), faded=True)
    if slot.is_right is not None:
        sign = part(fitted(card), 0.55, 0, 0.45, 0.45)
        canvas.rounded(sign, WHITE)
        canvas.picture("yes" if slot.is_right else "no", inset(sign, 1))
