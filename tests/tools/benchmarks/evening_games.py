"""Games for the evening benchmark: single recordings, mixed into duels at a table."""

from dataclasses import dataclass, field

import numpy as np
import soundfile
import soxr
from scipy import signal

from models.hearing.acoustics import gain, levelled
from models.hearing.corpus import MARGIN
from models.hearing.families import Player, doubled, outbursts
from referee.hearing.sound import RATE
from referee.language import about
from referee.rules.animals import Animal
from tests.tools.benchmarks.evening_tables import LEAD

ANIMALS = [Animal.COW, Animal.PIG, Animal.DUCK, Animal.CAT, Animal.DOG]  # as the box hands them out
TURNS, TURN_S, QUIET_TURN_S = 25, 12, 4
SPREAD_DB = 5
DEAD_HEAT_S = 0.03
ROLL_CALL_DB = -30  # against full scale


@dataclass(frozen=True)
class Shout:
    at: float
    player: str
    animal: Animal
    decibels: float


@dataclass(frozen=True)
class Recording:
    samples: np.ndarray  # [frames, channels]
    duels: list[list[Shout]]
    played: list = field(default_factory=list)  # (clip, time), by the box's own speaker


def own_voices(corpus, count, rng):
    """Bursts stand for the calls, and the same people's other bursts are their laughs and cries."""
    players = []
    for n in rng.permutation(len(corpus.callers))[:count]:
        speaker = corpus.callers[n]
        labels = rng.permutation(speaker.calls[: len(ANIMALS)]).tolist()
        calls = {
            animal: speaker.sounds[label] for animal, label in zip(ANIMALS, labels, strict=True)
        }
        players.append(Player(calls, *outbursts(speaker, labels), rng))
    return players


def words(corpus, count, rng):
    """Words stand for the calls, two of them said twice. The outbursts are other people's."""
    labels, players = rng.permutation(corpus.words[0].calls)[: len(ANIMALS)], []
    for n in np.resize(rng.permutation(len(corpus.words)), count):
        takes = [corpus.words[n].sounds[label] for label in labels]
        takes[:2] = [[doubled(take, rng) for take in own] for own in takes[:2]]
        laughing = corpus.bursts[rng.integers(len(corpus.bursts))]
        players.append(Player(dict(zip(ANIMALS, takes, strict=True)), *outbursts(laughing), rng))
    return players


class Game:
    def __init__(self, table, family, corpus, coughs, seed):
        self.rng = np.random.default_rng(seed)
        self.table, self.talk, self.coughs = table, corpus.talk, coughs or corpus.sneezes
        self.names = [f"seat {n + 1}" for n in range(len(table.seats))]
        self.animals = dict(zip(self.names, ANIMALS, strict=False))
        self.players = dict(zip(self.names, family(corpus, len(self.names), self.rng), strict=True))
        self.seats = dict(zip(self.names, table.seats, strict=True))
        self.noise_db = -self.rng.uniform(35, 45)

    def roll_call(self):
        """Each player's shout of each animal in play, with their head held still."""
        files = {}
        for name, player in self.players.items():
            for animal in self.animals.values():
                take = player.at_roll_call(animal)
                track = self._track(len(take) / RATE + 1)
                self._add(track, take, self.seats[name][0], self.rng.uniform(-2, 2), 0.4)
                files.setdefault(name, {})[animal] = self._recorded(track)
        return files

    def lively(self, louder_db=0, gain_db=0, box_speaks=False, swap_after=TURNS, turns=TURNS):
        rng, track, duels, played = self.rng, self._track(turns * TURN_S), [], []
        for turn in range(turns):
            if turn == swap_after:
                seats = list(self.seats.values())
                self.seats = dict(zip(self.names, seats[1:] + seats[:1], strict=True))
            at = turn * TURN_S + rng.uniform(4, 5)
            duels.append(
                self._duel(track, at, rng.uniform(0.1, 0.7) if rng.random() < 0.75 else None)
            )
            if rng.random() < 2 / 3:
                for name in rng.permutation(self.names)[: rng.integers(1, 4)]:
                    burst = self.players[name].outburst()
                    self._say(track, burst, name, rng.uniform(-8, 2), at + rng.uniform(1.2, 5))
            if rng.random() < 1 / 2:
                remark, name = self._pick(self.talk), self._pick(self.names)
                before_s = len(remark) / RATE * rng.uniform(0.8, 1) + rng.uniform(0, 1.5)
                self._say(track, remark, name, -rng.uniform(3, 15), at - before_s)
            if rng.random() < 1 / 5:
                cough, name = self._pick(self.coughs), self._pick(self.names)
                self._say(track, cough, name, rng.uniform(-8, 2), at - rng.uniform(0.8, 3))
            for begins in (at + 0.8, at - rng.uniform(0, 1.5))[
                : box_speaks * rng.choice([1, 1, 2])
            ]:
                played.append((clip := self._announcement(), begins))
                strained = np.tanh(1.2 * clip / np.abs(clip).max())  # a small speaker distorts
                late_s = MARGIN / RATE + rng.uniform(0.01, 0.25)
                self._add(track, strained, self.table.speaker, rng.uniform(-6, 10), begins + late_s)
        return Recording(self._recorded(track * gain(louder_db)) * gain(gain_db), duels, played)

    def quiet(self):
        """Silence between duels, of which one in five is a dead heat."""
        rng, track, duels = self.rng, self._track(2 * TURNS * QUIET_TURN_S + 1), []
        for turn in range(2 * TURNS):
            gap = rng.uniform(0.12, 0.45) if turn % 5 else rng.uniform(0, DEAD_HEAT_S)
            duels.append(self._duel(track, turn * QUIET_TURN_S + rng.uniform(1, 1.2), gap))
        return Recording(self._recorded(track), duels)

    def _duel(self, track, at, gap):
        rng, shouts = self.rng, []
        pair = rng.permutation(self.names)[:2].tolist()
        for delay, name, opponent in zip([0, gap], pair, pair[::-1], strict=True):
            if delay is not None:
                shout = Shout(
                    at + delay, name, self.animals[opponent], rng.uniform(-1, 1) * SPREAD_DB
                )
                self._say(
                    track, self.players[name].shout(shout.animal), name, shout.decibels, shout.at
                )
                shouts.append(shout)
        return shouts

    def _announcement(self):
        clips = sorted((about.FOLDERS / "en" / "clips").glob("*.ogg"))
        samples, rate = soundfile.read(self._pick(clips), dtype="float32")
        return soxr.resample(samples, rate, RATE)

    def _say(self, track, sound, name, decibels, at):
        self._add(track, sound, self._pick(self.seats[name]), decibels, at)

    def _add(self, track, sound, response, decibels, at):
        heard = signal.fftconvolve(levelled(sound, decibels)[:, None], response, axes=0)
        start = round(at * RATE) - MARGIN - LEAD
        heard = heard[max(-start, 0) : max(len(track) - start, 0)]
        track[max(start, 0) :][: len(heard)] += heard

    def _track(self, seconds):
        return np.zeros((round(seconds * RATE), self.table.channels), np.float32)

    def _recorded(self, track):
        white = self.rng.standard_normal((min(len(track), 5 * RATE), track.shape[1]))
        hum = signal.lfilter([1], [1, -0.9], white, axis=0)
        hum = (hum / hum.std() * gain(self.noise_db)).astype(np.float32)
        return gain(ROLL_CALL_DB) * (track + np.resize(hum, track.shape))

    def _pick(self, items):
        return items[self.rng.integers(len(items))]
