"""`referee play` in a process of its own, played through mock pins in real time."""

import json
import os
import subprocess
import sys
import threading
import time
from functools import partial
from multiprocessing import Pipe
from pathlib import Path

from referee.games.crazy_farm.views import Oops
from referee.games.registry import FORMATS
from referee.records.archive import Archive
from referee.settings.values import Pins
from referee.ui.views import Menu, Result, Seats
from tests.app.bench import as_read
from tests.stand_ins.waiting import wait_until

ROOT = Path(__file__).parent.parent.parent
PINS = Pins()
BARN, OOPS, MENU = "barn", "oops", "menu"


class Running:
    def __init__(self, state, *options, env=None, mischief=""):
        """`mischief` is Python to run in the box's process first, such as a disk that fails."""
        self.state, self.events, self.said = state, [], []
        self._pins, theirs = Pipe()
        self.process = subprocess.Popen(
            [
                *(sys.executable, "-m", "tests.end_to_end.puppet", str(theirs.fileno())),
                *("play", "--json", "--state-dir", state, *options),
            ],
            cwd=ROOT,
            env={
                **os.environ,
                "GPIOZERO_PIN_FACTORY": "mock",
                "SDL_VIDEODRIVER": "dummy",
                "OPENBLAS_NUM_THREADS": "1",  # the puppet imports numpy before `main` can set it
                "PUPPET_MISCHIEF": mischief,
                "PYGAME_HIDE_SUPPORT_PROMPT": "1",
                **(env or {}),
            },
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            pass_fds=[theirs.fileno()],
            text=True,
        )
        theirs.close()
        self._readers = [
            _collect(self.process.stdout, lambda line: self.events.append(json.loads(line))),
            _collect(self.process.stderr, lambda line: self.said.append(line.strip())),
        ]

    def __enter__(self):
        try:
            self.wait(lambda: {"event": "ready"} in self.events and self.screen)
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        assert not any("Traceback" in line for line in self.said), "\n".join(self.said)

    def kill(self):
        self.process.kill()
        self.process.wait()
        for reader in self._readers:
            reader.join()

    def ask(self, name, *arguments, **options):
        self._pins.send((name, arguments, options))
        return self._pins.recv()

    def wait(self, condition, timeout=30):
        try:
            return wait_until(condition, timeout)
        except (AssertionError, TimeoutError) as error:
            raise AssertionError("\n".join(self.said[-20:])) from error

    def slap(self, *buttons, gap_s=0):
        """Presses them all, `gap_s` apart, before letting go."""
        pins = [PINS.buzzers[b - 1] if isinstance(b, int) else getattr(PINS, b) for b in buttons]
        self.ask("tap", *pins, gap_s=gap_s)

    def press(self, *buttons):
        """Each waits for its answer, so that a test never acts on the screen from before it."""
        for button in buttons:
            moment = time.monotonic()
            self.slap(button)
            time.sleep(0.1)  # or the next press would be taken for this one's bounce
            self.wait(partial(self.ask, "has_answered_a_press_since", moment))

    def press_until(self, button, condition):
        """For a button that the box ignores for a while after a press."""
        self.wait(lambda: condition() or self.press(button) or time.sleep(0.25))

    def turn_tokens(self, *numbers):
        """With the redeal after each but the third."""
        for tokens in numbers:
            self.press_until(BARN, lambda n=tokens: getattr(self.view, "tokens", 3) == n)
            if tokens < 3:
                self.press_until(BARN, lambda: not self.screen.held)

    def confirm_the_winner(self, seat):
        self.press(seat)
        self.sees(Seats, lambda seats: seats.chosen == (seat,))
        self.press_until(BARN, lambda: isinstance(self.view, Result))

    def deal_again(self):
        self.press_until(BARN, lambda: self.screen.held)
        self.press_until(BARN, lambda: not self.screen.held)

    def choose(self, label):
        view = self.sees(Menu | Oops, lambda menu: label in [tile.label for tile in menu.tiles])
        place = [tile.label for tile in view.tiles].index(label)
        self.press(*[MENU] * ((place - view.cursor) % len(view.tiles)), BARN)

    def sees(self, kind, condition=lambda view: True):
        return self.wait(lambda: isinstance(view := self.view, kind) and condition(view) and view)

    def hears(self, words):
        self.wait(lambda: any(words in line for line in self.said))

    @property
    def screen(self):
        return self.ask("screen")

    @property
    def view(self):
        """In English."""
        return as_read(self.screen.view)

    @property
    def lights(self):
        return {seat for seat, pin in enumerate(PINS.lights, 1) if self.ask("is_high", pin)}

    @property
    def rulings(self):
        return [event for event in self.events if event["event"] == "ruling"]

    def result(self):
        archive = Archive(self.state / "games", FORMATS)
        return archive.read(archive.latest()).game.state.result()


def _collect(pipe, keep):
    def read():
        with pipe:
            for line in pipe:
                keep(line)

    thread = threading.Thread(target=read, daemon=True)
    thread.start()
    return thread
