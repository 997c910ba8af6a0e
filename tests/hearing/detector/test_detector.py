"""Moments at the table, in synthetic voices, through the real networks."""

import numpy as np
import pytest

from referee.hearing.detector.decision import Detection
from referee.hearing.detector.detector import Detector
from referee.hearing.detector.enrolment import enrol
from referee.hearing.detector.in_play import InPlay
from referee.hearing.detector.recogniser import Vote
from referee.hearing.detector.sound import RATE
from referee.hearing.detector.voices import Voice
from referee.rules.animals import Animal
from tests.hearing.table import (
    MICROPHONES,
    SEATS,
    THREE,
    arriving,
    detector,
    duel,
    family,
    hear,
    levelled,
    said,
    shouted,
    slap,
    table,
    who,
)

COW, CHICK, CAT = Animal.COW, Animal.CHICK, Animal.CAT
OUTBURSTS = ["ha ha ha ha", "yay", "oh no", "hooray", "ho ho ho"]
PROTESTS = ["no way", "cheat", "that was mine", "stop it", "not fair"]


def about(second):
    return pytest.approx(second, abs=0.04)


@pytest.mark.parametrize("microphones", MICROPHONES)
@pytest.mark.parametrize("gain", [0.006, 1, 8])
def test_a_shout_is_timed_placed_and_named_at_any_gain(microphones, gain):
    sound = table((1, shouted("Lily", "cow", microphones=MICROPHONES[microphones])))
    assert hear(sound * gain, detector(THREE, microphones)) == [Detection(about(1), "Lily", COW)]


@pytest.mark.parametrize("first_db", [-6, 0, 6])
@pytest.mark.parametrize("gap", [0.12, 0.25, 0.5])
def test_the_first_shouter_and_the_answer_are_placed_however_loud(gap, first_db):
    heard = hear(table(*duel(gap, first_db)))
    assert who(heard) == ["Lily", "Noah"]
    assert [one.at for one in heard] == [about(1), about(1 + gap)]


@pytest.mark.parametrize("microphones", ["pair", "one"])
@pytest.mark.parametrize("gap", [0.2, 0.4])
def test_fewer_microphones_find_the_first_shouter_though_the_answer_is_louder(microphones, gap):
    first, *_ = hear(table(*duel(gap, -4, microphones=microphones)), detector(THREE, microphones))
    assert (first.at, first.player, first.unsure) == (about(1), "Lily", False)


@pytest.mark.parametrize("lines", [OUTBURSTS, PROTESTS])
@pytest.mark.parametrize("microphones", MICROPHONES)
def test_laughs_cheers_and_protests_as_loud_as_the_shouts_are_no_sure_shouts(microphones, lines):
    places = MICROPHONES[microphones]
    outbursts = [
        (4 + 2.5 * n, said(words, THREE[n % 3], 1, places)) for n, words in enumerate(lines)
    ]
    sound = table(*duel(0.3, microphones=microphones), *outbursts, *duel(0.3, 0, 21, microphones))
    sure = [one for one in hear(sound, detector(THREE, microphones)) if not one.unsure]
    assert [one.at for one in sure if one.player == "Lily"] == [about(1), about(21)]
    assert [one for one in sure if 2 < one.at < 20] == []


@pytest.mark.parametrize("gap", [0.01, 0.06])
def test_a_close_finish_is_two_shouts_at_their_true_onsets(gap):
    first, second = hear(table(*duel(gap)))
    assert set(who([first, second])) == {"Lily", "Noah"}
    assert second.at - first.at == pytest.approx(gap, abs=0.025)


def test_one_microphone_accuses_nobody_of_their_own_animal_if_a_neighbour_never_gave_it():
    voices, in_play, seats = family(THREE, "one")
    in_play = InPlay(in_play.showing, owners={"Noah": COW})
    sound = table((1, shouted("Noah", "cow", microphones=MICROPHONES["one"])))
    assert hear(sound, Detector(voices, in_play, seats)) == [Detection(about(1), "Noah", COW)]
    others = tuple(one for one in voices["Lily"].given if one.animal != COW)
    heard = hear(sound, Detector(voices | {"Lily": Voice(others)}, in_play, seats))
    assert heard == [Detection(about(1), None, COW)]


def test_one_microphone_gives_no_dead_heat_a_winner():
    first, *others = hear(table(*duel(0.015, microphones="one")), detector(THREE, "one"))
    assert first.unsure or [one.at for one in others] == [about(first.at)]


def test_two_seats_that_share_a_voice_are_told_apart():
    heard = hear(table((1, shouted("Max", "cow")), (1.2, shouted("Noah", "pig"))))
    assert who(heard) == ["Max", "Noah"]


def test_two_players_in_one_direction_are_told_apart_by_voice():
    voices, in_play, seats = family(THREE)
    on_a_lap = Detector(voices, in_play, seats | {"Noah": seats["Lily"]})
    sound = table((1, shouted("Noah", "cat", turned=-72)), (5, shouted("Lily", "cat")))
    assert who(hear(sound, on_a_lap)) == ["Noah", "Lily"]


def test_neither_of_two_sisters_who_sound_the_same_is_named_by_one_microphone():
    sound = table((1, shouted("Lily", "cow", microphones=MICROPHONES["one"])))
    [heard] = hear(sound, detector(("Lily", "Noah", "Ivy"), "one"))
    assert (heard.player, heard.animal) == (None, COW)


def test_a_player_who_shouts_their_own_animal_is_heard_to():
    assert hear(table((1, shouted("Noah", "cow")))) == [Detection(about(1), "Noah", COW)]


@pytest.mark.parametrize("count", [1, 12])
def test_one_seat_or_a_dozen_will_do_with_no_takes_at_all(count):
    def sitting(n, animal):
        return shouted("Lily", animal, turned=30 * n)

    called = {str(n): enrol(table((0.4, sitting(n, "chick")))) for n in range(count)}
    by = Detector({}, InPlay((COW, CAT)), {n: one.bearing.signature for n, one in called.items()})
    sound = table((1, sitting(0, "cow")), (7, sitting(count - 1, "cat")))
    assert who(hear(sound, by)) == ["0", str(count - 1)]


def test_a_shout_can_be_ruled_on_within_seven_tenths_of_a_second():
    by, sound = detector(), table(*duel(gap=0.3))
    [first] = by.feed(sound[: round(1.68 * RATE)], 100)
    assert (first.player, first.at) == ("Lily", about(101))
    assert first.at + 0.08 < by.heard_up_to < 101.34


@pytest.mark.parametrize("block", [77, 10**6])
def test_the_size_of_the_blocks_changes_nothing(block):
    sound = table(*duel())
    usual = [Detection(pytest.approx(one.at), one.player, one.animal) for one in hear(sound)]
    assert hear(sound, block=block) == usual


def test_sound_that_is_lost_after_a_shout_began_does_not_move_it():
    sound, by, cut = table((1, shouted("Lily", "cow"))), detector(), round(1.3 * RATE)
    [heard] = by.feed(sound[:cut], 100) + by.feed(sound[cut:], 105)
    assert heard.at == about(101)


def test_a_recording_that_starts_and_stops_in_the_duel_is_heard():
    assert who(hear(table(*duel(at=0))[: RATE // 2])) == ["Lily", "Noah"]


def test_a_slap_and_a_remark_before_a_duel_do_not_win_it():
    slapped = (1.85, arriving(levelled(slap(), 2), SEATS["Max"][0]))
    heard = hear(table((1.2, said("whose turn is it", "Zoë", -6)), slapped, *duel(at=2)))
    assert who(heard) == ["Lily", "Noah"]


def test_slaps_hiss_and_silence_are_no_shouts():
    hiss = np.random.default_rng(0).normal(0, 0.02, (2 * RATE, 4)).astype(np.float32)
    assert hear(table((1, arriving(levelled(slap()), 10)), (3, hiss))) == []
    assert hear(hiss) == hear(0 * hiss) == []


def test_soft_talk_after_a_duel_gives_no_sure_shout_but_a_shout_over_it_is_heard():
    lines = ["whose turn is it", "no that was mine", "pass me the cards please", "oh dear"] * 2
    players = [*SEATS] * 2
    talk = [(3.5 + n, said(line, players[n], -12 + n % 3 * 2)) for n, line in enumerate(lines)]
    heard = [one for one in hear(table(*duel(), *talk)) if not one.unsure]
    assert who(heard) == ["Lily", "Noah"]
    heard = hear(table(*duel(), *talk, (8.2, shouted("Noah", "cat", 2))))
    assert who(one for one in heard if one.at == about(8.2)) == ["Noah"]


def test_damaged_samples_do_not_deafen_it():
    sound = table(*duel(at=3))
    sound[1000:1010], sound[2000] = np.nan, np.inf
    assert who(hear(sound)) == ["Lily", "Noah"]


class Saying:
    """A recogniser who always says the same. Real Vosk is in test_vosk_recogniser.py."""

    def __init__(self, vote):
        self.vote = vote

    def name(self, samples, animals):
        return self.vote


@pytest.mark.parametrize(("confidence", "animal"), [(1, Animal.PIG), (0.5, None)])
def test_the_recogniser_names_an_animal_that_has_no_take_if_it_is_sure(confidence, animal):
    voices, in_play, seats = family(THREE)
    in_play = InPlay((*in_play.showing, Animal.PIG))
    by = Detector(voices, in_play, seats, Saying(Vote(Animal.PIG, confidence)))
    first, _ = hear(table((1, shouted("Lily", "pig")), (1.4, shouted("Noah", "chick"))), by)
    assert (first.player, first.animal) == ("Lily", animal)


def test_a_recogniser_that_is_wrong_cannot_spoil_a_call_that_has_a_take():
    by = detector(THREE, recogniser=Saying(Vote(CAT, 1)))
    assert hear(table((1, shouted("Lily", "cow"))), by) == [Detection(about(1), "Lily", COW)]


def test_with_no_takes_and_no_seats_only_what_the_recogniser_names_is_a_shout():
    def heard(vote):
        by = Detector({"": Voice()}, InPlay((COW, CAT), must_name=True), recogniser=Saying(vote))
        return hear(table((1, shouted("Lily", "cow", microphones=MICROPHONES["one"]))), by)

    assert heard(Vote(COW, 1)) == [Detection(about(1), None, COW)]
    assert heard(None) == []
