"""What the box learns of the players' voices during play."""

from referee.hearing.detector.decision import InPlay
from referee.hearing.detector.detector import Detector
from referee.hearing.detector.voices import MOST_LEARNT, Example, Voice
from referee.rules.animals import Animal
from tests.hearing.table import THREE, enrolled, family, hear, shouted, table, who

COW, CHICK, CAT, PIG = Animal.COW, Animal.CHICK, Animal.CAT, Animal.PIG
OWNERS = {"Lily": CHICK, "Noah": COW, "Zoë": CAT}


def after(*shouts, owners=OWNERS):
    voices, _, seats = family(THREE)
    by = Detector(voices, InPlay(tuple(owners.values()), owners=owners), seats)
    hear(table(*((at, shouted(player, animal)) for at, player, animal in shouts)), by)
    return by, voices


def learnt(voices):
    return {
        name: [(one.animal, one.is_shout) for one in voices[name].learnt]
        for name in voices
        if voices[name].learnt
    }


def test_a_duel_that_is_answered_teaches_both_calls_and_a_lone_shout_teaches_nothing():
    _, voices = after((1, "Lily", "cow"), (1.4, "Noah", "chick"), (6, "Zoë", "cow"))
    assert learnt(voices) == {"Lily": [(COW, True)], "Noah": [(CHICK, True)]}


def test_a_wrong_sound_is_not_learnt_as_the_animal_that_was_due():
    _, voices = after((1, "Lily", "cat"), (1.4, "Noah", "chick"))
    assert learnt(voices) == {"Noah": [(CHICK, True)]}


def test_an_experts_other_side_is_learnt_from_the_duel_that_it_is_first_shouted_in():
    _, voices = after((1, "Noah", "chick"), (1.4, "Lily", "pig"), owners=OWNERS | {"Noah": PIG})
    assert PIG in voices["Lily"].animals


def test_a_duel_that_is_overruled_teaches_nothing():
    by, voices = after((1, "Lily", "cow"), (1.4, "Noah", "chick"))
    by.take_back(0.9, 3, was_nothing=False)
    assert learnt(voices) == {}


def test_a_duel_that_was_nothing_teaches_what_is_no_shout_and_spoils_no_real_call():
    by, voices = after((1, "Lily", "cow"), (1.4, "Noah", "chick"))
    by.take_back(0.9, 3, was_nothing=True)
    assert learnt(voices) == {"Lily": [(None, False)], "Noah": [(None, False)]}
    again = table((1, shouted("Lily", "cow", take=4)), (1.4, shouted("Noah", "chick", take=4)))
    assert who(hear(again, by, start=20)) == ["Lily", "Noah"]


def test_only_the_latest_of_each_call_are_kept():
    voice, embedding = Voice(), enrolled("Lily", "cow")[0].embedding
    examples = [Example(embedding, animal) for animal in [CAT, *[COW] * 10 * MOST_LEARNT]]
    for example in examples:
        voice.learn(example)
    assert voice.learnt == (examples[0], *examples[-MOST_LEARNT:])
