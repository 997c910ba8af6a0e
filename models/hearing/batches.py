"""One batch: a family's takes, and moments from their game to be judged against them."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy import fft

from models.hearing import acoustics
from models.hearing.acoustics import LENGTH, gain, loudest, sped_up
from models.hearing.corpus import LEAD, PLAYERS, Corpus
from referee.hearing.network import (
    TAKE_FRAMES,
    TAKE_LEAD_FRAMES,
    WINDOW_FRAMES,
    ZONE,
    features,
)
from referee.hearing.sound import FRAME, HOP, RATE, Floats, Samples, bands, excerpt, span

T = TypeVar("T")

MOMENTS = 40
MOST_TAKES = 30
SHORT_FIRST = 0.3  # the share of duels that are put in order of length: a woof, then a meow
KINDS = {
    "real": 0.17,
    "excited": 0.16,
    "spliced": 0.24,
    "acted": 0.13,
    "wild": 0.17,
    "invented": 0.11,
    "espeak": 0.02,
}
SCENES = {
    "alone": 0.13,
    "duel": 0.48,
    "answer": 0.08,
    "tail": 0.06,
    "early": 0.11,
    "talk": 0.1,
    "noise": 0.04,
}


@dataclass
class Batch:
    takes: Floats
    take_animals: np.ndarray
    take_players: np.ndarray
    windows: Floats
    cues: Floats  # [window, frame]: where the scene's own shout starts, if it has one
    onsets: Floats  # [window, frame]: where any shout starts
    starts: Floats  # [window, animal]: the frame at which it starts, or infinity
    shouters: np.ndarray  # [window, animal]


def pick(rng: np.random.Generator, shares: dict[T, float]) -> T:
    return list(shares)[rng.choice(len(shares), p=list(shares.values()))]


class DataLoader:
    def __init__(self, corpus: Corpus, seed: int) -> None:
        self.corpus = corpus
        self.rng = rng = np.random.default_rng(seed)
        self.rooms = [acoustics.room(rng) for _ in range(150)]
        self.tones = [acoustics.tone(rng, 1.8) for _ in range(300)]
        self.hums = [acoustics.hum(rng) for _ in range(200)]
        self.slaps = [acoustics.slap(rng) for _ in range(600)]

    def any_of(self, things: list):
        return things[self.rng.integers(len(things))]

    def batch(self) -> Batch:
        table = Table(self)
        players, animals, takes = zip(*table.teach(), strict=True)
        moments = zip(*(table.moment() for _ in range(MOMENTS)), strict=True)
        windows, *answers = map(np.stack, moments)
        taught = features(np.stack(takes)).astype(np.float16), np.array(animals), np.array(players)
        return Batch(*taught, features(windows).astype(np.float16), *answers)


class Table:
    """A family in a room. Their last two sounds are no animal's, and some may be guests."""

    def __init__(self, loader: DataLoader) -> None:
        self.loader, self.rng = loader, loader.rng
        rng = self.rng
        kind = pick(rng, KINDS)
        self.animals = rng.choice([1, 2, 3, 4, 5, 7], p=[0.03, 0.12, 0.13, 0.15, 0.45, 0.12])
        family = loader.any_of(loader.corpus.families[kind])
        sounds = rng.permutation(len(family[0]))[: self.animals + 2]
        order = np.arange if kind == "excited" else rng.permutation
        self.voices = []
        for player in rng.permutation(len(family))[:PLAYERS]:
            own = rng.permutation(sounds) if rng.random() < 0.1 else sounds
            takes = [family[player][sound] for sound in own]
            self.voices.append([[its[n] for n in order(len(its))] for its in takes])
        spread = 0.15 if kind in ("real", "excited") else 0.05
        self.speeds = rng.lognormal(spread / 2, spread, len(self.voices))
        muffled = acoustics.microphone(rng) if rng.random() < 0.4 else 1  # unlike the talk
        self.colours = [loader.any_of(loader.tones) ** 2 * muffled for _ in self.voices]
        self.excitement = rng.choice([0, 0.05, 0.16])
        self.room = loader.any_of(loader.rooms) if rng.random() < 0.9 else [1] * acoustics.SEATS
        self.microphone = acoustics.microphone(rng)
        self.taught: dict[tuple[int, int], int] = {}

    def teach(self) -> list[tuple[int, int, Floats]]:
        rng = self.rng
        repeats = rng.choice([1, 2, 3], p=[0.1, 0.15, 0.75])
        players = np.clip(MOST_TAKES // (repeats * self.animals), 1, len(self.voices))
        self.players = players if rng.random() < 0.85 else 1
        missing = rng.choice([0, 0, 0.3])
        seats = self.room if rng.random() < 0.5 else [1] * acoustics.SEATS
        quiet_db = rng.uniform(-70, -32)
        takes = []
        for animal in range(self.animals):
            teachers = [p for p in range(self.players) if rng.random() >= missing] or [0]
            for player in teachers:
                count = min(repeats, len(self.voices[player][animal]) - 1)
                self.taught[player, animal] = count
                for take in self.voices[player][animal][:count]:
                    start = TAKE_LEAD_FRAMES + rng.normal(0, 0.8)
                    track = self._track(take, self.speeds[player], start, TAKE_FRAMES)
                    heard = track * self.colours[player] * seats[player]
                    takes.append((player, animal, self._record(heard, quiet_db, TAKE_FRAMES)))
        return takes

    def moment(self) -> tuple:
        rng = self.rng
        scene = pick(rng, SCENES)
        frame = rng.uniform(ZONE.start - 4, ZONE.stop)
        onsets = np.zeros(WINDOW_FRAMES, np.float32)
        starts = np.full(self.animals, np.inf)
        shouters = np.zeros(self.animals, int)
        heard = self._background(scene, frame)
        delays = self._delays(scene)
        shares = np.array([1] * self.animals + [0.05 * self.animals] * 2)
        sounds = rng.choice(len(shares), len(delays), replace=False, p=shares / shares.sum())
        if scene == "duel" and rng.random() < SHORT_FIRST:
            sounds = sorted(sounds, key=lambda sound: len(self.voices[0][sound][0]))
        for delay, sound, player in zip(delays, sounds, self._shouters(), strict=False):
            start = frame + delay * RATE / HOP
            heard = heard + self._shout(player, sound, start)
            onsets += bump(start, WINDOW_FRAMES)
            if sound < self.animals:
                starts[sound], shouters[sound] = start, player
        cue = bump(frame, WINDOW_FRAMES) * (0 in delays)
        window = self._record(heard, rng.uniform(-70, -18), WINDOW_FRAMES, clip=rng.random() < 0.15)
        return window, cue, onsets.clip(0, 1), starts, shouters

    def _delays(self, scene: str) -> list[float]:
        """When each shout starts, in seconds from the onset that is to be judged."""
        rng = self.rng
        gap = rng.uniform(*self.loader.any_of([(0, 0.04), (0.03, 0.13), (0.08, 0.2), (0.15, 0.45)]))
        soon = rng.uniform(0.06, 0.42)
        third = [rng.uniform(0.1, 0.5)] * (rng.random() < 0.08)
        return {
            "alone": [0],
            "duel": [0, gap, *third],
            "early": [soon, soon + gap][: rng.integers(1, 3)],
            "answer": [-rng.uniform(0.1, 0.7), 0],
            "tail": [-rng.uniform(0.12, 0.8)] + [-rng.uniform(0.12, 0.6)] * (rng.random() < 0.5),
        }.get(scene, [])

    def _shouters(self) -> list[int]:
        """Mostly those who taught, and then one who did not."""
        everyone = self.rng.permutation(len(self.voices))
        if self.rng.random() < 0.88:
            everyone = sorted(everyone, key=lambda player: player >= self.players)
        return [*everyone, *everyone]

    def _shout(self, player: int, sound: int, start: float) -> np.ndarray:
        rng, loader = self.rng, self.loader
        take = loader.any_of(self.voices[player][sound][self.taught.get((player, sound), 0) :])
        speed = self.speeds[player] * np.exp(rng.uniform(-0.3, 1) * self.excitement)
        track = self._track(take, speed, start, WINDOW_FRAMES) * gain(rng.uniform(-6, 6))
        seat = self.room[player if rng.random() < 0.3 else len(self.voices) + player]
        return track * (self.colours[player] * loader.any_of(loader.tones)) * seat

    def _track(self, take: Samples, speed: float, start: float, frames: int) -> np.ndarray:
        """The spectrum of a take that starts at a frame of the window at the end of the track."""
        samples = sped_up(take, speed)
        onset = _sample_at(start, frames)
        track = excerpt(samples, round(LEAD / speed) - onset, LENGTH) / loudest(samples)
        if self.rng.random() < 0.25:  # a breath is drawn first
            first = max(onset - self.rng.integers(300, 6000), 0)
            track[first:] += self.loader.any_of(self.loader.hums)[first:] * gain(
                self.rng.uniform(-46, -23)
            )
        return fft.rfft(track)

    def _background(self, scene: str, frame: float) -> np.ndarray:
        rng, loader, corpus = self.rng, self.loader, self.loader.corpus
        track = np.zeros(LENGTH, np.float32)
        onset = _sample_at(frame, WINDOW_FRAMES)
        if rng.random() < {"talk": 1, "early": 0.75}.get(scene, 0.25):
            talk = sped_up(self._talk(), rng.lognormal(0.05, 0.2))
            level = 0 if scene == "talk" else rng.uniform(-28, -6)
            track += excerpt(talk, _a_swell(talk, rng) - onset, LENGTH) * (
                gain(level) / loudest(talk)
            )
            if scene not in ("talk", "early"):
                track = np.roll(track, rng.integers(-8000, 8000))
        if scene == "noise" or rng.random() < 0.15:
            noise = loader.any_of(corpus.noises)
            noise = excerpt(noise, rng.integers(len(noise) - LENGTH), LENGTH)
            track += noise * (
                gain(rng.uniform(-35, -5 if scene == "noise" else -10)) / loudest(noise)
            )
        if scene == "noise" and rng.random() < 0.3:  # a tap is turned on, or a recording starts
            track[onset:] += loader.any_of(loader.hums)[onset:] * gain(rng.uniform(-20, 0))
        for _ in range(rng.choice(3, p=[0.2, 0.6, 0.2] if scene == "noise" else [0.7, 0.22, 0.08])):
            at = onset + (0 if scene == "noise" else round(rng.uniform(-0.3, 0.15) * RATE))
            track += excerpt(loader.any_of(loader.slaps), -at, LENGTH) * gain(rng.uniform(-6, 20))
        return fft.rfft(track) * self.room[-1]

    def _talk(self) -> Samples:
        """Some is babble in the players' own voices, so that no voice gives talk away."""
        rng, loader = self.rng, self.loader
        if rng.random() < 0.65:
            corpus = loader.corpus
            return loader.any_of(corpus.real_talk if rng.random() < 0.8 else corpus.synthetic_talk)
        others = loader.any_of(self.voices)[self.animals :]
        words = [loader.any_of(loader.any_of(others)) for _ in range(5)]
        return np.concatenate([word[LEAD // 2 : rng.integers(3000, 7000)] for word in words])

    def _record(self, heard: np.ndarray, hum_db: float, frames: int, clip: bool = False) -> Floats:
        hum = np.roll(self.loader.any_of(self.loader.hums), self.rng.integers(LENGTH))
        samples = fft.irfft(heard * self.microphone)[-span(frames) :]
        samples = samples + hum[: len(samples)] * gain(hum_db)
        if clip:
            limit = np.abs(samples).max() * gain(self.rng.uniform(-14, -2))
            samples = samples.clip(-limit, limit)
        return bands(samples)


def bump(frame: float | Floats, frames: int) -> Floats:
    """A chance of about 1, shared between the frames nearest to this one."""
    return (np.maximum(0, 1 - np.abs(np.arange(frames) - frame) / 1.5) / 1.5).astype(np.float32)


def _sample_at(frame: float, frames: int) -> int:
    return round(LENGTH - span(frames) + frame * HOP + FRAME / 2)


def _a_swell(talk: Samples, rng: np.random.Generator) -> int:
    """A sample at which talk grows louder, as it would at the start of a shout."""
    levels = talk[: len(talk) // 320 * 320].reshape(-1, 320).std(axis=1)
    levels += levels.max() / 30
    swells = np.maximum(np.log(levels[2:] / levels[:-2]), 1e-3).astype(np.float64) ** 2
    return 320 * (1 + rng.choice(len(swells), p=swells / swells.sum()))
