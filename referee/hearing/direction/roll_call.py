"""Getting a seat's signature from one shout."""

from enum import StrEnum

import numpy as np

from referee.hearing.direction.signature import Bearing, Signature, measure
from referee.hearing.direction.spectra import Block, undamaged
from referee.hearing.sound import RATE
from referee.hearing.takes import FULL_SCALE, MOST_CLIPPED, SHORTEST_S, TakeCatcher, find_shout

SILENT = 10 ** (-75 / 20)
OVER_ROOM = 2.0  # a shout is this many times stronger than the quietest moment round it
STEADY_S = 0.9
LEAD_IN_S, HEARD_S = 0.3, 1.5
EARLY_S = 0.02  # the first of the direct sound comes before a shout is loud enough to be found
LEAST_CLARITY = 0.15
LIVE_CLARITY = 0.4  # live, it costs little to ask again
LIVE_LONGEST_S = 3.0
KEPT_S = 5


class BadShout(StrEnum):
    SILENT = "silent"
    TOO_SHORT = "too short"  # a knock or a clap
    TOO_LONG = "too long"  # talk or music
    TOO_LOUD = "too loud"
    UNCLEAR = "unclear"  # it came from no one place, as when several shout


def signature_of(recording: Block) -> Signature | BadShout:
    """From a whole recording of one shout, however tightly or loosely it is cut."""
    recording = undamaged(recording)
    if len(recording) < SHORTEST_S * RATE:
        return BadShout.TOO_SHORT
    if is_silent(recording):
        return BadShout.SILENT
    bearing = _bearing(recording, *_span(recording))
    return bearing.signature if bearing.clarity >= LEAST_CLARITY else BadShout.UNCLEAR


class RollCallCatcher:
    """Waits for shouts on a live array. Give it a moment of the room before the first."""

    def __init__(self) -> None:
        self._catcher = TakeCatcher()
        self._blocks: list[Block] = []
        self._kept = 0

    def feed(self, block: Block, at: float) -> list[Signature | BadShout]:
        """What came of each sound that ended in this block, half a second after it fell quiet."""
        block = undamaged(block)
        self._blocks.append(block)
        self._kept += len(block)
        while self._kept - len(self._blocks[0]) > KEPT_S * RATE + len(block):
            self._kept -= len(self._blocks.pop(0))
        caught = []
        for start in range(0, len(block), RATE // 50):
            piece = block[start : start + RATE // 50]
            for take in self._catcher.feed(piece[:, 0], at + start / RATE):
                end = self._kept - len(block) + start + len(piece)
                caught.append(_judge(np.concatenate(self._blocks)[:end][-len(take) :]))
        return caught


def _judge(sound: Block) -> Signature | BadShout:
    start, end = _span(sound)
    shout = sound[start:end]
    if len(shout) > LIVE_LONGEST_S * RATE:
        return BadShout.TOO_LONG
    if _is_a_knock(shout):
        return BadShout.TOO_SHORT
    if np.mean(np.abs(shout) >= FULL_SCALE) > MOST_CLIPPED:
        return BadShout.TOO_LOUD
    bearing = _bearing(sound, start, end)
    return bearing.signature if bearing.clarity >= LIVE_CLARITY else BadShout.UNCLEAR


def _span(sound: Block) -> tuple[int, int]:
    return find_shout(sound[:, sound.var(axis=0).argmax()])


def _bearing(sound: Block, start: int, end: int) -> Bearing:
    first = max(start - round(LEAD_IN_S * RATE), 0)
    last = min(max(end, start + RATE // 4), start + round(HEARD_S * RATE))
    return measure(sound[first:last], max(start - round(EARLY_S * RATE) - first, 0))


def _ticks(sound: Block, length: int) -> Block:
    """The strength of each stretch of so many samples."""
    whole = sound[: len(sound) // length * length].reshape(-1, length, sound.shape[1])
    strengths: Block = whole.std(axis=1).max(axis=1)
    return strengths


def is_silent(sound: Block) -> bool:
    """Whether there is nothing in it but the room."""
    if len(sound) < STEADY_S * RATE:
        return bool(len(sound) and sound.std(axis=0).max() < SILENT)
    ticks = _ticks(sound, RATE // 50)
    return bool(ticks.max() < max(SILENT, OVER_ROOM * ticks.min()))


def _is_a_knock(shout: Block) -> bool:
    """A room draws a knock out, but well below its peak."""
    ticks = _ticks(shout, RATE // 100)
    return bool(np.count_nonzero(ticks > ticks.max(initial=0) / 3) < SHORTEST_S * 100)
