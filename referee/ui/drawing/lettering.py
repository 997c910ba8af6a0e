"""Words made to fit a box: they wrap, shrink and squeeze, and are never clipped."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame.font import Font

from referee.ui.drawing.fonts import JOINERS, Fonts, MixedFont

LEGIBLE = 9  # pixels; at this size a long word is squeezed, and below it split
SQUEEZE = 1.4
SMALLEST = 5
LONGEST = 600  # characters; no screen has room for more
LEADING = 1.08
REMEMBERED = 1024
UNPRINTABLE = ("Cc", "Cf", "Cs", "Cn", "Co")
_BREAKS = re.compile(r"[^\S\xa0]+")  # French has a no-break space before "!"


@dataclass(frozen=True)
class Block:
    """Words broken into lines, at the size that fits."""

    font: Font | MixedFont
    size: int
    lines: tuple[str, ...]
    width: int
    height: int


class Lettering:
    def __init__(self) -> None:
        self._fonts = Fonts()
        self.fit = lru_cache(REMEMBERED)(self._fit)

    def render(
        self, text: str, box: tuple[int, int], size: int, colour: str, centred: bool
    ) -> pygame.Surface:
        block = self.fit(text, box, size)
        block.font.point_size = block.size
        sprite = pygame.Surface((block.width, block.height), pygame.SRCALPHA)
        for place, line in enumerate(block.lines):
            if block.font.size(line)[0]:  # pygame refuses to render a lone accent
                pixels = block.font.render(line, True, colour)
                left = (block.width - pixels.get_width()) // 2 if centred else 0
                sprite.blit(pixels, (left, round(place * block.size * LEADING)))
        squeezed = (min(block.width, box[0]), min(block.height, box[1]))
        return sprite if squeezed == sprite.size else pygame.transform.smoothscale(sprite, squeezed)

    def _fit(self, text: str, box: tuple[int, int], largest: int) -> Block:
        font = self._fonts.for_text(text := _printable(text))
        for size, width in _sizes_and_widths(min(largest, box[1]), box[0]):
            font.point_size = size
            lines = _wrap(font, text, width, split_words=size < LEGIBLE and box[1] > 2 * size + 1)
            widths, heights = zip(*(font.size(line) for line in lines), strict=True)
            height = round((len(lines) - 1) * size * LEADING) + max(heights)
            if max(widths) <= width and height <= box[1]:
                break
        lines = [line.replace("\xa0", " ") for line in _balanced(font, lines)]
        return Block(font, size, tuple(lines), max(font.size(line)[0] for line in lines), height)


def _printable(text: str) -> str:
    if len(text) > LONGEST:
        text = text[:LONGEST] + "..."
    words = unicodedata.normalize("NFC", _BREAKS.sub(" ", text).strip())
    shown = (
        each for each in words if unicodedata.category(each) not in UNPRINTABLE or each in JOINERS
    )
    return "".join(shown)


def _sizes_and_widths(size: int, width: int) -> Iterator[tuple[int, int]]:
    """In the order to try them. Words wrap rather than be squeezed."""
    while size > SMALLEST:
        if size >= LEGIBLE:
            yield size, width
        if size <= LEGIBLE:
            yield size, round(width * SQUEEZE)
        size -= max(1, size // 12)
    yield SMALLEST, round(width * SQUEEZE)


def _wrap(font: Font | MixedFont, text: str, width: int, split_words: bool) -> list[str]:
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and font.size(f"{lines[-1]} {word}")[0] <= width:
            lines[-1] += f" {word}"
        elif split_words and (pieces := font.size(word)[0] // width + 1) > 1:
            lines += textwrap.wrap(word, -(-len(word) // pieces))
        else:
            lines.append(word)
    return lines or [""]


def _balanced(font: Font | MixedFont, lines: list[str]) -> list[str]:
    """Words move down while that evens the lines out, but a pause is a good place to break."""
    lines = list(lines)
    for below in reversed(range(1, len(lines))):
        while " " in lines[below - 1]:
            shorter, _, word = lines[below - 1].rpartition(" ")
            longer = f"{word} {lines[below]}"
            if not word[-1].isalnum() or font.size(longer)[0] >= font.size(lines[below - 1])[0]:
                break
            lines[below - 1 : below + 1] = shorter, longer
    return lines
