"""The real Vosk, in its real child process, on synthetic voices."""

import queue
import subprocess
import sys
import threading
from contextlib import closing

import numpy as np
import psutil
import pytest

from referee.devices.status import FaultKind
from referee.hearing.vosk import recogniser as vosk_recogniser
from referee.hearing.vosk.recogniser import VoskRecogniser
from referee.hearing.vosk.speech_model import SpeechModel
from referee.hearing.vosk.spellings import Spellings
from referee.rules.animals import Animal
from tests.hearing.spoken import room
from tests.hearing.vosk.speech_model import (
    MODEL,
    everyday_words,
    link_model,
    untaught_shout,
    vosk_children,
)
from tests.stand_ins.waiting import wait_until

CAT, CHICK, COW = IN_PLAY = (Animal.CAT, Animal.CHICK, Animal.COW)


def heard(animal):
    return room((0.1, untaught_shout(animal)))[:8800]


@pytest.fixture(scope="module")
def faults():
    return queue.SimpleQueue()


@pytest.fixture(scope="module")
def recogniser(faults, tmp_path_factory):
    shipped = Spellings.for_models_in(link_model(tmp_path_factory.mktemp("models")))
    phrases = {words: animal for words, animal in shipped.phrases.items() if animal in IN_PLAY}
    phrases |= {("qqqzzz",): Animal.PIG, ("<eps>",): Animal.FROG}
    recogniser = VoskRecogniser(MODEL, Spellings(phrases, shipped.other_words), faults.put)
    assert faults.get(timeout=120).kind is FaultKind.UNTAUGHT
    yield recogniser
    recogniser.close()
    assert not vosk_children()


@pytest.mark.parametrize("animal", IN_PLAY)
def test_it_names_a_shout_from_its_first_half_second(recogniser, animal):
    vote = recogniser.name(heard(animal), IN_PLAY)
    assert vote.animal == animal
    assert vote.confidence > 0.5


def test_everyday_words_name_nothing(recogniser):
    for word in everyday_words():
        assert recogniser.name(room((0.1, word))[:8800], IN_PLAY) is None


def test_silence_names_nothing(recogniser):
    assert recogniser.name(np.zeros(8800, np.float32), IN_PLAY) is None


def test_animals_whose_spellings_the_model_lacks_are_left_out(recogniser):
    assert recogniser.animals == set(IN_PLAY)
    assert recogniser.name(heard("cow"), [Animal.PIG, Animal.FROG]) is None
    assert recogniser.ready  # an empty grammar would have crashed it


def test_a_child_that_hangs_is_replaced(recogniser, faults, monkeypatch):
    [child] = vosk_children()
    child.suspend()
    with monkeypatch.context() as patch:
        patch.setattr(vosk_recogniser, "ANSWER_S", 0.1)
        assert recogniser.name(heard("cow"), IN_PLAY) is None
    kinds = [faults.get(timeout=120).kind for _ in range(2)]
    assert kinds == [
        FaultKind.STALLED,
        FaultKind.UNTAUGHT,
    ]
    assert not child.is_running()
    assert recogniser.name(heard("cow"), IN_PLAY).animal == COW


def test_in_play_nothing_waits_for_a_frozen_child_to_be_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(vosk_recogniser, "ANSWER_S", 60)  # so only giving up can end a wait
    others = vosk_children()
    with closing(SpeechModel(link_model(tmp_path), lambda _: None, lambda _: None)) as model:
        model.start()
        recogniser = model.recogniser
        recogniser.wait()
        [child] = set(vosk_children()) - set(others)
        child.suspend()
        assert recogniser.name(heard("cow"), IN_PLAY) is None
        recogniser._patience_s = 120  # a second shout does not wait at all
        assert recogniser.name(heard("chick"), IN_PLAY) is None

        child.resume()
        vote = wait_until(lambda: recogniser.name(heard("cat"), IN_PLAY))
        assert vote.animal == CAT  # not a late answer's animal


def test_a_model_that_will_not_load_is_reported_and_holds_nothing_up(tmp_path):
    recogniser = VoskRecogniser(tmp_path, Spellings({("moo",): COW}), lambda _: None)
    recogniser.wait()
    assert (recogniser.health.kind, recogniser.health.path) == (FaultKind.DAMAGED, str(tmp_path))
    assert (recogniser.loading, recogniser.name(heard("cow"), IN_PLAY)) == (False, None)
    recogniser.close()


def test_it_never_waits_for_the_model_to_load(tmp_path, monkeypatch):
    loaded = threading.Event()
    monkeypatch.setattr(vosk_recogniser, "_loaded", lambda _, words: loaded.wait(60) and words)
    recogniser = VoskRecogniser(tmp_path, Spellings({("moo",): COW}), lambda _: None)
    assert (recogniser.name(heard("cow"), IN_PLAY), recogniser.loading) == (None, True)
    loaded.set()
    recogniser.close()


def test_a_child_that_keeps_dying_once_loaded_is_started_ever_more_slowly(tmp_path, monkeypatch):
    pauses = []

    class Closed(threading.Event):
        def wait(self, timeout=None):
            pauses.append(timeout)
            return len(pauses) == 12

    monkeypatch.setattr(vosk_recogniser, "start_thread", lambda name, work: None)
    monkeypatch.setattr(VoskRecogniser, "_run_once", lambda self: None)
    recogniser = VoskRecogniser(tmp_path, Spellings({}), lambda _: None)
    recogniser._closed = Closed()
    recogniser._keep_running()
    assert pauses == [0, 0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 300]


def test_the_child_ends_with_a_box_that_is_killed_while_it_loads():
    program = (
        "import sys; from referee.hearing.vosk.process import VoskProcess;"
        "child = VoskProcess(sys.argv[1]); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program, MODEL], **pipes) as box:
        box.stdout.readline()
        [child] = vosk_children(box.pid)
        box.kill()
    wait_until(lambda: has_ended(child))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
