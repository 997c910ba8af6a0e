"""A game with real cards under a camera, on a pretend clock."""

import shutil

import pytest

from referee.devices.inputs import Press, Release
from referee.devices.status import Device, DeviceStatus
from referee.games.crazy_farm import camera_lines as lines
from referee.hearing.messages import Expect
from referee.sight.messages import Looked, Place, Sighting, Snapshot, StandBy
from referee.ui.views import Viewfinder
from tests.app.bench import BARN, MENU, OOPS
from tests.sight.scenes import SAMPLE

PLAYERS = "Lily:cow,Noah:pig,Mia:duck"
PLACES = {
    "Lily": Place(0.5, 0.45, 0.05),
    "Noah": Place(0.3, 0.2, 0.05),
    "Mia": Place(0.7, 0.2, 0.05),
}
FRAME_S, LAG_S = 0.1, 0.15


class Camera:
    """Sends a frame every tenth of a second while the table waits."""

    def __init__(self, table):
        self.table, self.places = table, {}
        self.works(True)
        self.wait(0.2)

    def works(self, is_working):
        self.table.send(DeviceStatus(Device.CAMERA, is_working, "it was unplugged"))

    def wait(self, seconds, *sightings):
        for _ in range(round(seconds / FRAME_S)):
            key = getattr(self.table.parts.sight.task, "key", 0)
            self.table.send(Looked(key, self.table.now - LAG_S, sightings, dict(self.places)))
            self.table.wait(FRAME_S)
            sightings = ()

    def sees(self, then=1, **tops):
        self.places |= {name: PLACES[name] for name in tops}
        self.wait(then, *(Sighting(self.table.now, *top) for top in tops.items()))

    def press(self, *buttons, then=0.7):
        for button in buttons:
            self.table.send(Press(button, self.table.now), Release(button, self.table.now))
            self.wait(then)


@pytest.fixture
def under_a_camera(bench, tmp_path):
    def switch_on(players=PLAYERS, has_a_deck=True, settings="", **tops):
        (tmp_path / "settings.toml").write_text(f'{settings}\n[devices]\ncamera = "Acme"\n')
        if has_a_deck:
            shutil.copy(SAMPLE, tmp_path / "deck.zip")
        camera = Camera(table := bench(players, format=4))
        camera.sees(**tops)
        table.hears()
        return table, camera

    return switch_on


def announced(table):
    return [(one["event"], one["kind"]) for one in table.console.events if "kind" in one]


def test_with_no_camera_chosen_sight_is_asked_for_nothing(bench):
    table = bench(PLAYERS)
    table.duel(1, 2)
    assert (table.parts.sight.task, table.view.tops) == (None, ())
    assert "seen" not in table.record().path.read_text()


def test_a_match_that_was_seen_is_ruled_as_soon_as_without_a_camera_and_names_the_loser(
    under_a_camera,
):
    table, camera = under_a_camera(Lily="1a", Noah="2b", Mia="1e")
    table.press(1, then=0.045)  # no frame comes meanwhile
    assert announced(table) == [("ruling", "win")]
    camera.wait(1)
    assert "Mia! Take the winner's pile" in table.hears()


def test_a_false_call_is_never_announced_as_a_win_first(under_a_camera):
    table, camera = under_a_camera(Lily="1a", Noah="2b", Mia="5e")
    camera.press(1, then=0.5)
    assert announced(table) == []
    camera.wait(0.3)
    assert announced(table) == [("ruling", "no_match")]


def test_a_claim_for_a_card_in_the_air_is_ruled_when_it_is_read(under_a_camera):
    table, camera = under_a_camera(Lily="1a", Noah="2b", Mia="5e")
    camera.sees(Noah="hidden", then=0.2)
    camera.press(1, then=0.9)
    assert announced(table) == []
    camera.sees(Noah="1c", then=0.1)
    assert (announced(table), table.rulings) == ([("ruling", "win")], [("win", "Lily", "Noah")])


def test_a_camera_that_stops_just_as_somebody_calls_accuses_nobody(under_a_camera):
    table, _ = under_a_camera(Lily="1a", Noah="2b", Mia="5e")
    table.press(1, then=1.3)
    assert (announced(table), table.rulings) == ([("ruling", "win")], [("win", "Lily", None)])


def test_cards_from_before_the_camera_was_lost_name_no_loser(under_a_camera):
    table, camera = under_a_camera(Lily="1a", Noah="1b", Mia="5e")
    camera.works(False)
    table.wait(20)
    table.duel(1, 3)
    assert table.rulings == [("win", "Lily", "Mia")]


def test_cards_that_are_seen_as_the_camera_comes_back_are_not_held_against_a_blind_claim(
    under_a_camera,
):
    table, camera = under_a_camera(Lily="1a", Noah="2b", Mia="5e")
    camera.works(False)
    table.press(1, then=0.3)
    camera.works(True)
    camera.sees(Lily="3c", then=5)
    assert announced(table) == [("ruling", "win")]
    assert [top.card for top in table.view.tops] == ["3c", "2b", "5e"]


def test_a_loose_plug_is_spoken_of_once(under_a_camera):
    table, camera = under_a_camera(Lily="1a", Noah="2b", Mia="5e")
    for _ in range(3):
        camera.works(False)
        table.wait(2)
        camera.works(True)
        camera.wait(2)
    said = table.hears()
    assert (said.count(str(lines.CANNOT_SEE)), said.count(str(lines.CAN_SEE))) == (1, 1)


def redeal(camera):
    camera.sees(Lily="crazy", then=3)
    camera.sees(Lily="none", Noah="none", Mia="none", then=18)


def test_three_rounds_need_no_control_button(under_a_camera):
    table, camera = under_a_camera(Lily="1a", Noah="2b", Mia="5e")
    for tokens in (1, 2):
        redeal(camera)
        assert (table.view.tokens, table.screen.held) == (tokens, True)
        camera.sees(Noah="4d")
        assert f"Round {tokens + 1}" in table.hears()
        camera.sees(Mia="4f")
        camera.press(3, then=4)
    camera.sees(Lily="crazy")
    assert table.rulings == [("win", "Mia", "Noah")] * 2
    assert (table.view.title, table.parts.sight.task) == ("Smallest deck, buzz!", None)
    assert table.record().game.state.result() == table.box.in_play.state.result()


def test_barn_from_habit_neither_turns_a_second_token_nor_ends_the_redeal(under_a_camera):
    table, camera = under_a_camera(Lily="1a", Noah="2b", Mia="5e")
    camera.sees(Lily="crazy", then=2)
    camera.press(BARN)
    assert (table.view.tokens, table.screen.held) == (1, True)
    camera.wait(3)
    camera.press(BARN, BARN, BARN, then=2)
    assert (table.view.tokens, table.screen.held) == (1, False)


def test_the_crazy_farm_card_that_is_slowly_dealt_out_turns_no_second_token(under_a_camera):
    table, camera = under_a_camera(Lily="1a", Noah="2b", Mia="5e")
    camera.sees(Lily="crazy", then=25)
    camera.sees(Lily="none", Noah="crazy")
    assert table.view.tokens == 1


def test_a_token_that_is_taken_back_stays_back(under_a_camera):
    table, camera = under_a_camera(Lily="1a", Noah="2b", Mia="5e")
    camera.sees(Lily="crazy")
    camera.press(OOPS, BARN)
    camera.sees(Lily="crazy")
    assert (table.view.tokens, table.screen.held) == (0, False)


def test_a_crazy_farm_card_that_is_flipped_during_oops_waits_for_the_correction(under_a_camera):
    table, camera = under_a_camera(Lily="1a", Noah="1b", Mia="5e")
    camera.press(1, OOPS, then=3)
    camera.sees(Mia="crazy")
    camera.press(BARN)
    assert (table.rulings, table.view.tokens) == ([], 1)


def test_after_a_power_cut_the_piles_are_where_they_were_and_the_old_tops_are_forgotten(
    under_a_camera,
):
    table, _ = under_a_camera(Lily="1a", Noah="1b", Mia="5e")
    table = table.unplug()
    assert table.parts.sight.task.places == PLACES
    table.duel(1)
    assert table.rulings == [("win", "Lily", None)]
    table.close()


def test_first_flips_that_may_have_been_missed_are_not_guessed_at(under_a_camera):
    table, camera = under_a_camera(Lily="1a")
    assert table.parts.sight.task.players == ("Lily", "Noah", "Mia")
    camera.works(False)
    camera.works(True)
    camera.wait(1)
    assert table.parts.sight.task.players == ("Lily",)
    assert str(lines.PILES_UNKNOWN) in table.hears()
    camera.places = {}
    table.press(MENU)
    table.choose("Find the piles")
    table.choose("Mia")
    task = table.parts.sight.task
    assert (task.players, task.places, table.screen.held) == (("Mia", "Lily", "Noah"), {}, False)


def test_the_camera_is_ready_at_the_deal_finds_piles_from_the_starter_and_is_off_at_home(
    under_a_camera,
):
    table, _ = under_a_camera(None)
    assert table.parts.sight.task is None
    table.choose("Crazy Farm")
    table.press(1, 2, 3, BARN, BARN)
    assert table.parts.sight.task == StandBy()
    table.press(BARN, 2)
    assert table.parts.sight.task.players == ("Blue", "Yellow", "Red")
    table.press(MENU)
    table.choose("Another game")
    assert table.parts.sight.task is None


@pytest.mark.parametrize("has_a_deck", [True, False])
def test_oops_shows_the_table_at_the_first_claim(under_a_camera, has_a_deck):
    tops = {"Lily": "1a", "Noah": "2b", "Mia": "1e"} if has_a_deck else {}
    table, camera = under_a_camera(has_a_deck=has_a_deck, **tops)
    pressed_at = table.now
    camera.press(1, 3, then=0.3)
    assert table.parts.sight.recalls == [pytest.approx(pressed_at)]
    piles = tuple((name, ((0, 0), (1, 1))) for name in tops)
    table.send(Snapshot(b"the table", recalled=table.parts.sight.recalls[0], piles=piles))
    camera.press(OOPS)
    assert [mark.seat for mark in table.view.table.marks] == [1, 3] * has_a_deck
    table.choose("Look at the table")
    assert (type(table.view), table.view.photo.jpeg) == (Viewfinder, b"the table")
    table.close()
    assert not any(b"the table" in path.read_bytes() for path in table.paths.games.iterdir())


def test_the_deal_ends_when_the_table_is_still(under_a_camera):
    table, _ = under_a_camera(None)
    table.choose("Crazy Farm")
    table.press(1, 2, BARN, BARN)
    for seconds, still_s, is_dealing in [(3, 5, True), (9, 1, True), (2, 3, False)]:
        table.send(Looked(0, table.now, (), {}, still_s))
        table.wait(seconds)
        assert table.screen.held == is_dealing
    assert table.view.title == "First to buzz starts!"


def test_a_misread_card_is_put_right_with_oops(under_a_camera):
    table, camera = under_a_camera("Lily:cow,Noah:pig", Lily="1a", Noah="2b")
    camera.press(1, OOPS, then=2)
    table.choose("Who won?")
    table.choose("Lily")
    assert table.rulings == [("win", "Lily", "Noah")]


@pytest.mark.parametrize(("settings", "glowing"), [("", {2}), ("glow = false", set())])
def test_a_little_ones_buzzer_glows_while_she_has_a_match(under_a_camera, settings, glowing):
    players = [
        {"name": "Lily", "animal": "cow"},
        {"name": "Noah", "animal": "pig", "little_one": True},
    ]
    table, camera = under_a_camera(players, settings=settings, Lily="1a", Noah="2b")
    assert table.lights == set()
    camera.sees(Lily="2c")
    assert table.lights == glowing
    camera.sees(Lily="hidden")
    assert table.lights == set()


def test_hearing_is_told_who_holds_a_match_unless_a_pile_is_hidden(under_a_camera):
    table, camera = under_a_camera(Lily="1a", Noah="2b", Mia="5e")
    told, send = [], table.box.hearing.send
    table.box.hearing.send = lambda command: (told.append(command), send(command))
    camera.sees(Mia="hidden")
    camera.sees(Mia="2e")
    matches = [one.matches for one in told if isinstance(one, Expect)]
    assert matches == [None, {2: {"duck"}, 3: {"pig"}}]
