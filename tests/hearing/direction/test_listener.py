import numpy as np
import pytest

from referee.hearing.direction.listener import ArrayListener, amended
from referee.hearing.direction.roll_call import signature_of
from referee.hearing.sound import RATE
from referee.rules.animals import Animal
from tests.hearing.direction.table import (
    PAIR,
    SEATS,
    arriving,
    hear,
    levelled,
    roll_call,
    shouted,
    signatures,
    slap,
    table,
)
from tests.hearing.family import IN_PLAY, voices
from tests.hearing.spoken import spoken


def who(heard):
    return ["unsure" if one.unsure else one.player for one in heard]


def duel(gap=0.2, first_db=0, at=1.0):
    return [(at, shouted("Lily", "cow", first_db)), (at + gap, shouted("Noah", "chick"))]


def remark(words, player, decibels):
    return arriving(levelled(spoken(words, SEATS[player][1]), decibels), SEATS[player][0])


@pytest.mark.parametrize("first_db", [-6, 0, 6])
@pytest.mark.parametrize("gap", [0.12, 0.25, 0.5])
def test_the_first_shouter_and_the_answer_are_placed_however_loud(gap, first_db):
    heard = hear(table(*duel(gap, first_db)))
    assert who(heard) == ["Lily", "Noah"]
    assert [one.at for one in heard] == pytest.approx([1, 1 + gap], abs=0.04)


def test_two_seats_that_share_a_voice_are_told_apart():
    heard = hear(table((1, shouted("Max", "cow")), (1.2, shouted("Noah", "pig"))))
    assert who(heard) == ["Max", "Noah"]


@pytest.mark.parametrize("count", [1, 12])
def test_one_seat_or_a_dozen_will_do(count):
    def sitting(n, animal):
        return shouted("Lily", animal, turned=30 * n)

    seats = {str(n): signature_of(table((0.4, sitting(n, "chick")))) for n in range(count)}
    sound = table((1, sitting(0, "cow")), (4, sitting(count - 1, "cat")))
    assert who(hear(sound, ArrayListener(seats))) == ["0", str(count - 1)]


def test_a_pair_of_microphones_places_three_seats():
    seats = {player: signature_of(roll_call(player, PAIR)) for player in ("Lily", "Noah", "Zoë")}
    shouts = [(1, "Zoë", "cow"), (1.2, "Noah", "cat"), (4, "Lily", "cat"), (4.3, "Zoë", "chick")]
    sound = table(*((at, shouted(by, animal, microphones=PAIR)) for at, by, animal in shouts))
    assert who(hear(sound, ArrayListener(seats))) == ["Zoë", "Noah", "Lily", "Zoë"]


def test_a_dead_heat_is_two_level_shouts():
    first, second = hear(table(*duel(gap=0.01)))
    assert set(who([first, second])) == {"Lily", "Noah"}
    assert abs(second.at - first.at) < 0.04


def test_a_clear_shout_can_be_ruled_on_within_half_a_second():
    listener, sound = ArrayListener(signatures()), table(*duel(gap=0.3))
    [first] = listener.feed(sound[: round(1.42 * RATE)], 100)
    assert (first.player, first.at) == ("Lily", pytest.approx(101, abs=0.03))
    assert first.at + 0.08 < listener.heard_up_to < 101.3


def test_block_size_and_gain_make_no_difference():
    sound = table(*duel())
    quiet = {player: signature_of(roll_call(player) / 20) for player in SEATS}
    usual = hear(sound)
    for other in (
        hear(sound, block=77),
        hear(sound, block=10**6),
        hear(sound / 20, ArrayListener(quiet)),
    ):
        assert who(other) == who(usual)
        assert [one.at for one in other] == pytest.approx([one.at for one in usual], abs=0.002)


def test_a_recording_that_starts_and_stops_in_the_duel_is_heard():
    assert who(hear(table(*duel(at=0))[: RATE // 2])) == ["Lily", "Noah"]


def test_a_slap_and_a_remark_before_a_duel_do_not_win_it():
    slapped = (1.85, arriving(levelled(slap(), 2), SEATS["Max"][0]))
    said = (1.2, remark("whose turn is it", "Zoë", -15))
    assert who(hear(table(said, slapped, *duel(at=2)))) == ["Lily", "Noah"]


def test_talk_is_no_claim_but_a_shout_over_it_is():
    lines = ["whose turn is it", "no that was mine", "pass me the cards please", "oh dear"] * 2
    players = [*SEATS] * 2
    talk = [(0.5 + n, remark(line, players[n], -12 + n % 3 * 2)) for n, line in enumerate(lines)]
    assert hear(table(*talk)) == []
    assert who(hear(table(*talk, (5.2, shouted("Ivy", "cow", 2))))) == ["Ivy"]


def test_moo_moo_moo_is_one_shout():
    assert who(hear(table(*((1 + 0.5 * n, shouted("Zoë", "cow")) for n in range(4))))) == ["Zoë"]


def test_the_box_saying_moo_is_no_claim_but_a_shout_over_it_is():
    clip = spoken("moo moo, whose turn is it now", "Mia")
    from_the_box = (1.08, arriving(levelled(clip, 3), SEATS["Max"][0]))

    def heard_over_it(*sounds):
        listener = ArrayListener(signatures())
        listener.playback(clip, 1.0)
        return who(hear(table(from_the_box, *sounds), listener))

    assert who(hear(table(from_the_box)))[:1] == ["Max"]
    assert heard_over_it() == []
    for at in (1.4, 1.7, 2, 2.3):
        assert heard_over_it((at, shouted("Noah", "cat", 3))) == ["Noah"]
    assert heard_over_it((2, shouted("Noah", "cat", 3)), (2.3, shouted("Zoë", "cow", 3))) == [
        "Noah",
        "Zoë",
    ]
    assert heard_over_it((2, shouted("Max", "cat", 5))) == ["Max"]


def test_damaged_samples_do_not_deafen_it():
    sound = table(*duel(at=3))
    sound[1000:1010], sound[2000] = np.nan, np.inf
    assert who(hear(sound)) == ["Lily", "Noah"]


def test_a_player_who_sits_out_is_not_heard():
    listener = ArrayListener(signatures())
    listener.expect([], ["Noah", "Max"])
    assert who(hear(table(*duel()), listener)) == ["Noah"]


def test_nobody_is_credited_where_two_seats_are_alike():
    seats = {**signatures(), "Tom": signature_of(table((0.4, shouted("Lily", "dog", turned=3))))}
    first, *_ = hear(table(*duel()), ArrayListener(seats))
    assert (first.player, first.unsure) == (None, True)


def played(players, turned):
    listener = ArrayListener(signatures())
    shouts = [(1 + 2.5 * n, shouted(by, "cat", turned=turned)) for n, by in enumerate(players)]
    return listener, hear(table(*shouts), listener)


def test_a_signature_follows_a_player_who_shifts_a_little():
    listener, heard = played(["Noah"] * 4, turned=12)
    now = signature_of(table((0.4, shouted("Noah", "cow", turned=12))))
    assert who(heard) == ["Noah"] * 4
    assert not listener.moved
    assert listener.signatures["Noah"].apart_us(now) < 0.7 * signatures()["Noah"].apart_us(now)
    assert listener.signatures["Lily"] == signatures()["Lily"]


def test_a_player_who_has_moved_is_noticed_but_not_one_who_leant_over_once():
    assert not played(["Noah"], turned=30)[0].moved
    assert played(["Noah"] * 2, turned=30)[0].moved == {"Noah"}


def test_a_turned_box_credits_nobody_and_asks_for_everyone():
    listener, heard = played(["Noah", "Max", "Lily"], turned=36)
    assert who(heard) == ["unsure"] * 3
    assert listener.moved == set(SEATS)


def test_it_knows_which_seat_is_talking():
    listener, sound = ArrayListener(signatures()), table((0.5, remark("oh dear", "Zoë", -10)))
    listener.feed(sound[:RATE], 0)
    assert listener.hearing == "Zoë"
    listener.feed(sound[RATE:], 1)
    assert listener.hearing is None


def test_a_taught_animal_is_added_to_a_shout_that_was_already_given():
    listener = ArrayListener(signatures(), voices())
    listener.expect(IN_PLAY, ["Lily", "Noah", "Zoë"])
    heard = placed, named = hear(table((1, shouted("Zoë", "cow"))), listener)
    assert (placed.player, placed.animal, placed.amends) == ("Zoë", None, False)
    assert (named.at, named.player, named.amends) == (placed.at, "Zoë", True)
    assert [(one.player, one.animal) for one in amended(heard)] == [("Zoë", Animal.COW)]
