"""Following a stream of sound, and picking out the moments at which a shout may have begun."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from referee.hearing import network
from referee.hearing.echo import EchoCanceller
from referee.hearing.network import WINDOW_FRAMES, ZONE, Scan
from referee.hearing.sound import (
    BANDS,
    FRAME,
    FRAME_S,
    HOP,
    RATE,
    Floats,
    Samples,
    bands,
    decibels,
    span,
)

STRIDE = len(ZONE)  # frames from one window to the next
LEAST_CHANCE = 0.06
LEAST_APART = 5  # frames
LEAST_RISE_DB = 4  # the network rests unless some part of the spectrum grows by this much
QUIETEST_DB = -50  # about one step of a 16-bit recording
OPENING, BODY = 14, 36  # frames from an onset, over which its loudness is measured
LEAST_OVER_OWN_DB = -11  # anything fainter is what is left of the box's own sound
SPLIT_SERVES_FRAMES = 2 * STRIDE
BEYOND_BELIEF = 1e6  # such a sample is damaged, as is one that is not a number
_VOICE_BANDS = slice(2, None)  # without the rumble


@dataclass(frozen=True)
class Onset:
    at: float
    scan: Scan
    frame: int  # of the scan
    chance: float  # that a shout begins here, whatever it says
    opening_db: float
    decibels: float
    over_own_db: float  # how much louder it is than the box's own sound


@dataclass(frozen=True)
class Window:
    """The latest sound. What it says of onsets and loudness is about half a second old."""

    at: float  # the time of its first sample
    samples: Samples
    bands: Floats
    decibels: float
    onsets: list[Onset]

    @property
    def zone_at(self) -> float:
        return _time_of(ZONE.start, self.at)


class OnsetFinder:
    def __init__(self, own: EchoCanceller) -> None:
        self._own = own
        self._samples = np.zeros(span(WINDOW_FRAMES), np.float32)
        self._bands = np.zeros((WINDOW_FRAMES, BANDS), np.float32)
        self._waiting = np.zeros(0, np.float32)
        self._count = 0  # samples that have been through a window
        self._stamps: deque[tuple[int, float]] = deque()  # a block's first sample, and its time
        self._split = -RATE, self._bands, self._bands[:, 0]  # the count at the last, and its parts
        self._latest = -LEAST_APART  # the last onset, in frames from the start of the stream

    def feed(self, samples: Samples, at: float) -> Iterator[Window]:
        self._stamps.append((self._count + len(self._waiting), at))
        sane = np.where(np.abs(samples) < BEYOND_BELIEF, samples, 0)
        self._waiting = np.concatenate([self._waiting, sane], dtype=np.float32)
        while len(self._waiting) >= STRIDE * HOP:
            new, self._waiting = np.split(self._waiting, [STRIDE * HOP])
            yield self._advance(new)

    def finish(self) -> Iterator[Window]:
        if self._stamps:
            first, at = self._stamps[-1]
            end = at + (self._count + len(self._waiting) - first) / RATE
            yield from self.feed(np.zeros(span(WINDOW_FRAMES - ZONE.start), np.float32), end)

    def _advance(self, new: Samples) -> Window:
        self._count += len(new)
        self._samples = np.concatenate([self._samples[len(new) :], new])
        self._bands = np.concatenate([self._bands[STRIDE:], bands(self._samples[-span(STRIDE) :])])
        at = self._window_time()
        heard, own, worth_a_look = self._without_echo(at)
        powers = _voice_powers(heard)
        onsets = []
        if worth_a_look and _grows(heard):
            scan = network.trained().scan(network.features(heard)[None])
            for place, chance in self._peaks(scan):
                frame = round(place)
                opening, body = _loudest(powers[frame:][:OPENING]), body_db(heard[frame:])
                over_own = min(
                    opening - _loudest(own[frame:][:OPENING]), body - _loudest(own[frame:][:BODY])
                )
                if over_own > LEAST_OVER_OWN_DB:
                    onset = Onset(_time_of(place, at), scan, frame, chance, opening, body, over_own)
                    onsets.append(onset)
        level = float(decibels(np.sort(powers[ZONE.start : ZONE.stop])[STRIDE // 2]))
        return Window(at, self._samples, heard, level, onsets)

    def _without_echo(self, at: float) -> tuple[Floats, Floats, bool]:
        """Subtraction is slow, so a recent one serves while it shows nothing but the box."""
        if not self._own.heard_between(at, at + len(self._samples) / RATE):
            return self._bands, np.zeros(WINDOW_FRAMES, np.float32), True
        count, heard, own = self._split
        if (age := (self._count - count) // HOP) <= SPLIT_SERVES_FRAMES:
            heard, own = np.roll(heard, -age, axis=0), np.roll(own, -age)
            stretches = [slice(f, f + OPENING) for f in range(ZONE.start - 3, ZONE.stop, 3)]
            over = max(_loudest(heard[s].sum(axis=1)) - _loudest(own[s]) for s in stretches)
            if over < LEAST_OVER_OWN_DB or not _grows(heard):
                return heard, own, False
        heard, own = self._own.split(self._samples, at)
        self._split = self._count, heard, own
        return heard, own, True

    def _window_time(self) -> float:
        """By the stamp of the block that is being judged, since the clock may jump after it."""
        first = self._count - len(self._samples)
        while len(self._stamps) > 1 and self._stamps[1][0] <= first + span(ZONE.stop):
            self._stamps.popleft()
        sample, at = self._stamps[0]
        return at + (first - sample) / RATE

    def _peaks(self, scan: Scan) -> Iterator[tuple[float, float]]:
        chances = 1 / (1 + np.exp(-scan.onsets[0].clip(min=-30)))
        near = np.convolve(chances, [0.5, 1, 1, 1, 0.5], "same")
        # Two windows may disagree about a peak at their border, so each looks a little way back.
        for frame in range(ZONE.start - 3, ZONE.stop):
            place = self._count // HOP + frame
            is_peak = near[frame] >= max(LEAST_CHANCE, near[frame - 2 : frame + 3].max())
            if is_peak and place - self._latest >= LEAST_APART:
                self._latest = place
                around = chances[frame - 3 : frame + 4]
                yield frame - 3 + centre(around), min(float(around.sum()), 1)


def body_db(from_onset: Floats) -> float:
    """An Onset's `decibels`, given the bands that follow it."""
    return _loudest(_voice_powers(from_onset)[:BODY])


def _voice_powers(heard: Floats) -> Floats:
    powers: Floats = heard[:, _VOICE_BANDS].sum(axis=1)
    return powers


def _time_of(frame: float, window_at: float) -> float:
    return window_at + frame * FRAME_S + FRAME / 2 / RATE


def _grows(heard: Floats) -> bool:
    parts = heard.reshape(WINDOW_FRAMES // 4, 4, 4, -1).mean(axis=1).sum(axis=2)
    before = parts[(ZONE.start - 12) // 4 : ZONE.stop // 4]
    after = parts[ZONE.start // 4 : (ZONE.stop + 14) // 4].max(axis=0)
    audible = np.maximum(before.min(axis=0), 0.01 * after.max())
    rise = decibels(after) - decibels(audible)
    return bool(rise.max() > LEAST_RISE_DB and decibels(after).max() > QUIETEST_DB)


def _loudest(powers: Floats) -> float:
    """The decibels of the loudest tenth of a second."""
    return float(decibels(np.convolve(powers, np.full(10, 0.1)).max()))


def centre(chances: Floats) -> float:
    """The middle of the likeliest few frames."""
    peak = int(np.convolve(chances, [1, 2, 3, 2, 1], "same").argmax())
    frames = np.arange(max(peak - 2, 0), min(peak + 3, len(chances)))
    return float(np.average(frames, weights=chances[frames]))
