import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

from referee.errors import TooNew
from referee.hearing.takes import cut_take
from referee.hearing.voices import Take
from referee.listening import voice_files
from referee.listening.voice_files import VoiceStore
from referee.rules.animals import Animal
from tests.hearing.spoken import room, shout

SAMPLES = Path(__file__).parents[1] / "samples"


def take(voice, animal, number=0):
    return Take(voice, Animal(animal), cut_take(room((0.2, shout("Lily", animal, number)))))


def taught(store):
    return sorted((take.player, take.animal) for take in store.load().takes)


@pytest.fixture
def store(tmp_path):
    store = VoiceStore(tmp_path / "voices")
    store.save("Zoë", [take("Zoë", "cow")])
    return store


@pytest.fixture
def file(store):
    [file] = store.folder.iterdir()
    return file


def test_a_take_comes_back_exactly(store):
    [loaded] = store.load().takes
    assert (loaded.player, loaded.animal) == ("Zoë", Animal.COW)
    assert np.array_equal(loaded.samples, take("Zoë", "cow").samples)


def test_a_voice_of_format_1_can_still_be_read():
    store = VoiceStore(SAMPLES / "voices-1")
    assert taught(store) == [("Zoë", "cow"), ("Zoë", "pig")]
    assert store.load().faults == []


def test_teaching_again_replaces_only_that_animal_however_the_name_is_typed(store):
    store.save("Zoë", [take("Zoë", "pig")])
    store.save("ZOE\u0308 ", [take("Zoë", "cow", 1), take("Zoë", "cow", 2)])
    assert [animal for _, animal in taught(store)] == ["cow", "cow", "pig"]


@pytest.mark.parametrize("name", ["Zoe", "../../Zoë", "/", "*", "CON", "小明", "a\0b", "x" * 500])
def test_any_name_gets_a_file_of_its_own_in_the_folder(store, tmp_path, name):
    store.save(name, [take(name, "pig")])
    assert taught(store) == sorted([("Zoë", "cow"), (name, "pig")])
    assert {path.parent for path in tmp_path.rglob("*.voice")} == {store.folder}
    store.forget(name)
    assert taught(store) == [("Zoë", "cow")]


@pytest.mark.parametrize(
    "damage",
    [lambda old: b"", lambda old: old[:-40], lambda old: old[:999] + b"????" + old[1003:]],
    ids=["emptied", "cut short", "altered"],
)
def test_a_damaged_voice_is_named_and_set_aside_when_taught_again(store, file, damage):
    damaged = damage(file.read_bytes())
    file.write_bytes(damaged)
    store.save("Noah", [take("Noah", "pig")])
    [fault] = store.load().faults
    assert str(fault).startswith(f"{file}: this voice is damaged")
    assert taught(store) == [("Noah", "pig")]

    store.save("Zoë", [take("Zoë", "cat")])
    assert store.load().faults == []
    assert Path(f"{file}.damaged").read_bytes() == damaged


def test_a_newer_voice_is_refused_as_such_and_left_alone(store, file):
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("voice.json", '{"format": 2, "takes": "laid out some other way"}')
    newer = file.read_bytes()
    assert isinstance(store.load().faults[0], TooNew)
    with pytest.raises(TooNew, match="format 2 is newer"):
        store.save("Zoë", [take("Zoë", "cow")])
    assert file.read_bytes() == newer


def test_a_copy_under_another_name_is_not_a_second_voice(store, file):
    shutil.copy(file, store.folder / "backup.voice")
    assert taught(store) == [("Zoë", "cow")]
    [fault] = store.load().faults
    assert str(fault) == f"backup.voice: it is unused until it is named {file.name}"


def test_what_was_learnt_is_recalled_until_the_takes_or_the_recogniser_change(store, monkeypatch):
    takes = store.load().takes
    assert store.recall(takes) is None
    store.learnt(takes)
    assert set(store.recall(store.load().takes).animals) == {Animal.COW}
    assert store.recall([take("Zoë", "cow", 1)]) is None
    with monkeypatch.context() as patch:
        patch.setattr(voice_files, "FINGERPRINT", "another recogniser")
        assert store.recall(takes) is None

    [cache] = store.folder.glob("learnt/*")
    cache.write_bytes(cache.read_bytes()[:200])
    assert store.recall(takes) is None


def test_forgetting_leaves_no_trace(store, file):
    Path(f"{file}.damaged").write_bytes(b"an earlier take")
    (store.folder / "learnt").mkdir()
    (store.folder / "learnt/0123.npz").write_bytes(b"what was learnt")
    store.forget("zoë")
    assert [path for path in store.folder.rglob("*") if path.is_file()] == []
