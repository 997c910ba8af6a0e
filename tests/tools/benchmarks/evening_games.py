"""Games for the evening benchmark: single recordings, mixed into duels at a table."""

from dataclasses import dataclass, field

import numpy as np
import soundfile
import soxr
from scipy import signal

from models.hearing.acoustics import gain, levelled, slap, sped_up, with_automatic_gain
from models.hearing.corpus import MARGIN, trimmed
from referee.hearing.detector.sound import RATE
from referee.language import about
from referee.rules.animals import Animal
from tests.tools.benchmarks.evening_families import ANIMALS
from tests.tools.benchmarks.evening_tables import LEAD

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
    opponent: str


@dataclass
class Recording:
    samples: np.ndarray  # [frames, channels]
    duels: list[list[Shout]] = field(default_factory=list)
    played: list = field(default_factory=list)  # (clip, time), by the box's own speaker


@dataclass(frozen=True)
class Trouble:
    """What a lively game has, besides its laughs, remarks and coughs."""

    louder_db: float = 0  # than the roll call, over the same noise
    gain_db: float = 0  # the microphones clip at full scale
    semitones: float = 0  # by which the shouts are higher, and so quicker, than in the roll call
    own_animal: float = 0  # the share of first shouts that are of the shouter's own animal
    talk_db: float | None = None  # other people, who never stop
    music_db: float | None = None
    visitor: bool = False  # who says a few sentences from a player's seat, after each duel
    automatic_gain: bool = False
    box_speaks: bool = False
    turned_after: int = TURNS  # by a whole seat
    swapped_after: int = TURNS  # two players


class Game:
    def __init__(self, table, family, recordings, seed):
        self.rng, self.table, self.recordings = np.random.default_rng(seed), table, recordings
        self.names = [f"seat {n + 1}" for n in range(len(table.seats))]
        self.animals = dict(zip(self.names, ANIMALS, strict=False))
        players = family(recordings, len(self.names), self.rng)
        self.players = dict(zip(self.names, players, strict=True))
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

    def lively(self, turns=TURNS, **troubles):
        trouble, rng = Trouble(**troubles), self.rng
        track, duels, played = self._track(turns * TURN_S), [], []
        for turn in range(turns):
            seats = list(self.seats.values())
            if turn == trouble.turned_after:
                self.seats = dict(zip(self.names, seats[1:] + seats[:1], strict=True))
            if turn == trouble.swapped_after:
                self.seats = dict(zip(self.names, [seats[1], seats[0], *seats[2:]], strict=True))
            at = turn * TURN_S + rng.uniform(4, 5)
            gap = rng.uniform(0.1, 0.7) if rng.random() < 0.75 else None
            duels.append(self._duel(track, at, gap, trouble))
            self._around(track, at)
            if trouble.visitor:
                self._chatter(track, self._pick(self._pick(seats)), -3, at + 4, at + 9)
            if trouble.box_speaks:
                played += self._announce(track, at)
        for place in self.table.visitors if trouble.talk_db else ():
            self._chatter(track, place, trouble.talk_db, 0, turns * TURN_S)
        if trouble.music_db:
            music = np.resize(self._pick(self.recordings.music), len(track))
            self._add(track, music, self.table.visitors[0], trouble.music_db, 0)
        samples = self._recorded(track * gain(trouble.louder_db)) * gain(trouble.gain_db)
        samples = with_automatic_gain(samples) if trouble.automatic_gain else samples
        return Recording(samples.clip(-1, 1), duels, played)

    def quiet(self, rowdy=False):
        """Silence between duels, of which one in five is a dead heat.

        A `rowdy` table slaps and remarks just before its duels, and its shouts are clipped.
        """
        rng, track, duels = self.rng, self._track(2 * TURNS * QUIET_TURN_S + 1), []
        for turn in range(2 * TURNS):
            gap = rng.uniform(0.12, 0.45) if turn % 5 else rng.uniform(0, DEAD_HEAT_S)
            at = turn * QUIET_TURN_S + rng.uniform(1, 1.2)
            duels.append(self._duel(track, at, gap, Trouble()))
            if rowdy and rng.random() < 0.5:
                knock, when = np.pad(slap(rng), (MARGIN, 0)), at - rng.uniform(-0.1, 0.4)
                self._say(track, knock, self._pick(self.names), rng.uniform(-12, 0), when)
            if rowdy and rng.random() < 0.3:
                self._remark(track, at, -rng.uniform(6, 15))
        return Recording((self._recorded(track) * gain(22 * rowdy)).clip(-1, 1), duels)

    def idle(self, laughs=False, dogs=False):
        """No duel at all: talk from the seats, 5 to 15 dB under the roll call, or real dogs."""
        rng, track, at = self.rng, self._track(TURNS * TURN_S), 1
        while at < TURNS * TURN_S - 3:
            name, decibels = self._pick(self.names), -rng.uniform(5, 15)
            sound = self._pick(self.recordings.corpus.talk)
            if laughs and rng.random() < 0.3:
                sound, decibels = self.players[name].outburst(), rng.uniform(-8, 2)
            if dogs:
                sound, decibels = self._pick(self.recordings.corpus.animals), rng.uniform(-5, 5)
            self._say(track, sound, name, decibels, at)
            at += len(sound) / RATE + rng.uniform(0.2, 2)
        return Recording(self._recorded(track))

    def _duel(self, track, at, gap, trouble):
        rng, shouts = self.rng, []
        pair = rng.permutation(self.names)[:2].tolist()
        for delay, name, opponent in zip([0, gap], pair, pair[::-1], strict=True):
            if delay is None:
                continue
            slips = not shouts and rng.random() < trouble.own_animal
            animal = self.animals[name if slips else opponent]
            shout = Shout(at + delay, name, animal, rng.uniform(-1, 1) * SPREAD_DB, opponent)
            sound = self.players[name].shout(animal)
            if trouble.semitones:
                sound = trimmed(sped_up(sound, 2 ** (trouble.semitones / 12)))
            self._say(track, sound, name, shout.decibels, shout.at)
            shouts.append(shout)
        return shouts

    def _around(self, track, at):
        rng = self.rng
        if rng.random() < 2 / 3:
            for name in rng.permutation(self.names)[: rng.integers(1, 4)]:
                burst = self.players[name].outburst()
                self._say(track, burst, name, rng.uniform(-8, 2), at + rng.uniform(1.2, 5))
        if rng.random() < 1 / 2:
            self._remark(track, at, -rng.uniform(3, 15))
        if rng.random() < 1 / 5:
            cough = self._pick(self.recordings.coughs or self.recordings.corpus.sneezes)
            when = at - rng.uniform(0.8, 3)
            self._say(track, cough, self._pick(self.names), rng.uniform(-8, 2), when)

    def _remark(self, track, at, decibels):
        remark, rng = self._pick(self.recordings.corpus.talk), self.rng
        before_s = len(remark) / RATE * rng.uniform(0.8, 1) + rng.uniform(0, 1.5)
        self._say(track, remark, self._pick(self.names), decibels, at - before_s)

    def _chatter(self, track, place, decibels, start, end):
        while start < end:
            remark = self._pick(self.recordings.corpus.talk)
            self._add(track, remark, place, decibels, start)
            start += len(remark) / RATE + self.rng.uniform(0, 0.8)

    def _announce(self, track, at):
        rng, played = self.rng, []
        clips = sorted((about.FOLDERS / "en" / "clips").glob("*.ogg"))
        for begins in (at + 0.8, at - rng.uniform(0, 1.5))[: rng.choice([1, 1, 2])]:
            clip = soxr.resample(*soundfile.read(self._pick(clips), dtype="float32"), RATE)
            strained = np.tanh(1.2 * clip / np.abs(clip).max())  # a small speaker distorts
            late_s = MARGIN / RATE + rng.uniform(0.01, 0.25)
            self._add(track, strained, self.table.speaker, rng.uniform(-6, 10), begins + late_s)
            played.append((clip, begins))
        return played

    def _say(self, track, sound, name, decibels, at):
        self._add(track, sound, self._pick(self.seats[name]), decibels, at)

    def _add(self, track, sound, response, decibels, at):
        heard = signal.oaconvolve(levelled(sound, decibels)[:, None], response, axes=0)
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
