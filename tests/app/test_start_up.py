import shutil
from pathlib import Path

import pytest

from referee.devices.inputs import Held, Press
from referee.devices.status import DeviceStatus
from referee.games.crazy_farm.views import Play
from referee.records import profiles
from referee.ui.views import Menu
from tests.app.bench import BARN, MENU

SAMPLE = Path(__file__).parent.parent / "samples" / "state-1"
TWO = "Lily:chick,Noah:cow"


def test_a_press_after_a_power_cut_in_mid_duel_is_a_new_duel(bench):
    table = bench(TWO)
    table.press(1, then=0.1)
    table.close()
    with table.box.archive.latest().open("a") as record:
        record.write('{"t":100,"event":"bu')
    table = bench()
    table.duel(2)
    assert table.rulings == [("win", "Lily", "Noah"), ("win", "Noah", "Lily")]
    assert table.record().game.state == table.box.in_play.state


@pytest.mark.parametrize(("players", "tokens"), [(TWO, 1), ("Mia:pig,Noah:cow", 0)])
def test_naming_the_same_players_again_goes_on_with_their_game(bench, players, tokens):
    bench(TWO).press(BARN)
    assert bench(players).view.tokens == tokens


@pytest.mark.parametrize("damage", [b"", b"\0" * 100, b'{"format":1,"ga', b"\xff\xfe\x00junk\n"])
def test_a_damaged_latest_record_is_set_aside_and_the_box_starts(bench, tmp_path, damage):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "000007-crazy-farm.jsonl").write_bytes(damage)
    table = bench()
    assert (type(table.view), "000007" in table.screen.faults[0].text) == (Menu, True)
    assert (tmp_path / "games" / "000007-crazy-farm.jsonl.damaged").read_bytes() == damage
    assert bench().screen.faults == ()
    assert bench(TWO).record().path.name > "000007-crazy-farm.jsonl.damaged"


@pytest.mark.parametrize("name", ["games/000001.jsonl", "profiles.json"])
def test_a_file_from_a_later_release_is_left_as_it_is(bench, tmp_path, name):
    (tmp_path / "games").mkdir()
    (tmp_path / name).write_text('{"format":99}\n')
    table = bench()
    assert "newer" in table.screen.faults[0].text
    table.press(BARN, 1, 2, BARN, 1, BARN, BARN, 1)
    assert (type(table.view), (tmp_path / name).read_text()) == (Play, '{"format":99}\n')


def test_damaged_profiles_are_set_aside(bench, tmp_path):
    (tmp_path / "profiles.json").write_text('{"format":1,"profiles":[{"id":')
    table = bench()
    assert "profiles.json is damaged at line 1" in table.screen.faults[0].text
    assert "line 1: Input data was truncated" in table.hears()
    assert (tmp_path / "profiles.json.damaged").exists()


def test_the_first_releases_settings_and_profiles_open_whole(bench, tmp_path):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    table = bench()
    profiles = [(each.label, each.head_start_ms) for each in table.box.profiles.known.values()]
    assert (table.box.settings.volume, profiles) == (5, [("Zoë", 0), ("Crown", 200)])
    assert (table.view.tiles[0].label, table.screen.faults) == ("Same again", ())


@pytest.mark.parametrize(("down", "shuts_down"), [(Press, True), (Held, False)])
def test_holding_menu_shuts_down_unless_it_is_shorted(
    bench, tmp_path, monkeypatch, down, shuts_down
):
    (tmp_path / "referee").mkdir()
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path / "referee"))
    table = bench(TWO)
    table.send(down(MENU, table.now))
    table.wait(4)
    assert (tmp_path / "referee" / "poweroff").exists() == shuts_down


def test_the_complaint_of_no_buzzers_ends_when_usb_ones_are_plugged_in(bench):
    table = bench()
    table.box.equipment.gpio.found = False
    table.send(DeviceStatus("buzzers", False, "lgpio is not installed"))
    assert [fault.picture for fault in table.box.faults.showing()] == ["buzzer"]
    table.box.equipment.usb.found = True
    table.send(DeviceStatus("usb buzzers", True, "Buzz handsets"))
    assert table.box.faults.showing() == ()


def test_a_name_in_another_letter_case_is_the_same_player(bench, tmp_path):
    profiles.stored(tmp_path / "profiles.json").write(
        profiles.as_json([profiles.Profile("a1", "moon", "Lily")])
    )
    table = bench("lily:chick,Noah:cow")
    table.duel(1, 2)
    assert table.record().setup.players[0].profile == "a1"
    table.close()
    assert len(bench("LILY:chick,noah:cow").rulings) == 1


def test_drafts_that_a_kill_left_are_cleared_and_nothing_else(bench, tmp_path):
    drafts = [".profiles.json.k3x_9abc", "games/.1.jsonl.k3x_9abc", "voices/learnt/.a.npz.12345678"]
    for folder, file in [*((each, "draft") for each in drafts), (".notes.for.saturday", "ours")]:
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / file).write_text("half")
    bench()
    assert [path.name for path in tmp_path.rglob(".*")] == [".notes.for.saturday"]
