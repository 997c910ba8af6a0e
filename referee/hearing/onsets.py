"""Following a stream of sound, and picking out the moments at which a shout may have begun."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from referee.hearing import network
from referee.hearing.decision import Chances, sigmoid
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
AROUND = np.arange(-30, 44)  # the frames about an onset that every window holds
LEAST_OVER_ECHO_DB = -11  # anything fainter is what is left of the box's own sound
SPLIT_SERVES_FRAMES = 3 * STRIDE
BEYOND_BELIEF = 1e6  # such a sample is damaged, as is one that is not a number
_VOICE_BANDS = slice(2, None)  # without the rumble


@dataclass(frozen=True)
class Onset:
    at: float
    chance: float  # that a shout begins here, whatever it says
    decibels: float
    over_echo_db: float  # how much louder it is than the box's own sound
    levels: Floats  # decibels at each frame AROUND it
    chances: Chances  # and the chance of an onset near each


@dataclass(frozen=True)
class Window:
    """The latest sound. What it says of onsets and loudness is about half a second old."""

    at: float  # the time of its first sample
    samples: Samples
    decibels: float
    onsets: list[tuple[Onset, Scan, int]]  # each with its frame of the scan

    @property
    def zone_end(self) -> float:
        return _time_of(ZONE.stop, self.at)


class OnsetFinder:
    def __init__(self, echo: EchoCanceller) -> None:
        self._echo = echo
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
        heard, own, worth_a_scan = self._without_echo(at)
        powers = _voice_powers(heard)
        onsets = []
        if worth_a_scan:
            scan, levels = network.trained().scan(network.features(heard)[None]), _levels(powers)
            chances = np.convolve(sigmoid(scan.onsets[0]), [0.5, 1, 1, 1, 0.5], "same")
            for place, chance in self._peaks(scan, chances):
                frame = round(place)
                over_echo = np.inf if own is None else _over_echo(levels, own, frame)
                if over_echo > LEAST_OVER_ECHO_DB:
                    around = frame + AROUND
                    profiles = decibels(powers[around]), chances[around]
                    loudness = body_db(heard[frame:]), over_echo
                    onset = Onset(_time_of(place, at), chance, *loudness, *profiles)
                    onsets.append((onset, scan, frame))
        level = float(decibels(np.sort(powers[ZONE.start : ZONE.stop])[STRIDE // 2]))
        return Window(at, self._samples, level, onsets)

    def _without_echo(self, at: float) -> tuple[Floats, Floats | None, bool]:
        """Subtraction is slow, so a recent one serves while it shows nothing but the box."""
        if not self._echo.heard_between(at, at + len(self._samples) / RATE):
            return self._bands, None, _worth_a_scan(self._bands, None)
        count, heard, own = self._split
        if (age := (self._count - count) // HOP) <= SPLIT_SERVES_FRAMES:
            later = np.minimum(np.arange(WINDOW_FRAMES) + age, WINDOW_FRAMES - 1)
            if not _worth_a_scan(heard[later], own[later]):
                return heard[later], own[later], False
        kept, powers = self._echo.split(self._samples, at)
        heard = self._bands * kept
        self._split = self._count, heard, (own := _levels(powers))
        return heard, own, _worth_a_scan(heard, own)

    def _window_time(self) -> float:
        """By the stamp of the block that is being judged, since the clock may jump after it."""
        first = self._count - len(self._samples)
        while len(self._stamps) > 1 and self._stamps[1][0] <= first + span(ZONE.stop):
            self._stamps.popleft()
        sample, at = self._stamps[0]
        return at + (first - sample) / RATE

    def _peaks(self, scan: Scan, near: Chances) -> Iterator[tuple[float, float]]:
        # Two windows may disagree about a peak at their border, so each looks a little way back.
        for frame in range(ZONE.start - 3, ZONE.stop):
            place = self._count // HOP + frame
            is_peak = near[frame] >= max(LEAST_CHANCE, near[frame - 2 : frame + 3].max())
            if is_peak and place - self._latest >= LEAST_APART:
                self._latest = place
                around = sigmoid(scan.onsets[0, frame - 3 : frame + 4])
                yield frame - 3 + centre(around), min(float(around.sum()), 1)


def body_db(from_onset: Floats) -> float:
    """An Onset's `decibels`, given the bands that follow it."""
    return float(_levels(_voice_powers(from_onset)[:BODY]).max())


def _voice_powers(heard: Floats) -> Floats:
    powers: Floats = heard[:, _VOICE_BANDS].sum(axis=1)
    return powers


def _time_of(frame: float, window_at: float) -> float:
    return window_at + frame * FRAME_S + FRAME / 2 / RATE


def _over_echo(levels: Floats, own: Floats, frame: int) -> float:
    """By how much a sound from this frame tops the box's own, both as it opens and as a whole."""
    stretches = (slice(frame, frame + length) for length in (OPENING, BODY))
    return min(float(levels[one].max() - own[one].max()) for one in stretches)


def _worth_a_scan(heard: Floats, own: Floats | None) -> bool:
    if not _grows(heard):
        return False
    levels = _levels(_voice_powers(heard))
    frames = range(ZONE.start - 3, ZONE.stop + 1, 2)
    return own is None or any(_over_echo(levels, own, f) > LEAST_OVER_ECHO_DB for f in frames)


def _grows(heard: Floats) -> bool:
    parts = heard.reshape(WINDOW_FRAMES // 4, 4, 4, -1).mean(axis=1).sum(axis=2)
    before = parts[(ZONE.start - 12) // 4 : ZONE.stop // 4]
    after = parts[ZONE.start // 4 : (ZONE.stop + 14) // 4].max(axis=0)
    audible = np.maximum(before.min(axis=0), 0.01 * after.max())
    rise = decibels(after) - decibels(audible)
    return bool(rise.max() > LEAST_RISE_DB and decibels(after).max() > QUIETEST_DB)


def _levels(powers: Floats) -> Floats:
    """The decibels of the tenth of a second that ends at each frame."""
    return decibels(np.convolve(powers, np.full(10, 0.1, np.float32))[: len(powers)])


def centre(chances: Chances) -> float:
    """The middle of the likeliest few frames."""
    peak = int(np.convolve(chances, [1, 2, 3, 2, 1], "same").argmax())
    frames = np.arange(max(peak - 2, 0), min(peak + 3, len(chances)))
    return float(np.average(frames, weights=chances[frames]))
