"""Players who shift, move or swap seats, and a box that is turned."""

from referee.hearing.detector.detector import REOPENED
from referee.hearing.detector.enrolment import enrol
from tests.hearing.table import SEATS, THREE, detector, hear, shouted, table, who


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


def test_a_box_turned_by_half_a_seat_credits_nobody_else_and_asks_for_everyone():
    by, players = detector(), ["Noah", "Zoë", "Lily"]
    sound = table(*((1 + 4 * n, shouted(one, "cat", turned=36)) for n, one in enumerate(players)))
    credited = [one for one in hear(sound, by) if one.player and not one.unsure]
    assert all(one.player == players[int(one.at // 4)] for one in credited)
    assert by.moved == set(SEATS)


def test_players_who_swap_seats_are_noticed_by_their_voices_and_then_credited_rightly():
    by, heard = played(["Lily", "Noah"] * 3, {"Lily": 72, "Noah": -72}, detector(THREE))
    assert by.moved == set(THREE)
    assert heard[-2:] == ["Lily", "Noah"]


def test_two_seats_that_share_a_voice_are_never_taken_for_swapped():
    players = ["Noah", "Max", "Max", "Noah", "Max", "Max"]
    by, heard = played(players, dict.fromkeys(players, 0))
    assert (heard, by.moved) == (players, set())


def test_channels_that_come_back_in_another_order_never_move_a_win():
    by = detector(THREE, doubt=REOPENED)
    sound = table(*((1 + 3.5 * n, shouted(one, "cat")) for n, one in enumerate(THREE)))
    heard = hear(sound[:, [1, 2, 3, 0]], by)
    assert all(one.unsure or one.player == THREE[round((one.at - 1) / 3.5)] for one in heard)
    assert by.moved


def test_seats_that_are_as_they_were_are_proved_by_two_voices():
    by, heard = played(["Lily", "Noah"], {"Lily": 0, "Noah": 0}, detector(THREE, doubt=REOPENED))
    assert (heard, by.is_proven, by.moved) == (["Lily", "Noah"], True, set())
