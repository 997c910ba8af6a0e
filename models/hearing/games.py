"""Simulated games in voices that the network never heard, for the decision to be fitted to."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from scipy import fft, signal

from models.hearing import acoustics
from models.hearing.acoustics import ECHO, gain, sped_up
from models.hearing.acting import acted_family
from models.hearing.batches import pick
from models.hearing.corpus import CALM_TAKES, PLAYERS, Corpus
from referee.hearing.sound import RATE, Samples, excerpt
from referee.hearing.takes import BadTake, cut_take, find_shout
from referee.hearing.voices import Take
from referee.rules.animals import Animal

KINDS = {
    "real": 0.25,
    "stretched": 0.24,
    "excited": 0.14,
    "spliced": 0.17,
    "wild": 0.1,
    "acted": 0.03,
    "invented": 0.03,
    "espeak": 0.04,
}
ANIMALS = {2: 0.13, 3: 0.17, 4: 0.17, 5: 0.43, 7: 0.06, 10: 0.04}
# From the first shout to the answer, in seconds. Between the first two, either ruling is fair.
GAPS = {(0, 0.04): 0.14, (0.085, 0.13): 0.23, (0.13, 0.25): 0.2, (0.25, 0.6): 0.23, (): 0.2}
NO_ANIMAL = 0.03  # the share of shouts
TWINS = 0.15  # the share of families in which two players sound the same
TAUGHT_GAIN = 0.03


@dataclass(frozen=True)
class Shout:
    at: float
    animal: Animal | None
    player: str


@dataclass
class Recording:
    samples: Samples
    duels: list[list[Shout]] = field(default_factory=list)
    played: list[tuple[Samples, float]] = field(default_factory=list)  # by the box


class Game:
    """A family in a room. Levels are in decibels from their usual shout."""

    def __init__(self, corpus: Corpus, seed: int) -> None:
        self.corpus, self.rng = corpus, np.random.default_rng(seed)
        rng = self.rng
        self.kind = pick(rng, KINDS)
        self._choose_voices()
        microphone = acoustics.microphone(rng)
        *seats, self._talker, self._table = (
            fft.irfft(seat * microphone)[:ECHO] for seat in acoustics.room(rng)
        )
        self._seats = {name: (2 * seats)[2 * n : 2 * n + 2] for n, name in enumerate(self._voices)}
        self._excitement = rng.choice([0.02, 0.06, 0.14])
        self._teach()
        # Shouts are a little louder than takes, unless the box has been moved or its gain changed.
        moved = rng.random() < 0.4
        self._gain = TAUGHT_GAIN * gain(rng.uniform(-25, 12) if moved else rng.normal(1, 2.5))

    def _any_of(self, things):
        return things[self.rng.integers(len(things))]

    def _choose_voices(self) -> None:
        """Each player's takes of each animal, and of two sounds that are no animal's."""
        rng, kind = self.rng, self.kind
        family = self._any_of(self.corpus.families["real" if kind == "stretched" else kind])
        sounds = rng.permutation(len(family[0]))[: pick(rng, ANIMALS) + 2]
        self.animals = list(Animal)[: len(sounds) - 2]
        order = np.arange if kind == "excited" else rng.permutation
        self._voices = {}
        for player in rng.permutation(len(family))[: rng.choice([2, PLAYERS, PLAYERS])]:
            speed = rng.lognormal(0.05, 0.1)
            self._voices[f"player {player}"] = latest = {
                n: [sped_up(its[take], speed) for take in order(len(its))]
                for n, its in enumerate(family[player][sound] for sound in sounds)
            }
        if rng.random() < TWINS:
            speed = rng.lognormal(0, rng.choice([0.002, 0.03]))
            self._voices["twin"] = {
                n: [sped_up(take, speed) for take in takes] for n, takes in latest.items()
            }
        if kind == "stretched":
            self._voices = acted_family(self._voices, rng.integers(2**32))

    def _teach(self) -> None:
        rng = self.rng
        repeats = rng.choice([1, 2, CALM_TAKES], p=[0.04, 0.08, 0.88])
        missing, at_seats = rng.choice([0, 0.25, 0.9], p=[0.55, 0.36, 0.09]), rng.random() < 0.5
        close = fft.irfft(acoustics.tone(rng, 2))[:64]
        names, self.takes = list(self._voices), []
        teachers = names[:-1] if rng.random() < 0.08 else names
        for sound, animal in enumerate(self.animals):
            here = [name for name in teachers if rng.random() >= missing]
            for name in here or [self._any_of(teachers)]:
                own = self._voices[name][sound]
                for _ in range(min(repeats, len(own) - 1)):
                    heard = _heard(own.pop(0), self._seats[name][0] if at_seats else close)
                    heard = np.pad(heard * gain(rng.normal(0, 2)), RATE // 5)
                    heard += rng.normal(0, gain(rng.uniform(-65, -40)), len(heard))
                    try:
                        self.takes.append(Take(name, animal, cut_take(TAUGHT_GAIN * heard)))
                    except BadTake:
                        continue
        # `referee listen` is not told who is at the table, so it knows only of those who taught.
        self.players = teachers if rng.random() < 0.25 else names

    def recordings(self) -> Iterator[Recording]:
        rng = self.rng
        yield self._play()
        for _ in range(2):
            yield self._unbroken_talk()
        for _ in range(5):  # duels with next to nothing heard before them
            recording = Recording(np.zeros(3 * RATE, np.float32))
            self._duel(recording, 1)
            yield self._recorded(recording, start=1 - rng.choice([0, 0.2, 0.5, 1]))

    def _play(self) -> Recording:
        rng, recording = self.rng, Recording(np.zeros(60 * RATE, np.float32))
        at, announces = rng.uniform(0.5, 2), rng.random() < 0.12
        while at < 57:
            ends = self._duel(recording, at)
            if rng.random() < 0.2:  # the winner crows
                self._remark(recording, ends + rng.uniform(0, 0.8), -rng.uniform(5, 18))
            if announces:
                self._announce(recording, at + rng.uniform(0.7, 1.5))
            soon = rng.random() < 0.1  # though never before the rules would have closed the duel
            at = max(ends + 0.3, at + (rng.uniform(1.7, 2.5) if soon else rng.uniform(2.3, 4.2)))
        return self._recorded(recording)

    def _unbroken_talk(self) -> Recording:
        rng, recording = self.rng, Recording(np.zeros(30 * RATE, np.float32))
        levelled = rng.random() < 0.25
        at = rng.uniform(1, 6) if levelled or rng.random() < 0.55 else rng.uniform(10, 80)
        while at < 27:
            self._duel(recording, at)
            at += rng.uniform(3, 8) if levelled else rng.uniform(4, 25)
        at, usual = rng.uniform(0, 3), -rng.uniform(8, 14)
        pause = rng.choice([0.2, 0.2, 1.5])
        while at < 29:
            at = self._remark(recording, at, usual + rng.uniform(-5, 5)) + rng.uniform(-0.3, pause)
        recording = self._recorded(recording)
        if levelled:
            times = rng.uniform([0.005, 0.2], [0.1, 2])
            recording.samples = acoustics.automatic_gain(recording.samples, *times)
        return recording

    def _duel(self, recording: Recording, at: float) -> float:
        """Gives the time at which it has died away."""
        rng, gap = self.rng, pick(self.rng, GAPS)
        starts = [at, at + rng.uniform(*gap)] if gap else [at]
        count = len(self.animals)
        shares = np.array([(1 - NO_ANIMAL) / count] * count + [NO_ANIMAL / 2] * 2)
        sounds = rng.choice(len(shares), len(starts), replace=False, p=shares)
        shouts, ends = [], at
        for start, sound, name in zip(
            starts, sounds, rng.permutation(list(self._voices)), strict=False
        ):
            speed = np.exp(rng.uniform(-0.3, 1) * self._excitement)
            take = sped_up(self._any_of(self._voices[name][sound]), speed)
            first = find_shout(take)[0]
            heard = gain(rng.uniform(-5, 5)) * _heard(take, self._any_of(self._seats[name]))
            _add(recording, heard, start - first / RATE)
            shouts.append(Shout(start, self.animals[sound] if sound < count else None, str(name)))
            ends = max(ends, start + (len(take) - first) / RATE)
        recording.duels.append(shouts)
        if rng.random() < 0.3:
            slap = _heard(acoustics.slap(rng), self._table) * gain(rng.uniform(-12, 3))
            _add(recording, slap, at + rng.uniform(-0.35, 0.1))
        if rng.random() < 0.25:
            self._remark(recording, at - rng.uniform(0, 1), -rng.uniform(10, 24))
        if rng.random() < 0.15:
            stretch = recording.samples[round(max(at - 0.3, 0) * RATE) :][: 2 * RATE]
            limit = np.abs(stretch).max() * gain(-rng.uniform(3, 12))
            np.clip(stretch, -limit, limit, out=stretch)
        return ends

    def _remark(self, recording: Recording, at: float, decibels: float) -> float:
        """Talk, a word in a player's own voice, or a stranger's call that stands in for a cry."""
        rng, corpus = self.rng, self.corpus
        source = pick(rng, {"talk": 0.4, "synthetic": 0.05, "own": 0.15, "real": 0.2, "wild": 0.2})
        if source == "own":
            voice = self._any_of(list(self._voices.values()))
            sound = self._any_of(voice[len(self.animals) + rng.integers(2)])
        elif source in corpus.families:
            sound = corpus.families[source]
            for _ in ("family", "player", "sound", "take"):
                sound = self._any_of(sound)
        else:
            sound = self._any_of(corpus.real_talk if source == "talk" else corpus.synthetic_talk)
        sound = sped_up(sound, rng.lognormal(0, 0.15))
        _add(recording, _heard(sound, self._talker) * gain(decibels), at)
        return at + len(sound) / RATE

    def _announce(self, recording: Recording, at: float) -> None:
        clip = self._any_of(self.corpus.synthetic_talk)[: round(self.rng.uniform(0.5, 2) * RATE)]
        recording.played.append((clip, at))
        heard = _heard(np.tanh(1.2 * clip / np.abs(clip).max()), self._table)
        _add(recording, heard * gain(self.rng.uniform(-8, 6)), at + self.rng.uniform(0.01, 0.25))

    def _recorded(self, recording: Recording, start: float = 0) -> Recording:
        rng, samples = self.rng, recording.samples
        if rng.random() < 0.9:
            samples += np.resize(acoustics.hum(rng), len(samples)) * gain(rng.uniform(-60, -25))
            for at in np.arange(rng.uniform(0, 15), len(samples) / RATE, 15):
                noise = self._any_of(self.corpus.noises)
                noise = excerpt(noise, rng.integers(len(noise) - 3 * RATE), 3 * RATE)
                _add(recording, _heard(noise, self._table) * gain(rng.uniform(-30, -10)), at)
        recording.samples = (samples[round(start * RATE) :] * self._gain).astype(np.float32)
        recording.duels = [
            [Shout(shout.at - start, shout.animal, shout.player) for shout in duel]
            for duel in recording.duels
        ]
        return recording


def _heard(samples: Samples, response: np.ndarray) -> Samples:
    """Through a room, and then with a power of 1 in its loudest tenth of a second."""
    heard = signal.fftconvolve(samples.astype(np.float32), response.astype(np.float32))
    energy = np.cumsum(np.pad(heard, RATE // 10) ** 2, dtype=float)
    return heard / np.float32(
        np.sqrt((energy[RATE // 10 :] - energy[: -RATE // 10]).max() * 10 / RATE)
    )


def _add(recording: Recording, samples: Samples, at: float) -> None:
    start = round(at * RATE)
    place = recording.samples[max(start, 0) : max(start + len(samples), 0)]
    place += samples[max(-start, 0) :][: len(place)]
