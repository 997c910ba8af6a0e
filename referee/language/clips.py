"""Everything that the box can say, and the clip that says it.

Sentences are the upper-case names of the `*_lines` modules here. After changing one, run
`models/make_voice.py`.
"""

import importlib
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from referee.rules.animals import Animal
from referee.rules.players import Player
from referee.rules.seats import COLOURS

CLIPS = Path(__file__).parent / "en" / "clips"
WHO = (*Animal, *COLOURS.values())


class Name(str):
    """Words that a family chose. They have no clip, so only a speech synthesiser can say them."""


class Template:
    """A sentence with gaps. Each way of filling them is a clip of its own, so that it flows."""

    def __init__(self, text: str, *fillings: Iterable[object]) -> None:
        self._text = text
        self._fillings = [tuple(filling) for filling in fillings]

    def __call__(self, *words: object) -> str:
        sentence = self._text.format(*words)
        return sentence[0].upper() + sentence[1:]

    def __iter__(self) -> Iterator[str]:
        return itertools.starmap(self, itertools.product(*self._fillings))


def called(player: Player, expert: bool = False) -> str:
    """A player is announced by their animal, or by their seat's colour where animals change."""
    return COLOURS[player.seat] if expert or player.animal is None else player.animal


def clip(sentence: str) -> Path:
    words = "-".join(re.findall("[a-z0-9]+", sentence.lower().replace("'", "")))
    return CLIPS / f"{words}{'-ask' if sentence.endswith('?') else ''}.ogg"


def every_sentence() -> list[str]:
    sentences: dict[Path, str] = {}
    for path in CLIPS.parents[2].rglob("*lines.py"):
        name = ".".join(path.relative_to(CLIPS.parents[3]).with_suffix("").parts)
        lines = vars(importlib.import_module(name))
        for name in filter(str.isupper, lines):
            for sentence in _sentences_in(lines[name]):
                sentences.setdefault(clip(sentence), sentence)
    return sorted(sentences.values())


def _sentences_in(line: object) -> Iterator[str]:
    if isinstance(line, str):
        yield line
    elif isinstance(line, Mapping):
        yield from _sentences_in(tuple(line.values()))
    elif isinstance(line, Template | tuple):
        for each in line:
            yield from _sentences_in(each)
