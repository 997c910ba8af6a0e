"""A whole game by overlapping shouts, among cheers and protests, with no speech model."""

from referee.games.crazy_farm.views import Play
from referee.ui.scenes import roll_call_lines
from tests.end_to_end.array_table import ANIMAL_OF, PATIENT, WHO, ArrayTable
from tests.end_to_end.running import BARN
from tests.hearing.table import said, shouted
from tests.hearing.table import table as at_the_table


def is_ready(box):
    return isinstance(play := box.view, Play) and play.ready and not box.lights


def duel(table, box, first, second, outburst=None):
    """Returns the ruling, once the duel and its rest are over."""
    box.wait(lambda: is_ready(box))
    before = len(box.rulings)
    sounds = [
        (at, shouted(WHO[seat], ANIMAL_OF[other], turned=table.turned))
        for at, seat, other in [(0.2, first, second), (0.45, second, first)]
    ]
    sounds += [(3.3, said(outburst, WHO[second]))] if outburst else []
    table.play(at_the_table(*sounds, after_s=0.8))
    box.wait(lambda: len(box.rulings) > before)
    [ruling] = box.result()["rulings"][-1:]
    return ruling["winner"], ruling["loser"]


def test_five_play_from_roll_call_to_the_end_through_a_kill_and_a_turned_box(tmp_path):
    with ArrayTable(tmp_path, "chimes_only = true\nduel_ms = 1200") as table:
        with table.box(mischief=PATIENT) as box:
            box.choose("Crazy Farm")
            box.press(1, 2, 3, 4, 5, BARN, BARN)
            assert len(set(table.answer_the_roll(box))) == 25
            box.press(BARN)
            table.play(table.heard((0.7, 4, "cat"), (0.95, 1, "cow")))
            assert duel(table, box, 2, 5, "ha ha ha ha") == ("Blue", "Purple")
            box.turn_tokens(1)

        with table.box(mischief=PATIENT) as box:  # the first was killed
            assert duel(table, box, 3, 2, "no way") == ("Yellow", "Blue")
            assert len(box.result()["rulings"]) == 2

            table.turned = 72  # by a whole seat, which only the voices can show
            for seat in (2, 3, 2, 3):
                if isinstance(box.view, Play):
                    table.play(table.heard((0.3, seat, "cow"), after_s=1.5))
            box.hears(str(roll_call_lines.BOX_MOVED))
            assert table.answer_the_roll(box) == list(ANIMAL_OF.items())
            assert duel(table, box, 5, 4) == ("Purple", "Green")

            box.turn_tokens(2, 3)
            box.confirm_the_winner(5)
            assert (box.result()["tokens"], box.result()["winners"]) == (3, ["Purple"])
