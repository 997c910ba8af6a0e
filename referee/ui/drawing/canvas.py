"""One frame being drawn: its surface, its moment, and what it has made touchable."""

from collections.abc import Callable, Hashable, Iterable

import pygame
from pygame import Rect
from pygame.transform import flip, rotozoom

from referee.devices.keys import key_label
from referee.messages import Text
from referee.ui.drawing import shapes
from referee.ui.drawing.layout import cut_left, inset, middle
from referee.ui.drawing.lettering import Lettering
from referee.ui.drawing.palette import INK, PAPER, PAPER_EDGE, SUNLIGHT
from referee.ui.drawing.sprites import Sprites, artwork, rasterise
from referee.ui.views import Button, Screen

DESIGN_SIDE = 480  # lengths are written as pixels of an 800x480 display, and scaled
DESIGN_LONG_SIDE = 640  # a squarer display than 4:3 scales by its longer side instead
SMALL_PRINT = 11  # real pixels: words start no smaller than this, however small the display
WIDEST_FLAT = 1024  # a larger display is taken for a television, which stands upright
ANSWER_SECONDS = 1.2
OUTSIZE = 0.6  # a label that must shrink more than this, beside its neighbours


class Canvas:
    def __init__(
        self,
        surface: pygame.Surface,
        screen: Screen,
        now: float,
        sprites: Sprites,
        lettering: Lettering,
    ) -> None:
        self.surface = surface
        self.now = now
        self.lit = screen.lit
        self._answered_at = screen.answered_at
        self.keys: dict[Button, str] = {
            button: screen.language.words(key_label(key)) for button, key in screen.keys
        }
        if seat_keys := [key for button, key in screen.keys if isinstance(button, int)]:
            self.keys["buzzer"] = " ".join(seat_keys)
        self.targets: list[tuple[Rect, str]] = []
        self.moving = False
        width, height = surface.get_size()
        self.portrait = height > width
        is_the_box = not screen.keys and max(width, height) <= WIDEST_FLAT
        self.flat = screen.layout == "table" or (screen.layout == "automatic" and is_the_box)
        self._scale = min(min(width, height) / DESIGN_SIDE, max(width, height) / DESIGN_LONG_SIDE)
        self.gap = self.px(8)
        self._sprites = sprites
        self._lettering = lettering
        self._words = screen.language.words

    def px(self, length: float) -> int:
        return max(1, round(length * self._scale))

    def touch(self, area: Rect, key: str) -> None:
        if key:
            self.targets.append((area, key))

    def progress(self, since: float, seconds: float) -> float:
        """How far an animation has got, from 0 to 1. Until it ends, more frames are asked for."""
        if self.now >= since + seconds:
            return 1
        self.moving = True
        return (self.now - since) / seconds if self.now > since else 0

    def answering(self) -> float:
        """The progress of the answer to a press in held play, which points at what is awaited."""
        return self.progress(self._answered_at, ANSWER_SECONDS) if self._answered_at else 1

    def picture(self, name: str, area: Rect, faded: bool = False) -> None:
        self.drawing(artwork(name), area, faded)

    def drawing(self, svg: str, area: Rect, faded: bool = False) -> None:
        if min(area.size) > 1:
            self._place(self._sprite(svg, area.size, faded), area)

    def kept(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        return self._sprites.get(key, make)

    def turning(self, name: str, area: Rect, width: float) -> None:
        """A picture seen edge-on as it turns over; `width` is from 0 to 1."""
        if min(area.size) > 1:
            sprite = self._sprite(artwork(name), area.size)
            narrowed = (round(sprite.width * width), sprite.height)
            self._place(pygame.transform.smoothscale(sprite, narrowed), area)

    def text(
        self,
        text: Text,
        area: Rect,
        size: float,
        colour: str = INK,
        centred: bool = True,
        angle: int = 0,
    ) -> None:
        """Words no larger than `size`, which is in the design's pixels. `angle` is clockwise."""
        if text and min(area.size) > 0:
            style = (self._words(text), area.size, self._type_size(size), colour, centred)
            sprite = self._sprites.get(style, lambda: self._lettering.render(*style))
            if angle:
                upright = sprite
                sprite = self._sprites.get((style, angle), lambda: rotozoom(upright, -angle, 1))
            self._place(sprite, area if centred else Rect(area.topleft, (sprite.width, area.h)))

    def measure(self, text: Text, area: Rect, size: float) -> Rect:
        """The middle of an area, cut down to what these words will cover."""
        if not text or min(area.size) <= 0:
            return middle(area, 0, 0)
        block = self._lettering.fit(self._words(text), area.size, self._type_size(size))
        return middle(area, block.width, block.height)

    def shared_size(self, texts: Iterable[Text], area: Rect, size: float) -> float:
        """One size for a set of labels. An outsize label shrinks alone."""
        if min(area.size) <= 0:
            return size
        largest = self._type_size(size)
        fits = [self._lettering.fit(self._words(text), area.size, largest).size for text in texts]
        return min(each for each in fits if each >= max(fits) * OUTSIZE) / self._scale

    def captioned(self, picture: str, text: Text, area: Rect, size: float) -> None:
        """A picture and the words after it, centred together."""
        side, gap = min(area.height, area.width // 4), self.px(6)
        width = self.measure(text, cut_left(area, side, gap)[1], size).width
        icon, words = cut_left(middle(area, side + gap + width), side, gap)
        self.picture(picture, icon)
        self.text(text, words, size)

    def panel(
        self, area: Rect, fill: str = PAPER, edge: str = PAPER_EDGE, thickness: float = 2
    ) -> Rect:
        """A rounded card. Returns the room inside it."""
        radius = min(self.px(16), min(area.size) // 3)
        border = self.px(thickness)
        self.rounded(area, edge, radius)
        self.rounded(inset(area, border), fill, radius - border)
        margin = min(self.px(7), min(area.size) // 12)
        sides = max(margin, min(self.px(10), area.width // 24))
        return middle(area, area.width - 2 * sides, area.height - 2 * margin)

    def choice(self, area: Rect, chosen: bool, fill: str = PAPER, edge: str = PAPER_EDGE) -> Rect:
        """A panel that stands out, by weight as well as colour, when it is the chosen one."""
        return self.panel(area, SUNLIGHT, INK, 6) if chosen else self.panel(area, fill, edge)

    def pill(self, area: Rect, fill: str, edge: str, thickness: float = 2) -> None:
        """A shape with fully round ends: a disc, if the area is square."""
        self.rounded(area, edge)
        self.rounded(inset(area, self.px(thickness)), fill)

    def rounded(self, area: Rect, colour: str, radius: int | None = None) -> None:
        """Corners are quarters of one kept disc, since pygame's own rounded corners are jagged."""
        if min(area.size) <= 0:
            return
        roundest = min(area.size) // 2
        radius = roundest if radius is None else max(0, min(radius, roundest))
        between_corners = area.inflate(0, -2 * radius)
        self.surface.fill(colour, between_corners)
        if not radius:
            return
        disc = self._sprite(shapes.disc(colour), (2 * radius, 2 * radius))
        for y, from_y in ((area.top, 0), (area.bottom - radius, radius)):
            self.surface.fill(colour, (area.left + radius, y, area.width - 2 * radius, radius))
            for x, from_x in ((area.left, 0), (area.right - radius, radius)):
                self.surface.blit(disc, (x, y), (from_x, from_y, radius, radius))

    def repeat_upside_down(self, area: Rect, to: Rect) -> None:
        """For the far side of the table. `to` may be the area itself."""
        if self.surface.get_rect().contains(area):
            self.surface.blit(flip(self.surface.subsurface(area), True, True), to.topleft)

    def _type_size(self, size: float) -> int:
        return max(SMALL_PRINT, self.px(size))

    def _sprite(self, svg: str, size: tuple[int, int], faded: bool = False) -> pygame.Surface:
        return self._sprites.get((svg, size, faded), lambda: rasterise(svg, size, faded))

    def _place(self, sprite: pygame.Surface, area: Rect) -> None:
        left = area.left + (area.width - sprite.width) // 2
        self.surface.blit(sprite, (left, area.top + (area.height - sprite.height) // 2))
