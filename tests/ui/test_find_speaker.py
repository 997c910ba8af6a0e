import pytest

from referee.ui.scenes.find_speaker import ANSWER_S, ROUNDS
from tests.app.bench import BARN, OUTPUTS, find_outputs


def is_home(table):
    return table.box.scene is table.box.home


@pytest.mark.parametrize(
    ("buzz_after_s", "heard"),
    [(2, "HDMI 0"), (ANSWER_S + 0.4, "HDMI 0"), (ANSWER_S + 2, "Headphones")],
)
def test_a_buzz_picks_the_output_that_was_heard_even_if_it_is_late(bench, buzz_after_s, heard):
    table = find_outputs(bench())
    table.press(1, then=buzz_after_s)  # somebody who could not have heard anything yet
    assert "If you can hear me" in table.hears()
    table.press(2)
    assert is_home(table)
    table = find_outputs(table.unplug())
    assert (table.box.settings.devices.heard_on, is_home(table)) == (heard, True)


def test_with_no_answer_it_goes_home_and_asks_again_at_the_next_start(bench):
    table = find_outputs(bench())
    table.wait(ROUNDS * len(OUTPUTS) * (ANSWER_S + 0.2))
    assert (is_home(table), table.parts.speaker.output) == (True, OUTPUTS[0])
    table = find_outputs(table.unplug())
    assert not is_home(table)
    table.press(BARN, BARN, then=0.2)
    assert (is_home(table), table.box.settings.devices.heard_on) == (True, "")


def test_a_game_from_the_command_line_and_a_box_that_has_been_used_are_not_asked(bench):
    table = find_outputs(bench("Lily:chick,Noah:cow"))
    table.duel(1, 2)
    assert table.rulings == [("win", "Lily", "Noah")]
    table = find_outputs(table.unplug())
    table.box.go_home()
    table.wait(1)
    assert is_home(table)


def test_one_output_or_no_display_needs_no_question(bench):
    table = find_outputs(bench(), ["HDMI 0"])
    assert is_home(table)
    table.parts.display.found = False
    assert is_home(find_outputs(table))
