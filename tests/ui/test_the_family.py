"""The box remembers who was at the table, and they can be renamed or deleted."""

import pytest

from referee.records import profiles
from referee.records.profiles import Profile
from tests.app.bench import BARN, MENU, OOPS


@pytest.fixture
def tomorrow(bench, tmp_path):
    """Yesterday Lily, Noah and a guest played, and Lily has a head start."""
    family = [Profile("a1", "moon", "Lily", 200), Profile("b2", "kite", "Noah")]
    profiles.stored(tmp_path / "profiles.json").write(profiles.as_json(family))
    table = bench()
    table.choose("Crazy Farm")
    table.press(1, 1, 3, 4, BARN, 1, 3, BARN, BARN, 1, then=2)
    table.goes_out(1)
    table.close()
    return bench()


def seated(table):
    players = table.box.in_play.state.setup.players
    return [(each.name, each.animal, each.head_start_ms) for each in players]


def open_profile(table, name):
    for label in ("Settings", "Names and voices", name):
        table.choose(label)


YESTERDAY = [("Lily", "pig", 200), ("Noah", "duck", 0), ("Green", "cat", 0)]


def test_another_game_starts_with_the_same_people_in_three_presses(tomorrow):
    tomorrow.choose("Crazy Farm, I deal")
    assert tomorrow.view.title == "The same players?"
    tomorrow.press(BARN, 3)
    assert (tomorrow.box.in_play.setup.box_deals, seated(tomorrow)) == (True, YESTERDAY)


def test_a_friend_joins_and_somebody_leaves(tomorrow):
    tomorrow.choose("Crazy Farm")
    tomorrow.press(5, MENU)
    tomorrow.choose("Who is playing")
    tomorrow.choose("Noah")
    tomorrow.wait(1)
    tomorrow.press(BARN, BARN, BARN, 1)
    assert seated(tomorrow) == [YESTERDAY[0], YESTERDAY[2], ("Purple", "dog", 0)]


def test_oops_goes_back_from_a_remembered_table_and_sends_nobody_away(tomorrow):
    tomorrow.choose("Crazy Farm")
    tomorrow.press(2, OOPS, OOPS)
    tomorrow.choose("Crazy Farm")
    assert tomorrow.lights == {1, 3, 4}


def test_two_of_the_three_are_known_by_their_seats_in_a_game_for_two(tomorrow):
    tomorrow.choose("Feed The Chickens")
    tomorrow.press(3, 1, BARN)
    assert [each[:2] for each in seated(tomorrow)] == [("Lily", "pig"), ("Noah", "duck")]


@pytest.mark.parametrize(("voice", "kept_as"), [("a1", "a1"), ("lily", "a1")])
def test_a_player_is_renamed_from_a_keyboard_and_keeps_their_voice(tomorrow, voice, kept_as):
    tomorrow.parts.hearing.change(taught={voice: {"cow"}})
    open_profile(tomorrow, "Lily")
    tomorrow.choose("Name")
    tomorrow.type(*["delete"] * 4, *"zoë McKay", "done")
    assert (tomorrow.parts.typing, set(tomorrow.box.hearing.status.taught)) == (False, {kept_as})
    tomorrow.press(OOPS, OOPS, BARN, BARN, 1)
    assert seated(tomorrow)[0] == ("Zoë McKay", "pig", 200)


def test_deleting_asks_first_and_says_what_goes(tomorrow):
    open_profile(tomorrow, "Lily")
    tomorrow.choose("Delete this player")
    assert "name, picture, head start and voice go with them" in tomorrow.hears()
    tomorrow.press(BARN)
    assert "a1" in tomorrow.box.profiles.known


def test_a_deleted_players_voice_is_forgotten_and_their_seat_is_a_guests(tomorrow):
    tomorrow.parts.hearing.change(taught={voice: {"cow"} for voice in ("a1", "lily", "b2")})
    open_profile(tomorrow, "Lily")
    tomorrow.choose("Delete this player")
    tomorrow.choose("Yes, delete")
    assert tomorrow.hears().endswith("I have deleted that player, and forgotten their voice.")
    assert set(tomorrow.box.hearing.status.taught) == {"b2"}
    table = tomorrow.unplug()
    table.press(BARN, BARN, 1)
    assert (list(table.box.profiles.known), seated(table)[0]) == (["b2"], ("Red", "pig", 0))
    table.close()


def test_a_voice_with_no_profile_can_be_forgotten_but_not_by_one_press_too_many(tomorrow):
    hearing = tomorrow.parts.hearing
    hearing.change(taught={"a1": {"cow"}, "grandma": {"pig"}, "old copy": frozenset()})
    open_profile(tomorrow, "Grandma")
    tomorrow.press(BARN)
    labels = [tile.label for tile in tomorrow.view.tiles]
    assert labels == ["Lily", "Noah", "New player", "Grandma", "Old Copy"]
    tomorrow.choose("Grandma")
    tomorrow.choose("Forget this voice")
    assert set(hearing.status.taught) == {"a1", "old copy"}


@pytest.mark.parametrize("restarts", [False, True])
def test_those_who_sit_out_a_game_for_two_are_remembered(tomorrow, restarts):
    tomorrow.choose("Feed The Chickens")
    tomorrow.press(1, 4, BARN)
    table = tomorrow.unplug() if restarts else tomorrow
    table.press(MENU)
    table.choose("Another game")
    table.choose("Crazy Farm")
    table.press(BARN, BARN, 1)
    assert seated(table) == YESTERDAY
    table.close()


def test_a_buzz_just_before_barn_does_not_change_the_choice_in_any_menu(tomorrow):
    tomorrow.press(MENU)
    tomorrow.press(2, BARN, then=0.2)
    tomorrow.press(BARN, BARN, 1)
    assert not tomorrow.box.in_play.setup.box_deals


def test_one_tile_manages_the_players(tomorrow):
    tomorrow.choose("Crazy Farm")
    tomorrow.press(MENU)
    labels = [tile.label for tile in tomorrow.view.tiles]
    assert labels == ["Play by shouting", "Little one", "Expert", "Roll call", "Who is playing"]
