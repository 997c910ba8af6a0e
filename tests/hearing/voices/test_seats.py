import json
import shutil
from pathlib import Path

import pytest

from referee.hearing.messages import Cue, HearShouts, KeepTakes, UseMicrophone
from referee.rules.animals import Animal
from referee.rules.players import Player
from referee.settings.paths import Paths
from tests.app.room import Table
from tests.hearing.spoken import shout
from tests.hearing.table import SEATS, SQUARE, arriving, levelled, roll_call, table

SAMPLE = Path(__file__).parents[2] / "samples" / "seats-1.json"
LILY, NOAH = Player("Lily", seat=1), Player("Noah", seat=2)
GAME = HearShouts((Animal.CHICK, Animal.COW), (LILY, NOAH))


def shouted(player, animal, turned=0):
    """As the larger array that the sample's seats were found with hears it."""
    degrees = SEATS[player][0] + turned
    return arriving(levelled(shout(player, animal)), degrees, SQUARE * 66 / 46)


@pytest.fixture
def paths(tmp_path):
    shutil.copy(SAMPLE, Paths.at(tmp_path).seats)
    return Paths.at(tmp_path)


@pytest.fixture
def sit_down(paths):
    tables = []
    yield lambda: tables.append(Table(paths)) or tables[-1]
    for each in tables:
        each.service.close()


def test_the_seats_of_format_1_still_place_shouts_and_are_refined_by_them(sit_down, paths):
    room = sit_down()
    room.send(GAME)
    for _ in range(2):
        room.play(table((1, shouted("Noah", "chick", turned=8)), after_s=2))
    room.service.close()
    assert [(each.seat, each.unsure) for each in room.shouts] == [(2, False)] * 2
    before, after = (json.loads(path.read_text())["seats"] for path in (SAMPLE, paths.seats))
    assert (after["1"] == before["1"], after["2"] == before["2"]) == (True, False)


def test_seats_serve_only_the_same_players_and_the_same_microphone(sit_down):
    room = sit_down()
    room.send(GAME)
    assert room.status.placed([LILY, NOAH]) == [LILY, NOAH]
    assert room.status.placed([LILY, Player("Zoë", seat=2)]) == [LILY]
    room.play(roll_call("Lily")[:, :2])
    assert room.status.placed([LILY, NOAH]) == []
    room.send(UseMicrophone("another"))
    assert not room.status.seats.players


def test_processed_and_loopback_channels_of_an_unknown_array_are_left_out(sit_down, paths):
    raw = roll_call("Lily")
    channels = raw[:, [0, 0, 1, 2, 3, 3]]
    channels[:, 0], channels[:, 5] = 0, 0
    channels[800:, 0] = 4 * raw[:-800].mean(axis=1)
    room = sit_down()
    room.send(Cue(LILY, Animal.CHICK))
    room.play(channels)
    room.send(KeepTakes(LILY, (Animal.CHICK,)))
    room.service.close()
    assert json.loads(paths.seats.read_text())["used"] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "damage", [lambda text: text[:60], lambda text: text.replace('"channels": 4', '"channels": 2')]
)
def test_a_damaged_file_is_named_and_set_aside(sit_down, paths, damage):
    paths.seats.write_text(damage(SAMPLE.read_text()))
    room = sit_down()
    room.send(GAME)
    assert room.fault("files").startswith("seats.json is damaged")
    assert not room.status.can_hear(GAME)
    assert paths.seats.with_suffix(".json.damaged").exists()


def test_a_newer_file_is_left_alone_and_the_roll_call_lasts_until_the_box_is_off(sit_down, paths):
    paths.seats.write_text('{"format": 2}')
    room = sit_down()
    room.send(Cue(LILY, Animal.CHICK))
    room.play(roll_call("Lily"))
    room.send(KeepTakes(LILY, (Animal.CHICK,)))
    room.service.close()
    assert (room.status.placed([LILY]), paths.seats.read_text()) == ([LILY], '{"format": 2}')
