"""Games for the array benchmark: single takes, mixed into duels at a table."""

from dataclasses import dataclass, field

import numpy as np
from scipy import signal

from models.direction.onsets import from_onset
from referee.hearing.sound import RATE
from referee.hearing.takes import find_shout
from referee.rules.animals import Animal
from tests.benchmarks.arrays_rooms import LEAD

ALONE, DEAD_HEAT = "alone", "dead heat"
GAPS = [ALONE, DEAD_HEAT, 0.12, 0.12, 0.2, 0.3, 0.45]
DEAD_HEAT_S = 0.03
DUELS_A_GAP = 4
DUEL_EVERY_S = 3.5
SPREAD_DB = 6
TALK_S = 90
LOUDNESS = 0.03


@dataclass(frozen=True)
class Shout:
    at: float
    player: str
    animal: Animal
    decibels: float


@dataclass(frozen=True)
class Duel:
    gap: float | str
    shouts: list[Shout]


@dataclass(frozen=True)
class Recording:
    samples: np.ndarray  # [frames, channels]
    duels: list[Duel]
    played: list = field(default_factory=list)  # (clip, time), by the box's own speaker


def gain(decibels):
    return 10 ** (decibels / 20)


def levelled(samples):
    """Scaled so that its loudest tenth of a second has a power of 1."""
    energy = np.cumsum(np.pad(samples, (1, RATE // 10)) ** 2, dtype=np.float64)
    return samples / np.sqrt((energy[RATE // 10 :] - energy[: -RATE // 10]).max() * 10 / RATE)


class Game:
    """`voices` holds a list of takes for each animal, for each voice. Seats share the voices."""

    def __init__(self, table, voices, talk, seed):
        self.rng = np.random.default_rng(seed)
        self.table, self.talk = table, talk
        self.players = [f"seat {n + 1}" for n in range(len(table.seats))]
        self.animals = dict(zip(self.players, Animal, strict=False))
        self.takes = {
            player: dict(zip(Animal, voices[n % len(voices)], strict=False))
            for n, player in enumerate(self.players)
        }
        self.noise_db = -self.rng.uniform(30, 45)

    def roll_call(self):
        """Each player's own animal, cut loosely or tightly."""
        files = {}
        for player in self.players:
            take, loose = self.takes[player][self.animals[player]][0], self.rng.integers(2)
            start, end = find_shout(take)
            track = self._track((end - start) / RATE + 0.05 + loose)
            self._add(track, take, self._seat(player)[0], 0, 0.4 * loose - start / RATE)
            files[player] = self._recorded(track)
        return files

    def duels(self, rowdy=False):
        rng, gaps = self.rng, GAPS * DUELS_A_GAP
        track, duels = self._track(len(gaps) * DUEL_EVERY_S + 1), []
        for n in rng.permutation(len(gaps)):
            at = len(duels) * DUEL_EVERY_S + rng.uniform(1.2, 1.3)
            duels.append(self._duel(track, gaps[n], at))
            if rowdy and rng.random() < 0.5:
                slapped = at - rng.uniform(0, 0.25)
                self._add(track, self._slap(), self._anyone(), rng.uniform(-10, 3), slapped)
            if rowdy and rng.random() < 0.5:
                remark, said = self._pick(self.talk)[: 2 * RATE], at - rng.uniform(0, 1)
                self._add(track, remark, self._anyone(), -rng.uniform(10, 22), said)
            if rowdy and rng.random() < 0.25:
                stretch = track[round((at - 0.3) * RATE) :][: 2 * RATE]
                limit = np.abs(stretch).max() * gain(-rng.uniform(3, 9))
                np.clip(stretch, -limit, limit, out=stretch)
        return Recording(self._recorded(track), duels)

    def chatter(self, with_duels=False, talk=None):
        """Talk from the seats that never pauses for long, 5 to 15 dB below the roll call."""
        rng, track, at = self.rng, self._track(TALK_S), 0.5
        times = range(4, TALK_S - 2, 7) if with_duels else []
        duels = [self._duel(track, self._pick(GAPS[2:]), at) for at in times]
        while at < TALK_S:
            remark = self._pick(talk or self.talk)
            self._add(track, remark, self._anyone(), -rng.uniform(5, 15), at)
            at += max(len(remark) / RATE + rng.uniform(-0.4, 0.2), 0.3)
        return Recording(self._recorded(track), duels)

    def over_the_box(self, clips):
        """The box plays its clips up to 12 dB louder than a shout; half have a duel over them."""
        rng, track, played, duels = self.rng, self._track(4 * len(clips) + 2), [], []
        for n, clip in enumerate(clips):
            at, late = 1 + 4 * n, rng.uniform(0.01, 0.25)
            played.append((clip, at))
            strained = np.tanh(1.2 * clip / np.abs(clip).max())  # a small speaker distorts
            self._add(track, strained, self.table.speaker, rng.uniform(-6, 12), at + late)
            if n % 2:
                during = at + late + rng.random() * len(clip) / RATE
                duels.append(self._duel(track, self._pick(GAPS[2:]), during))
        return Recording(self._recorded(track), duels, played)

    def _duel(self, track, gap, at):
        rng, shouts = self.rng, []
        delays = {ALONE: [0], DEAD_HEAT: [0, rng.uniform(0, DEAD_HEAT_S)]}.get(gap, [0, gap])
        pair = [self.players[n] for n in rng.permutation(len(self.players))[:2]]
        for delay, player, opponent in zip(delays, pair, pair[::-1], strict=False):
            shout = Shout(
                at + delay, player, self.animals[opponent], rng.uniform(-1, 1) * SPREAD_DB
            )
            takes = self.takes[player][shout.animal]
            take = self._pick(takes[3:] or takes[-1:])  # the first three may have been taught
            take, begins = from_onset(take, RATE // 20), shout.at - 1 / 20
            self._add(track, take, self._pick(self._seat(player)), shout.decibels, begins)
            shouts.append(shout)
        return Duel(gap, shouts)

    def _slap(self):
        rng, times = self.rng, np.arange(RATE // 8) / RATE
        burst = rng.standard_normal(len(times)) * np.exp(-times / rng.uniform(0.004, 0.015))
        return signal.lfilter(*signal.butter(1, rng.uniform(500, 6000), fs=RATE), burst)

    def _add(self, track, sound, response, decibels, at):
        dry = (levelled(sound) * gain(decibels)).astype(np.float32)
        heard, start = signal.fftconvolve(dry[:, None], response, axes=0), round(at * RATE) - LEAD
        heard = heard[max(-start, 0) : max(len(track) - start, 0)]
        track[max(start, 0) :][: len(heard)] += heard

    def _track(self, seconds):
        return np.zeros((round(seconds * RATE), self.table.channels), np.float32)

    def _recorded(self, track):
        white = self.rng.standard_normal((min(len(track), 5 * RATE), track.shape[1]))
        hum = signal.lfilter([1], [1, -0.9], white, axis=0)
        hum = (hum / hum.std() * gain(self.noise_db)).astype(np.float32)
        return LOUDNESS * (track + np.resize(hum, track.shape))

    def _seat(self, player):
        return self.table.seats[self.players.index(player)]

    def _anyone(self):
        return self._pick(self._pick(self.table.seats))

    def _pick(self, items):
        return items[self.rng.integers(len(items))]
