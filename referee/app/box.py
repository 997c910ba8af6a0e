"""The box: inputs go to the scene in front, and what it shows goes to the devices.

It is the scenes' context. It has no thread or clock: the loop tells it the time, as a test can.
"""

import contextlib
import math
import queue
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from referee.app.console import Console
from referee.app.disk import Disk
from referee.app.faults import Faults
from referee.app.hardware import Hardware
from referee.app.held_buttons import HeldButtons
from referee.app.holding import Holding
from referee.app.recording_game import RecordingGame
from referee.devices import power
from referee.devices.audio.speaker import Speaker
from referee.devices.inputs import (
    CaughtUp,
    Control,
    Held,
    Input,
    Press,
    Quit,
    Release,
    Shown,
    Touch,
    Typed,
)
from referee.devices.status import Device, DeviceStatus
from referee.diagnostics.checkup import Checkup
from referee.games import registry
from referee.hearing.client import Hearing
from referee.hearing.messages import Attempt, Report, Shouted, UseMicrophone
from referee.language.language import Language
from referee.language.languages import Languages
from referee.messages import Text, _
from referee.records.archive import Archive
from referee.records.reading import Record
from referee.rules.players import Player
from referee.settings.paths import Paths
from referee.settings.values import LOUDNESS, Settings
from referee.sight import messages as sight_messages
from referee.sight.client import Sight
from referee.storage.stored_file import StoredFile
from referee.ui import lines
from referee.ui.announcer import Announcer
from referee.ui.awards import Award
from referee.ui.game import GameScenes
from referee.ui.in_play import GameInPlay
from referee.ui.menu import Choice
from referee.ui.profiles import Profiles
from referee.ui.scene import DOUBLE_PRESS_S, FLASH_S, Scene
from referee.ui.scenes import roll_call_lines
from referee.ui.scenes.home import Home
from referee.ui.table import Table
from referee.ui.views import Screen

_ONE_TAP_S = 0.1  # some panels report a tap twice, and no finger taps again so soon

T = TypeVar("T")
Inputs = queue.SimpleQueue[Input | Report | sight_messages.Report]


class Box:
    def __init__(
        self,
        hardware: Hardware,
        console: Console,
        paths: Paths,
        settings: Settings,
        settings_path: Path,
        now: float,
    ) -> None:
        self.equipment = hardware
        self.console = console
        self.settings = settings
        self.now = now
        self.rng = Random()
        self.games: dict[str, GameScenes] = registry.scenes()
        self.announcer = Announcer(self._speaker, console.tell)
        self.announcer.chimes_only = settings.chimes_only
        self.languages = Languages(paths.clips)
        self.hearing = Hearing(hardware.hearing.obey)
        self.sight = Sight(hardware.sight)
        self.sight.use(settings.devices.camera)
        self.faults = Faults(self, console, hardware)
        self.disk = Disk(hardware, paths, settings_path)
        known, notices = self.load(self.disk.profiles, "profile") or ({}, [])
        for each in notices:
            self.notice(each, "profile")
        self.profiles = Profiles(known, self.disk.save_profiles)
        self.profiles.can_say_names = hardware.can_say_names
        self.archive = Archive(paths.games, registry.FORMATS)
        self.writer = self.disk.writer
        self.in_play: GameInPlay[Any] | None = None
        self.table = Table(self.load(self.disk.table, "profile"), self.disk.save_table)
        self.shouting: bool | None = None
        self.asks_for_the_language = False
        self.picture = 0
        self.caught_up_to = self._catching_up_to = now
        self.finished = False
        self.recording: RecordingGame | None = None
        self.home = Home(self, self._offers)
        self.scene: Scene = self.home
        self._paths = paths
        self._held = HeldButtons(console)
        self._holding = Holding(self.announcer)
        self._flashes_end: dict[int, float] = {}
        self._wake_at = math.inf
        self._barn_counts_from = self._touched_at = -math.inf
        self._lit: frozenset[int] = frozenset()
        self._screen: Screen | None = None

    def turn(self, inputs: Inputs, clock: Callable[[], float], wait_s: float = 0) -> float:
        """Handles the inputs and does what is due. Returns when it next has something to do."""
        with contextlib.suppress(queue.Empty):
            event = inputs.get(timeout=max(0, wait_s))
            while True:  # a ruling waits for every press that has already arrived
                self.now = clock()
                self._handle(event)
                self._move_on()
                event = inputs.get_nowait()
        self.now, self._wake_at = clock(), math.inf
        if self._held.asks_to_shut_down(self.now):
            self._shut_down()
        ticked = None
        while ticked is not self.scene:
            ticked = self.scene
            ticked.tick()
            self._move_on()
        self.wake_at(self._holding.remind(self.scene, self.now))
        if self.recording:
            self.recording.tick()
        self.faults.follow(Device.CAMERA, self.sight.status)
        self._light()
        self._show()
        self.wake_at(*self._flashes_end.values(), *self._held.changes(self.now))
        self.wake_at(*self.faults.notices_end)
        return self._wake_at

    def go(self, scene: Scene) -> None:
        self.scene = scene
        self.equipment.take_typing(scene.takes_typing)
        self._holding.note_activity(self.now)
        scene.enter()

    def go_home(self) -> None:
        self.let_go()
        self.go(self.home)

    def wake_at(self, *moments: float) -> None:
        self._wake_at = min([self._wake_at, *(each for each in moments if each > self.now)])

    def catch_up(self, moment: float) -> None:
        if self._catching_up_to < moment <= self.now:
            self._catching_up_to = moment
            self.equipment.catch_up(moment)

    @property
    def is_held(self) -> bool:
        return bool(self._holding.seats)

    def hold(self, players: Iterable[Player]) -> None:
        self._holding.seats = frozenset(each.seat for each in players if not each.computer)

    def let_go(self) -> None:
        self._holding.seats = frozenset()

    def show_the_wait(self) -> None:
        self._holding.answer(self.scene, self.now)

    def ignore_barn(self, seconds: float) -> None:
        self._barn_counts_from = self.now + seconds

    def change(self, settings: Settings) -> None:
        self.disk.save_settings(self.settings, settings)
        if settings.devices.microphone != self.settings.devices.microphone:
            self.hearing.send(UseMicrophone(settings.devices.microphone))
        if settings.devices.camera != self.settings.devices.camera:
            self.sight.use(settings.devices.camera)
        self.settings = settings
        self.announcer.chimes_only = settings.chimes_only
        self.equipment.use(settings.devices)

    def speak(self, language: Language) -> None:
        self.announcer.language = self.console.language = self.profiles.language = language
        for fault in language.faults[:1]:
            self.notice(fault.message, "language")
            self.console.tell(str(fault))
        if not (self.equipment.can_say_names or language.clip(lines.GOODBYE)):
            self.notice(_("Install espeak-ng to hear this language"), "speaker")

    def notice(self, text: Text, picture: str = "warning") -> None:
        self.faults.notice(text, picture)

    def load(self, file: StoredFile[T], picture: str) -> T | None:
        content = file.load()
        if file.fault:
            notice = file.fault.message
            if file.kept_as:
                notice = notice, _("(kept as {file})")(file=file.kept_as.name)
            self.notice(notice, picture)
            self.console.tell(str(file.fault))
        return content

    def is_down(self, device: Device) -> bool:
        return self.faults.is_down(device)

    def checkup(self) -> Checkup:
        hardware = self.equipment
        devices = hardware.gpio, hardware.usb, hardware.speaker
        has_keys = bool(hardware.keys)
        return Checkup(self._paths, self.settings, *devices, self._status_of, has_keys, self.now)

    def in_background(self, job: Callable[[], object]) -> None:
        self.disk.read(job)

    def report(self, event: str, **fields: object) -> None:
        self.console.event(event, **fields)

    def play(self, game: GameInPlay[Any]) -> None:
        self.in_play = game
        self.table.sit_down(game.next_setup)

    def awards(self, record: Record) -> Iterable[Award]:
        return self.games[record.setup.game].awards(record.game.state)

    def reopen(self, record: Record) -> None:
        self.play(self.games[record.setup.game].reopen(self, record))

    def carry_on(self) -> None:
        if self.in_play and not self.in_play.state.winners:
            self.go(self.games[self.in_play.next_setup.game].resume(self, self.in_play))
        else:
            self.go_home()

    def rematch(self) -> None:
        self._again(after=self.in_play)

    def _again(self, after: GameInPlay[Any] | None = None) -> None:
        assert self.in_play is not None
        setup = self.in_play.next_setup
        self.go(self.games[setup.game].again(self, setup, after))

    def _carry_on_from_home(self) -> None:
        self.announcer.hush()
        self.carry_on()
        self.ignore_barn(DOUBLE_PRESS_S)

    def _offers(self) -> list[Choice]:
        choices = []
        if self.in_play and not self.in_play.state.winners:
            choices.append(Choice("play", lines.CARRY_ON, self._carry_on_from_home))
        if self.in_play:
            choices.append(Choice("again", lines.SAME_AGAIN, self._again))
        return [*choices, *(each for game in self.games.values() for each in game.offers(self))]

    def _handle(self, event: Input | Report | sight_messages.Report) -> None:
        match event:
            case Press(button=Control() as control):
                self._held.note(event)
                self._control(control)
            case Press(button=int() as seat):
                self._held.note(event)
                self._flashes_end[seat] = event.at + FLASH_S
                self.scene.buzz(seat, event.at)
                self._light()  # ahead of everything else that may be waiting
            case Release() | Held():
                self._held.note(event)
            case Touch():
                self._touch(event)
            case Typed("cancel"):
                self._control(Control.OOPS)
            case Typed(letter):
                self.scene.typed(letter)
            case Shown():
                self.scene.shown(event.number, event.at)
            case CaughtUp():
                self.caught_up_to = event.at
            case DeviceStatus(device=Device.CAMERA):
                self.sight.note(event)
            case DeviceStatus():
                self.faults.hear(event)
            case _ if isinstance(event, sight_messages.Report):
                self.sight.receive(event)
            case Quit():
                self.finished = True
            case _ if isinstance(event, Report):
                match self.hearing.receive(event):
                    case Shouted() as shout:
                        self.scene.shouted(shout)
                    case Attempt() as attempt:
                        self.scene.attempted(attempt)
                self.profiles.recordings = self.hearing.status.names
                if self.faults.hear_of_channels(self.hearing.status.broken):
                    self.announcer.then(roll_call_lines.BROKEN)

    def _status_of(self, device: Device) -> DeviceStatus | None:
        if device is Device.SPEECH_MODEL:
            return self.hearing.status.model.health
        return self.sight.status if device is Device.CAMERA else self.faults.status.get(device)

    def _move_on(self) -> None:
        while successor := self.scene.successor():
            self.go(successor)

    def _touch(self, touch: Touch) -> None:
        is_an_echo, self._touched_at = touch.at < self._touched_at + _ONE_TAP_S, touch.at
        key = "" if is_an_echo else self.equipment.key_at(touch.x, touch.y)
        if key in tuple(Control):
            self._control(Control(key))
        elif key:
            self._holding.note_activity(self.now)
            self.scene.touch(key)

    def _control(self, control: Control) -> None:
        self._holding.note_activity(self.now)
        if control is not Control.BARN:
            self._barn_counts_from = -math.inf
            (self.scene.oops if control is Control.OOPS else self.scene.menu)()
        elif self.now >= self._barn_counts_from:
            self.scene.barn()

    def _light(self) -> None:
        lit = self.scene.lit()
        if lit is None:
            lit = frozenset(seat for seat, end in self._flashes_end.items() if self.now < end)
            lit ^= self._holding.seats  # all are on while play is held, and a press blinks one off
        lit = self._held.blink(lit, self.now)
        for seat in lit ^ self._lit:
            self.equipment.light(seat, seat in lit)
        self._lit = lit

    def _show(self) -> None:
        signs = self.recording.signs if self.recording else ()
        faults = (*signs, *self._held.faults(self.now), *self.faults.showing())
        keys = tuple(self.equipment.keys.items())
        scene, held = self.scene, self._holding.seats
        if keys and scene.takes_typing:
            keys = ((Control.OOPS, "Escape"),)
        screen = Screen(
            scene.view(),
            scene.hints(),
            faults,
            frozenset() if held and scene.lit() is None else self._lit,
            keys,
            scene.shows_a_win(),
            scene.is_in_full_swing(),
            self.settings.layout,
            self.announcer.language,
            bool(held),
            self._holding.answered_at if held else 0,
        )
        if screen != self._screen:
            self._screen = screen
            self.picture += 1
            self.equipment.show(self.picture, screen)

    def _speaker(self) -> Speaker:
        self.equipment.speaker.volume(LOUDNESS[self.settings.volume])
        return self.equipment.speaker

    def _shut_down(self) -> None:
        self.announcer.say(lines.GOODBYE)
        if not power.can_shut_down():
            self.finished = True
        elif cause := power.shut_down():
            self.notice(_("Could not shut down: {cause}")(cause=cause), "power")
