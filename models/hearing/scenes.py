"""Games at made-up tables: a roll call, then duels among laughs, talk, slaps and noise."""

from dataclasses import dataclass
from pathlib import Path

import h5py
import numpy as np
from scipy import fft, signal

from models.hearing import sources
from models.hearing.acoustics import gain, levelled, slap, tune, wander, with_automatic_gain
from models.hearing.casting import Material, family
from models.hearing.corpus import MARGIN
from models.hearing.rooms import FIELD, LEAD, MeasuredRoom, Room
from referee.hearing.detector.echo import EchoCanceller
from referee.hearing.detector.sound import RATE, Block, Floats, Samples
from referee.rules.animals import Animal

GAP_SHARES = [0.14, 0.06, 0.3, 0.38, 0.12]  # from dead heats to slow answers
STRAY = -1  # the seat of a sound that comes from no seat
FALSE_CALLS = 0.06
BENDS = np.expm1(np.linspace(0, np.log1p(8000 / 700), 64)) * 700  # hertz, evenly spaced in mels


@dataclass(frozen=True)
class Utterance:
    at: float
    end: float
    seat: int
    animal: Animal | None  # None unless it is a shout
    due: Animal | None = None  # the opponent's, which it should have been


@dataclass(frozen=True)
class Match:
    """Cards that match, for as long as they lie on the table."""

    at: float
    end: float
    holders: dict[int, Animal]  # each seat, and the animal that it should shout


def measured_responses(folder: Path) -> np.ndarray:
    with h5py.File(sources.RESPONSES.files(folder)[0][0]) as sofa:
        return np.asarray(sofa["Data.IR"], np.float32)


class Scene:
    def __init__(self, material: Material, rng: np.random.Generator) -> None:
        """Each seat has the animal of its own number. Any others are computers'."""
        self.corpus, self.rng = material.corpus, rng
        self.room = MeasuredRoom(rng, material.measured) if rng.random() < 0.04 else Room(rng)
        self.channels = self.room.channels
        most = 3 if self.channels == 2 else 5
        self.places = self.room.seats(rng.choice([2, 3, 3, most, most, most]))
        count = len(self.places) if rng.random() < 0.8 else 5
        self.animals = [list(Animal)[n] for n in rng.permutation(len(Animal))[: max(count, 2)]]
        self.players, self.is_excited = family(material, len(self.places), self.animals, rng)
        self.noise_db = -rng.uniform(22, 65)
        self.level_db = -rng.uniform(25, 65)
        self.microphones = self._microphones()
        self.utterances: list[Utterance] = []
        self.matches: list[Match] = []
        self.echo = EchoCanceller(kept_s=np.inf)

    def roll_call(self, seat: int, animal: Animal) -> Block:
        shout = levelled(self.players[seat].at_roll_call(animal), self.rng.normal(0, 2))
        heard = self._heard(shout[: round(1.3 * RATE)], self.places[seat])
        track = np.pad(heard, ((0, 0), (4000, FIELD)))[:, :FIELD]
        return self._recorded(track)[self.rng.choice([0, 0, 4000 + MARGIN]) : 28_000]

    def play(self, seconds: float, hurried: bool) -> Block:
        """A `hurried` game has no pause between turns, and so more onsets for the time."""
        rng = self.rng
        self.track = np.zeros((self.channels, round(seconds * RATE / FIELD) * FIELD), np.float32)
        seconds = self.track.shape[1] / RATE
        at = rng.choice([0.005, 0.1, 0.5, 1, 2, 3]) + rng.uniform(0, 0.1) * rng.integers(2)
        # A family may be far louder or softer in play than at the roll call.
        usual_db = rng.uniform(0, 12) * (self.is_excited and rng.random() < 0.6)
        changes_db = [usual_db, rng.uniform(-12, 14), rng.uniform(-20, 20)]
        self.keen_db = max(rng.choice(changes_db, p=[0.68, 0.27, 0.05]), self.noise_db + 17)
        self.spread_db = rng.uniform(3, 7)
        if not hurried and rng.random() < 0.15:
            self._idle(at, at := at + rng.uniform(0.2, 1) * seconds)
        self._turns(at, seconds, 1.5 if hurried else rng.uniform(3.2, 8))
        self._background(seconds)
        recorded = self._recorded(self.track)
        if rng.random() < 0.08:
            recorded = with_automatic_gain(recorded, rng.uniform(8, 30), rng.uniform(5, 40))
        if rng.random() < 0.2:
            limit = np.abs(recorded).max() * gain(-rng.uniform(5, 22))
            recorded = recorded.clip(-limit, limit)
        return recorded

    def _turns(self, at: float, until: float, pause_s: float) -> None:
        rng = self.rng
        lively = rng.choice([0, 0.3, 0.7, 1], p=[0.15, 0.15, 0.45, 0.25])
        talkative, rowdy = rng.choice([0, lively, lively]), rng.random() < 0.5
        answered, speaks = rng.choice([0.65, 0.75, 0.95]), rng.random() < 0.15
        change_at = rng.uniform(0, until * 10)
        while at < until - 0.9:
            if at > change_at:
                change_at = np.inf
                self.keen_db = max(self.keen_db + rng.uniform(-12, 12), self.noise_db + 17)
            if rng.random() < 0.9 or not lively:
                self._duel(at, answered)
            self._around(at, lively, talkative, rowdy)
            if speaks and rng.random() < 0.7:
                self._announce(at + rng.choice([0.8, -rng.uniform(0, 1.5)]))
            at += pause_s + rng.exponential(0.25 * pause_s)

    def _idle(self, at: float, until: float) -> None:
        """The table talks, laughs or has a dog, before it gets round to a duel."""
        rng = self.rng
        laughing, barking = rng.choice([0, 0.3]), rng.choice([0, 0, 0.3, 1])
        while at < until - 1:
            seat = int(rng.integers(len(self.places)))
            sound, decibels = self._remark(), -rng.uniform(3, 16)
            if rng.random() < laughing:
                sound, decibels = self.players[seat].outburst(), rng.uniform(-8, 3)
            if rng.random() < barking:
                sound, decibels = self._pick(self.corpus.animals), rng.uniform(-8, 5)
            self._utter(sound, decibels - min(self.keen_db, 0), seat, at)
            at += len(sound) / RATE + rng.uniform(0, 2.5)

    def _background(self, seconds: float) -> None:
        rng = self.rng
        for _ in range(rng.choice(3, p=[0.8, 0.1, 0.1])):  # people who never stop talking
            place, decibels, at = self.room.somewhere(), -rng.uniform(8, 20), rng.uniform(0, 1)
            while at < seconds:
                remark = self._pick(self.corpus.talk)
                self._add(remark, decibels + rng.normal(0, 1.5), place, at)
                at += len(remark) / RATE + rng.uniform(0, 1)
        if rng.random() < 0.08:
            self._add(tune(rng, seconds), -rng.uniform(7, 20), self.room.somewhere(), 0)
        if rng.random() < 0.25:
            for at in rng.uniform(0, seconds, 1 + round(seconds / 15)):
                noise = self._pick(self.corpus.noises + self.corpus.animals)
                self._add(noise, -rng.uniform(0, 30), self.room.somewhere(), at)

    def _duel(self, at: float, answered: float) -> None:
        rng = self.rng
        gaps = [(0, 0.035), (0.035, 0.11), (0.11, 0.25), (0.25, 0.55), (0.55, 0.9)]
        gap = rng.uniform(*gaps[rng.choice(len(gaps), p=GAP_SHARES)])
        first = int(rng.integers(len(self.places)))
        second, *others = (n for n in rng.permutation(len(self.animals)).tolist() if n != first)
        calls = [(0, first, second), (gap, second, first)]
        if others and rng.random() < 0.04:
            calls.append((gap + rng.uniform(0, 0.5), others[0], first))
        if rng.random() > FALSE_CALLS:
            noticed_s = rng.uniform(0.4, 1.5) if rng.random() < 0.85 else rng.uniform(1.5, 5)
            holders = {seat: self.animals[other] for _, seat, other in calls}
            self.matches.append(Match(at - noticed_s, at + rng.uniform(1.5, 2.5), holders))
        for delay, seat, other in calls if rng.random() < answered else calls[:1]:
            slips = [other, seat, rng.integers(len(self.animals))]
            animal = self.animals[rng.choice(slips, p=[0.86, 0.1, 0.04])]
            if seat < len(self.places):
                shout, decibels = self.players[seat].shout(animal), rng.uniform(-1, 1)
                due = self.animals[other]
                self._utter(shout, decibels * self.spread_db, seat, at + delay, animal, due)

    def _around(self, at: float, lively: float, talkative: float, rowdy: bool) -> None:
        """What a table does before and after a duel. Its laughs are as loud as its shouts."""
        rng, seats = self.rng, self.rng.permutation(len(self.places)).tolist()
        if rng.random() < lively:
            begins, within_s = at + rng.uniform(0.9, 3), rng.choice([0.6, 2.5, 4])
            for seat in seats[: rng.integers(1, 4)]:
                burst, later = self.players[seat].outburst(), rng.uniform(0, within_s)
                self._utter(burst, rng.uniform(-10, 4), seat, begins + later)
        if rng.random() < lively / 3:
            sound = self._pick([self._pick(self.corpus.sneezes), self.players[seats[0]].outburst()])
            self._utter(sound, rng.uniform(-12, 3), seats[0], at - rng.uniform(0.3, 3))
        for _ in range(rng.poisson(0.7 * talkative)):
            seat = STRAY if rng.random() < 0.12 else self._pick(seats)
            self._utter(self._remark(), -rng.uniform(0, 18), seat, at - rng.uniform(0.2, 4))
        for _ in range(rng.poisson(0.3 * talkative)):  # and in their own voices
            seat = self._pick(seats)
            words = [self.players[seat].outburst()[:-MARGIN] for _ in range(rng.integers(1, 4))]
            remark = np.concatenate(words)
            before_s = rng.uniform(0.6, 1) * len(remark) / RATE + rng.uniform(0, 1.5)
            self._utter(remark, -rng.uniform(0, 14), seat, at - before_s)
        if rng.random() < 0.04:
            self._utter(self.players[0].outburst(), rng.uniform(-10, 3), STRAY, at + 2.5)
        for _ in range(rng.poisson(0.9 * rowdy)):
            sound = self._pick([np.pad(slap(rng), (MARGIN, 0)), self._pick(self.corpus.cards)])
            place = self._pick([*self.places, self.room.somewhere()])
            when = at - rng.choice([rng.uniform(-0.1, 0.35), rng.uniform(0, 3)])
            self._add(sound, rng.uniform(-22, 2), place, when)

    def _remark(self) -> Samples:
        if self.rng.random() < 0.7:
            return self._pick(self.corpus.talk)
        said = list(self._pick(self.corpus.words).sounds.values())
        words = [self._pick(self._pick(said))[:-MARGIN] for _ in range(self.rng.integers(1, 4))]
        return np.concatenate(words)

    def _announce(self, at: float) -> None:
        clip, rng = self._pick(self.corpus.talk), self.rng
        self.echo.add(clip, at - MARGIN / RATE - rng.uniform(0.01, 0.25))
        strained = np.tanh(rng.uniform(0.3, 1.5) * clip)  # a small speaker distorts
        self._add(strained, rng.uniform(-8, 12), self.room.speaker, at)

    def _utter(
        self,
        sound: Samples,
        decibels: float,
        seat: int,
        at: float,
        animal: Animal | None = None,
        due: Animal | None = None,
    ) -> None:
        """One mouth makes one sound at a time, so it is cut short by the next or left out."""
        own = [one for one in self.utterances if one.seat == seat]
        if at < 0 or (not animal and any(one.at - 0.4 < at < one.end for one in own)):
            return
        if any(one.at - 0.3 < at < max(one.end - 0.2, one.at + 0.3) for one in own):
            return
        room_s = min((one.at - at for one in own if one.at > at), default=np.inf)
        if (length := round(min(room_s - 0.1, 3) * RATE)) < len(sound):
            sound = sound[:length] * np.minimum(np.arange(length, 0, -1) / MARGIN, 1)
        self._add(sound, decibels, self.stray() if seat == STRAY else self.places[seat], at)
        self.utterances.append(Utterance(at, at + len(sound) / RATE - 0.1, seat, animal, due))

    def stray(self) -> Floats:
        places = [self.room.somewhere() for _ in range(4)]
        return max(places, key=lambda one: min(self.room.apart(one, seat) for seat in self.places))

    def _add(self, sound: Samples, decibels: float, place: Floats, at: float) -> None:
        heard = self._heard(levelled(sound, self.keen_db + decibels), place)
        start = round(at * RATE) - MARGIN - LEAD
        heard = heard[:, max(-start, 0) : max(self.track.shape[1] - start, 0)]
        self.track[:, max(start, 0) :][:, : heard.shape[1]] += heard

    def _heard(self, sound: Samples, place: Floats) -> Floats:
        return signal.oaconvolve(sound[None], self.room.response(place), axes=1)

    def _microphones(self) -> np.ndarray:
        """[channel, BENDS]: a colouring that they share, and the ways in which they differ."""
        rng = self.rng
        top = rng.choice([3800, 6000, 9000], p=[0.12, 0.08, 0.8])
        shared = 10 ** (wander(rng, 64, 2.5, 6) / 20) / (1 + (BENDS / top) ** 30)
        shared = shared / (1 + (rng.uniform(20, 250) / (BENDS + 1)) ** 2)
        unlike = rng.choice([0, 0.04, 0.12])
        own = [
            rng.normal(0, 1.5 * unlike)
            + wander(rng, 64, unlike, 8)
            + 1j * wander(rng, 64, unlike, 8)
            for _ in range(self.channels)
        ]
        self.hum = (BENDS + 80) ** -rng.uniform(0, 1) * 10 ** (wander(rng, 64, 3, 6) / 20)
        self.hiss = rng.choice([0.05, 0.3, 1])  # the share of noise that is the microphones' own
        self.noise_db = self.noise_db if rng.random() < 0.95 else -120  # a noise gate
        return shared * np.exp(own)

    def _recorded(self, track: Floats) -> Block:
        def curve(bends: np.ndarray, length: int) -> np.ndarray:
            return np.interp(np.fft.rfftfreq(length, 1 / RATE), BENDS, bends).astype(np.complex64)

        noise = self.rng.standard_normal((self.channels, FIELD), np.float32) * np.float32(self.hiss)
        noise += self.room.field * np.float32(1 - self.hiss)
        noise = fft.irfft(fft.rfft(noise) * curve(self.hum, FIELD))
        noise *= gain(self.noise_db) / noise.std()
        filters = np.roll(fft.irfft([curve(one, 512) for one in self.microphones]), 256, axis=1)
        filters *= np.hanning(512).astype(np.float32)
        heard = signal.oaconvolve(track, filters, axes=1)[:, 256 : 256 + track.shape[1]]
        heard += np.tile(noise, track.shape[1] // FIELD)
        return (gain(self.level_db) * heard.T).astype(np.float32)

    def _pick(self, items: list):
        return items[self.rng.integers(len(items))]
