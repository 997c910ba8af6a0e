"""Twenty seconds at a made-up table: a roll call, then duels among talk, slaps and noise."""

from dataclasses import dataclass

import numpy as np
from scipy import fft

from models.direction.onsets import from_onset, onset
from models.direction.rooms import FIELD, LEAD, Room
from models.direction.sounds import MARGIN, Sounds
from models.hearing.acoustics import gain, slap
from models.hearing.vocoder import wander
from referee.hearing.direction.roll_call import signature_of
from referee.hearing.direction.signature import Signature
from referee.hearing.direction.spectra import Block
from referee.hearing.sound import RATE, Floats, Samples

LENGTH = 20 * 16_384
SECONDS = LENGTH / RATE
ROLL_CALL = 1 << 15
GAP_SHARES = [0.22, 0.03, 0.45, 0.25, 0.05]  # from dead heats to slow answers
MOOD_SHARES = {False: [0.22, 0.43, 0.17, 0.18], True: [0.15, 0.45, 0.1, 0.3]}
STRAY = -1  # the seat of a shout that comes from no seat
BENDS = np.expm1(np.linspace(0, np.log1p(8000 / 700), 64)) * 700  # hertz, evenly spaced in mels


@dataclass(frozen=True)
class Shout:
    at: float
    seat: int


class Scene:
    def __init__(self, sounds: Sounds, rng: np.random.Generator, hard: bool) -> None:
        """A `hard` scene has more of what the network gets wrong: reflections, talk and remarks."""
        self.sounds, self.rng, self.hard = sounds, rng, hard
        self.room = Room(rng)
        self.channels = len(self.room.microphones)
        most = 3 if self.channels == 2 else 5
        self.places = self.room.seats(rng.choice([2, 3, most, most, most]))
        if hard and rng.random() < 0.55:
            self.room.add_reflectors(self.places)
        self.measure = rng.choice(["loudest", "mean", "peak"], p=[0.6, 0.25, 0.15])
        self.noise_db = -rng.uniform(22, 60)
        self.microphones = self._microphones()
        self.shouts: list[Shout] = []
        self.track = np.zeros((self.channels, LENGTH), np.float32)

    def roll_call(self) -> list[Signature] | None:
        """None if it would have to be asked for again."""
        rng, found = self.rng, []
        for place in self.places:
            shout = self._levelled(self._pick(self.sounds.shouts), rng.normal(0, 1))
            track = np.zeros((self.channels, ROLL_CALL), np.float32)
            heard = self.room.heard(shout, place)[:, : ROLL_CALL - 4000]
            track[:, 4000 : 4000 + heard.shape[1]] = heard
            found.append(signature_of(self._recorded(track)[rng.choice([0, 4000 + MARGIN]) :]))
        good = len(found) > 1 and all(isinstance(one, Signature) for one in found)
        return found if good else None

    def play(self) -> Block:
        rng = self.rng
        mood = rng.choice(["quiet", "rowdy", "talk", "only talk"], p=MOOD_SHARES[self.hard])
        # A family may be far louder or softer in play than at the roll call.
        self.keen_db = rng.uniform(-9, 12) * (mood in ("quiet", "rowdy") and rng.random() < 0.1)
        at = rng.choice([0.005, 0.1, 0.3, 0.5, 1, 1.5]) + rng.uniform(0, 0.1) * rng.integers(2)
        at += rng.uniform(0, 4) * (mood == "talk")
        while at < SECONDS - 1.2 and mood != "only talk":
            self._duel(at, mood != "quiet")
            at += rng.uniform(2.0, 3.2) + rng.exponential(2 if mood == "talk" else 0.2)
        if mood in ("talk", "only talk"):
            self._talk(rng.choice([0, 0, rng.uniform(0, 3), rng.uniform(0, 12)]))
        if mood != "quiet":
            for at in rng.uniform(0, SECONDS, rng.integers(5)):
                self._slap(at)
        if rng.random() < 0.25:
            noise = self._pick(self.sounds.noises)
            noise = noise[rng.integers(len(noise) // 2) :][: 6 * RATE]
            self._add(noise, -rng.uniform(12, 30), self.room.somewhere(), rng.uniform(0, SECONDS))
        recorded = self._recorded(self.track)
        if rng.random() < 0.25:
            for shout in self.shouts[:: rng.integers(2, 5)]:
                stretch = recorded[max(round((shout.at - 0.3) * RATE), 0) :][: 2 * RATE]
                limit = np.abs(stretch).max() * gain(-rng.uniform(2, 12))
                np.clip(stretch, -limit, limit, out=stretch)
        return recorded

    def _duel(self, at: float, rowdy: bool) -> None:
        rng = self.rng
        gaps = [rng.uniform(0, 0.035), rng.uniform(0.035, 0.11), rng.triangular(0.11, 0.11, 0.25)]
        gap = rng.choice([*gaps, rng.uniform(0.22, 0.55), rng.uniform(0.55, 1)], p=GAP_SHARES)
        delays = [0, gap, gap + rng.uniform(0, 0.5)][: rng.choice([1, 2, 3], p=[0.17, 0.78, 0.05])]
        for delay, seat in zip(delays, rng.permutation(len(self.places)), strict=False):
            place = self.places[seat]
            if not delay and rng.random() < 0.03 and (stray := self._stray()) is not None:
                seat, place = STRAY, stray
            decibels = self.keen_db + rng.uniform(-6, 6) + rng.normal(0, 0.7)
            sound = self._pick(self.sounds.shouts)
            sound = from_onset(sound, MARGIN) if rng.random() < 0.8 else sound
            self._add(sound, decibels, place, at + delay)
            self.shouts.append(Shout(at + delay + (onset(sound) - MARGIN) / RATE, int(seat)))
        if rowdy and rng.random() < 0.45:
            self._slap(at - rng.uniform(-0.1, 0.35))
        for earliest, latest, share in [(-0.5 if self.hard else -1.2, 0, 0.5), (0.3, 2, 0.2)]:
            if rowdy and rng.random() < share:
                decibels = min(self.keen_db, 0) - rng.triangular(7, 14, 26)
                self._remark(at + rng.uniform(earliest, latest), decibels, 2)

    def _talk(self, at: float) -> None:
        rng = self.rng
        loudest = rng.choice([5, 5, 5, 8, 12]) + rng.normal(0, 0.5)
        pause = rng.choice([0, 0, 0.3, 1.2])
        talker = self.room.somewhere() if rng.random() < 0.2 else None
        while at < SECONDS:
            at += self._remark(at, -loudest - rng.uniform(0, 10), 6, talker)
            at += rng.uniform(-0.3, 0.3) + rng.exponential(pause)

    def _remark(self, at: float, db: float, longest_s: int, place: Floats | None = None) -> float:
        remark = self._pick(self.sounds.talk)[: longest_s * RATE]
        self._add(remark, db, self._pick(self.places) if place is None else place, at)
        return max(len(remark) / RATE, 0.4)

    def _slap(self, at: float) -> None:
        rng = self.rng
        place = self._pick(self.places) if rng.random() < 0.7 else self.room.somewhere()
        if rng.random() < 0.4:
            place = self.room.box + (place - self.room.box) * [0.6, 0.6, 0]
        self._add(np.pad(slap(rng), (MARGIN, 0)), rng.uniform(-16, 5), place, at)

    def _stray(self) -> Floats | None:
        place, width = self.room.somewhere(), np.ptp(self.room.microphones, axis=0).max()
        clear = all(self.room.apart_m(place, seat) > 0.55 * width for seat in self.places)
        return place if clear else None

    def _add(self, sound: Samples, decibels: float, place: Floats, at: float) -> None:
        heard = self.room.heard(self._levelled(sound, decibels), place)
        start = round(at * RATE) - MARGIN - LEAD
        heard = heard[:, max(-start, 0) : max(self.track.shape[1] - start, 0)]
        self.track[:, max(start, 0) :][:, : heard.shape[1]] += heard

    def _levelled(self, sound: Samples, decibels: float) -> Samples:
        """There is more than one way for two sounds to be as loud as each other."""
        energy = np.cumsum(np.pad(sound, (1, RATE // 10)) ** 2, dtype=np.float64)
        strength = {
            "loudest": np.sqrt((energy[RATE // 10 :] - energy[: -RATE // 10]).max() * 10 / RATE),
            "mean": 1.7 * np.sqrt(energy[-1] / max(len(sound) - 2 * MARGIN, RATE // 10)),
            "peak": np.abs(sound).max() / 3,
        }[self.measure]
        return sound * np.float32(gain(decibels) / (strength + 1e-9))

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
        return shared * np.exp(own)

    def _recorded(self, track: Floats) -> Block:
        def curve(bends: np.ndarray, length: int) -> np.ndarray:
            return np.interp(np.fft.rfftfreq(length, 1 / RATE), BENDS, bends).astype(np.complex64)

        noise = self.rng.standard_normal((self.channels, FIELD), np.float32) * np.float32(self.hiss)
        noise += self.room.field * np.float32(1 - self.hiss)
        noise = fft.irfft(fft.rfft(noise) * curve(self.hum, FIELD))
        noise *= gain(self.noise_db) / noise.std()
        length = track.shape[1]
        colours = np.stack([curve(one, length) for one in self.microphones])
        heard = fft.irfft(fft.rfft(track) * colours) + np.tile(noise, length // FIELD)
        return 0.02 * heard.T

    def _pick(self, items: list):
        return items[self.rng.integers(len(items))]
