import pygame
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from referee.ui.drawing.fonts import Fonts
from referee.ui.drawing.lettering import LEGIBLE, LONGEST, REMEMBERED, Lettering

lettering, fonts = Lettering(), Fonts()
ROOMY = (600, 80)


def written(text, box=ROOMY):
    return pygame.image.tobytes(lettering.render(text, box, 40, "black", True), "RGBA")


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(max_size=60), st.integers(1, 300), st.integers(1, 100))
@example("\0", 50, 20)
@example("\u0301", 50, 20)
@example("Zo\ud800e", 50, 20)
@example("W" * 100_000, 300, 100)
def test_any_text_stays_inside_any_box(text, width, height):
    sprite = lettering.render(text, (width, height), 40, "black", True)
    assert sprite.width <= width
    assert sprite.height <= height


@pytest.mark.parametrize("box", [(300, 40), (140, 60), (60, 40), (30, 60), (20, 8)], ids=str)
def test_a_long_name_loses_no_letter(box):
    name = "Maximiliana Wolkenstein-Ruiz"
    assert "".join(lettering.fit(name, box, 28).lines).replace(" ", "") == name.replace(" ", "")


def test_words_wrap_before_they_shrink():
    block = lettering.fit("Wait for a late answer", (200, 200), 30)
    assert (block.size, len(block.lines)) == (30, 2)


def test_no_word_is_left_on_a_line_by_itself():
    assert lettering.fit("Cow wins the game!", (230, 200), 30).lines == ("Cow wins", "the game!")


def test_a_word_is_squeezed_rather_than_made_illegible():
    block = lettering.fit("Watermelon", (46, 12), 12)
    assert (block.size, block.lines) == (LEGIBLE, ("Watermelon",))


def test_two_words_wrap_rather_than_be_squeezed():
    assert lettering.fit("Falscher Laut", (42, 23), 9).lines == ("Falscher", "Laut")


def test_a_french_exclamation_mark_stays_with_its_word():
    assert lettering.fit("Le coq gagne\xa0!", (120, 200), 40).lines[-1] == "gagne !"


def test_control_characters_are_left_out():
    assert written("\x1bZo\0e\u202e\n\tAnn") == written("Zoe Ann")


def test_an_accent_typed_apart_is_the_same_letter():
    assert written("Zoe\u0308") == written("Zoë") != written("Zoe")


@pytest.mark.parametrize("name", ["Zoë", "Łukasz", "Šťěpán", "Ждан", "Δήμητρα"])
def test_a_european_name_has_all_its_letters(name):
    block = lettering.fit(name, ROOMY, 40)
    assert block.lines == (name,)
    for letter in name:
        assert block.font.render(letter, True, "black").get_bounding_rect(), letter


def test_a_letter_that_no_font_has_is_a_question_mark_not_a_gap(monkeypatch):
    monkeypatch.setattr(pygame.font, "match_font", lambda name, bold: None)
    assert "".join(piece.text for piece in Fonts().pieces("Ann 美")) == "Ann ?"


@pytest.mark.parametrize("name", ["किरण", "美玲", "مريم", "نور الهدى", "נועה", "민준", "น้ำ", "ሰላም"])
def test_a_name_in_a_sentence_is_drawn_whole_and_as_it_is_alone(name):
    alone, in_a_sentence = (fonts.pieces(text) for text in (name, f"{name} wins!"))
    assert ([piece.text for piece in alone], in_a_sentence[0]) == ([name], alone[0])


@pytest.mark.parametrize(("name", "script"), [("किरण", "Deva"), ("مريم", "Arab")])
def test_a_name_is_shaped_as_its_script_needs(name, script):
    def ink(surface):
        return pygame.image.tobytes(surface.subsurface(surface.get_bounding_rect()), "RGBA")

    mixed = fonts.for_text(name)
    mixed.point_size = 40
    drawn, font = ink(mixed.render(name, True, "black")), fonts.pieces(name)[0].font
    unshaped = ink(font.render(name, True, "black"))
    font.set_script(script)
    font.set_direction(pygame.DIRECTION_RTL if script == "Arab" else pygame.DIRECTION_LTR)
    assert drawn == ink(font.render(name, True, "black")) != unshaped


def test_endless_text_is_visibly_cut_short():
    lines = lettering.fit("moo " * LONGEST, (800, 480), 20).lines
    assert lines[-1].endswith("...")


def test_only_so_many_layouts_are_remembered():
    for number in range(2 * REMEMBERED):
        lettering.fit(f"{number} ms", ROOMY, 20)
    assert lettering.fit.cache_info().currsize == REMEMBERED
