"""Cutting shouts out of a live stream, one at a time, for the roll call."""

import numpy as np

from referee.hearing.detector.sound import RATE, Block, decibels
from referee.hearing.detector.takes import SHORTEST_S, SILENT_DB, TICK, TICKS_A_SECOND

OVER_ROOM_DB = 16
ENDS_DB = 22  # under its peak
HUSH_S = 0.22  # longer than the one in "woof-woof", and short enough to keep the round going
LONGEST_S = 4
LEAD_S = 0.3
ROOM_RISE_DB_A_SECOND = 6


class ShoutCatcher:
    """Give it a moment of the room before the first."""

    def __init__(self) -> None:
        self._spare: list[Block] = []
        self._ticks: list[Block] = []
        self._room_db = np.inf
        self._loud_ticks = self._hushed_ticks = 0
        self._peak_db = -np.inf

    def feed(self, block: Block, good: list[int]) -> list[Block]:
        """The sounds that ended in this block, going by the `good` channels."""
        waiting = np.concatenate([*self._spare, block])
        whole = len(waiting) // TICK * TICK
        self._spare = [waiting[whole:]]
        ticks = waiting[:whole].reshape(-1, TICK, block.shape[1])
        sounds = map(self._follow, ticks, decibels(np.median(ticks[..., good].var(axis=1), axis=1)))
        return [sound for sound in sounds if sound is not None]

    def _follow(self, tick: Block, level: float) -> Block | None:
        self._ticks.append(tick)
        rising = self._room_db + ROOM_RISE_DB_A_SECOND / TICKS_A_SECOND
        self._room_db = max(min(rising, level), SILENT_DB)
        if level > max(self._room_db + OVER_ROOM_DB, self._peak_db - ENDS_DB):
            self._loud_ticks += 1
            self._hushed_ticks = 0
            self._peak_db = max(self._peak_db, level)
        else:
            self._hushed_ticks += 1
        if not self._loud_ticks:
            del self._ticks[: -round(LEAD_S * TICKS_A_SECOND)]
            return None
        if len(self._ticks) * TICK > LONGEST_S * RATE:
            self._room_db = level  # whatever goes on and on is the room from now on
        elif self._hushed_ticks < HUSH_S * TICKS_A_SECOND:
            return None
        sound, only_a_knock = (
            np.concatenate(self._ticks),
            self._loud_ticks < SHORTEST_S * TICKS_A_SECOND,
        )
        self._ticks, self._loud_ticks, self._peak_db = [], 0, -np.inf
        return None if only_a_knock else sound
