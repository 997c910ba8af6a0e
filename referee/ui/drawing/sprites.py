"""Pictures and words, turned into pixels once and kept while there is room."""

import io
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cache
from pathlib import Path

import pygame

_PACKAGE = Path(__file__).parents[2]
PICTURES = {
    path.stem: path for folder in ("ui", "games/*") for path in _PACKAGE.glob(f"{folder}/art/*.svg")
} | {f"flag_{path.parent.name}": path for path in _PACKAGE.glob("language/*/flag.svg")}
FADED_ALPHA = 80
ENTRY_BYTES = 1024  # what a sprite costs besides its pixels, so that tiny ones count too


class Sprites:
    """Forgets the least recently drawn sprites once they pass a budget in bytes."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self._bytes = 0
        self._kept: OrderedDict[Hashable, pygame.Surface] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        sprite = self._kept[key] = make()
        self._bytes += _cost(sprite)
        while self._bytes > self.budget:
            self._bytes -= _cost(self._kept.popitem(last=False)[1])
        return sprite


def _cost(sprite: pygame.Surface) -> int:
    return sprite.get_pitch() * sprite.get_height() + ENTRY_BYTES


@cache
def artwork(picture: str) -> str:
    if picture not in PICTURES:
        raise LookupError(f"There is no picture called {picture!r} in any art folder")
    return PICTURES[picture].read_text(encoding="utf-8")


def rasterise(svg: str, size: tuple[int, int], faded: bool = False) -> pygame.Surface:
    """A drawing at the largest size that fits, keeping its proportions."""
    loaded = pygame.image.load_sized_svg(io.BytesIO(svg.encode()), size)
    if faded:
        loaded.set_alpha(FADED_ALPHA)
    # The loader's channel order misses pygame's fast blitter, and convert() needs a display.
    sprite = pygame.Surface(loaded.get_size(), pygame.SRCALPHA)
    sprite.blit(loaded, (0, 0))
    return sprite
