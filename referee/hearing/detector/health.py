"""Watching every channel for a broken microphone, which is then left out or put right."""

from collections import deque
from collections.abc import Collection
from enum import Enum

import numpy as np

from referee.hearing.detector.direction.signature import LONGEST_DELAY
from referee.hearing.detector.sound import (
    FRAME,
    RATE,
    SILENCE,
    Block,
    Floats,
    decibels,
    power,
    spectra,
    undamaged,
)
from referee.messages import _

Signs = tuple[int, ...]  # for each channel: 1, -1 if it is reversed, or 0 to leave it out

TICK = 1024  # samples
APART_DB, AGREEING_DB = 18, 9  # from the other channels; a head between two makes less than this
APART_TICKS = 4  # in a row, which is soon enough to hear a shout again without that channel
DEAD_DB = -110  # below one step of a 16-bit microphone
LOUD_DB = 12  # over the room
SWING_DB, STEADY_TICKS = 5, 24  # a voice swings by more than this, and sooner; noise does not
WATCHED_TICKS = round(4 * RATE / TICK)
HEALED_TICKS = 40  # loud ones, in which a channel that was left out agrees with the others again
HOLE, HOLES, OVER_HOLE = 32, 3, 2e-4  # so many zeros, so often, while others swing by so much
POLARITY_BINS = slice(6, 160)
POLARITY_MEMORY, CLEARLY, LEAST_PEAK = 0.7, 1.4, 0.3
TOLD_AFTER_TICKS = 16


class ChannelFault(Enum):
    SILENT = _("it is silent")
    NOISY = _("it gives only noise")
    DROPOUTS = _("its sound keeps dropping out")
    REVERSED = _("it is wired backwards")


class ChannelWatch:
    def __init__(self, channels: int) -> None:
        self.channels = channels
        self.signs: Signs = (1,) * channels
        self.faults: dict[int, ChannelFault] = {}  # those that are certain enough to tell of
        self._spare = np.zeros((0, channels), np.float32)
        self._levels: deque[Floats] = deque(maxlen=WATCHED_TICKS)
        self._holes: deque[Floats] = deque(maxlen=WATCHED_TICKS)
        self._left_out: dict[int, ChannelFault] = {}
        self._apart, self._agreeing = np.zeros((2, channels), int)  # ticks
        self._cross = np.zeros((channels, channels, FRAME // 2 + 1), np.complex64)
        self._is_a_guess = False  # which of two is broken
        self._polarity = np.ones(channels, int)
        self.suspected, self._for_ticks = self.faults, 0

    def faults_among(self, used: Collection[int]) -> dict[int, ChannelFault]:
        """On a card with over four channels, some are no microphones and may well be silent."""
        return {n: fault for n, fault in self.faults.items() if self.channels <= 4 or n in used}

    def feed(self, block: Block) -> Signs:
        waiting = np.concatenate([self._spare, block]) if self.channels > 1 else self._spare
        whole = len(waiting) // TICK * TICK
        self._spare = waiting[whole:]
        for tick in undamaged(waiting[:whole]).reshape(-1, TICK, self.channels):
            self._watch(np.ascontiguousarray(tick.T))
        return self.signs

    def _watch(self, tick: Floats) -> None:
        """`tick` is [channel, sample]."""
        self._levels.append(levels := np.maximum(decibels(tick.var(axis=1)), DEAD_DB - APART_DB))
        history = np.array(self._levels)
        over_room = levels - history.min(axis=0)
        good = [n for n in range(self.channels) if n not in self._left_out]
        is_loud = bool(np.median(over_room[good]) > LOUD_DB)
        self._compare(history, is_loud)
        self._count_holes(tick)
        good = [n for n in range(self.channels) if n not in self._left_out]
        if is_loud and len(good) > 1:
            self._check_polarity(tick, good)
        self.signs = tuple(int(sign) * (n in good) for n, sign in enumerate(self._polarity))
        faults = {n: ChannelFault.REVERSED for n in good if self.signs[n] < 0} | self._left_out
        self._for_ticks = (self._for_ticks + 1) * (faults == self.suspected)
        self.suspected = faults
        if not (self._is_a_guess and self._left_out) and self._for_ticks >= TOLD_AFTER_TICKS:
            self.faults = faults

    def _compare(self, history: Floats, is_loud: bool) -> None:
        """Leaves out whatever is far from the usual channel."""
        levels = history[-1]
        live = [n for n in range(self.channels) if n not in self._left_out and levels[n] > DEAD_DB]
        live = sorted(live or [int(levels.argmax())], key=levels.__getitem__)
        usual = live[(len(live) - 1) // 2]
        off = levels - levels[usual]
        self._apart = (self._apart + 1) * (np.abs(off) > APART_DB)
        self._agreeing += is_loud * (np.abs(off) < AGREEING_DB)
        self._agreeing *= self._apart == 0
        for n in range(self.channels):
            if self._apart[n] >= APART_TICKS and len(live) < 3 and levels.min() > DEAD_DB:
                self._choose(history, *sorted([n, usual], key=levels.__getitem__))
            elif self._apart[n] >= APART_TICKS:
                self._left_out.setdefault(
                    n, ChannelFault.NOISY if off[n] > 0 else ChannelFault.SILENT
                )
            elif self._agreeing[n] > HEALED_TICKS:
                self._left_out.pop(n, None)

    def _choose(self, history: Floats, softer: int, louder: int) -> None:
        """Two that differ have no majority, but a working microphone rises and falls."""
        is_silent = np.ptp(history[1 - self._apart.max() :, louder]) > SWING_DB
        is_noisy = not is_silent and np.ptp(history[:, softer]) > LOUD_DB
        if ((is_silent or is_noisy) and self._is_a_guess) or not {
            softer,
            louder,
        } & self._left_out.keys():
            self._left_out.pop(louder if is_silent else softer, None)
            self._left_out |= (
                {softer: ChannelFault.SILENT} if is_silent else {louder: ChannelFault.NOISY}
            )
            self._is_a_guess = not is_silent and not (is_noisy and self._apart.max() > STEADY_TICKS)

    def _count_holes(self, tick: Floats) -> None:
        sizes = np.abs(tick).reshape(self.channels, -1, HOLE).max(axis=2)
        is_hole = (sizes == 0) & (sizes.max(axis=0) > OVER_HOLE)
        self._holes.append(holed := is_hole.any(axis=1) & sizes.any(axis=1))
        if holed.any():
            self._agreeing[holed] = 0
            for n in np.flatnonzero(np.sum(self._holes, axis=0) >= HOLES).tolist():
                if len(self._left_out.keys() | {n}) < self.channels:
                    self._left_out[n] = ChannelFault.DROPOUTS

    def _check_polarity(self, tick: Floats, good: list[int]) -> None:
        """Neighbours' GCC-PHAT has a trough in place of its peak if one of them is reversed."""
        heard = spectra(tick[good].T, FRAME, FRAME // 2)[..., POLARITY_BINS]
        powers = power(heard).mean(axis=0)
        weights = powers > 1e-3 * powers.max()
        phases = heard * weights / np.sqrt(power(heard) + SILENCE)
        pairs = good[:-1], good[1:]
        cross = self._cross[pairs] * POLARITY_MEMORY
        share = (1 - POLARITY_MEMORY) / max(weights.sum(), 1)
        cross[:, POLARITY_BINS] += share * (phases[:-1] * phases[1:].conj()).sum(axis=1)
        self._cross[pairs] = cross
        lags = np.arange(-LONGEST_DELAY, LONGEST_DELAY + 1)
        fits = np.fft.irfft(cross, 2 * FRAME)[:, lags] * FRAME
        alike = self._polarity[pairs[0]] * self._polarity[pairs[1]]
        agreeing, opposing = (
            (fits * alike[:, None]).max(axis=1),
            (-fits * alike[:, None]).max(axis=1),
        )
        alike *= np.where(opposing > np.maximum(CLEARLY * agreeing, LEAST_PEAK), -1, 1)
        signs = np.cumprod([1, *alike])
        self._polarity[good] = signs if signs.sum() >= 0 else -signs
