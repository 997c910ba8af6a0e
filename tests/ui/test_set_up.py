"""From power-on to the first duel, and from the last token to the rematch."""

import pytest

from referee.devices.status import DeviceStatus
from referee.games.crazy_farm.views import Play
from referee.ui.views import TILES_PER_PAGE, Keypad, Result, Sheet
from tests.app.bench import BARN, MENU, OOPS


def new_game(table, *seats):
    table.choose("Crazy Farm")
    table.press(*seats)


def last_token(table):
    for _ in range(3):
        table.token()


@pytest.fixture
def ending(bench):
    table = bench("Lily:chick,Noah:cow,Mia:pig")
    table.duel(1, 2)
    last_token(table)
    return table


def test_a_new_game_of_three_takes_eight_presses_and_a_rematch_tomorrow_three(bench):
    table = bench()
    new_game(table, 1, 2, 4)
    table.press(BARN, BARN)
    assert "Leave out two number cards. Deal 16 cards each." in table.hears()
    table.press(BARN)
    assert table.hears() == "First to buzz starts!"
    table.press(4, then=2)
    assert (table.presses, type(table.view), table.hears()) == (8, Play, "Cat starts!")

    table.goes_out(1)
    table = table.unplug()
    table.press(BARN, BARN, 2)
    assert [face.picture for face in table.faces] == ["cow", "pig", "cat"]
    assert (table.presses, type(table.view)) == (3, Play)
    table.close()


def test_those_who_lose_the_race_to_start_do_not_begin_a_duel(bench):
    table = bench()
    new_game(table, 1, 2)
    table.press(BARN, BARN, BARN)
    table.press(1, 2, then=0.3)
    table.wait(3)
    assert (table.rulings, table.record().setup.first) == ([], "Red")


def test_the_first_to_shout_their_own_animal_starts(bench):
    table = bench()
    new_game(table, 1, 2, MENU)
    table.choose("Play by shouting")
    table.press(OOPS, BARN, BARN, BARN)
    table.shout("pig", by=1)
    table.shout("cow", unsure=True)
    table.shout("pig")
    assert table.record().setup.first == "Blue"


def test_no_two_animals_are_alike_however_five_experts_choose(bench):
    table = bench()
    new_game(table, 1, 2, 3, 4, 5, MENU)
    table.choose("Expert")
    table.choose("Other sides")
    seen = set()
    for seat in (2, 3, 4, 5, 1, 1, 1, 1, 1, BARN, 1, 1, 2, 3, 3, 3):
        table.press(seat)
        assert (
            len({side for face in table.view.faces for side in (face.picture, face.other_side)})
            == 10
        )
        seen.add(table.view.faces[0].picture)
    assert len(seen) >= 5


def test_one_player_cannot_start_with_real_cards(bench):
    table = bench()
    new_game(table, 1, BARN)
    assert table.box.in_play is None
    assert "We need another player." in table.hears()


def test_a_box_with_no_microphone_says_so_once_and_starts_by_buzzers(bench):
    table, none = bench(), DeviceStatus("microphone", False, "none is plugged in")
    table.send(none)
    new_game(table, 1, 2, MENU, BARN, OOPS)
    assert table.view.meter.warning == "No microphone"
    assert [fault.text for fault in table.screen.faults] == ["Microphone: none is plugged in"]
    table.press(BARN, BARN, BARN, then=10)
    assert table.hears().endswith("First to buzz starts!")
    table.send(none)
    assert not table.screen.faults


def test_a_microphone_that_is_unplugged_stays_on_the_screen(bench):
    table = bench()
    table.send(DeviceStatus("microphone", True))
    table.send(DeviceStatus("microphone", False, "it was unplugged"))
    table.wait(600)
    assert [fault.text for fault in table.screen.faults] == ["Microphone: it was unplugged"]


@pytest.fixture
def guests_back(bench):
    """Two guests, whose voices are known, are asked who is who."""
    table = bench()
    new_game(table, 1, 2)
    table.parts.hearing.change(taught={v: {"cow"} for v in ("guest-1", "guest-2", "grandad")})
    table.press(BARN)
    return table


def voices(table):
    return set(table.box.hearing.status.taught)


def test_guests_keep_their_voices_unless_one_says_that_they_are_new(guests_back):
    assert "I remember the guests' voices." in guests_back.hears()
    guests_back.press(2)
    assert voices(guests_back) == {"guest-1", "guest-2", "grandad"}
    guests_back.press(BARN)
    assert voices(guests_back) == {"guest-1", "grandad"}


def test_new_players_are_not_left_with_the_last_guests_voices(guests_back):
    guests_back.press(BARN, BARN, 1, then=2)
    guests_back.press(MENU)
    guests_back.choose("Another game")
    new_game(guests_back, MENU)
    assert voices(guests_back) == {"guest-1", "guest-2", "grandad"}
    guests_back.choose("Who is playing")
    guests_back.choose("New players")
    assert voices(guests_back) == {"grandad"}


def test_a_guests_voice_goes_when_they_leave(guests_back):
    guests_back.press(OOPS, OOPS)
    assert voices(guests_back) == {"guest-1", "grandad"}


def test_voices_that_earlier_guests_left_behind_go_when_a_table_sits_down(bench):
    table = bench()
    table.parts.hearing.change(taught={v: {"cow"} for v in ("guest-1", "guest-4", "grandad")})
    new_game(table, 1, 2, BARN, BARN)
    assert voices(table) == {"grandad"}


@pytest.mark.parametrize("is_theirs", [True, False])
def test_a_guest_who_picks_a_picture_is_offered_the_seats_voice(guests_back, is_theirs):
    guests_back.press(2, 2, BARN)
    assert guests_back.view.title == "Blue, was it you who shouted in this seat before?"
    guests_back.choose("Yes, keep my voice" if is_theirs else "No, that was someone else")
    (profile,) = guests_back.box.profiles.known
    assert voices(guests_back) == {"guest-1", "grandad", *([profile] if is_theirs else [])}


def test_the_family_can_have_all_the_guests_forgotten(guests_back):
    guests_back.box.go_home()
    guests_back.wait(0)
    guests_back.choose("Settings")
    guests_back.choose("Names and voices")
    guests_back.choose("Forget the guests")
    assert voices(guests_back) == {"grandad"}


def test_the_box_remembers_that_the_family_plays_by_shouting(bench):
    table = bench()
    new_game(table, 1, MENU)
    table.choose("Play by shouting")
    table = table.unplug()
    new_game(table, 1, 2, BARN, BARN, BARN, 1)
    assert table.record().setup.timing == "shouts"
    table.close()


def test_each_animal_makes_its_sound_as_it_is_chosen(bench):
    table = bench()
    new_game(table, 1, 1)
    assert table.hears().endswith("You are the cow! Moo-moo! Pig. Oink-oink!")


def test_a_name_made_in_settings_keeps_its_head_start_and_history_in_any_seat(bench):
    table = bench()
    for label in ("Settings", "Names and voices", "New player"):
        table.choose(label)
    assert type(table.view) is Keypad
    table.press(1, BARN, MENU, MENU, 1, 1, 1, BARN, MENU, MENU, MENU, BARN)  # B, O, done
    table.press(OOPS, OOPS)
    new_game(table, 1, 2, MENU)
    table.choose("Little one")
    table.press(MENU, BARN, OOPS, OOPS, BARN, 2, BARN, BARN, 1, then=2)
    table.goes_out(2)
    assert "Bo! You win the game!" in table.hears()

    table = table.unplug()
    new_game(table, MENU)
    table.choose("Who is playing")
    table.choose("New players")
    table.press(3, 5, BARN, 3, BARN, BARN, 3, then=2)
    assert (table.faces[0].label, table.faces[0].badge) == ("Bo", "head_start")
    table.goes_out(3)
    table.press(MENU)
    table.choose("History")
    table.choose("Players")
    assert type(table.view) is Sheet
    assert (table.view.rows[0].label, table.view.rows[0].cells[:2]) == ("Bo", ("2", "2"))
    table.close()


def test_history_shows_no_face_twice(bench):
    for players in ("Lily:cow,Leo:pig", "Red:cow,Blue:pig"):
        table = bench(players)
        table.goes_out(1)
    table.press(MENU)
    table.choose("History")
    table.choose("Players")
    faces = {(row.picture, row.seat, row.badge) for row in table.view.rows}
    assert faces == {("guest", 1, ""), ("guest", 2, ""), ("guest", 0, "L"), ("guest", 0, "L2")}


def test_the_smallest_deck_buzzes_and_wins(ending):
    assert ending.hears().endswith("Smallest deck, buzz!")
    ending.press(3)
    assert ending.hears() == "Mia! Press the barn if that is right."
    ending.press(BARN)
    assert type(ending.view) is Result
    assert [face.note for face in ending.view.faces] == ["1 duel", "0 duels", "0 duels"]
    assert (ending.result["winners"], ending.lights, len(ending.rulings)) == (["Mia"], {3}, 1)


@pytest.mark.parametrize(("piles", "winners"), [((1, 3), ["Mia"]), ((2, 3), ["Noah", "Mia"])])
def test_discards_are_asked_about_only_among_several_smallest_decks(ending, piles, winners):
    ending.press(2, 3, BARN)
    assert ending.hears().endswith("Smallest discard pile, buzz!")
    ending.press(*piles, BARN)
    assert ending.result["winners"] == winners


def test_a_winner_who_has_no_buzzer_is_chosen_from_the_menu(ending):
    ending.press(MENU)
    ending.choose("Choose the winner")
    ending.choose("Mia")
    ending.press(BARN)
    assert ending.result["winners"] == ["Mia"]


def test_the_question_is_asked_again_after_a_power_cut(ending):
    table = ending.unplug()
    assert table.view.title == "Smallest deck, buzz!"
    table.close()


def test_the_first_page_of_settings_has_no_tie_window(bench):
    table = bench()
    table.choose("Settings")
    labels = [tile.label for tile in table.view.tiles]
    assert len(labels) <= TILES_PER_PAGE
    assert not {"Tie window", "Tie window for shouts", "Wait for a late answer"} & {*labels}


def test_a_game_left_for_another_can_be_carried_on(bench):
    table = bench("Lily:chick,Noah:cow")
    table.press(BARN, MENU)
    table.choose("Another game")
    table.choose("Carry on")
    assert table.view.tokens == 1
