"""Players who shift, move or swap seats, and a box that is turned."""

import numpy as np
import pytest

from referee.hearing.detector.detector import REOPENED, Detector
from referee.hearing.detector.direction.seating import Seating
from referee.hearing.detector.echo import EchoCanceller
from referee.hearing.detector.enrolment import enrol
from referee.hearing.detector.sound import RATE
from referee.hearing.detector.voices import Voice
from tests.hearing.spoken import spoken
from tests.hearing.table import (
    SEATS,
    THREE,
    arriving,
    detector,
    duel,
    family,
    hear,
    levelled,
    moved_after_a_turn,
    shouted,
    table,
    who,
)


def played(players, turned, by=None):
    by = by or detector()
    shouts = [
        (1 + 3.5 * n, shouted(one, "cat", turned=turned[one])) for n, one in enumerate(players)
    ]
    return by, who(hear(table(*shouts), by))


def test_a_seat_follows_a_player_who_shifts_a_little():
    before = detector().seats
    by, heard = played(["Noah"] * 4, {"Noah": 12})
    now = enrol(table((0.4, shouted("Noah", "cow", turned=12)))).bearing.signature
    assert (heard, by.moved) == (["Noah"] * 4, set())
    assert by.seats["Noah"].apart_us(now) < 0.7 * before["Noah"].apart_us(now)
    assert by.seats["Lily"] == before["Lily"]


def test_a_player_who_has_moved_is_noticed_but_not_one_who_leant_over_once():
    assert not played(["Noah"], {"Noah": 30})[0].moved
    assert played(["Noah"] * 2, {"Noah": 30})[0].moved == {"Noah"}


def test_a_box_turned_by_half_a_seat_hears_each_shout_credits_nobody_else_and_asks_for_everyone():
    players = ["Noah", "Zoë", "Lily"]
    by, heard = played(players, dict.fromkeys(players, 36))
    assert all(one in (player, "unsure", None) for one, player in zip(heard, players, strict=True))
    assert by.moved == set(SEATS)


def test_players_who_swap_seats_are_unsure_at_once_then_noticed_and_then_credited_rightly():
    players = ["Lily", "Noah"] * 4
    by, heard = played(players, {"Lily": 72, "Noah": -72}, detector(THREE))
    assert all(one in (player, "unsure") for one, player in zip(heard, players, strict=True))
    assert (heard[-2:], by.moved) == (["Lily", "Noah"], set(THREE))


@pytest.mark.parametrize(("from_noahs_seat", "moved"), [(-0.5, set()), (2, set(THREE))])
def test_a_child_who_comes_to_sound_like_another_has_moved_only_if_that_one_has_too(
    from_noahs_seat, moved
):
    seating, (like_lily, like_noah, like_zoe) = Seating(family(THREE)[2]), 1 + 20 * np.eye(3)
    for _ in range(8):
        seating.note_voice(0, 3, like_noah)
        seating.note_voice(1, from_noahs_seat, like_lily)
        seating.note_voice(2, -3, like_zoe)
    assert seating.moved == moved


@pytest.mark.parametrize("degrees", [SEATS["Noah"][0], 250])
def test_a_visitor_who_talks_from_a_players_seat_or_from_elsewhere_moves_nobody(degrees):
    lines = ["what are you all playing", "is it time for supper", "who is winning", "well done"]
    talk = [arriving(levelled(spoken(line, "Mia"), -2), degrees) for line in lines]
    by = detector(THREE)
    heard = hear(table(*duel(), *((5 + 2.5 * n, one) for n, one in enumerate(talk))), by)
    assert (who(one for one in heard if not one.unsure), by.moved) == (["Lily", "Noah"], set())


@pytest.mark.parametrize("degrees", [100, 250])
def test_the_boxs_own_voice_just_under_two_shouts_moves_nobody(degrees):
    echo, word, sounds = EchoCanceller(), spoken("two", "Zoë")[: RATE // 5], []
    for at in (1, 4.5):
        echo.add(word, at)
        sounds += [(at, arriving(levelled(word, -4), degrees)), (at, shouted("Noah", "cat"))]
    by = detector(THREE, echo=echo)
    assert (who(hear(table(*sounds), by)), by.moved) == (["Noah"] * 2, set())


def test_a_child_who_missed_the_roll_call_does_not_cost_the_others_their_seats():
    voices, in_play, seats = family(THREE)
    del seats["Zoë"]
    by = Detector(voices | {"Zoë": Voice()}, in_play, seats)
    heard = who(hear(table(*duel(), (6, shouted("Zoë", "cow"))), by))
    assert heard[:2] == ["Lily", "Noah"]
    assert not {"Lily", "Noah"} & set(heard[2:])


def test_two_seats_that_share_a_voice_are_never_taken_for_swapped():
    players = ["Noah", "Max", "Max", "Noah", "Max", "Max"]
    by, heard = played(players, dict.fromkeys(players, 0))
    assert (heard, by.moved) == (players, set())


def test_channels_that_come_back_in_another_order_never_move_a_win():
    by = detector(THREE, doubt=REOPENED)
    sound = table(*((1 + 3.5 * n, shouted(one, "cat")) for n, one in enumerate(THREE)))
    heard = hear(sound[:, [1, 2, 3, 0]], by)
    assert all(one in (player, "unsure") for one, player in zip(who(heard), THREE, strict=True))
    assert by.moved


def test_seats_that_are_as_they_were_are_proved_by_two_voices():
    by, heard = played(["Lily", "Noah"], {"Lily": 0, "Noah": 0}, detector(THREE, doubt=REOPENED))
    assert (heard, by.is_proven, by.moved) == (["Lily", "Noah"], True, set())


def test_once_a_turn_is_noticed_a_player_who_has_not_shouted_since_is_known_too():
    players = ["Lily", "Noah"] * 3 + ["Zoë"]
    by, heard = played(players, dict.fromkeys(players, 72))
    assert all(one in (player, "unsure") for one, player in zip(heard, players, strict=True))
    assert (heard[-1], by.moved) == ("Zoë", set(SEATS))


@pytest.mark.parametrize("late_s", [0, 0.003, 0.007])
@pytest.mark.parametrize("decibels", [0, -8])
def test_calls_that_are_doubted_because_the_box_was_turned_still_show_that_it_was(late_s, decibels):
    assert moved_after_a_turn(late_s, decibels) == set(SEATS)
