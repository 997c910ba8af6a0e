import pytest

from referee.errors import Refused
from referee.hearing.vosk.model_install import install
from referee.hearing.vosk.spellings import Spellings
from referee.language import about
from referee.rules.animals import Animal
from tests.hearing.spoken import SOUNDS
from tests.hearing.vosk.model_server import model_zip


@pytest.fixture
def shipped(tmp_path):
    return Spellings.for_models_in(tmp_path)


@pytest.mark.parametrize("animal", Animal)
def test_the_rulebooks_sound_names_its_animal(shipped, animal):
    heard = [(word, 1.0) for word in SOUNDS[animal].split()]
    assert shipped.first_named(heard) == (animal, 1.0)


def test_a_model_without_oink_or_ribbit_still_hears_pig_and_frog(shipped):
    usable = shipped.within({"rib", "it", "oy", "moo", "yes", "[unk]"})
    assert usable.animals == {Animal.FROG, Animal.PIG, Animal.COW}
    assert usable.grammar([Animal.FROG, Animal.PIG, Animal.CAT]) == [
        "rib it",
        "oy",
        "yes",
        "it",
        "[unk]",
    ]
    assert usable.grammar([Animal.CAT]) == []


def test_only_the_first_sound_counts(shipped):
    assert shipped.first_named([("rib", 0.9), ("it", 0.7), ("moo", 1.0)]) == (Animal.FROG, 0.7)
    assert shipped.first_named([("[unk]", 1.0), ("moo", 1.0)]) is None


def test_a_model_is_given_the_spellings_of_its_own_language_alone(tmp_path):
    (tmp_path / "model.zip").write_bytes(model_zip())
    install(str(tmp_path / "model.zip"), tmp_path, print, print, language="fr")
    phrases = Spellings.for_models_in(tmp_path).phrases
    assert (phrases[("coin",)], phrases.get(("quack",))) == (Animal.DUCK, None)


@pytest.mark.parametrize(
    ("language", "everyday"),
    [("de", "ja nein"), ("es", "hoy ya"), ("fr", "quoi oui"), ("en", "yes no")],
)
def test_everyday_words_are_in_the_grammar_and_name_no_animal(tmp_path, language, everyday):
    spellings = Spellings.for_models_in(tmp_path, language)
    for word in everyday.split():
        assert word in spellings.grammar([Animal.COW])
        assert spellings.first_named([(word, 1.0)]) is None


@pytest.mark.parametrize(
    "file", sorted(about.FOLDERS.glob("*/*.toml")), ids=lambda f: f.parent.name
)
def test_each_language_has_a_few_dozen_decoys(file):
    assert len(set(about.read(file.parent).decoys)) >= 24


def test_another_language_needs_only_a_file(tmp_path):
    (tmp_path / "spellings.toml").write_bytes(
        '\ufeffSheep = [" Be\u0302e\u0302 ", ""]\r\n'.encode()
    )
    assert Spellings.for_models_in(tmp_path).phrases == {("bêê",): Animal.SHEEP}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cow = [meuh]", "line 1"),
        ('vache = ["meuh"]', "'vache' is not one of"),
        ('cow = "meuh"', "needs a list"),
        ('cow = ["meuh"]\nsheep = ["meuh"]', "two animals"),
        ('cow = ["me"]\ndecoys = ["Me"]', "for an animal and as a decoy"),
    ],
)
def test_a_mistake_in_that_file_is_named(tmp_path, text, cause):
    (tmp_path / "spellings.toml").write_text(text)
    with pytest.raises(Refused, match=f"spellings.toml: .*{cause}"):
        Spellings.for_models_in(tmp_path)
