"""The box's own deals and the Chickens score, each played to its end by buttons alone."""

import json
import os
import subprocess
import sys

from referee.games.chickens.views import ChickensView
from referee.ui.scenes.roster import guest_name
from referee.ui.views import Result
from tests.end_to_end.running import BARN, PINS, Running

# A known shuffle, so that the game is of a known length.
SEEDED = "import random, referee.app.box as box; box.Random = lambda: random.Random({})"


def names_of(guests):
    """As the record has them."""
    return [guest_name(face.seat) for face in guests]


def test_crazy_farm_dealt_by_the_box(tmp_path):
    (tmp_path / "settings.toml").write_text("pace_ms = 500\nduel_ms = 200\n")
    with Running(tmp_path, mischief=SEEDED.format(1)) as box:
        box.choose("Crazy Farm, I deal")
        box.ask("spot_every_match", PINS.buzzers[0])
        box.press(1, 2, 3, 4, 5, BARN, BARN, 1)
        box.wait(lambda: isinstance(box.view, Result), timeout=180)
        assert names_of(box.sees(Result).winners) == box.result()["winners"]
        assert any(ruling["winner"] == "Red" for ruling in box.rulings)


def test_feed_the_chickens_dealt_by_the_box(tmp_path):
    with Running(tmp_path, mischief=SEEDED.format(1)) as box:
        box.choose("Feed The Chickens")
        box.press(1, 2, BARN, BARN)
        box.sees(ChickensView)
        box.wait(lambda: box.press(1, 2, BARN) or isinstance(box.view, Result), timeout=120)
        assert names_of(box.view.winners) == box.result()["winners"]
        assert box.result()["over"]


def test_feed_the_chickens_with_real_cards(tmp_path):
    with Running(tmp_path) as box:
        box.choose("Chickens, keep score")
        box.press(1, 2, BARN, BARN, BARN, *[1] * 7, *[2] * 6, 3)
        box.hears("Cow has 7, Pig has 15, Pig wins the game!")
        assert box.result()["scores"] == {"Red": 7, "Blue": 15}


def test_the_demo_plays_a_game_with_no_parts_at_all(tmp_path):
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    command = [sys.executable, "-m", "referee", "demo", "--json"]
    demo = subprocess.run(
        command, env=bare, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, check=True
    )
    events = [json.loads(line) for line in demo.stdout.splitlines()]
    assert {event.get("kind") for event in events} == {None, "win", "tie", "wrong_sound"}
    assert b"Cow wins the game!" in demo.stderr
    assert list(tmp_path.iterdir()) == []
