"""If a translation is missing, run `python -m tests.tools.catalogues`."""

import pytest

from referee.devices.audio import clips
from referee.devices.audio.sounds import Words
from referee.games.crazy_farm.speech import lines
from referee.hearing.vosk.spellings import Spellings
from referee.language import about
from referee.language.clips import sentences_in
from referee.language.language import Language
from referee.language.names import ANIMALS, SOUNDS, WHO
from referee.rules.animals import Animal
from tests.language.made_up import made_up
from tests.tools import catalogues

each_language = pytest.mark.parametrize("folder", catalogues.folders(), ids=lambda each: each.name)


def faults(folder):
    return list(catalogues.faults(folder, catalogues.updated(folder, catalogues.template())))


@each_language
def test_every_message_is_translated_with_the_same_gaps(folder):
    assert (faults(folder), Language(folder).faults) == ([], [])


def test_a_missing_translation_and_a_wrong_gap_are_both_caught(tmp_path, monkeypatch):
    folder = made_up(tmp_path, monkeypatch)
    own = catalogues.read(folder)
    del own["Goodbye!"]
    own["{who} wins!"].string = "{кто} победил!"
    catalogues.write(folder, own)
    assert sorted(faults(folder)) == [
        'xx: "Goodbye!" is not translated',
        'xx: "{кто} победил!" has {кто}, which the English has not',
    ]


@each_language
def test_a_form_names_only_real_words_and_leaves_no_animal_out(folder):
    animals = {animal.id for animal in ANIMALS.values()}
    for form in about.read(folder).forms.values():
        assert form.keys() <= {about.ANY_OTHER, *(who.id for who in WHO)}
        assert form.keys() & animals in (set(), animals)


@each_language
def test_each_animal_has_a_sound_and_spellings_of_its_own(folder, tmp_path):
    language = Language(folder)
    assert len({language.words(sound) for sound in SOUNDS.values()}) == len(Animal)
    if language.about.vosk:
        Spellings.for_models_in(tmp_path, folder.name)  # refuses one that two animals share
        assert language.about.spellings.keys() == set(Animal)


@each_language
def test_espeak_says_a_win_in_about_a_second(folder):
    language = Language(folder)
    for ruling in sentences_in(lines.WINS):
        samples = clips.render([Words(language.aloud(ruling), language.espeak)], 16_000)
        assert 0.4 < len(samples) / 16_000 < 1.5
        assert abs(samples).max() > 0.3
