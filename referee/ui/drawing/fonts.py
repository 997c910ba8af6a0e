"""Fonts for any alphabet. A line is set in pieces, since pygame shapes one script at a time."""

import contextlib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import font_fredoka_one
import pygame
from fontTools import unicodedata as scripts
from pygame.font import Font

# Fredoka has only Western European letters. pygame's own font adds the rest of Latin, Greek and
# Cyrillic. For other scripts, Noto's font for that script and these are tried before any other.
SYSTEM_FONTS = ("dejavusans", "notosanscjksc", "wenquanyimicrohei", "freesans", "arialunicodems")
JOINERS = "\u200c\u200d"  # unseen, but they shape the letters beside them
_NO_SCRIPT = ("Zyyy", "Zinh", "Zzzz")
_UNSHAPED = (*_NO_SCRIPT, "Latn", "Grek", "Cyrl")
_NOT_A_CHARACTER = "\uffff"
_REMEMBERED = 256


@dataclass(frozen=True)
class Piece:
    text: str
    script: str  # its ISO 15924 code
    font: Font


class Fonts:
    def __init__(self) -> None:
        pygame.font.init()
        self._own = Font(font_fredoka_one.font_files["FredokaOne"]), Font(None)
        self._opened: dict[str, Font] = {}
        self.pieces = lru_cache(_REMEMBERED)(self._pieces)

    def for_text(self, text: str) -> "Font | MixedFont":
        """One font for all of it, where one of the box's own will do."""
        if text.isascii():
            return self._own[0]
        whole = (font for font in self._own if not _lacking(font, text))
        needs_shaping = any(scripts.script(letter) not in _UNSHAPED for letter in text)
        return (None if needs_shaping else next(whole, None)) or MixedFont(self, self._own[0])

    def _pieces(self, line: str) -> list[Piece]:
        """From left to right."""
        pieces: list[Piece] = []
        for script, text in _by_script(line):
            font = self._having(frozenset(text), script)
            lacking = _lacking(font, text)
            pieces.append(
                Piece("".join("?" if each in lacking else each for each in text), script, font)
            )
        return pieces

    def _having(self, letters: frozenset[str], script: str) -> Font:
        """The first font that has every letter, or failing that the most."""
        best, fewest = self._own[0], len(letters) + 1
        for path, font in self._each_font(script):
            if (lacks := len(_lacking(font, "".join(letters)))) < fewest:
                best, fewest = font, lacks
            if not lacks:
                return self._opened.setdefault(path, font) if path else font
        return best

    def _each_font(self, script: str) -> Iterator[tuple[str, Font]]:
        yield from (("", font) for font in self._own)
        noto = "notosans" + scripts.script_name(script, "").replace(" ", "").lower()
        # Listing the system's fonts is slow, so it waits until a name needs it.
        for name in (noto, *SYSTEM_FONTS, *sorted(pygame.font.get_fonts())):
            if path := pygame.font.match_font(name, bold=True):
                with contextlib.suppress(pygame.error, OSError):  # some come in one size only
                    font = self._opened.get(path) or Font(path)
                    font.point_size = 20
                    yield path, font


class MixedFont:
    """Measures and draws as a Font does, with each piece of a line in a font that has it."""

    def __init__(self, fonts: Fonts, usual: Font) -> None:
        self._fonts, self._usual = fonts, usual
        self.point_size = usual.point_size

    def size(self, line: str) -> tuple[int, int]:
        return self.render(line, True, "black").size

    def render(self, line: str, antialias: bool, colour: str) -> pygame.Surface:
        pieces = self._fonts.pieces(line)
        self._usual.point_size = self.point_size
        above, below = self._usual.get_ascent(), -self._usual.get_descent()
        placed, width = [], 0
        for piece in pieces:
            font = piece.font
            font.point_size = self.point_size
            with _shaping(font, piece.script):
                if not font.size(piece.text)[0]:  # pygame refuses to render a lone accent
                    continue
                pixels = font.render(piece.text, antialias, colour)
            # Some fonts leave so much room between lines that only their ink can be gone by.
            ink, ascent = pixels.get_bounding_rect(), font.get_ascent()
            if ink:
                above, below = max(above, ascent - ink.top), max(below, ink.bottom - ascent)
            placed.append((pixels, width, ascent))
            width += pixels.width
        sprite = pygame.Surface((width, above + below), pygame.SRCALPHA)
        sprite.blits([(pixels, (left, above - ascent)) for pixels, left, ascent in placed])
        return sprite


@contextlib.contextmanager
def _shaping(font: Font, script: str) -> Iterator[None]:
    font.set_script(script)
    font.set_direction(pygame.DIRECTION_RTL if _is_right_to_left(script) else pygame.DIRECTION_LTR)
    try:
        yield
    finally:
        font.set_script("Zzzz")
        font.set_direction(pygame.DIRECTION_LTR)


def _is_right_to_left(script: str) -> bool:
    return bool(scripts.script_horizontal_direction(script, "LTR") == "RTL")


def _by_script(line: str) -> list[tuple[str, str]]:
    """A name's own spaces and hyphens stay in its piece, so that its words keep their order."""
    runs: list[tuple[str, str]] = []
    for letter in line:
        script = scripts.script(letter)
        is_attached = letter in JOINERS or unicodedata.category(letter) in ("Mn", "Mc", "Me", "Lm")
        if runs and is_attached:
            script = runs[-1][0]
        elif script in _NO_SCRIPT:
            script = "Zsym" if unicodedata.category(letter) == "So" else "Zzzz"
        if len(runs) > 1 and runs[-2][0] == script and runs[-1][1] in (" ", "-"):
            letter = runs.pop()[1] + letter
        if runs and runs[-1][0] == script:
            letter = runs.pop()[1] + letter
        runs.append((script, letter))
    return runs


def _lacking(font: Font, text: str) -> set[str]:
    """A font gives the letters it lacks the measurements of its stand-in glyph."""
    font.point_size = 200  # large, so that a real letter is unlikely to measure the same
    stand_in = font.metrics(_NOT_A_CHARACTER)
    letters = set(text) - set(f" \xa0{JOINERS}")
    return {letter for letter in letters if font.metrics(letter) in (stand_in, [None])}
