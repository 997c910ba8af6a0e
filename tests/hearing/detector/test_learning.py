"""What is learnt of the players' voices in play, which is only what the game confirms."""

import pytest

from referee.hearing.detector.detector import Detector
from referee.hearing.detector.in_play import InPlay
from referee.hearing.detector.voices import MOST_LEARNT, Example, Voice
from referee.hearing.recordings.pairing import Pairing
from referee.rules.animals import Animal
from tests.hearing.table import THREE, duel, enrolled, family, hear, said, shouted, table, who

COW, CHICK, CAT, PIG = Animal.COW, Animal.CHICK, Animal.CAT, Animal.PIG
OWNERS = {"Lily": CHICK, "Noah": COW, "Zoë": CAT}


def after(*sounds, owners=OWNERS):
    voices, _, seats = family(THREE)
    by = Detector(voices, InPlay(tuple(owners.values()), owners=owners), seats)
    return by, voices, hear(table(*sounds), by)


def learnt(voices):
    return {name: [one.animal for one in own.learnt] for name, own in voices.items() if own.learnt}


def test_a_duel_teaches_nothing_until_it_is_confirmed_and_nothing_once_it_is_undone():
    by, voices, (first, answer) = after(*duel(0.4))
    assert learnt(voices) == {}
    for _ in range(2):
        by.recent.confirm(0, {first.at: COW, answer.at: CHICK})
        assert learnt(voices) == {"Lily": [COW], "Noah": [CHICK]}
    by.recent.confirm(5, {})
    assert learnt(voices) == {"Lily": [COW], "Noah": [CHICK]}
    by.recent.confirm(0, {})
    assert learnt(voices) == {}


def test_a_wrong_sound_that_the_table_lets_pass_is_not_learnt_as_the_animal_that_was_due():
    by, voices, [shout] = after((1, shouted("Lily", "cat")))
    by.recent.confirm(0, {shout.at: COW})
    assert learnt(voices) == {}


def test_an_experts_other_side_is_learnt_from_the_duel_that_it_is_first_shouted_in():
    sounds = (1, shouted("Noah", "chick")), (1.4, shouted("Lily", "pig"))
    by, voices, (_, answer) = after(*sounds, owners=OWNERS | {"Noah": PIG})
    by.recent.confirm(0, {answer.at: PIG})
    assert learnt(voices) == {"Lily": [PIG]}


def test_raised_voices_like_no_take_are_a_duel_if_they_answer_each_other_and_are_then_known():
    sounds = (2, said("muh huh", "Lily", 4)), (2.35, said("tweet tweet", "Noah", 4))
    by, _, heard = after(*sounds)
    assert who(heard) == ["Lily", "Noah"]
    by.recent.confirm(0, {heard[0].at: COW, heard[1].at: CHICK})
    [alone] = hear(table((1, said("tweet tweet", "Noah", 4, take=4))), by, start=15)
    assert (alone.player, alone.animal, alone.unsure) == ("Noah", CHICK, False)


@pytest.mark.parametrize("owners", [OWNERS, {}])
def test_in_a_recording_shouts_that_answer_each_other_are_learnt_and_show_whose_animal_is_whose(
    owners,
):
    voices, in_play, seats = family(THREE)
    by = Detector(voices, InPlay(in_play.showing, owners=owners), seats)
    Pairing(by).note(hear(table(*duel(0.4), (6, shouted("Zoë", "cow")), *duel(0.5, at=11)), by))
    assert learnt(voices) == {"Lily": [COW, COW], "Noah": [CHICK, CHICK]}
    assert {"Lily": CHICK, "Noah": COW}.items() <= by.in_play.owners.items()


def test_only_the_latest_of_each_call_are_kept():
    voice, embedding = Voice(), enrolled("Lily", "cow")[0].embedding
    examples = [Example(embedding, animal) for animal in [CAT, *[COW] * 10 * MOST_LEARNT]]
    for example in examples:
        voice.learn(example)
    assert voice.learnt == (examples[0], *examples[-MOST_LEARNT:])
