"""What the detector makes of knowing the cards."""

from referee.hearing.detector.in_play import MatchHistory
from tests.hearing.table import THREE, detector, duel, hear, said, shouted, table, who

LILY_AND_NOAH = {"Lily": {"cow"}, "Noah": {"chick"}}


def knowing(matches):
    by = detector(THREE)
    by.matches.note(-1, matches)
    return by


def test_a_shout_is_held_against_the_cards_as_they_were_around_its_onset():
    cards = MatchHistory()
    for at, matches in [(1, {}), (5, LILY_AND_NOAH), (8, {}), (20, None)]:
        cards.note(at, matches)
    known = [cards.around(at) for at in (0, 3, 4.8, 8.4, 8.6, 21)]
    assert known == [None, {}, LILY_AND_NOAH, LILY_AND_NOAH, {}, None]


def test_a_sound_like_no_take_is_a_shout_only_from_a_player_who_holds_a_match():
    sound = table((2, said("muh huh", "Lily", 2)))
    assert who(hear(sound, knowing(LILY_AND_NOAH))) == ["Lily"]
    assert "Lily" not in who(hear(sound, knowing({})))


def test_a_false_call_and_a_wrong_animal_are_still_heard_for_what_they_are():
    assert who(hear(table(*duel(0.4)), knowing({}))) == ["Lily", "Noah"]
    [heard] = hear(table((1, shouted("Lily", "cat"))), knowing(LILY_AND_NOAH))
    assert (heard.player, heard.animal) == ("Lily", "cat")
