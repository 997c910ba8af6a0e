"""One switch makes a child a little one."""

import json

from referee.records import profiles
from referee.records.profiles import Profile
from referee.rules.crazy_farm.cards import match
from tests.app.bench import BARN, MENU, OOPS


def red_is_little(table, game="Crazy Farm"):
    table.choose(game)
    table.press(1, 2, MENU)
    table.choose("Little one")
    table.press(BARN, OOPS, OOPS)


def head_start(table):
    return table.box.in_play.setup.players[0].head_start_ms


def test_the_switch_opens_for_guests_and_a_buzz_there_makes_no_new_player(bench):
    table = bench()
    table.choose("Crazy Farm")
    table.press(1, 2, MENU)
    table.choose("Little one")
    table.press(2, BARN)
    assert [(tile.label, tile.value) for tile in table.view.tiles] == [
        ("Cow", "Off"),
        ("Pig", "On"),
    ]
    assert table.box.profiles.known == {}


def test_her_head_start_grows_between_duels_and_is_kept_under_her_picture(bench):
    table = bench()
    red_is_little(table)
    table.press(BARN, 1, BARN, BARN, 1, then=2)
    for _ in range(5):
        table.duel(2, 1, gap_ms=1200)
    winners = [winner for _, winner, _ in table.rulings]
    assert (winners, 1100 < head_start(table) < 1200) == (["Blue"] * 5, True)
    table.duel(2, 1, gap_ms=1000)
    assert table.rulings[-1][1] == "Rocket"
    assert "millisecond" not in table.hears()
    kept, table = head_start(table), table.unplug()
    (profile,) = table.box.profiles.known.values()
    assert (head_start(table), profile.head_start_ms, profile.little_one) == (kept, kept, True)
    table.goes_out(1)
    table.wait(2)
    table.press(BARN, BARN, 1)
    assert head_start(table) == kept
    table.close()


def test_it_can_be_switched_on_and_off_in_mid_game(bench):
    table = bench("Lily:chick,Noah:cow")
    for _ in range(2):
        table.press(MENU)
        table.choose("Little one")
        table.press(BARN, OOPS, OOPS)
        table.duel(2, 1, gap_ms=500)
    assert [winner for _, winner, _ in table.rulings] == ["Lily", "Noah"]


def test_a_head_start_from_an_earlier_release_makes_a_little_one(tmp_path):
    path = tmp_path / "profiles.json"
    family = [{"id": "a", "portrait": "moon", "head_start_ms": 300}, {"id": "b", "portrait": "car"}]
    path.write_text(json.dumps({"format": 1, "profiles": family}))
    assert list(profiles.read(path)[0].values()) == [
        Profile("a", "moon", "", 300, little_one=True),
        Profile("b", "car"),
    ]


def test_when_the_box_deals_her_buzzer_glows_just_while_she_has_a_match(bench):
    table, seen = bench(), set()
    red_is_little(table, "Crazy Farm, I deal")
    table.press(BARN, BARN, 1, then=0.5)
    for _ in range(20):
        table.wait(2.516)
        seen.add((match(*(hand.top for hand in table.view.hands)), frozenset(table.lights)))
    assert seen == {(True, frozenset({1})), (False, frozenset())}
