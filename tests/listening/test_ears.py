import shutil

import numpy as np
import pytest

from referee.hearing.listener import Listener
from referee.hearing.takes import cut_take
from referee.hearing.voices import Take
from referee.listening import ears as ears_module
from referee.listening.heard import Lesson, Shouted
from referee.listening.voice_files import VoiceStore
from referee.rules.animals import Animal
from referee.settings.paths import Paths
from tests.app.room import Room
from tests.hearing.spoken import RATE, room, shout, spoken
from tests.stand_ins.waiting import wait_until

CHICK, COW, PIG = Animal.CHICK, Animal.COW, Animal.PIG


def takes(player, animal):
    return [cut_take(room((0.3, shout(player, animal, number)))) for number in range(3)]


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def taught_voices(tmp_path_factory):
    store = VoiceStore(tmp_path_factory.mktemp("voices"))
    for player, animal in [("Lily", COW), ("Noah", CHICK)]:
        store.save(player, [Take(player, animal, take) for take in takes(player, animal)])
    store.learnt(store.load().takes)
    return store.folder


@pytest.fixture
def paths(tmp_path, monkeypatch, taught_voices):
    monkeypatch.setenv("REFEREE_MODELS_DIR", str(tmp_path / "models"))
    paths = Paths.at(tmp_path / "state")
    shutil.copytree(taught_voices, paths.voices)
    return paths


@pytest.fixture
def table(paths):
    table = Room(paths)
    yield table
    table.ears.close()
    assert not table.microphone_on


def test_a_shout_is_posted_with_its_onset_and_the_voice_as_the_table_spells_it(table):
    table.ears.listen_for([CHICK, COW], ["LILY", "Noah"])
    began = table.hears(shout("Lily", "cow"))
    assert table.shouts == [Shouted(pytest.approx(began, abs=0.03), COW, "LILY")]
    assert table.ears.working


def test_nothing_is_posted_while_resting_or_told_afterwards(table):
    table.ears.open()
    table.hears(shout("Lily", "cow"))
    table.ears.rest()
    table.hears(shout("Lily", "cow"))
    table.ears.listen_for([CHICK, COW], ["Lily", "Noah"])
    table.hears(shout("Noah", "chick"))
    assert [shouted.animal for shouted in table.shouts] == [CHICK]


def test_the_box_does_not_hear_its_own_voice(table):
    table.ears.listen_for([CHICK, COW], ["Lily", "Noah"])
    table.hears(np.zeros(1))
    table.ears.playback(shout("Lily", "cow"), RATE, table.now + 0.5)
    table.hears(shout("Lily", "cow"))
    assert table.shouts == []


def test_the_microphone_is_on_only_while_it_is_of_use(table, monkeypatch):
    monkeypatch.setattr(ears_module, "LINGER_S", 0)
    table.ears.open()
    wait_until(lambda: table.microphone_on)
    table.ears.listen_for([PIG, Animal.DUCK], ["Lily", "Noah"])  # untaught, and no model
    wait_until(lambda: not table.microphone_on)
    table.ears.listen_for([PIG, COW], ["Lily", "Noah"])
    wait_until(lambda: table.microphone_on)
    table.ears.rest()
    wait_until(lambda: not table.microphone_on)


def test_it_can_hear_what_the_players_at_the_table_have_taught(table):
    assert table.ears.can_hear([CHICK, COW], ["Lily", "Noah"])
    assert not table.ears.can_hear([CHICK, COW], ["Lily", "guest-2"])
    assert (table.ears.taught("lily"), table.ears.taught("Zoë")) == (True, False)


def test_a_microphone_that_goes_quiet_is_no_longer_working(table, monkeypatch):
    table.ears.open()
    table.hears(shout("Lily", "cow"))
    monkeypatch.setattr(ears_module, "LOST_AFTER_S", 0)
    wait_until(lambda: not table.ears.working)


def test_the_photo_finish_gets_the_sound_of_the_moment_it_asks_for(table):
    table.ears.open()
    moo = shout("Lily", "cow")
    began = table.hears(moo)
    recalled = table.ears.recent(began - 1, began + 0.3)  # from before the microphone was on
    assert len(recalled) == 1.3 * RATE
    assert np.abs(recalled[RATE:] - moo[: round(0.3 * RATE)]).max() < 0.02
    assert len(table.ears.recent(began - 60, began - 59)) == 0


def test_a_lesson_catches_the_players_takes_but_not_the_prompt(table):
    lesson = Lesson(PIG)
    table.ears.catch(lesson)
    table.hears(np.zeros(1))
    table.ears.playback(spoken("shout oink"), RATE, table.now + 0.5)
    table.hears(spoken("shout oink"))
    assert not lesson.caught
    table.hears(shout("Lily", "pig"))
    table.hears(np.clip(shout("Lily", "pig") * 200, -1, 1))
    good, bad = lesson.caught
    assert len(good.samples) == pytest.approx(len(shout("Lily", "pig")), abs=0.3 * RATE)
    assert (bad.samples, bad.fault.split(":")[0]) == (None, "clipped")


def test_a_guest_is_heard_at_once_and_after_a_power_cut(table, paths):
    table.ears.keep("guest-3", PIG, takes("Zoë", "pig"))
    table.ears.listen_for([CHICK, COW, PIG], ["Lily", "Noah", "guest-3"])
    table.hears(shout("Zoë", "pig"))
    table.ears.close()
    assert [(shouted.animal, shouted.voice) for shouted in table.shouts] == [(PIG, "guest-3")]
    again = Room(paths)
    assert again.ears.can_hear([CHICK, COW, PIG], ["Lily", "Noah", "guest-3"])
    again.ears.close()


def test_what_is_taught_and_forgotten_outlasts_the_box(table, paths):
    table.ears.keep("Zoë", PIG, takes("Zoë", "pig"))
    table.ears.forget("Lily")
    assert not table.ears.taught("Lily")
    table.ears.close()
    assert {take.player for take in VoiceStore(paths.voices).load().takes} == {"Noah", "Zoë"}


def test_a_damaged_voice_is_shown_and_the_others_are_still_heard(paths):
    [lily] = paths.voices.glob("lily-*")
    lily.write_bytes(b"")
    table = Room(paths)
    table.ears.listen_for([CHICK, COW], ["Lily", "Noah"])
    table.hears(shout("Noah", "chick"))
    assert table.fault("voices").startswith(f"{lily.name}: this voice is damaged")
    assert [shouted.animal for shouted in table.shouts] == [CHICK]

    table.ears.keep("Lily", COW, takes("Lily", "cow"))
    table.ears.close()
    assert table.fault("voices") is None


def test_a_voice_that_cannot_be_saved_is_shown_and_kept_for_now(table, paths):
    assert table.ears.taught("Lily")
    shutil.rmtree(paths.voices)
    paths.voices.write_text("a file where the folder was")
    table.ears.keep("Zoë", PIG, takes("Zoë", "pig"))
    assert "not saved" in wait_until(lambda: table.fault("voices"))
    assert table.ears.taught("Zoë")


def test_hearing_carries_on_after_an_error(table, monkeypatch):
    table.ears.listen_for([CHICK, COW], ["Lily", "Noah"])
    with monkeypatch.context() as patch:
        patch.setattr(Listener, "feed", lambda *_: 1 / 0)
        table.hears(np.zeros(1))
    table.hears(shout("Noah", "chick"))
    assert [shouted.animal for shouted in table.shouts] == [CHICK]
