"""Draws a screen on any upright surface, and says what can be touched."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pygame

from referee.ui import views
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.lettering import Lettering
from referee.ui.drawing.lists import draw_checklist, draw_sheet
from referee.ui.drawing.photos import draw_viewfinder
from referee.ui.drawing.result import draw_result
from referee.ui.drawing.seating import draw_seats, draw_turn
from referee.ui.drawing.sprites import Sprites
from referee.ui.drawing.stage import draw_notice
from referee.ui.drawing.surround import draw_surround
from referee.ui.drawing.tiles import draw_keypad, draw_menu
from referee.ui.drawing.tonight import draw_tonight

LEAST_SPRITE_BYTES = 2_000_000
SPRITE_BYTES_PER_PIXEL = 12  # three screens' worth: 4.6 MB at 800x480

Draw = Callable[[Canvas, Any, pygame.Rect], None]

SHARED_DRAWINGS: Mapping[type, Draw] = {
    views.Menu: draw_menu,
    views.Keypad: draw_keypad,
    views.Seats: draw_seats,
    views.Notice: draw_notice,
    views.Result: draw_result,
    views.Tonight: draw_tonight,
    views.Sheet: draw_sheet,
    views.Turn: draw_turn,
    views.Checklist: draw_checklist,
    views.Viewfinder: draw_viewfinder,
}


@dataclass(frozen=True)
class Drawn:
    targets: tuple[tuple[pygame.Rect, str], ...]
    moving: bool  # an animation wants another frame soon

    def key_at(self, x: float, y: float) -> str:
        """The key of whatever is under a finger, or "" for nothing."""
        return next((key for area, key in self.targets if area.collidepoint(x, y)), "")


class Painter:
    """Needs no display mode. The same screen at the same moment gives the same pixels."""

    def __init__(self, drawings: Mapping[type, Draw]) -> None:
        """`drawings` are those of the games' own views."""
        self.drawings = {**SHARED_DRAWINGS, **drawings}
        self._lettering = Lettering()
        self._sprites = Sprites(LEAST_SPRITE_BYTES)

    def draw(self, surface: pygame.Surface, screen: views.Screen, now: float) -> Drawn:
        """Raises LookupError if the screen names a picture that is not in `art/`."""
        pixels = surface.width * surface.height
        self._sprites.budget = max(LEAST_SPRITE_BYTES, SPRITE_BYTES_PER_PIXEL * pixels)
        canvas = Canvas(surface, screen, now, self._sprites, self._lettering)
        area = draw_surround(canvas, screen)
        self.drawings[type(screen.view)](canvas, screen.view, area)
        return Drawn(tuple(canvas.targets), canvas.moving)
