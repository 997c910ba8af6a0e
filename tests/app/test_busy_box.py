"""Inputs that arrive together, and a disk that is busy."""

import threading

from referee.devices.inputs import Press, Release
from referee.ui.views import Result
from tests.app.bench import BARN, MENU


def test_a_buzzer_and_the_barn_at_once_answer_who_is_out_and_turn_no_token(bench):
    table = bench("Lily:chick,Noah:cow")
    table.press(MENU)
    table.choose("I'm out!")
    table.send(*(kind(button, table.now) for kind in (Press, Release) for button in (2, BARN)))
    assert (type(table.view), table.result["winners"]) == (Result, ["Noah"])
    assert table.result["tokens"] == 0


def test_a_setting_is_saved_although_a_slow_read_has_not_ended(bench):
    table, card_answers = bench(), threading.Event()
    table.waits_for_the_disk = False
    table.box.in_background(card_answers.wait)
    table.choose("Settings")
    table.choose("Volume")
    assert table.unplug().box.settings.volume == 5
    card_answers.set()
