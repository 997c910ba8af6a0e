"""A player says their name, and the box announces them with it. The real hearing listens."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from referee.devices.audio.sounds import Samples
from referee.hearing.voices import names
from referee.hearing.voices.files import VoiceStore
from tests.app.bench import BARN, MENU, OOPS
from tests.app.family import Family
from tests.hearing.spoken import RATE, room, spoken

SAMPLE = Path(__file__).parents[1] / "samples" / "name-1"


@pytest.fixture
def family(tmp_path):
    """Two guests are asked to say their names."""
    table = Family(tmp_path)
    table.settle()
    table.choose("Crazy Farm")
    table.press(1, 2, MENU)
    table.choose("Who is playing")
    table.choose("Say your names")
    table.press(BARN)
    table.settle()
    yield table
    table.close()


def says(table, seat, sound):
    table.press(seat, then=0)
    table.hears()
    table.makes(room((0.5, sound), after_s=3))


def recordings_played(table):
    return [each for said in table.parts.speaker.speech for each in said if type(each) is Samples]


def stored(table):
    table.close()
    return [path.name for path in table.paths.voices.glob("*")]


def test_a_guest_is_announced_in_her_own_voice_until_new_players_sit_down(family):
    says(family, 1, spoken("Lily", "Lily"))
    (played_back,) = recordings_played(family)
    assert 0.3 < len(played_back.data) / RATE < 1
    family.press(BARN, BARN, BARN, BARN, 2, then=2)
    family.settle()

    table = family.unplug()
    table.settle()
    table.duel(1, 2)
    (announced,) = recordings_played(table)
    assert np.abs(announced.data - played_back.data).max() < 0.001
    assert (table.view.call.title, table.view.call.faces[0].label) == ("You win!", "")

    table.press(MENU)
    for label in ("Another game", "Crazy Farm"):
        table.choose(label)
    table.press(MENU)
    for label in ("Who is playing", "New players"):
        table.choose(label)
    table.settle()
    assert (table.box.profiles.recordings, stored(table)) == ({}, [])


def test_a_name_that_the_table_does_not_keep_is_never_stored(family):
    says(family, 1, spoken("Lily", "Lily"))
    family.press(OOPS)
    family.settle()
    assert stored(family) == []


def test_a_knock_is_no_name(family):
    says(family, 1, np.random.default_rng(0).normal(0, 0.3, RATE // 20).astype(np.float32))
    assert (family.hears().startswith("I didn't hear a name."), recordings_played(family)) == (
        True,
        [],
    )


def test_a_long_speech_is_cut_short_and_a_silent_room_gives_nothing():
    speech = room((0.3, spoken("My name is Maximiliana Wolkenstein", "Lily")), after_s=1)
    assert len(names.name_in(speech).data) / RATE == pytest.approx(names.LONGEST_S, abs=0.1)
    assert [names.name_in(np.zeros(length, np.float32)) for length in (0, RATE)] == [None, None]


def test_the_first_stored_name_opens_whole_and_goes_with_its_voice(tmp_path):
    shutil.copytree(SAMPLE, tmp_path / "voices")
    store = VoiceStore(tmp_path / "voices")
    loaded = store.load()
    assert (loaded.faults, loaded.voices) == ([], {"zoë"})
    assert len(loaded.names["zoë"].data) / RATE == pytest.approx(0.6, abs=0.25)
    store.forget("Zoë")
    assert list((tmp_path / "voices").iterdir()) == []


def test_a_damaged_name_is_named_and_is_set_aside_when_it_is_said_again(tmp_path):
    shutil.copytree(SAMPLE, tmp_path / "voices")
    store = VoiceStore(tmp_path / "voices")
    (path,), name = store.folder.iterdir(), store.load().names["zoë"]
    path.write_bytes(path.read_bytes()[:500])
    assert ["this name is damaged" in each for each in store.troubles()] == [True]
    store.save_name("Zoë", name)
    assert (list(store.load().names), len(list(store.folder.iterdir()))) == (["zoë"], 2)
