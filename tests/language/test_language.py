import shutil

import pytest

from referee.errors import Refused
from referee.language import catalogue
from referee.language.language import ENGLISH, Language
from referee.language.languages import Languages
from referee.language.names import ANIMALS, COLOURS
from referee.language.units import duration
from referee.messages import _, counted
from referee.rules.animals import Animal
from tests.language.made_up import made_up

COW, DOG, RED = ANIMALS[Animal.COW], ANIMALS[Animal.DOG], COLOURS[1]
HEADER = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'


@pytest.fixture
def languages(tmp_path):
    return Languages(tmp_path)


@pytest.fixture
def translated(tmp_path):
    """A shipped language's grammar, with these sentences in place of its own."""

    def language(code, sentences, encoding="utf-8"):
        shutil.copy(ENGLISH.clips.parents[1] / code / "language.toml", tmp_path)
        text = "".join(f'msgid "{k}"\nmsgstr "{v}"\n\n' for k, v in sentences.items())
        (tmp_path / catalogue.FILE).write_text(HEADER + text, encoding)
        return Language(tmp_path)

    return language


def test_a_translation_chooses_the_form_of_an_animal_or_colour_and_leaves_a_name(translated):
    french = translated("fr", {"Over to {who}!": "{who:a} de jouer !"})
    said = [french.words(_("Over to {who}!")(who=who)) for who in (COW, DOG, RED, "cow")]
    assert said == [f"{who} de jouer !" for who in ("À la vache", "Au chien", "À Rouge", "À cow")]


def test_a_sentence_that_opens_with_an_animal_has_a_capital_and_a_name_stays_as_typed(translated):
    spanish = translated("es", {"{who} wins!": "¡{who:el} gana!"})
    wins = _("{who} wins!")
    assert spanish.words(wins(who=COW)) == "¡La vaca gana!"
    assert spanish.words(wins(who="de la Cruz {0}")) == "¡de la Cruz {0} gana!"


def test_numbers_have_the_languages_own_marks(languages):
    free = _("{mb:,} MB")(mb=12345)
    assert [ENGLISH.words(each) for each in (duration(1500), free)] == ["1.5 s", "12,345 MB"]
    german = languages["de"]
    assert [german.words(each) for each in (duration(1500), free)] == ["1,5 s", "12.345 MB"]


def test_a_language_may_have_three_plural_forms(tmp_path, monkeypatch):
    language = Language(made_up(tmp_path, monkeypatch))
    duels = [language.words(counted("{n} duel", "{n} duels")(n=n)) for n in (21, 2, 5)]
    assert duels == ["21 дуел", "2 дуелс", "5 дуелсов"]


@pytest.mark.parametrize("wrong", ["{qui} gagne", "Gagné", "{who gagne", "{who:du} gagne", "{}"])
def test_a_correction_that_spoils_a_gap_costs_only_that_sentence(translated, wrong):
    french = translated("fr", {"{who} wins": wrong, "Tie": "Égalité"})
    assert french.words((_("{who} wins")(who="Léa"), _("Tie"))) == "Léa wins Égalité"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_catalogue_may_be_saved_by_notepad(translated, encoding):
    assert translated("fr", {"Tie": "Égalité"}, encoding).words(_("Tie")) == "Égalité"


@pytest.mark.parametrize(
    "line",
    [
        'msgstr "Bravo à toi',
        'msgstr "Dis "bravo" !"',
        "msgstr “Bravo”",
        'msgstring "Bravo"',
        "Bravo",
    ],
)
def test_a_bad_line_is_named_and_only_its_sentence_falls_back(translated, tmp_path, line):
    translated("fr", {"Tie": "Égalité", "Well done": "Bravo", "Next": "Suivant"})
    file = tmp_path / catalogue.FILE
    file.write_text(file.read_text().replace('msgstr "Bravo"', line))
    french = Language(tmp_path)
    assert french.words((_("Tie"), _("Well done"), _("Next"))) == "Égalité Well done Suivant"
    assert [str(each.message) for each in french.faults] == ["messages.po is damaged at line 8"]


@pytest.mark.parametrize("typed", ["fr", " FR ", "fr-CA", "fr_BE.UTF-8", "francais", "French"])
def test_a_language_is_known_by_any_of_its_names(languages, typed):
    assert languages.named(typed).code == "fr"


@pytest.mark.parametrize("typed", ["klingon", "", "../en"])
def test_an_unknown_language_is_refused_with_the_list(languages, typed):
    with pytest.raises(Refused, match=r"en \(English\).*de \(Deutsch\).*fr \(Français\)"):
        languages.named(typed)


def test_a_synthesiser_is_given_a_spelling_that_it_can_say(languages):
    assert languages["de"].aloud("Roter Buzzer") == "Roter Basser"
