"""In a language written in Cyrillic, any Latin word has got past the catalogue."""

import re

import pygame
import pytest

from referee.devices.keys import KEY_NAMES
from referee.language.language import Language
from referee.ui.drawing.lettering import Lettering
from referee.ui.scenes.name_entry import NameEntry
from tests.app.bench import BARN
from tests.app.monkey import Monkey
from tests.language.made_up import LETTERS, made_up
from tests.language.reading import Reader, words_in
from tests.tools import catalogues

SHIPPED = catalogues.folders()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    return made_up(tmp_path, monkeypatch)


@pytest.mark.parametrize("tile", range(7))
def test_a_toddler_finds_no_english_behind_any_tile(bench, tile):
    reader, box = Reader(), bench(seed=tile, language="xx")
    box.parts.keys = KEY_NAMES if tile % 2 else {}  # as on a laptop
    box.press(*[1] * tile, BARN)
    monkey = Monkey(box, tile)
    for _ in range(200):
        monkey.act()
        if box.screen.language.code != "xx":
            box.box.speak(box.box.languages["xx"])  # the toddler has found the language menu
            box.hears()
            continue
        reader.look_at(box.parts.screen)
        reader.texts.add(box.hears())
    latin = {word for word in words_in(reader.texts) if re.search("[a-z]", word)}
    assert len(reader.texts) > 20
    assert latin <= {"english", "unplugged"}  # a language's own name, and the toddler's fault


def test_a_name_is_spelt_in_the_languages_letters(bench):
    box, names = bench(language="xx"), []
    box.box.go(NameEntry(box.box, "kite", "", 16, names.append, box.box.home))
    for key in (*"ЛИЗА", "done"):
        box.touch(key)
    assert names == ["лиза"]


def test_its_letters_and_those_of_every_keyboard_are_drawn_each_its_own_way():
    lettering = Lettering()
    for letters in (LETTERS, *(Language(each).about.letters for each in SHIPPED)):
        drawn = [lettering.render(letter, (30, 30), 20, "black", True) for letter in letters + "?"]
        assert len({pygame.image.tobytes(each, "RGBA") for each in drawn}) == len(letters) + 1
