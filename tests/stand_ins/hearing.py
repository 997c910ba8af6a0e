"""A hearing service that obeys at once, knows every sound, and hears only `Bench.shout`."""

from dataclasses import replace

import numpy as np

from referee.devices.audio.level import Reading
from referee.devices.status import Device, DeviceStatus
from referee.hearing.messages import (
    AwaitHearing,
    Confirm,
    Expect,
    Forget,
    HeardUpTo,
    KeepName,
    ModelStatus,
    Recall,
    Recalled,
    Rename,
    Status,
    Task,
    TrustSeats,
    voice_key,
)
from referee.rules.animals import Animal

_WORKING = DeviceStatus(Device.SPEECH_MODEL, True)
_MODEL = ModelStatus(frozenset(Animal), health=_WORKING)


class KnowingEveryone(Status):
    def taught_animals(self, players):
        return frozenset(Animal) if self.model.animals else super().taught_animals(players)


class StandInHearing:
    lag_s = 0.37

    def __init__(self, post):
        self._post, self.task = post, None
        self.confirmed, self.matches = {}, None
        self.status = KnowingEveryone(
            working=True, ready=True, model=_MODEL, level=Reading(0.3), channels=1
        )
        self.change(command=0)

    def change(self, **changes):
        self.status = replace(self.status, **changes)
        self._post(self.status)

    def obey(self, number, command):
        if isinstance(command, Recall):
            length = round((command.end - command.start) * 16_000)
            self._post(Recalled(number, np.sin(np.arange(length, dtype=np.float32))))
        elif isinstance(command, AwaitHearing):
            self._post(HeardUpTo(command.up_to), at=command.up_to + self.lag_s)
        elif isinstance(command, KeepName):
            self.change(names={**self.status.names, voice_key(command.voice): command.name})
        elif isinstance(command, Confirm):
            self.confirmed = command.due
        elif isinstance(command, Expect):
            self.matches = command.matches
        elif isinstance(command, TrustSeats):
            self.change(seats=replace(self.status.seats, moved=frozenset()))
        elif isinstance(command, Forget):
            taught = self.status.taught.items()
            self.change(
                taught={key: each for key, each in taught if key != voice_key(command.voice)}
            )
        elif isinstance(command, Rename) and self.status.taught_by(command.voice):
            taught = dict(self.status.taught)
            taught[voice_key(command.to)] = taught.pop(voice_key(command.voice))
            self.change(taught=taught)
        elif isinstance(command, Task):
            self.task = command
        self.change(command=number)
