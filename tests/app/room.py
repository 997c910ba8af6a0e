"""The real hearing service, with a microphone that hears what a test plays, faster than life."""

import threading
import time
from collections import deque

import numpy as np
import soxr

from referee.devices.status import Device, DeviceStatus
from referee.hearing.client import Hearing
from referee.hearing.messages import Attempt, Cue, KeepTakes, Report, Shouted
from referee.hearing.service import Service
from tests.hearing.spoken import RATE, room, shout
from tests.stand_ins.waiting import wait_until

CARD_RATE = 48_000
BLOCK = CARD_RATE // 25


class Room:
    def __init__(self, paths, post):
        self.microphone = None  # its name, while it is on
        self.now = self.begins()
        self._on_block = lambda *block: None
        self.service = Service(post, paths, "first", self._open_microphone)

    @staticmethod
    def begins():
        """So far ahead of the real clock that a busy machine cannot make hearing late."""
        return time.monotonic() + 3600

    def play(self, sound, meanwhile=None):
        """Plays a recording, which is mono or has a column for each microphone."""
        self.settle()
        start, sound = self.now, soxr.resample(sound, RATE, CARD_RATE)
        sound = np.stack([sound, sound], axis=1) if sound.ndim == 1 else sound
        for first in range(0, len(sound) - BLOCK + 1, BLOCK):
            self._on_block(sound[first : first + BLOCK], CARD_RATE, self.now)
            self.now += BLOCK / CARD_RATE
            if meanwhile or first % (100 * BLOCK) == 0:
                self.settle()
            if meanwhile:
                meanwhile()
        self.settle()
        return start

    def hears(self, samples, lead_s=0.5):
        """Plays a sound after a little quiet, and returns the moment it began."""
        return self.play(room((lead_s, samples), after_s=1.0)) + lead_s

    def lose_the_microphone(self):
        self._on_status(DeviceStatus(Device.MICROPHONE, False, "it has stopped answering"))
        self.settle()

    def settle(self):
        """Waits until the service has dealt with everything so far."""
        done = threading.Event()
        self.service._worker.add(done.set)
        assert done.wait(60)

    def _open_microphone(self, on_status, on_block, name):
        self._on_status, self._on_block, self.microphone = on_status, on_block, name
        return self

    def close(self):
        """The service calls this, as the microphone's."""
        self.microphone = None


class Table(Room):
    """A room with the game's side of hearing, and no box."""

    def __init__(self, paths):
        self.posted = deque()
        super().__init__(paths, self.posted.append)
        self.hearing = Hearing(self.service.obey)
        self._received = []

    def send(self, command):
        self.received(Attempt)  # while they are still of the latest command
        self.hearing.send(command)
        wait_until(lambda: self.status and self.hearing.ready, 120, "hearing to be ready")

    def teach(self, player, animal, voice=None):
        self.send(Cue(player, animal))
        self.hears(shout(voice or player.name, animal, 0))
        self.send(KeepTakes(player, (animal,)))

    def received(self, kind):
        while self.posted:
            report = self.posted.popleft()
            self._received.append(
                self.hearing.receive(report) if isinstance(report, Report) else report
            )
        return [report for report in self._received if isinstance(report, kind)]

    @property
    def status(self):
        self.received(Attempt)
        return self.hearing.status

    @property
    def shouts(self):
        return self.received(Shouted)

    def fault(self, device):
        told = [status for status in self.received(DeviceStatus) if status.device == device]
        return str(told[-1].detail) if told and not told[-1].working else None
