"""A whole game by overlapping shouts, with nothing taught and no speech model."""

import time

from referee.games.crazy_farm.opening import STRAGGLERS_S
from referee.games.crazy_farm.views import Play
from referee.rules.crazy_farm.setup import rest_ms_for
from referee.ui.scenes import roll_call_lines
from tests.end_to_end.array_table import ArrayTable
from tests.end_to_end.running import BARN

DUEL_MS = 1200


def duel(table, box, first, second):
    """Returns the ruling, once the duel and its rest are over."""
    before, began = len(box.rulings), time.monotonic()
    table.play(table.heard((0.2, first, second), (0.45, second, first)))
    box.wait(lambda: len(box.rulings) > before)
    time.sleep(max(0, began + 0.4 + (DUEL_MS + rest_ms_for(DUEL_MS)) / 1000 - time.monotonic()))
    ruling = box.result()["rulings"][-1]
    return ruling["winner"], ruling["loser"]


def test_five_play_from_roll_call_to_rematch_through_a_kill_and_a_moved_box(tmp_path):
    with ArrayTable(tmp_path, f"chimes_only = true\nduel_ms = {DUEL_MS}") as table:
        with table.box() as box:
            box.choose("Crazy Farm")
            box.press(1, 2, 3, 4, 5, BARN, BARN)
            assert table.answer_the_roll(box) == [1, 2, 3, 4, 5]
            box.press(BARN)
            table.play(table.heard((0.7, 4, 4), (0.95, 1, 1)))
            box.sees(Play)
            time.sleep(STRAGGLERS_S - 0.5)
            assert duel(table, box, 2, 5) == ("Blue", "Purple")
            box.press(BARN)
            box.sees(Play, lambda play: play.tokens == 1)

        with table.box() as box:  # the first was killed
            assert duel(table, box, 3, 1) == ("Yellow", "Red")

            table.turned = 35
            for first, second in [(1, 3), (4, 2), (5, 3), (2, 4)]:
                if isinstance(box.view, Play):
                    table.play(table.heard((0.3, first, second), (0.55, second, first), after_s=1))
            box.hears(str(roll_call_lines.BOX_MOVED))
            assert table.answer_the_roll(box) == [1, 2, 3, 4, 5]
            box.sees(Play, lambda play: play.ready)
            time.sleep(0.5)
            assert duel(table, box, 5, 4) == ("Purple", "Green")

            box.turn_tokens(2, 3)
            box.confirm_the_winner(5)
            assert (box.result()["tokens"], box.result()["winners"]) == (3, ["Purple"])

            box.deal_again()
            table.play(table.heard((0.5, 3, 3)))
            assert box.sees(Play).tokens == 0
            time.sleep(STRAGGLERS_S - 0.3)
            assert duel(table, box, 1, 2) == ("Red", "Blue")
            assert len(box.result()["rulings"]) == 1
    assert not (tmp_path / "voices").exists()
