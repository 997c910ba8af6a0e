"""The box: inputs go to the scene in front, and what it shows goes to the parts.

It has no thread or clock of its own. The loop tells it the time, and so can a test.
"""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from referee.app.console import Console
from referee.app.held_buttons import Buttons
from referee.devices import power
from referee.devices.inputs import Control, Held, Input, Press, Release, Shown, Touch
from referee.devices.status import Device, DeviceStatus
from referee.games.registry import FORMATS, SECTIONS
from referee.listening.heard import Shouted
from referee.messages import in_words
from referee.records.archive import Archive
from referee.records.writing import RecordWriter
from referee.rules.crazy_farm.events import Timing
from referee.rules.players import Setup
from referee.settings import file as settings_file
from referee.settings.paths import Paths
from referee.settings.values import Settings
from referee.ui import lines
from referee.ui.announcer import Announcer
from referee.ui.faults import Faults
from referee.ui.profiles import Profiles
from referee.ui.scene import Scene
from referee.ui.views import Meter, Screen

if TYPE_CHECKING:
    from referee.app.hardware import Hardware
    from referee.listening.ears import Ears
    from referee.ui.match import Match


class Box:
    def __init__(
        self,
        parts: "Hardware",
        console: Console,
        paths: Paths,
        settings: Settings,
        settings_path: Path,
        home: Callable[["Box"], Scene],
        now: float,
    ) -> None:
        self.parts = parts
        self.console = console
        self.paths = paths
        self.settings = settings
        self.settings_path = settings_path
        self.now = now
        self.rng = Random()
        self.voice = Announcer(self)
        self.faults = Faults(self)
        self.family = Profiles(self)
        self.archive = Archive(paths.games, FORMATS)
        self.writer = RecordWriter(
            lambda cause: parts.post(DeviceStatus(Device.STORAGE, not cause, in_words(cause)))
        )
        self.match: Match[Any] | None = None
        self.last_setup: Setup | None = None
        self.timing: Timing | None = None  # asked for on the command line
        self.pressed_at: dict[int, float] = {}
        self.picture = 0  # counts the pictures sent to the display
        self.finished = False
        self.home = home(self)
        self.scene = self.home
        self._buttons = Buttons(self)
        self._wake_at = math.inf
        self._barn_rests_until = -math.inf
        self._lit: frozenset[int] = frozenset()
        self._screen: Screen | None = None

    @property
    def ears(self) -> "Ears":
        return self.parts.ears

    def meter(self) -> Meter:
        if self.faults.is_down("microphone"):
            return Meter(0, "No microphone")
        reading = self.ears.meter()
        return Meter(reading.level, str(reading.warning.value) if reading.warning else "")

    def go(self, scene: Scene) -> None:
        self.scene = scene
        scene.enter()

    def reached(self, moment: float) -> bool:
        """Whether a moment has come. If not, the scene will be ticked when it does."""
        if self.now < moment:
            self._wake_at = min(self._wake_at, moment)
        return self.now >= moment

    def rest_barn(self, seconds: float) -> None:
        """Ignores Barn for a while, so that a double press counts once."""
        self._barn_rests_until = self.now + seconds

    def change(self, settings: Settings) -> None:
        save = partial(settings_file.save, self.settings_path, self.settings, settings, SECTIONS)
        self.settings = settings
        self.parts.use(settings.devices)
        self.parts.chores.add("save the settings", save)

    def handle(self, heard: Input | Shouted, now: float) -> None:
        self.now = now
        match heard:
            case Press(button=Control() as control):
                self._buttons.note(heard)
                self._control(control)
            case Press(button=int() as seat):
                self._buttons.note(heard)
                self.pressed_at[seat] = heard.at
                self.scene.buzz(seat, heard.at)
                self._light()  # ahead of everything else that may be waiting
            case Release() | Held():
                self._buttons.note(heard)
            case Touch():
                self.touch(self.parts.key_at(heard.x, heard.y))
            case Shown():
                self.scene.shown(heard.number, heard.at)
            case Shouted():
                self.scene.shouted(heard)
            case DeviceStatus():
                self.faults.hear(heard)
            case _:
                self.finished = True

    def touch(self, key: str) -> None:
        if key in tuple(Control):
            self._control(Control(key))
        elif key:
            self.scene.touch(key)

    def tick(self, now: float) -> float:
        """Does what is due, and shows the result. Returns when it next has something to do."""
        self.now, self._wake_at = now, math.inf
        if self._buttons.asks_to_shut_down():
            self._shut_down()
        ticked = None
        while ticked is not self.scene:
            ticked = self.scene
            ticked.tick()
        self._light()
        self._show()
        return self._wake_at

    def _control(self, control: Control) -> None:
        if control is Control.OOPS:
            self._barn_rests_until = -math.inf
            self.scene.oops()
        elif control is Control.MENU:
            self._barn_rests_until = -math.inf
            self.scene.menu()
        elif self.now >= self._barn_rests_until:
            self.scene.barn()

    def _light(self) -> None:
        lit = self._buttons.blink(self.scene.lit())
        for seat in lit ^ self._lit:
            self.parts.light(seat, seat in lit)
        self._lit = lit

    def _show(self) -> None:
        faults = (*self._buttons.faults(), *self.faults.showing())
        keys = tuple(self.parts.keys.items())
        screen = Screen(self.scene.view(), self.scene.hints(), faults, self._lit, keys)
        if screen != self._screen:
            self._screen = screen
            self.picture += 1
            self.parts.show(self.picture, screen)

    def _shut_down(self) -> None:
        self.voice.say(lines.GOODBYE)
        if not power.can_shut_down():
            self.finished = True
        elif cause := power.shut_down():
            self.faults.notice(f"Could not shut down: {cause}", "power")
