"""Games for the hearing benchmark: single takes, mixed into duels in simulated rooms."""

from dataclasses import dataclass, replace

import numpy as np
import pyroomacoustics
import soxr
from scipy import signal

from models.hearing.acoustics import automatic_gain
from referee.hearing.sound import RATE, excerpt
from referee.hearing.takes import BadTake, cut_take, find_shout
from referee.hearing.voices import Take
from referee.rules.animals import Animal

ANIMALS = 5
TAUGHT_TAKES = 3
TAUGHT_GAIN = 0.05
ALONE, DEAD_HEAT = "alone", "dead heat"
GAPS = [ALONE, DEAD_HEAT, 0.1, 0.1, 0.2, 0.4]
DEAD_HEAT_S = 0.03
DUELS_A_GAP = 10
DUEL_EVERY_S = 3.5
TALK_S = 120
SHOUT_IN_TALK_EVERY_S = 20
VOCAL_NOISES = 0.25  # of the sounds in unbroken talk


@dataclass(frozen=True)
class Shout:
    at: float
    animal: Animal
    player: str
    word: str
    decibels: float


@dataclass(frozen=True)
class Duel:
    gap: float | str
    shouts: list[Shout]


@dataclass(frozen=True)
class Recording:
    samples: np.ndarray
    duels: list[Duel]
    played: tuple = ()  # by the box: (clip, time)


def gain(decibels):
    return 10 ** (decibels / 20)


def levelled(samples):
    """Scaled so that its loudest tenth of a second has a power of 1."""
    powers = signal.fftconvolve(samples**2, np.ones(RATE // 10) / (RATE // 10))
    return samples / np.sqrt(powers.max())


def add(track, samples, at):
    start = round(at * RATE)
    track[start : start + len(samples)] += samples[: max(len(track) - start, 0)]


def usable(takes):
    kept = []
    for take in takes:
        try:
            cut_take(take)
        except BadTake:
            continue
        kept.append(take)
    return kept


class Game:
    """A family who have taught the box five of their sounds, in a room of their own.

    They play with their other takes, or with those in `shouted` if it is given.
    """

    def __init__(self, family, found, seed, shouted=None, animals=ANIMALS):
        self.rng = rng = np.random.default_rng(seed)
        self.talk, self.noises, self.vocal_noises = found.talk, found.noises, found.vocal_noises
        self.players = list(family)
        words = sorted(set.intersection(*map(set, family.values())))
        chosen = [str(word) for word in rng.permutation(words)[:animals]]
        self.words = dict(zip(Animal, chosen, strict=False))
        self.other_words = [
            take
            for sounds in family.values()
            for word, takes in sounds.items()
            if word not in chosen
            for take in takes
        ]
        *seats, self.talker, self.table = self._room(len(family) + 2)
        self.seats = dict(zip(family, seats, strict=True))
        self.takes, self.untaught = [], {}
        for player, sounds in family.items():
            for animal, word in self.words.items():
                takes = usable(sounds[word][n] for n in rng.permutation(len(sounds[word])))
                taught = min(TAUGHT_TAKES, len(takes) - (shouted is None))
                others = usable(shouted[player][word]) if shouted else takes[taught:]
                self.untaught[player, animal] = others
                # Every other family teaches from their seats, and the rest close to a microphone.
                seat = self.seats[player] if seed % 2 else np.ones(1)
                for take in takes[:taught]:
                    heard = signal.fftconvolve(levelled(take), seat).astype(np.float32)
                    self.takes.append(Take(player, animal, cut_take(TAUGHT_GAIN * heard)))

    def _room(self, seats):
        """Impulse responses from around a table, each starting with its direct sound."""
        rng = self.rng
        size = rng.uniform([3.5, 3, 2.4], [6.5, 5, 3])
        absorption, order = pyroomacoustics.inverse_sabine(rng.uniform(0.25, 0.6), size)
        walls = pyroomacoustics.Material(absorption)
        room = pyroomacoustics.ShoeBox(size, RATE, materials=walls, max_order=min(order, 30))
        box = np.array([*size[:2] / 2 + rng.uniform(-0.3, 0.3, 2), 0.8])
        room.add_microphone(box)
        for angle in rng.uniform(0, 2 * np.pi, seats):
            reach = rng.uniform(0.4, 1)
            room.add_source(box + np.array([reach * np.cos(angle), reach * np.sin(angle), 0.35]))
        room.compute_rir()
        direct = [np.argmax(np.abs(one) > np.abs(one).max() / 2) for one in room.rir[0]]
        responses = [one[start - 8 :] for one, start in zip(room.rir[0], direct, strict=True)]
        return [response / np.linalg.norm(response) for response in responses]

    def duels(self, firsts=None):
        """`firsts` limits the first shouts to some (player, animal)."""
        rng = self.rng
        gaps = GAPS * DUELS_A_GAP
        track = np.zeros(round((len(gaps) + 1) * DUEL_EVERY_S * RATE))
        duels = []
        for n in rng.permutation(len(gaps)):
            at = (len(duels) + 0.6) * DUEL_EVERY_S + rng.uniform(0, 0.1)
            duels.append(self._duel(track, gaps[n], at, firsts))
            if rng.random() < 0.3:
                add(track, self._slap(), at - rng.uniform(0, 0.25))
            if rng.random() < 0.3:
                add(track, self._remark(-rng.uniform(12, 22))[: 2 * RATE], at - rng.uniform(0, 1))
            if rng.random() < 0.15:
                stretch = track[round((at - 0.3) * RATE) :][: 2 * RATE]
                limit = np.abs(stretch).max() * gain(-rng.uniform(3, 9))
                np.clip(stretch, -limit, limit, out=stretch)
        return self._recorded(track, duels)

    def chatter(self, with_shouts, loudness=None):
        """Talk, coughs and screams that never pause for long, 5 to 15 dB below the shouts."""
        track = np.zeros(TALK_S * RATE)
        times = range(2, TALK_S, SHOUT_IN_TALK_EVERY_S) if with_shouts else []
        duels = [self._duel(track, ALONE, at) for at in times]
        self._talk(track, 3.0, 5, 15, VOCAL_NOISES)
        return self._recorded(track, duels, loudness)

    def television(self):
        """Lone shouts over unbroken talk 8 to 14 dB below them, through automatic gain."""
        track = np.zeros(TALK_S // 2 * RATE)
        duels = [self._duel(track, ALONE, at) for at in range(4, TALK_S // 2 - 2, 4)]
        self._talk(track, 0, 8, 14, 0)
        return Recording(automatic_gain(self._recorded(track, duels).samples), duels)

    def _talk(self, track, at, least_db, most_db, vocal_noises):
        rng = self.rng
        while at < len(track) / RATE:
            pool = self.vocal_noises if rng.random() < vocal_noises else None
            remark = self._remark(-rng.uniform(least_db, most_db), pool)
            add(track, remark, at)
            at += len(remark) / RATE + rng.uniform(-0.4, 0.2)

    def over_the_box(self, clips):
        """The box plays its clips; half of them are shouted over."""
        rng = self.rng
        track, played, duels = np.zeros(RATE * (4 * len(clips) + 2)), [], []
        for n, clip in enumerate(clips):
            at = 2 + 4 * n
            played.append((clip, at))
            strained = np.tanh(1.2 * clip / np.abs(clip).max())  # a small speaker distorts
            heard = signal.fftconvolve(levelled(strained), self.table) * gain(rng.uniform(-6, 6))
            late = rng.uniform(0.01, 0.25)
            add(track, heard, at + late)
            if n % 2:
                duels.append(self._duel(track, ALONE, at + late + rng.random() * len(clip) / RATE))
        return replace(self._recorded(track, duels), played=tuple(played))

    def _duel(self, track, gap, at, firsts=None):
        rng = self.rng
        delays = {ALONE: [0], DEAD_HEAT: [0, rng.uniform(0, DEAD_HEAT_S)]}.get(gap, [0, gap])
        players = [self.players[n] for n in rng.permutation(len(self.players))] * 2
        animals = [list(self.words)[n] for n in rng.permutation(len(self.words))]
        if firsts:
            player, animal = firsts[rng.integers(len(firsts))]
            players = [player, *(other for other in players if other != player)]
            animals = [animal, *(other for other in animals if other != animal)]
        lead_db = rng.uniform(-8, 8)
        parts = zip(delays, animals, players, [lead_db / 2, -lead_db / 2], strict=False)
        shouts = [Shout(at + late, a, who, self.words[a], db) for late, a, who, db in parts]
        for shout in shouts:
            takes = self.untaught[shout.player, shout.animal]
            take = takes[rng.integers(len(takes))]
            if rng.random() < 0.5:  # excited: higher and faster
                take = soxr.resample(take, RATE * rng.uniform(1, 1.12), RATE)
            heard = signal.fftconvolve(levelled(take), self.seats[shout.player])
            add(track, heard * gain(shout.decibels), shout.at - find_shout(take)[0] / RATE)
        return Duel(gap, shouts)

    def _remark(self, decibels, pool=None):
        """One time in five, a player says one of their words that is no animal's."""
        rng = self.rng
        pool = pool or (self.other_words if self.other_words and rng.random() < 0.2 else self.talk)
        remark = levelled(pool[rng.integers(len(pool))])
        return signal.fftconvolve(remark, self.talker) * gain(decibels)

    def _slap(self):
        rng = self.rng
        times = np.arange(RATE // 8) / RATE
        burst = rng.standard_normal(len(times)) * np.exp(-times / rng.uniform(0.004, 0.015))
        burst = signal.lfilter(*signal.butter(1, rng.uniform(500, 6000), fs=RATE), burst)
        return signal.fftconvolve(levelled(burst), self.table) * gain(rng.uniform(-10, 3))

    def _recorded(self, track, duels, loudness=None):
        """With the room's noise, and by default at a level that the box has not been told."""
        rng = self.rng
        hum = signal.lfilter([1], [1, -0.9], rng.standard_normal(len(track)))
        track += hum / hum.std() * gain(-rng.uniform(30, 45))
        for at in range(0, len(track) // RATE, 15) if self.noises else []:
            noise = self.noises[rng.integers(len(self.noises))]
            noise = levelled(excerpt(noise, rng.integers(len(noise) - 4 * RATE), 4 * RATE))
            add(track, noise * gain(-rng.uniform(15, 30)), at)
        loudness = loudness or gain(-rng.uniform(0, 30)) / np.abs(track).max()
        return Recording((track * loudness).astype(np.float32), duels)
