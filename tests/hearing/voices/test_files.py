import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

from referee.devices.status import Device, StatusReporter
from referee.errors import TooNew
from referee.hearing.detector.takes import cut_take
from referee.hearing.detector.voices import Example, Take, example_of
from referee.hearing.voices.files import Learnt, VoiceStore
from referee.hearing.voices.taught import TaughtVoices
from referee.rules.animals import Animal
from tests.hearing.spoken import room, shout

SAMPLES = Path(__file__).parents[2] / "samples"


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


def learnt():
    cow = example_of(take("Zoë", "cow").samples, Animal.COW)
    return Learnt((cow, Example(cow.embedding, None, is_shout=False)), raced=True)


def kinds(learnt):
    return [(one.animal, one.is_shout, one.frames is not None) for one in learnt.examples]


def test_what_was_learnt_comes_back(store):
    store.remember("Zoë", learnt())
    back, original = store.learnt("ZOË"), learnt().examples[0]
    assert (kinds(back), back.raced) == ([("cow", True, True), (None, False, False)], True)
    assert back.examples[0].embedding == pytest.approx(original.embedding, abs=0.01)
    assert back.examples[0].frames == pytest.approx(original.frames, abs=0.01)


@pytest.mark.parametrize(("format", "is_new"), [(1, False), (2, True)])
def test_what_was_learnt_in_each_format_can_still_be_read(format, is_new):
    learnt = VoiceStore(SAMPLES / f"voices-learnt-{format}").learnt("Zoë")
    assert (kinds(learnt), learnt.raced) == ([("cow", True, is_new), (None, False, False)], is_new)


def test_what_an_earlier_release_learnt_is_still_there_once_more_has_been_learnt(store, file):
    shutil.copytree(SAMPLES / "voices-learnt-1", store.folder, dirs_exist_ok=True)
    taught = TaughtVoices(store, StatusReporter(lambda status: None, Device.VOICES))
    taught.voice("Zoë").learn(learnt().examples[0])
    taught.close()
    old = kinds(VoiceStore(SAMPLES / "voices-learnt-1").learnt("Zoë"))
    assert kinds(store.learnt("Zoë")) == [*old, ("cow", True, True)]


def test_another_sequence_encoder_costs_only_the_frames(store):
    store.remember("Zoë", learnt())
    [file] = store.folder.glob("*.learnt")
    file.write_text(file.read_text().replace('sequence_encoder": "', 'sequence_encoder": "old'))
    assert kinds(store.learnt("Zoë")) == [("cow", True, False), (None, False, False)]


@pytest.mark.parametrize(
    "damage",
    [('encoder": "', 'encoder": "another'), ('embedding": "', 'embedding": "AAAA'), ("{", "?")],
)
def test_what_was_learnt_by_another_encoder_or_is_damaged_is_learnt_again(store, damage):
    store.remember("Zoë", learnt())
    [file] = store.folder.glob("*.learnt")
    file.write_text(file.read_text().replace(*damage))
    assert store.learnt("Zoë").examples == ()
    store.remember("Zoë", learnt())
    assert len(store.learnt("Zoë").examples) == 2


def test_what_a_newer_release_learnt_is_left_alone(store, file):
    Path(f"{file}.learnt").write_text('{"format": 3}')
    with pytest.raises(TooNew):
        store.remember("Zoë", learnt())
    assert Path(f"{file}.learnt").read_text() == '{"format": 3}'


def test_forgetting_leaves_no_trace(store, file):
    Path(f"{file}.damaged").write_bytes(b"an earlier take")
    (store.folder / "learnt").mkdir()
    (store.folder / "learnt/0123.npz").write_bytes(b"what was learnt")
    store.remember("Zoë", learnt())
    store.forget("zoë")
    assert [path for path in store.folder.rglob("*") if path.is_file()] == []


def test_copies_and_damaged_voices_can_all_be_forgotten(store, file):
    (store.folder / "old").mkdir()
    for name in ("backup.voice", "old/zoe.zip", f"{file.name}.bak"):
        shutil.copy(file, store.folder / name)
    (store.folder / "noah.voice.damaged").write_bytes(b"half a take")
    (store.folder / "my.voiceover.txt").write_text("not a voice")
    assert store.load().voices == {"zoë", "noah"}
    store.forget("zoë"), store.forget("noah")
    assert [path.name for path in store.folder.rglob("*.*")] == ["my.voiceover.txt"]


def test_only_its_owner_can_read_a_voice_even_one_from_an_earlier_release(store, file):
    def modes():
        return [path.stat().st_mode & 0o777 for path in (store.folder, file)]

    assert modes() == [0o700, 0o600]
    store.folder.chmod(0o755), file.chmod(0o644)
    store.make_private()
    assert modes() == [0o700, 0o600]
