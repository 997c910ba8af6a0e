"""Moments at the table, in synthetic voices, through the real network."""

import numpy as np
import pytest

from referee.hearing.listener import Heard, Listener
from referee.hearing.recogniser import Vote
from referee.hearing.sound import RATE
from referee.hearing.voices import Take, learn
from referee.rules.animals import Animal
from tests.hearing.family import IN_PLAY, echoing, hear, listener, named, slap, takes
from tests.hearing.spoken import FAMILY, room, shout, spoken

COW, CHICK, CAT, PIG = IN_PLAY


def about(second):
    return pytest.approx(second, abs=0.025)


@pytest.mark.parametrize("gain", [0.003, 1, 8])
def test_a_shout_is_timed_and_named_at_any_gain(gain):
    sound = (room((1, echoing(shout("Lily", "cow")))) * gain).clip(-1, 1)
    assert hear(sound) == [Heard(about(1), COW, "Lily", False)]


@pytest.mark.parametrize("gap", [0.12, 0.2, 0.4])
def test_the_first_shout_wins_though_the_second_is_louder(gap):
    first, second = hear(room((1, 0.6 * shout("Noah", "cat")), (1 + gap, shout("Lily", "chick"))))
    assert first == Heard(about(1), CAT, "Noah", False)
    assert second in [Heard(about(1 + gap), CHICK, who, False) for who in ("Lily", None)]


@pytest.mark.parametrize(("hers", "his"), [("cow", "chick"), ("pig", "cat"), ("cat", "cow")])
def test_a_dead_heat_has_no_winner(hers, his):
    first, *others = hear(room((1, shout("Lily", hers)), (1.015, shout("Noah", his))))
    level = {one.animal for one in [first, *others] if one.at - first.at <= 0.08}
    assert first.unsure or level == {hers, his}


@pytest.mark.parametrize("lead", [0.06, 0.15, 0.3])
def test_a_slap_just_before_a_shout_is_not_its_onset(lead):
    heard = hear(room((1 - lead, slap()), (1, shout("Zoë", "pig"))))
    assert heard == [Heard(about(1), PIG, "Zoë", False)]


def test_slaps_hiss_and_silence_are_no_shouts():
    hiss = np.random.default_rng(0).normal(0, 0.02, 2 * RATE).astype(np.float32)
    assert hear(room((1, slap()), (2, echoing(slap())), (4, hiss))) == []
    assert hear(hiss) == hear(np.zeros(RATE, np.float32)) == []


def test_a_recording_may_be_nothing_but_the_shout():
    assert hear(shout("Noah", "cow")) == [Heard(about(0), COW, "Noah", False)]


def test_a_shout_that_goes_on_and_on_is_one_shout_and_the_next_duel_is_heard():
    moo = shout("Noah", "cow")
    again_and_again = [(1 + n * (len(moo) / RATE + 0.1), moo) for n in range(3)]
    assert [one.at for one in hear(room(*again_and_again, (5, moo)))] == [about(1), about(5)]


def test_the_repeats_of_a_call_that_goes_on_for_two_seconds_open_no_duel():
    peep = shout("Zoë", "chick")
    heard = hear(room(*((1 + 0.62 * n, echoing(peep)) for n in range(4))))
    assert [one.at for one in heard] == [about(1)]


def test_a_duel_soon_after_a_very_long_shout_is_heard():
    long_moo = np.tile(shout("Noah", "cow"), 12)[: round(2.6 * RATE)]
    by = Listener(learn([*takes(), Take("Noah", COW, long_moo)]))
    by.expect(IN_PLAY)
    heard = hear(room((1, long_moo), (4.1, shout("Lily", "cow"))), by)
    assert [one.at for one in heard] == [about(1), about(4.1)]


def test_talk_is_no_shout_and_a_shout_over_it_is_heard():
    remarks = ["whose turn is it now", "pass me the cards please", "no that was mine"] * 2
    talk = [
        (2.5 + 1.3 * n, 0.25 * spoken(words, list(FAMILY)[n % 3]))
        for n, words in enumerate(remarks)
    ]
    heard = hear(room((0.5, shout("Lily", "cat")), *talk, (7, shout("Noah", "chick"))))
    assert named(heard) == [(CAT, "Lily"), (CHICK, "Noah")]


def test_before_the_first_duel_a_remark_far_quieter_than_the_teaching_is_no_shout():
    assert hear(room((1, 0.15 * spoken("rats", "Lily")))) == []


def test_a_loud_shout_that_is_no_animal_is_unsure():
    [heard] = hear(room((1, spoken("rats", "Lily"))))
    assert (heard.at, heard.unsure, heard.player) == (about(1), True, None)


def test_one_players_takes_help_with_anothers_who_is_not_named():
    heard = hear(room((1, shout("Noah", "chick"))), listener(("Lily",)))
    assert named(heard) == [(CHICK, None)]


@pytest.mark.parametrize("animal", IN_PLAY)
def test_neither_of_two_sisters_who_sound_the_same_is_named(animal):
    hers = [Take("Ivy", take.animal, take.samples) for take in takes(("Lily",))]
    by = Listener(learn([*takes(), *hers]))
    by.expect(IN_PLAY)
    assert named(hear(room((1, echoing(shout("Lily", animal)))), by)) == [(animal, None)]


def test_a_player_who_is_not_at_the_table_is_never_named():
    heard = hear(room((1, shout("Zoë", "cat"))), listener(players=["Noah", "guest"]))
    assert named(heard) == [(CAT, None)]


@pytest.mark.parametrize("block", [37, 4096, 10**6])
def test_the_size_of_the_blocks_changes_nothing(block):
    sound = room((1, shout("Lily", "cow")), (1.3, shout("Noah", "pig")))
    assert [one.at for one in hear(sound, block=block)] == pytest.approx(
        [one.at for one in hear(sound)]
    )


def test_a_jump_of_the_clock_after_a_shout_began_does_not_move_it():
    sound, by = room((1, shout("Lily", "cow"))), listener()
    cut = round(1.3 * RATE)
    [heard] = by.feed(sound[:cut], 100) + by.feed(sound[cut:], 105)
    assert heard.at == about(101)


def test_samples_that_are_not_numbers_do_not_deafen_the_box():
    sound = room((2, shout("Lily", "cow")))
    sound[8000:8003] = np.nan, np.inf, -np.inf
    assert named(hear(sound)) == [(COW, "Lily")]


class Saying:
    """A recogniser who always says the same. Real Vosk is in test_vosk_recogniser.py."""

    def __init__(self, vote):
        self.vote = vote

    def name(self, samples, animals):
        return self.vote


@pytest.mark.parametrize(
    ("vote", "verdict"), [(Vote(PIG, 1, 0.8), None), (Vote(PIG, 1, 0.2), "unsure")]
)
def test_an_untaught_animal_is_as_sure_as_the_recogniser_is_trusted(vote, verdict):
    by = listener(tuple(FAMILY), (COW, CHICK), recogniser=Saying(vote))
    assert named(hear(room((1, shout("Lily", "pig"))), by)) == [(PIG, verdict)]


def test_a_shout_that_the_recogniser_cannot_name_is_unsure():
    by = Listener(None, Saying(None))
    by.expect([Animal.DUCK, PIG])
    assert [one.unsure for one in hear(room((1, shout("Lily", "pig"))), by)] == [True]


def test_a_recogniser_who_failed_on_this_family_cannot_spoil_a_taught_shout():
    by = listener(recogniser=Saying(Vote(PIG, 1, 0.2)))
    assert named(hear(room((1, shout("Lily", "cow"))), by)) == [(COW, "Lily")]
