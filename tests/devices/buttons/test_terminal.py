import os
import re
import termios
from contextlib import closing
from pathlib import Path

import pytest

from referee.devices.buttons import terminal as terminal_module
from referee.devices.buttons.terminal import Terminal
from referee.devices.inputs import Control, Press, Release
from tests.devices.inbox import Inbox


@pytest.fixture
def tty(monkeypatch):
    keyboard, line = os.openpty()
    monkeypatch.setattr(terminal_module, "STDIN", line)
    with open(keyboard, "wb", buffering=0) as keys:
        yield keys, line
    os.close(line)


def test_keys_press_buttons_and_the_terminal_is_left_as_it_was(tty):
    keys, line = tty
    inbox, before = Inbox(), termios.tcgetattr(line)
    with closing(Terminal(inbox.post)) as terminal:
        assert terminal.keys[1] == "Q"
        keys.write(b"qqq\x1b[A\x1bOPP3 \x7f\x1b")  # a held key, an arrow and F1 among them
        inbox.wait_for(Release, 6)
    assert [press.button for press in inbox.all(Press)] == [1, 2, 3, *Control]
    assert termios.tcgetattr(line) == before


def test_a_terminal_that_hangs_up_is_reported(tty):
    inbox = Inbox()
    with closing(Terminal(inbox.post)) as terminal:
        tty[0].close()
        inbox.status("terminal", working=False)
        assert not terminal.found


def test_a_file_is_not_a_keyboard(monkeypatch):
    with open(os.devnull) as nothing:
        monkeypatch.setattr(terminal_module, "STDIN", nothing.fileno())
        with closing(Terminal(Inbox().post)) as terminal:
            assert (terminal.found, terminal.keys) == (False, {})


def test_the_installed_box_leaves_its_consoles_keys_to_the_display(tty, monkeypatch):
    unit = (Path(__file__).parents[3] / "systemd/referee.service").read_text()
    for name, value in re.findall(r"^Environment=(REFEREE_\w+)=(\S+)$", unit, re.MULTILINE):
        monkeypatch.setenv(name, value)
    with closing(Terminal(Inbox().post)) as terminal:
        assert (terminal.found, terminal.keys) == (False, {})
