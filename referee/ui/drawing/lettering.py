"""Words made to fit a box: they wrap, shrink and squeeze, and are never clipped."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import font_fredoka_one
import pygame
from pygame.font import Font

LEGIBLE = 9  # pixels; at this size a long word is squeezed, and below it split
SQUEEZE = 1.4
SMALLEST = 5
LONGEST = 600  # characters; no screen has room for more
LEADING = 1.08
REMEMBERED = 1024
# Fredoka has only Western European letters. pygame's own font adds the rest of Latin, Greek and
# Cyrillic; other scripts need one of these to be installed.
SYSTEM_FONTS = ("dejavusans", "notosanscjksc", "droidsansfallback", "freesans", "arialunicodems")
RIGHT_TO_LEFT = {"AL": "Arab", "R": "Hebr"}  # scripts, by Unicode's bidirectional class
NOT_A_CHARACTER = "\uffff"
UNPRINTABLE = ("Cc", "Cf", "Cs", "Cn", "Co")
_BREAKS = re.compile(r"[^\S\xa0]+")  # French has a no-break space before "!"


@dataclass(frozen=True)
class Block:
    """Words broken into lines, at the size that fits."""

    font: Font
    size: int
    lines: tuple[str, ...]
    width: int
    height: int


class Lettering:
    def __init__(self) -> None:
        pygame.font.init()
        self._fonts = [Font(font_fredoka_one.font_files["FredokaOne"]), Font(None)]
        self._unopened = list(SYSTEM_FONTS)
        self.fit = lru_cache(REMEMBERED)(self._fit)

    def render(
        self, text: str, box: tuple[int, int], size: int, colour: str, centred: bool
    ) -> pygame.Surface:
        block = self.fit(text, box, size)
        block.font.point_size = block.size
        _set_script(block.font, "".join(block.lines))
        sprite = pygame.Surface((block.width, block.height), pygame.SRCALPHA)
        for place, line in enumerate(block.lines):
            if block.font.size(line)[0]:  # pygame refuses to render a lone accent
                pixels = block.font.render(line, True, colour)
                left = (block.width - pixels.get_width()) // 2 if centred else 0
                sprite.blit(pixels, (left, round(place * block.size * LEADING)))
        squeezed = (min(block.width, box[0]), min(block.height, box[1]))
        return sprite if squeezed == sprite.size else pygame.transform.smoothscale(sprite, squeezed)

    def _fit(self, text: str, box: tuple[int, int], largest: int) -> Block:
        font, text = self._choose_font(_printable(text))
        _set_script(font, text)
        for size, width in _sizes_and_widths(min(largest, box[1]), box[0]):
            font.point_size = size
            lines = _wrap(font, text, width, split_words=size < LEGIBLE and box[1] > 2 * size + 1)
            widths, heights = zip(*(font.size(line) for line in lines), strict=True)
            height = round((len(lines) - 1) * size * LEADING) + max(heights)
            if max(widths) <= width and height <= box[1]:
                break
        lines = [line.replace("\xa0", " ") for line in _balanced(font, lines)]
        return Block(font, size, tuple(lines), max(font.size(line)[0] for line in lines), height)

    def _choose_font(self, text: str) -> tuple[Font, str]:
        """The first font that has every letter; failing that the best, with "?" for the rest."""
        if text.isascii():
            return self._fonts[0], text
        lacking = {}
        for font in self._each_font():
            lacking[font] = _lacking(font, text)
            if not lacking[font]:
                break
        best = min(lacking, key=lambda font: len(lacking[font]))
        return best, "".join("?" if letter in lacking[best] else letter for letter in text)

    def _each_font(self) -> Iterator[Font]:
        yield from self._fonts
        while self._unopened:  # listing the system's fonts is slow, so only when a name needs it
            if path := pygame.font.match_font(self._unopened.pop(0), bold=True):
                self._fonts.append(Font(path))
                yield self._fonts[-1]


def _printable(text: str) -> str:
    if len(text) > LONGEST:
        text = text[:LONGEST] + "..."
    words = unicodedata.normalize("NFC", _BREAKS.sub(" ", text).strip())
    return "".join(letter for letter in words if unicodedata.category(letter) not in UNPRINTABLE)


def _set_script(font: Font, text: str) -> None:
    """Right to left only for a name that is wholly so: pygame cannot mix the two in a line."""
    ways = {unicodedata.bidirectional(letter) for letter in text if letter.isalnum()}
    script = RIGHT_TO_LEFT.get(ways.pop()) if len(ways) == 1 else None
    font.set_script(script or "Zzzz")  # the code for no particular script
    font.set_direction(pygame.DIRECTION_RTL if script else pygame.DIRECTION_LTR)


def _lacking(font: Font, text: str) -> set[str]:
    """A font gives the letters it lacks the measurements of its stand-in glyph."""
    font.point_size = 200  # large, so that a real letter is unlikely to measure the same
    stand_in = font.metrics(NOT_A_CHARACTER)
    return {
        letter for letter in set(text) - set(" \xa0") if font.metrics(letter) in (stand_in, [None])
    }


def _sizes_and_widths(size: int, width: int) -> Iterator[tuple[int, int]]:
    """In the order to try them. Words wrap rather than be squeezed."""
    while size > SMALLEST:
        if size >= LEGIBLE:
            yield size, width
        if size <= LEGIBLE:
            yield size, round(width * SQUEEZE)
        size -= max(1, size // 12)
    yield SMALLEST, round(width * SQUEEZE)


def _wrap(font: Font, text: str, width: int, split_words: bool) -> list[str]:
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and font.size(f"{lines[-1]} {word}")[0] <= width:
            lines[-1] += f" {word}"
        elif split_words and (pieces := font.size(word)[0] // width + 1) > 1:
            lines += textwrap.wrap(word, -(-len(word) // pieces))
        else:
            lines.append(word)
    return lines or [""]


def _balanced(font: Font, lines: list[str]) -> list[str]:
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
