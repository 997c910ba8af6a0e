"""Which language the box starts in, and when it asks."""

import shutil
from pathlib import Path

import pytest

from referee.app import first_language, start_up
from tests.app.bench import BARN, OOPS, Bench

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def switch_on(tmp_path):
    benches = []

    def start(laptop=False, given=None, may_ask=True):
        for earlier in benches:
            earlier.close()
        benches.append(bench := Bench(tmp_path, language="en"))
        box, paths = bench.box, bench.paths
        bench.parts.gpio.found = not laptop
        bench.parts.speaker.speech.clear()
        first_language.choose(box, paths, paths.settings, given and box.languages[given], may_ask)
        start_up.as_usual(box)
        bench.wait(1)
        return bench

    yield start
    benches[-1].close()


def is_asking(box):
    return "Deutsch" in [tile.label for tile in getattr(box.view, "tiles", ())]


def test_a_new_box_asks_in_each_languages_own_voice_until_it_is_told(switch_on):
    box = switch_on()
    said = [sounds[0] for sounds in box.parts.speaker.speech][:-1]
    assert {(words.text, words.voice[:2]) for words in said} >= {
        ("English", "en"),
        ("Deutsch", "de"),
        ("Español", "es"),
        ("Français", "fr"),
    }
    box = switch_on()  # carried to the kitchen before anyone answered
    box.press(*[1] * box.box.languages.codes.index("es"))
    assert (is_asking(box), box.screen.language.code) == (True, "es")
    box.press(BARN)
    assert box.box.scene is box.box.home
    box = switch_on()
    assert (is_asking(box), box.screen.language.code) == (False, "es")


def test_a_laptop_starts_in_its_locale_and_stays_in_it(switch_on, monkeypatch):
    monkeypatch.setenv("LANG", "de_AT.UTF-8")
    for _ in range(2):
        box = switch_on(laptop=True)
        assert (is_asking(box), box.screen.language.code) == (False, "de")


def test_a_laptop_in_another_locale_asks(switch_on, monkeypatch):
    monkeypatch.setenv("LANG", "xx_XX.UTF-8")
    assert is_asking(switch_on(laptop=True))


@pytest.mark.parametrize("kept", ["settings.toml", "games", "profiles.json"])
def test_a_box_that_has_been_used_stays_in_english(switch_on, tmp_path, monkeypatch, kept):
    monkeypatch.setenv("LANG", "fr_FR.UTF-8")
    source = SAMPLES / "state-1" / kept
    (shutil.copytree if source.is_dir() else shutil.copy)(source, tmp_path / kept)
    box = switch_on(laptop=True)
    assert (is_asking(box), box.screen.language.code) == (False, "en")


def test_a_script_is_not_asked(switch_on):
    assert not is_asking(switch_on(may_ask=False))


def test_the_flag_is_for_one_run(switch_on, tmp_path):
    (tmp_path / "settings.toml").write_text("language = Deutsch")
    assert switch_on(given="fr").screen.language.code == "fr"
    assert switch_on().screen.language.code == "de"


def test_an_unknown_language_in_the_file_is_named_with_the_list(switch_on, tmp_path):
    (tmp_path / "settings.toml").write_text('language = "xx"')
    [fault] = switch_on().screen.faults
    assert '"xx" is not one of the languages: en (English), ' in fault.text


def test_it_is_changed_in_settings_and_oops_changes_it_back(bench):
    box = bench()
    box.choose("Settings")
    box.choose("Language")
    box.press(1, OOPS)
    assert box.screen.language.code == "en"
    box.press(BARN)
    box.choose("Français")
    assert box.unplug().screen.language.code == "fr"
