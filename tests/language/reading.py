"""All the words that reach the family, and which of them are not in their language."""

import re

import pygame

from referee.app.hardware import new_painter
from referee.messages import pieces
from tests.tools import catalogues

_WORD = re.compile(r"[^\W\d_]{2,}")  # a lone letter is a key, or a unit


def words_in(texts):
    return {word.lower() for text in texts for word in _WORD.findall(text)}


def vocabulary(language):
    """Every word of its catalogue and its forms."""
    texts = [language.about.name, *(w for f in language.about.forms.values() for w in f.values())]
    for message in catalogues.read(language.clips.parent):
        if message.id:
            for words in message.string if message.pluralizable else [message.string]:
                texts += (literal for literal, _, _ in pieces(words))
    return words_in(texts)


class Reader:
    """Notes the words that the real painter sets in type."""

    def __init__(self):
        self.texts = set()
        self._painter, self._surface = new_painter(), pygame.Surface((320, 240))
        lettering = self._painter._lettering
        render = lettering.render
        lettering.render = lambda text, *style: self.texts.add(text) or render(text, *style)

    def look_at(self, screen, now=1e9):
        self._painter.draw(self._surface, screen, now)
