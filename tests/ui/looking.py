"""Ways to look at what the painter drew."""

import numpy as np
import pygame

from referee.app.hardware import new_painter
from tests.tools.gallery import SETTLED

LUMA = (0.299, 0.587, 0.114)
NOTICEABLE = 48  # of 255 greys

_painter = new_painter()


class WatchedSurface(pygame.Surface):
    """Notes everything that is drawn over its edge, which pygame would silently clip."""

    def __init__(self, size):
        super().__init__(size)
        self.spills = []

    def blit(self, source, dest, area=None):
        self._note(pygame.Rect(dest[:2], area[2:] if area else source.size))
        return super().blit(source, dest, area)

    def fill(self, colour, rect=None, *blend):
        self._note(pygame.Rect(rect or self.get_rect()))
        return super().fill(colour, rect, *blend)

    def _note(self, rect):
        if rect and not self.get_rect().contains(rect):
            self.spills.append(rect)


def paint(screen, size=(800, 480), now=SETTLED):
    surface = WatchedSurface(size)
    return surface, _painter.draw(surface, screen, now)


def pixels(screen, size=(800, 480), now=SETTLED):
    return pygame.image.tobytes(paint(screen, size, now)[0], "RGB")


def greys(surface):
    return pygame.surfarray.array3d(surface) @ np.array(LUMA, np.float32)


def seen(screen, size=(800, 480), now=SETTLED):
    """A screen as someone with no colour vision sees it."""
    return greys(paint(screen, size, now)[0])


def changed(before, after):
    return abs(before - after) > NOTICEABLE
