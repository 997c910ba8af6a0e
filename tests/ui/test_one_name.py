"""In a game, voice and screen use one name for each child."""

import pytest

from referee.records import profiles
from referee.records.profiles import PORTRAITS, Profile
from tests.app.bench import BARN, MENU, OOPS
from tests.app.monkey import values_of


def family_plays(bench, tmp_path, *names, expert=False):
    family = [Profile(f"p{place}", PORTRAITS[place], name) for place, name in enumerate(names)]
    (tmp_path / "profiles.json").write_bytes(profiles.as_json(family))
    table = bench()
    table.choose("Crazy Farm")
    table.press(1, 2)
    if expert:
        table.press(MENU)
        table.choose("Expert")
        table.press(OOPS)
    table.press(BARN, *range(1, len(names) + 1), BARN, BARN, 1, then=2)
    table.hears()
    return table


@pytest.mark.parametrize(
    ("names", "expert", "called"),
    [
        ((), False, "Cow"),
        ((), True, "Red"),
        (("",), False, "Cow"),
        (("Lily",), True, "Lily"),
        (("小明",), False, "Cow"),
        (("Sam", "Sam"), False, "Sam the cow"),
    ],
)
def test_a_child_has_one_name_and_no_profile_picture(bench, tmp_path, names, expert, called):
    table = family_plays(bench, tmp_path, *names, expert=expert)
    table.duel(1, 2)
    assert table.hears().startswith(called)
    assert (table.view.call.title, table.view.call.faces[0].label) == (f"{called} wins!", called)
    table.press(MENU, MENU, BARN, 1)
    assert table.view.faces[0].label == called
    assert f"Buzz! {called}" in table.hears()
    table.press(BARN)
    assert table.hears().startswith(called)
    assert (table.view.title, table.view.faces[0].label) == (f"{called} wins the game!", called)
    assert not {*values_of("picture", table.view), *values_of("badge", table.view)} & {*PORTRAITS}


def test_two_children_called_sam_are_told_apart(bench, tmp_path):
    table = family_plays(bench, tmp_path, "Sam", "Sam")
    table.duel(2, 1)
    assert table.hears().startswith("Sam the pig! You win! Sam the cow! Take the winner's pile")
