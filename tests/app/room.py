"""The real ears, with a microphone that hears whatever a test plays, faster than life."""

import threading
import time

import numpy as np
import soxr

from referee.devices.status import DeviceStatus
from referee.listening.ears import Ears
from referee.listening.heard import Shouted
from tests.hearing.spoken import RATE, room
from tests.stand_ins.waiting import wait_until

CARD_RATE = 48_000
BLOCK = CARD_RATE // 50


class Room:
    def __init__(self, paths):
        self.posted = []
        self.microphone_on = False
        self.now = time.monotonic()  # runs ahead of the real clock as sound is played
        self.ears = Ears(self.posted.append, paths, "", self._open_microphone)

    @property
    def shouts(self):
        return [news for news in self.posted if isinstance(news, Shouted)]

    def fault(self, part):
        news = [n for n in self.posted if isinstance(n, DeviceStatus) and n.device == part]
        return news[-1].detail if news and not news[-1].working else None

    def hears(self, samples, lead_s=0.5):
        """Plays a sound after a little quiet, and returns the moment it began."""
        wait_until(lambda: self.microphone_on and self.ears.ready, 120, "the ears")
        start = self.now = max(self.now, time.monotonic())
        sound = soxr.resample(room((lead_s, samples), after_s=1.0), RATE, CARD_RATE)
        for block in sound[: len(sound) // BLOCK * BLOCK].reshape(-1, BLOCK):
            self._on_block(np.stack([block, block], axis=1), CARD_RATE, self.now)
            self.now += BLOCK / CARD_RATE
        self.settle()
        return start + lead_s

    def settle(self):
        """Waits until the ears have dealt with everything so far."""
        done = threading.Event()
        self.ears._jobs.put(lambda attention: done.set())
        assert done.wait(60)

    def _open_microphone(self, post, on_block, name):
        self._on_block, self.microphone_on = on_block, True
        return self

    def close(self):
        """The ears call this, as the microphone's."""
        self.microphone_on = False
