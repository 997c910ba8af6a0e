import json
import re
from pathlib import Path

import pytest

from referee.games.registry import FORMATS
from referee.records import reading

GAMES = sorted((Path(__file__).parent.parent / "samples" / "games").glob("*.jsonl"))


def only_the_keys_of(wanted, got):
    """A key that a right result leaves out is left open."""
    if isinstance(wanted, list) and len(wanted) == len(got):
        return [only_the_keys_of(*pair) for pair in zip(wanted, got, strict=True)]
    if isinstance(wanted, dict) and wanted.keys() & {"kind", "over", "rulings"}:
        return {key: only_the_keys_of(wanted[key], got[key]) for key in wanted}
    return got


def test_there_are_games_of_every_kind():
    kinds = {re.sub("-[0-9]+$|(?<=^table)-.*", "", path.stem) for path in GAMES}
    assert kinds == {
        "buzzers",
        "disputes",
        "shouts",
        "box-deals",
        "chickens",
        "table",
        "from-the-box",
    }


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_sample_game_gives_its_result(path):
    wanted = json.loads(path.with_suffix(".result.json").read_text(encoding="utf-8"))
    got = json.loads(json.dumps(reading.read(path, FORMATS).game.state.result()))
    assert only_the_keys_of(wanted, got) == wanted
