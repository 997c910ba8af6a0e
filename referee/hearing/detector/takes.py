"""Finding the shouts in a recording that is made to teach the box."""

from enum import Enum

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from referee.errors import Refused
from referee.hearing.detector.hum import without_hum
from referee.hearing.detector.sound import RATE, Floats, Samples, decibels

TICK = 80  # loudness is followed in steps of 5 ms
TICKS_A_SECOND = RATE // TICK
RUMBLE = (np.hanning(161) / 80).astype(np.float32)  # passes what is below about 100 Hz

START_DB = 28  # a shout starts this far under its peak, which is fair to soft beginnings
NOISY_START_DB = 15  # or as little as this, where the room hides its start
OVER_ROOM_DB = 6
BODY_DB = 12  # the body of a shout is within this of its peak
AS_LOUD_DB = 3
KNOCK_S = 0.04  # anything briefer is a knock or a click
CLOSURE_S = 0.15  # the hush inside one syllable, as in "st"
BURST_S = 0.06  # the hush after a click that is part of the syllable, as in "t"
LEAD_IN_S = 0.3  # a soft beginning that lasts longer, unless sung, is a breath or the room
PITCH_FRAME, PERIODS, SUNG = 640, slice(RATE // 500, RATE // 70), 0.5
PAUSE_S = 0.45  # the hush inside one shout, as in "woof-woof"
MARGIN_S = 0.1

SILENT_DB = -95
SHORTEST_S = 0.06
LONGEST_S = 30
STEADY_S = 1.5  # a sound with no rise or fall for longer than this is only the room
FULL_SCALE = 0.99
MOST_CLIPPED = 0.3


class TakeFault(Enum):
    CLIPPED = "clipped: too loud for the microphone"
    TOO_SHORT = "too short"
    TOO_LONG = f"too long: over {LONGEST_S} seconds"
    SILENT = "silent"
    STEADY_NOISE = "silent but for a steady noise"
    UNCLEAR = "from no one direction"
    DAMAGED = "damaged: some samples are not numbers"


class BadTake(Refused):
    """A recording that cannot be learnt from."""

    def __init__(self, kind: TakeFault) -> None:
        super().__init__(kind.value)
        self.kind, self.reason = kind, kind.value


def cut_take(samples: Samples) -> Samples:
    """Trim a recording to its shout, with a little of the room either side. Raises BadTake."""
    return cut_takes(samples)[0]


def cut_takes(samples: Samples) -> list[Samples]:
    """Each loud sound in a recording, the likeliest to be a shout first. Raises BadTake."""
    if not np.isfinite(samples).all():
        raise BadTake(TakeFault.DAMAGED)
    levels = _loudness(samples)
    if levels.max() < SILENT_DB:
        raise BadTake(TakeFault.SILENT)
    if len(samples) > STEADY_S * RATE and levels.max() - _room(levels) < OVER_ROOM_DB:
        raise BadTake(TakeFault.STEADY_NOISE)
    takes, faults = [], []
    for stretch in _stretches(samples, levels):
        try:
            takes.append(_trimmed(stretch))
        except BadTake as fault:
            faults.append(fault)
    if not takes:
        raise faults[0]
    return takes


def is_clipped(shout: Floats) -> bool:
    return bool(np.count_nonzero(np.abs(shout) >= FULL_SCALE) > MOST_CLIPPED * shout.size)


def _trimmed(recorded: Samples) -> Samples:
    levels = _crests(_loudness(recorded))
    samples = without_hum(recorded, np.repeat(levels < _room(levels) + OVER_ROOM_DB, TICK))
    start, end = find_shout(samples)
    if end - start < SHORTEST_S * RATE:
        raise BadTake(TakeFault.TOO_SHORT)
    if end - start > LONGEST_S * RATE:
        raise BadTake(TakeFault.TOO_LONG)
    if is_clipped(recorded[start:end]):
        raise BadTake(TakeFault.CLIPPED)
    margin = round(MARGIN_S * RATE)
    return samples[max(start - margin, 0) : end + margin].astype(np.float32)


def _stretches(samples: Samples, levels: Floats) -> list[Samples]:
    """The room around each loud sound, as far as the next sound or pop."""
    held = _held(np.pad(levels, (0, round(KNOCK_S * TICKS_A_SECOND)), "edge"))
    top = held.max()
    loud = levels >= min(max(_room(_crests(levels)) + OVER_ROOM_DB, top - START_DB), top)
    runs = np.flatnonzero(np.diff(loud, prepend=False, append=False)).reshape(-1, 2).tolist()
    sounds: list[list[int]] = []
    pops = []
    for start, end in runs:
        if _is_pop(samples[start * TICK : end * TICK], levels[start:end]):
            pops.append([start, end])
        elif sounds and start - sounds[-1][1] <= PAUSE_S * TICKS_A_SECOND:
            sounds[-1][1] = end
        else:
            sounds.append([start, end])
    if not sounds:
        return [samples]
    peaks = np.array([held[start:end].max() for start, end in sounds])
    in_the_way = [run for run in sounds + pops if held[slice(*run)].max() >= peaks.max() - BODY_DB]
    starts, ends = np.sort(np.array([[len(levels), 0], *in_the_way]), axis=0).T
    # People speak before they shout, so the last of the loudest is the likeliest.
    likeliest = np.flatnonzero(peaks >= peaks.max() - AS_LOUD_DB)[-1]
    chosen = sorted(np.flatnonzero(peaks >= peaks.max() - BODY_DB), key=lambda n: n != likeliest)
    bounds = [(ends[ends <= sounds[n][0]][-1], starts[starts >= sounds[n][1]][0]) for n in chosen]
    # The first half of a gap is left out, since the sound before may still echo in it.
    return [
        samples[(first + sounds[n][0]) * TICK // 2 * (first > 0) : last * TICK]
        for n, (first, last) in zip(chosen, bounds, strict=True)
    ]


def _is_pop(samples: Samples, levels: Floats) -> bool:
    """A bump or a switch: loudest at once, and then either soon over or mostly rumble."""
    brief = np.sum(levels > levels.max() - BODY_DB) < SHORTEST_S * TICKS_A_SECOND
    rumbles = np.mean(samples**2) > 2 * np.mean(10 ** (levels / 10))
    return bool(levels.argmax() < KNOCK_S / 2 * TICKS_A_SECOND and (brief or rumbles))


def find_shout(samples: Samples) -> tuple[int, int]:
    """The samples at which the first shout in a recording starts and ends."""
    levels = _loudness(samples)
    held = _held(levels)
    peak = held.max()
    body = int(np.argmax(held >= peak - BODY_DB))
    peak = max(peak, levels[body : body + TICKS_A_SECOND].max())
    threshold = np.clip(_room(levels) + OVER_ROOM_DB, peak - START_DB, peak - NOISY_START_DB)
    last = body + _reach(levels[body:] >= threshold, PAUSE_S)
    lead_in, longest = _lead_in(levels[body::-1] >= threshold), round(LEAD_IN_S * TICKS_A_SECOND)
    if lead_in > longest and not _is_sung(samples[(body - lead_in) * TICK : body * TICK]):
        breath = np.median(levels[body - lead_in : body - longest])
        lead_in = _lead_in(levels[body::-1] >= min(breath + OVER_ROOM_DB, peak - NOISY_START_DB))
    return (body - lead_in) * TICK, min((last + 1) * TICK, len(samples))


def _lead_in(loud: NDArray[np.bool_]) -> int:
    """How many ticks the shout reaches back from its body, leaving out a smack of the lips."""
    knock = round(KNOCK_S * TICKS_A_SECOND)
    lasting = np.convolve(loud, np.ones(knock))[: len(loud)] == knock
    reach = _reach(lasting, CLOSURE_S + KNOCK_S)
    return reach + _reach(loud[reach:], BURST_S)


def _is_sung(samples: Samples) -> bool:
    """Whether it mostly has a pitch, as a long "mmm" does."""
    frames = sliding_window_view(np.diff(samples), PITCH_FRAME)[::PITCH_FRAME]
    repeats = np.fft.irfft(np.abs(np.fft.rfft(frames, 2 * PITCH_FRAME)) ** 2)
    return bool(np.median(repeats[:, PERIODS].max(axis=1) - SUNG * repeats[:, 0]) > 0)


def _loudness(samples: Samples) -> Floats:
    """Decibels, tick by tick, without the rumble of breath or handling on the microphone."""
    if len(samples) < 2 * TICK:
        raise BadTake(TakeFault.TOO_SHORT)
    rumble = np.convolve(np.pad(samples, len(RUMBLE) // 2, "edge"), RUMBLE, "valid")
    ticks = (samples - rumble)[: len(samples) // TICK * TICK].reshape(-1, TICK)
    powers = np.mean(ticks**2, axis=1)
    # A deep voice has pulses further apart than a tick.
    return decibels((powers + np.concatenate([powers[:1], powers[:-1]])) / 2)


def _held(levels: Floats) -> Floats:
    """The loudness that is kept up from each tick for longer than a knock."""
    ticks = min(round(KNOCK_S * TICKS_A_SECOND), len(levels))
    held: Floats = sliding_window_view(levels, ticks).min(axis=1)
    return held


def _crests(levels: Floats) -> Floats:
    """The loudest tick within a cycle of the mains, whose buzz comes in pulses."""
    crests: Floats = sliding_window_view(np.pad(levels, 2, "edge"), 5).max(axis=1)
    return crests


def _room(levels: Floats) -> float:
    return float(np.percentile(levels, 5))


def _reach(loud: NDArray[np.bool_], hush_s: float) -> int:
    """How many ticks a sound goes on for before it is hushed for so long."""
    ticks = np.concatenate([[0], np.flatnonzero(loud)])
    breaks = np.flatnonzero(np.diff(ticks) > hush_s * TICKS_A_SECOND)
    return int(ticks[breaks[0]] if len(breaks) else ticks[-1])
