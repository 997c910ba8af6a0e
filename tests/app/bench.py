"""The real box on a pretend clock, with parts that only take notes. Minutes pass in no time."""

import dataclasses
import json
import queue
import threading
from collections import deque
from pathlib import Path
from random import Random
from types import SimpleNamespace

import soundfile

from referee.app import start_up
from referee.app.box import Box
from referee.devices.audio.sounds import Trimmed
from referee.devices.inputs import CaughtUp, Control, Press, Release, Shown, Touch, Typed
from referee.devices.status import Device, DeviceStatus
from referee.games.registry import FORMATS, SECTIONS
from referee.hearing.messages import Shouted
from referee.language.clips import every_clip
from referee.language.language import ENGLISH
from referee.messages import Message, in_words
from referee.records.codec import read_setup
from referee.rules.animals import Animal
from referee.settings import file as settings_file
from referee.settings.paths import Paths
from tests.stand_ins.hearing import StandInHearing
from tests.stand_ins.sight import StandInSight

BARN, OOPS, MENU = Control.BARN, Control.OOPS, Control.MENU
FRAME_S = 0.016
KEPT = 500
OUTPUTS = ["HDMI 0", "Headphones", "Yeti"]
_CLIPS = set(every_clip())
_TEXTS = ("title", "line", "label", "value", "note", "detail", "text", "question", "warning")


def as_read(thing, words=in_words):
    """A screen, or a part of one, with its messages put into words."""
    if isinstance(thing, Message):
        return words(thing)
    if isinstance(thing, tuple):
        return tuple(as_read(each, words) for each in thing)
    if not dataclasses.is_dataclass(thing):
        return thing
    fields = vars(thing).items()
    return type(thing)(
        *(
            words(v) if k in _TEXTS and isinstance(v, tuple) else as_read(v, words)
            for k, v in fields
        )
    )


def seconds_of(sentence):
    """How long its English clip is."""
    return soundfile.info(ENGLISH.clip(sentence)).duration


class PretendSpeaker:
    found = True
    speaking = False
    output, guesses = "", ()

    def __init__(self):
        self.speech, self.chimes = deque(maxlen=KEPT), deque(maxlen=KEPT)
        self.hushes = 0
        self.delay = SimpleNamespace(seconds=None)

    def prefer(self, output):
        self.output = output or self.guesses[0]

    def volume(self, level):
        self.level = level

    def say(self, sounds, fresh_for=1.5):
        for sound in (one.sound if isinstance(one, Trimmed) else one for one in sounds):
            assert not isinstance(sound, Path) or sound.name in _CLIPS, f"no line for {sound.name}"
        self.speech.append(sounds)

    def chime(self, sound):
        self.chimes.append(sound)

    def hush(self):
        self.hushes += 1


class PretendParts:
    def __init__(self, bench, hearing):
        self._bench = bench
        self.speaker = PretendSpeaker()
        self.gpio = SimpleNamespace(found=True, switches=[], pin_faults={})
        self.usb = SimpleNamespace(found=False, switches=[], has_light=lambda seat: False)
        self.display = SimpleNamespace(found=True, keys={})
        self.keys = {}
        self.lights = set()
        self.screen = None
        self.posted, self.coming = queue.SimpleQueue(), []
        self.hearing = (hearing or StandInHearing)(self.post)
        self.sight = StandInSight(self.post, bench.paths.deck)
        self.touched = ""
        self.unshown = None

    can_say_names = True
    has_display = property(lambda self: self.display.found)
    has_usb_buzzers = property(lambda self: self.usb.found)

    def post(self, event, at=None):
        if at is None or at <= self._bench.now:
            self.posted.put(event)
        else:
            self.coming = sorted([*self.coming, (at, event)], key=lambda each: each[0])

    def catch_up(self, moment):
        self.post(CaughtUp(moment))

    def take_typing(self, on):
        self.typing = on

    def key_at(self, x, y):
        return self.touched

    def light(self, seat, on):
        (self.lights.add if on else self.lights.discard)(seat)

    def show(self, number, screen):
        self.screen = screen
        self.unshown = Shown(number, self.unshown.at if self.unshown else self._bench.now + FRAME_S)
        self._bench.on_screen(screen)

    def use(self, devices):
        pass


class PretendConsole:
    language = ENGLISH

    def __init__(self):
        self.lines, self.events = deque(maxlen=KEPT), deque(maxlen=KEPT)

    def tell(self, line):
        self.lines.append(self.language.words(line))

    def event(self, name, **fields):
        self.events.append({"event": name, **fields})


class Bench:
    def __init__(
        self, folder, players=None, hearing=None, seed=0, on_screen=None, now=1000.0, **setup
    ):
        """`players` is as for `--players`, or a list as in a record. Without, the box boots."""
        self.paths = Paths.at(folder)
        self.now = now
        self.on_screen = on_screen or (lambda screen: None)
        self.parts, self.console = PretendParts(self, hearing), PretendConsole()
        path = self.paths.settings
        settings, _ = settings_file.read(path, SECTIONS)
        self.box = Box(self.parts, self.console, self.paths, settings, path, self.now)
        self.box.speak(self.box.languages.named(setup.pop("language", settings.language)))
        self.waits_for_the_disk = True
        self.box.rng = Random(seed)
        if isinstance(players, str):
            pairs = (player.split(":") for player in players.split(","))
            players = [{"name": name, "animal": animal} for name, animal in pairs]
        if players:
            fields = {"game": "crazy-farm", "players": players, **setup}
            start_up.with_players(self.box, read_setup(fields, FORMATS))
        else:
            start_up.as_usual(self.box)
        self.presses = 0
        self._read = None, None
        self._tick()

    def wait(self, seconds):
        until = self.now + seconds
        while True:
            shown = self.parts.unshown
            due = [at for at, _ in self.parts.coming[:1]] + ([shown.at] if shown else [])
            self.now = max(self.now, min(until, self._wake_at, *due))
            while self.parts.coming and self.now >= self.parts.coming[0][0]:
                self.parts.post(self.parts.coming.pop(0)[1])
            if shown and self.now >= shown.at:
                self.parts.unshown = None
                self.parts.post(shown)
            self._tick()
            if self.now >= until:
                return

    def wait_until(self, condition, most_s=600):
        for _ in range(round(most_s / 0.05)):
            if condition():
                return
            self.wait(0.05)
        raise AssertionError(f"still waiting, at {self.view}")

    def send(self, *events):
        """Inputs that arrive together, with no tick between them."""
        for event in events:
            self.parts.post(event)
        self._tick()
        if self.waits_for_the_disk and isinstance(events[-1], Release | Touch):
            self._let_the_disk_catch_up()

    def press(self, *buttons, then=0.7):
        """Presses each button in turn, and waits after each."""
        for button in buttons:
            self.presses += 1
            self.send(Press(button, self.now))
            self.send(Release(button, self.now))
            self.wait(then)

    def duel(self, first, second=None, gap_ms=200):
        """A whole duel, until the box is ready for the next."""
        self.press(first, then=gap_ms / 1000)
        if second:
            self.press(second, then=0)
        self.wait(3 if second else 4)

    def token(self):
        """The Crazy Farm card comes up, and unless it is the last the table redeals."""
        tokens = self.result["tokens"]
        self.press(BARN, then=2)
        if self.result["tokens"] == tokens:  # so soon that the box asks first
            self.press(BARN, then=2)
        if not self.box.in_play.state.position.over:
            self.press(BARN, then=2)

    def goes_out(self, seat):
        self.press(MENU, MENU, BARN, seat, BARN)
        self.wait(1)

    def type(self, *letters):
        assert self.parts.typing, "the keys are buttons"
        self.send(*map(Typed, letters))

    def shout(self, animal, by=None, unsure=False, ago=0.5):
        """`by` is a player's name or seat."""
        seat = self.box.in_play.setup.player(by).seat if isinstance(by, str) else by
        self.send(Shouted(self.now - ago, animal and Animal(animal), seat, unsure))

    def touch(self, key, then=0.7):
        self.parts.touched = key
        self.send(Touch(0, 0, self.now))
        self.wait(then)

    def choose(self, label):
        """Steps along a menu, and presses Barn on the tile with this label."""
        labels = [tile.label for tile in self.view.tiles]
        self.press(*[MENU] * ((labels.index(label) - self.view.cursor) % len(labels)), BARN)

    def hears(self):
        """What has been said or printed since this was last asked."""
        said = " ".join(self.console.lines)
        self.console.lines.clear()
        return said

    def names_spoken(self):
        spoken = (sound for sounds in self.parts.speaker.speech for sound in sounds)
        return [sound.text for sound in spoken if hasattr(sound, "text")]

    def unplug(self):
        """Cuts the power, and returns the box after it has started again."""
        self.close()
        return Bench(self.paths.state, on_screen=self.on_screen)

    def close(self):
        self.box.disk.close()

    @property
    def screen(self):
        screen = self.parts.screen
        if self._read[0] is not screen:
            self._read = screen, as_read(screen, screen.language.words)
        return self._read[1]

    @property
    def view(self):
        return self.screen.view

    @property
    def faces(self):
        """Everyone in the game, as the screen would show them."""
        game = self.box.in_play
        return as_read(tuple(map(game.face, game.setup.names)), self.screen.language.words)

    @property
    def lights(self):
        return self.parts.lights

    @property
    def result(self):
        return json.loads(json.dumps(self.box.in_play.state.result()))

    @property
    def rulings(self):
        return [(each["kind"], each["winner"], each["loser"]) for each in self.result["rulings"]]

    def record(self):
        """The latest game, read back from the disk."""
        self.box.writer.wait_until_written()
        return self.box.archive.read(self.box.archive.latest())

    def _let_the_disk_catch_up(self):
        for worker in self.box.disk.workers:
            done = threading.Event()
            worker.add(done.set)
            assert done.wait(30)
        if not self.parts.posted.empty():
            self._tick()

    def _tick(self):
        self._wake_at = self.box.turn(self.parts.posted, lambda: self.now)
        while not self.parts.posted.empty():  # answers to what that turn asked for
            self._wake_at = self.box.turn(self.parts.posted, lambda: self.now)
        assert self._wake_at > self.now, "the loop would spin"


def find_outputs(table, outputs=OUTPUTS):
    """As when a Pi's sound cards have been listed."""
    table.parts.speaker.output, table.parts.speaker.guesses = outputs[0], outputs
    table.send(DeviceStatus(Device.SPEAKER, True, outputs[0]))
    return table
