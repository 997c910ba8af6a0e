"""The real Vosk, in its real child process, on synthetic voices."""

import queue
import subprocess
import sys

import numpy as np
import psutil
import pytest

from referee.hearing.voices import Take
from referee.listening import vosk_recogniser
from referee.listening.vosk_recogniser import ALWAYS_RIGHT, ALWAYS_WRONG, UNTRIED, VoskRecogniser
from referee.listening.vosk_spellings import Spellings
from referee.rules.animals import Animal
from tests.hearing.spoken import room
from tests.listening.speech_model import MODEL, untaught_shout, vosk_children
from tests.stand_ins.waiting import wait_until

CAT, CHICK, COW = IN_PLAY = (Animal.CAT, Animal.CHICK, Animal.COW)


def heard(animal):
    return room((0.1, untaught_shout(animal)))[:8800]


@pytest.fixture(scope="module")
def news():
    return queue.SimpleQueue()


@pytest.fixture(scope="module")
def recogniser(news, tmp_path_factory):
    shipped = Spellings.for_models_in(tmp_path_factory.mktemp("models")).phrases
    phrases = {words: animal for words, animal in shipped.items() if animal in IN_PLAY}
    phrases |= {("qqqzzz",): Animal.PIG, ("<eps>",): Animal.FROG}
    recogniser = VoskRecogniser(MODEL, Spellings(phrases), lambda working, _: news.put(working))
    assert recogniser.name(heard("cow"), IN_PLAY) is None  # it never waits for the model to load
    assert news.get(timeout=120)
    yield recogniser
    recogniser.close()
    assert not vosk_children()


@pytest.mark.parametrize("animal", IN_PLAY)
def test_it_names_a_shout_from_its_first_half_second(recogniser, animal):
    vote = recogniser.name(heard(animal), IN_PLAY)
    assert (vote.animal, vote.trust) == (animal, UNTRIED)
    assert vote.confidence > 0.5


def test_silence_names_nothing(recogniser):
    assert recogniser.name(np.zeros(8800, np.float32), IN_PLAY) is None


def test_animals_whose_spellings_the_model_lacks_are_left_out(recogniser):
    assert recogniser.animals == set(IN_PLAY)
    assert recogniser.name(heard("cow"), [Animal.PIG, Animal.FROG]) is None
    assert recogniser.ready  # an empty grammar would have crashed it


def test_it_is_trusted_as_far_as_it_knows_this_familys_sounds(recogniser, monkeypatch):
    monkeypatch.setattr(recogniser, "trust", {})
    takes = [Take("Lily", COW, heard("cow")), Take("Lily", CHICK, heard("cat"))]
    recogniser.try_on_family(takes, IN_PLAY)
    trusts = [recogniser.name(heard(animal), IN_PLAY).trust for animal in IN_PLAY]
    assert trusts == pytest.approx([UNTRIED, ALWAYS_WRONG, ALWAYS_RIGHT])


def test_a_child_that_hangs_is_replaced(recogniser, news, monkeypatch):
    [child] = vosk_children()
    child.suspend()
    with monkeypatch.context() as patch:
        patch.setattr(vosk_recogniser, "ANSWER_S", 0.1)
        assert recogniser.name(heard("cow"), IN_PLAY) is None
    assert [news.get(timeout=120), news.get(timeout=120)] == [False, True]
    assert not child.is_running()
    assert recogniser.name(heard("cow"), IN_PLAY).animal == COW


def test_a_model_that_will_not_load_is_reported_and_holds_nothing_up(tmp_path):
    told = []
    recogniser = VoskRecogniser(
        tmp_path, Spellings({("moo",): COW}), lambda *news: told.append(news)
    )
    recogniser.wait()
    assert recogniser.name(heard("cow"), IN_PLAY) is None
    recogniser.close()
    assert told[0] == (False, "Vosk cannot load the speech model. Install it again.")


def test_the_child_ends_with_a_box_that_is_killed_while_it_loads():
    program = (
        "import sys; from referee.listening.vosk_process import VoskProcess;"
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
