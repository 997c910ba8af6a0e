import contextlib
import shutil
import sys
import threading

import numpy as np
import pytest

from referee.hearing import service
from referee.hearing.detector.detector import Detector
from referee.hearing.detector.takes import cut_take
from referee.hearing.detector.voices import Take
from referee.hearing.messages import (
    Forget,
    HeardUpTo,
    HearShouts,
    Shouted,
    ShowLevel,
    Status,
    UseMicrophone,
)
from referee.hearing.voices.files import VoiceStore
from referee.hearing.vosk import recogniser as vosk_recogniser
from referee.hearing.vosk import speech_model
from referee.rules.animals import Animal
from referee.rules.players import Player
from referee.settings.paths import Paths
from tests.app.room import Table
from tests.hearing.spoken import RATE, room, shout
from tests.hearing.television import over_television
from tests.stand_ins.waiting import wait_until

CHICK, COW, PIG = Animal.CHICK, Animal.COW, Animal.PIG
LILY, NOAH, ZOE = Player("LILY", seat=1), Player("Noah", seat=2), Player("Zoë", seat=3)
GUEST = Player("Yellow", seat=3, guest=True)
GAME = HearShouts((CHICK, COW), (LILY, NOAH))


def takes(player, animal):
    return [cut_take(room((0.3, shout(player, animal, number)))) for number in range(3)]


@pytest.fixture(scope="module")
def taught_voices(tmp_path_factory):
    store = VoiceStore(tmp_path_factory.mktemp("voices"))
    for player, animal in [("Lily", COW), ("Noah", CHICK)]:
        store.save(player, [Take(player, animal, take) for take in takes(player, animal)])
    return store.folder


@pytest.fixture
def paths(tmp_path, monkeypatch, taught_voices):
    monkeypatch.setenv("REFEREE_MODELS_DIR", str(tmp_path / "models"))
    paths = Paths.at(tmp_path / "state")
    shutil.copytree(taught_voices, paths.voices)
    return paths


@pytest.fixture
def table(paths):
    table = Table(paths)
    yield table
    table.service.close()
    assert not table.microphone


def test_a_shout_is_posted_with_its_onset_and_its_seat_however_the_name_is_spelt(table):
    table.send(GAME)
    began = table.hears(shout("Lily", "cow"))
    assert table.shouts == [Shouted(pytest.approx(began, abs=0.03), COW, 1)]
    assert table.status.working


def test_a_voice_taught_by_name_is_still_hers_once_she_has_a_profile(table):
    lily, noah = Player("Lily", seat=1, profile="a1"), Player("Noah", seat=2, profile="b2")
    table.send(game := HearShouts((CHICK, COW), (lily, noah)))
    table.hears(shout("Lily", "cow"))
    assert table.status.can_hear(game)
    assert [shouted.seat for shouted in table.shouts] == [1]
    table.teach(lily, PIG)
    assert table.status.taught_animals([lily]) >= {COW, PIG}


def test_nothing_is_posted_while_resting_or_told_afterwards(table):
    table.send(ShowLevel())
    table.hears(shout("Lily", "cow"))
    table.send(None)
    table.hears(shout("Lily", "cow"))
    table.send(GAME)
    table.hears(shout("Noah", "chick"))
    assert [shouted.animal for shouted in table.shouts] == [CHICK]


def test_the_box_does_not_hear_its_own_voice(table):
    table.send(GAME)
    table.hears(np.zeros(1))
    table.service.playback(shout("Lily", "cow"), RATE, table.now + 0.5)
    table.hears(shout("Lily", "cow"))
    assert table.shouts == []


def test_the_microphone_is_on_only_while_it_is_of_use(table, monkeypatch):
    monkeypatch.setattr(service, "LINGER_S", 0)
    for task, is_on in [
        (ShowLevel(), True),
        (HearShouts((PIG, Animal.DUCK), (LILY, NOAH)), False),  # untaught, and no model
        (HearShouts((PIG, COW), (LILY, NOAH)), True),
        (None, False),
    ]:
        table.send(task)
        assert bool(table.microphone) is is_on


def test_the_level_is_posted_only_while_it_is_wanted(table):
    table.send(ShowLevel())
    table.hears(shout("Lily", "cow"))
    assert len({each.level for each in table.posted if isinstance(each, Status)}) > 3
    table.send(GAME)
    table.hears(shout("Lily", "cow"))
    assert [type(each) for each in table.posted] == [Shouted, HeardUpTo]


def test_it_can_hear_what_the_players_at_the_table_have_taught(table):
    table.send(None)
    assert table.status.can_hear(GAME)
    assert not table.status.can_hear(HearShouts((PIG, COW), (LILY, NOAH)))
    assert not table.status.can_hear(HearShouts((CHICK, COW), (GUEST,)))


@contextlib.contextmanager
def no_waiting_on_this_thread():
    waits = []

    def note(frame, event, _argument):
        if event == "call" and frame.f_code.co_name in ("wait", "join"):
            waits.append(frame.f_back.f_code.co_qualname)

    sys.setprofile(note)
    try:
        yield
    finally:
        sys.setprofile(None)
    assert waits == []


def test_nothing_waits_while_hearing_loads(paths, monkeypatch):
    loading, load = threading.Event(), VoiceStore.load
    monkeypatch.setattr(VoiceStore, "load", lambda store: loading.wait(60) and load(store))
    table = Table(paths)
    with contextlib.closing(table.service):
        with no_waiting_on_this_thread():
            for command in (Forget("Lily"), UseMicrophone("second"), ShowLevel()):
                table.hearing.send(command)
        assert (table.status.taught, table.hearing.up_to_date) == ({}, False)
        loading.set()
        table.settle()
        assert (set(table.status.taught), table.hearing.up_to_date) == ({"noah"}, True)


def test_another_microphone_is_opened_without_loading_anything_again(table, monkeypatch):
    table.send(GAME)
    monkeypatch.setattr(VoiceStore, "load", lambda store: pytest.fail("loaded again"))
    table.send(UseMicrophone("second"))
    table.hears(shout("Lily", "cow"))
    assert (table.microphone, len(table.shouts)) == ("second", 1)


def test_a_missing_model_is_looked_for_once_a_task(table, monkeypatch):
    table.send(GAME)
    looks = []
    for module in (speech_model, vosk_recogniser):
        monkeypatch.setattr(module, "installed", looks.append)
    table.hears(shout("Lily", "cow"))
    assert table.status.can_hear(GAME)
    assert looks == []


def test_automatic_gain_with_a_television_on_is_noticed_and_lively_play_is_not(table):
    table.send(GAME)
    table.play(room(*((second, shout("Lily", "cow")) for second in (1, 1.3, 4, 4.3)), after_s=4))
    assert not any(each.noisy for each in table.posted if isinstance(each, Status))
    table.play(over_television(shout("Lily", "cow"), seconds=8))
    assert table.status.noisy


def test_a_lost_microphone_is_no_longer_working(table):
    table.send(ShowLevel())
    table.hears(shout("Lily", "cow"))
    table.lose_the_microphone()
    assert not table.status.working


def test_the_photo_finish_gets_the_sound_of_the_moment_it_asks_for(table):
    table.send(ShowLevel())
    moo, recalled = shout("Lily", "cow"), []
    began = table.hears(moo)
    table.hearing.recall(began - 1, began + 0.3, recalled.append)  # the microphone was off
    table.hearing.recall(began - 60, began - 59, recalled.append)
    table.send(None)
    assert [len(samples) for samples in recalled] == [1.3 * RATE, 0]
    assert np.abs(recalled[0][RATE:] - moo[: round(0.3 * RATE)]).max() < 0.02


def test_a_guest_is_heard_at_once_and_after_a_power_cut(table, paths):
    table.teach(GUEST, PIG, voice="Zoë")
    table.send(game := HearShouts((CHICK, COW, PIG), (LILY, NOAH, GUEST)))
    table.hears(shout("Zoë", "pig"))
    table.service.close()
    assert [shouted.animal for shouted in table.shouts] == [PIG]
    again = Table(paths)
    with contextlib.closing(again.service):
        again.send(None)
        assert again.status.can_hear(game)


def test_what_is_taught_and_forgotten_outlasts_the_box(table, paths):
    table.teach(ZOE, PIG)
    table.send(Forget("Lily"))
    assert not table.status.taught_by("Lily")
    table.service.close()
    assert {take.player for take in VoiceStore(paths.voices).load().takes} == {"Noah", "Zoë"}


def test_a_damaged_voice_is_shown_and_the_others_are_still_heard(paths):
    [lily] = paths.voices.glob("lily-*")
    lily.write_bytes(b"")
    table = Table(paths)
    table.send(GAME)
    table.hears(shout("Noah", "chick"))
    assert table.fault("voices") == f"{lily.name} is damaged"
    assert [shouted.animal for shouted in table.shouts] == [CHICK]

    table.teach(LILY, COW, voice="Lily")
    table.service.close()
    assert table.fault("voices") is None


def test_a_voice_that_cannot_be_saved_is_shown_and_kept_for_now(table, paths):
    table.send(None)
    shutil.rmtree(paths.voices)
    paths.voices.write_text("a file where the folder was")
    table.teach(ZOE, PIG)
    assert "not saved" in wait_until(lambda: table.fault("voices"))
    assert table.status.taught_by("Zoë") == {PIG}


def test_hearing_carries_on_after_an_error(table, monkeypatch):
    table.send(GAME)
    with monkeypatch.context() as patch:
        patch.setattr(Detector, "feed", lambda *_: 1 / 0)
        table.hears(np.zeros(1))
    table.hears(shout("Noah", "chick"))
    assert [shouted.animal for shouted in table.shouts] == [CHICK]
