import subprocess

import pytest

from referee.language.language import ENGLISH
from referee.language.languages import Languages


@pytest.mark.parametrize(
    ("name", "reading"),
    [
        ("Zoë", ("Zoë", "en-us+f3")),
        ("Nguyễn Đức", ("Nguyen Duc", "en-us+f3")),
        ("Łukasz 🐮", ("Lukasz ", "en-us+f3")),
        ("Маша", ("Маша", "ru+f3")),
        ("Олексій", ("Олексій", "uk+f3")),
        ("किरण", ("किरण", "hi+f3")),
        ("مریم", ("مریم", "fa+f3")),
        ("美玲", None),
        ("Ann Маша", None),
        ("🐮", None),
    ],
)
def test_a_name_is_given_to_a_voice_that_has_its_letters_or_to_none(name, reading):
    assert ENGLISH.reading_of(name) == reading


@pytest.mark.parametrize("code", ["en", "fr", "de", "es"])
def test_espeak_spells_out_no_name_that_it_is_given(tmp_path, code):
    """It marks a pause after each letter that it names."""
    language = Languages(tmp_path)[code]
    for name in ["Šťěpán", "Nguyễn", "Søren", "João", "Маша", "Δήμητρα", "민준", "مريم"]:
        words, voice = language.reading_of(name)
        command = ["espeak-ng", "-q", "-x", "-v", voice, words]
        phonemes = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        assert len(phonemes.split()) == 1, name
        assert "_|" not in phonemes.strip().strip("_|"), name


def test_a_winner_whose_name_no_voice_can_say_is_called_by_their_animal(bench):
    table = bench("美玲:chick,Маша:cow")
    table.duel(1, 2)
    assert "Chick wins!" in table.hears()
    table.duel(2, 1)
    assert set(table.names_spoken()) == {"Маша"}
