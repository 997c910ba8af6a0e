"""Random inputs, as from a toddler left alone with the box."""

import dataclasses
from random import Random

from msgspec.structs import replace

from referee.devices.inputs import Press, Release
from referee.devices.status import Device, DeviceStatus
from referee.hearing.messages import Attempt, Cue, ShoutFault
from referee.rules.animals import Animal
from referee.rules.seats import SEATS
from referee.sight.messages import (
    ROWS,
    Looked,
    Mistake,
    Place,
    Row,
    ShownCard,
    ShowRow,
    Sighting,
    Snapshot,
    View,
    Watch,
)
from referee.ui.lines import OTHER_GAME
from referee.ui.views import Menu
from tests.app.bench import BARN, MENU, OOPS

_SEEN = ("crazy", *3 * ("1a", "1b", "2b", "3c", "5e", "none", "hidden"))
_PAUSES_S = (0, 0.01, 0.03, 0.1, 0.6, 0.6, 0.6, 1.6, 1.6, 3, 13)


class Monkey:
    def __init__(self, bench, seed, has_a_camera=False):
        self._has_a_camera = has_a_camera
        self.bench = bench
        self.rng = Random(seed)

    def act(self):
        bench, rng = self.bench, self.rng
        roll = rng.random()
        if self._has_a_camera:
            self._look()
        if roll < 0.42:
            bench.press(rng.choice(SEATS[: rng.choice((2, 3, 5))]), then=0)
        elif roll < 0.78:
            bench.press(rng.choices((BARN, OOPS, MENU), (5, 2, 1.5))[0], then=0)
        elif roll < 0.90:
            keys = [*values_of("key", bench.screen), "next page", "previous page", "undo", "seat 2"]
            bench.touch(rng.choice([*keys, *getattr(bench.view, "letters", ())]), then=0)
        elif roll < 0.98 and isinstance(bench.parts.hearing.task, Cue):
            fault = rng.choice((None, None, None, *ShoutFault))
            bench.send(
                Attempt(
                    bench.parts.hearing.status.command,
                    fault,
                    Animal.COW if fault is ShoutFault.ALIKE else None,
                )
            )
        elif roll < 0.98:
            seat = rng.choice((None, None, 1, 2, 5))
            animal = rng.choice(getattr(bench.parts.hearing.task, "animals", ()) or tuple(Animal))
            animal = rng.choice((animal, None))
            bench.shout(animal, seat, rng.random() < 0.2, ago=rng.uniform(0.3, 0.9))
        elif roll < 0.985:
            self._change_what_is_heard()
        elif roll < 0.99:
            bench.send(rng.choice((Press, Release, Release))(rng.choice(SEATS), bench.now))
        elif roll < 0.994:
            bench.parts.hearing.change(ready=rng.random() < 0.6)  # as while voices are learnt
        else:
            part = rng.choice(("microphone", "speaker", "storage"))
            bench.send(DeviceStatus(part, rng.random() < 0.6, "unplugged"))
        bench.wait(rng.choice(_PAUSES_S))

    def _look(self):
        bench, rng, task = self.bench, self.rng, self.bench.parts.sight.task
        if not (settings := bench.box.settings).devices.camera and rng.random() < 0.2:
            bench.box.change(replace(settings, devices=replace(settings.devices, camera="Acme")))
        if task and rng.random() < 0.3:
            bench.send(DeviceStatus(Device.CAMERA, rng.random() < 0.9, "unplugged"))
        if isinstance(task, Watch):
            names = rng.sample(task.players, min(len(task.players), 2))
            seen = tuple(Sighting(bench.now - 0.1, name, rng.choice(_SEEN)) for name in names)
            places = {name: Place(rng.random(), 0.3, 0.05) for name in names}
            bench.send(Looked(task.key, bench.now - 0.15, seen if task.deck else (), places))
            for at in bench.parts.sight.recalls[-1:]:
                bench.send(Snapshot(b"", recalled=at))
        elif isinstance(task, ShowRow):
            number = len(task.earlier)
            cards = (ShownCard(b"", ((0, 0), (1, 1)), 0.05),) * (
                len(ROWS[number]) + rng.choice((0, 0, 0, 1, -1))
            )
            bench.send(
                Row(
                    number,
                    cards,
                    mistakes=((0, Mistake.DOUBLED),) * (rng.random() < 0.2 and bool(cards)),
                )
            )
        elif task:
            bench.send(Snapshot(b"", rng.choice(list(View))))

    def _change_what_is_heard(self):
        hearing, rng = self.bench.parts.hearing, self.rng
        moved = frozenset(rng.sample(SEATS, rng.randrange(3)))
        seats = dataclasses.replace(hearing.status.seats, moved=moved)
        hearing.change(channels=rng.choice((1, 4, 4)), seats=seats, too_slow=rng.random() < 0.2)

    def find_the_way_out(self):
        """Gets to the first screen with Oops, Menu and "Another game", or fails."""
        bench = self.bench
        for _ in range(150):
            if bench.box.scene is bench.box.home:
                return
            labels = [tile.label for tile in bench.view.tiles] if type(bench.view) is Menu else []
            if (way_out := bench.screen.language.words(OTHER_GAME)) in labels:
                bench.choose(way_out)
            else:
                bench.press(self.rng.choice((OOPS, OOPS, MENU)))
        raise AssertionError(f"no way out of {bench.view}")


def values_of(field, thing):
    """Every value of a field, anywhere in a screen."""
    if isinstance(thing, tuple):
        for each in thing:
            yield from values_of(field, each)
    elif dataclasses.is_dataclass(thing):
        for name, value in vars(thing).items():
            if name == field and value:
                yield value
            else:
                yield from values_of(field, value)
