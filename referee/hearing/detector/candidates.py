"""Every voice that begins, measured once its first half second has been heard."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from referee.hearing.detector import embedding, sequence
from referee.hearing.detector.direction.signature import Signature
from referee.hearing.detector.direction.votes import FAIR, fits, votes
from referee.hearing.detector.echo import EchoCanceller
from referee.hearing.detector.embedding import BEFORE, CUTS, LEAD, LENGTH, Embedding
from referee.hearing.detector.features import STEP
from referee.hearing.detector.front_end import FrontEnd
from referee.hearing.detector.onset_network import OnsetNetwork
from referee.hearing.detector.onsets import Onset, PeakPicker, unpacked
from referee.hearing.detector.sound import (
    HERTZ,
    HOP,
    RATE,
    SILENCE,
    Block,
    Floats,
    decibels,
    power,
    span,
    spectra,
)

HEARD = LENGTH - BEFORE  # samples of a voice that are waited for
SOUNDING = RATE  # samples for which an earlier voice is taken to go on
RIVAL_FROM = 0.25  # the chance of an onset
LEAST_GAIN = 0.05
PARTS = (0, LEAD - 2, LEAD + 6, LEAD + 16, LEAD + 32, CUTS[-1])  # frames, of the loudness in time
LOUDEST_OF = 10  # frames


@dataclass(frozen=True, eq=False)
class Follower:
    """The likeliest voice to have begun after a candidate, of which less has been heard."""

    onset: Onset
    level_db: float
    cut: int  # the longest of CUTS that has been heard
    vector: Floats | None  # None if even the shortest has not


@dataclass(frozen=True, eq=False)
class Candidate:
    at: float
    onset: Onset
    bands: Floats  # [frame, band], with other sounds turned down
    embedding: Embedding
    level_db: float  # of its loudest tenth of a second, against full scale
    room_db: float
    shape_db: Floats  # of each of PARTS, against its level
    echo: float  # the share of it that was the box's own sound
    others: tuple[Onset, ...]  # from a second before it
    follower: Follower | None

    @cached_property
    def frames(self) -> sequence.Frames:
        return sequence.encode(self.bands)


def is_clear(candidate: Candidate) -> bool:
    """Whether nothing else sounded in the part that says most about it."""
    is_alone = not any(-0.9 < gap < 0.3 for gap in _gaps(candidate, 0.2))
    return is_alone and min(candidate.onset.chance, candidate.onset.alone, 1 - candidate.echo) > 0.7


def begins_alone(candidate: Candidate) -> bool:
    """Whether its first tenth of a second can be trusted for a bearing."""
    return not any(-0.9 < gap < 0.12 for gap in _gaps(candidate, 0.6))


def _gaps(candidate: Candidate, chance: float) -> list[float]:
    """Seconds to each other onset that is likelier than this."""
    others = (one for one in candidate.others if one.chance > chance)
    return [(one.place - candidate.onset.place) / RATE for one in others]


class CandidateFinder:
    def __init__(self, directions: Sequence[Signature], echo: EchoCanceller) -> None:
        self.front_end, self._echo = FrontEnd(directions, echo), echo
        self._network, self._picker = OnsetNetwork(len(directions)), PeakPicker(len(directions))
        self._is_array = directions[0].channels > 1
        self._place = 0  # as far as onsets have been looked for
        self._past: list[Onset] = []
        self._waiting: list[Onset] = []
        self.aim(directions)

    @property
    def heard_up_to(self) -> float:
        """Every candidate that began before this moment has been given."""
        places = [onset.place for onset in self._waiting]
        return self.front_end.time_of(min([self._picker.settled_up_to, *places]))

    def aim(self, directions: Sequence[Signature]) -> None:
        self.front_end.features.aim(directions)
        steering = np.stack([one.steering(HERTZ) for one in directions], axis=1)
        self._steering = steering / np.sqrt(power(steering).sum(axis=0))

    def feed(self, block: Block, at: float) -> Iterator[Candidate]:
        for features in self.front_end.feed(block, at):
            readings = (unpacked(one, self._is_array) for one in self._network.feed(features))
            for early, late in zip(*readings, strict=True):
                self._place += STEP
                self._waiting += self._picker.step(early, late)
                self._waiting.sort(key=lambda onset: onset.place)
                while self._waiting and self._waiting[0].place + HEARD <= self._place:
                    yield self._measured(self._waiting.pop(0))

    def finish(self) -> Iterator[Candidate]:
        """Those that the end of the sound cut short."""
        return self.feed(*self.front_end.ending(LENGTH))

    def _measured(self, onset: Onset) -> Candidate:
        earlier = [one for one in self._past if one.place > onset.place - SOUNDING]
        later = self._waiting + self._picker.unsettled()
        self._past = [*earlier, onset]
        heard, powers, echo = self._beam(onset, [*earlier, *later], CUTS[-1])
        level_db = _level_db(powers)
        parts = np.add.reduceat(powers, PARTS[:-1]) / np.diff(PARTS)
        return Candidate(
            self.front_end.time_of(onset.place),
            onset,
            heard,
            embedding.embed(heard),
            level_db,
            self.front_end.features.room_db,
            decibels(parts) - level_db,
            echo,
            (*earlier, *later),
            self._follower(onset, earlier, later),
        )

    def _follower(self, onset: Onset, earlier: list[Onset], later: list[Onset]) -> Follower | None:
        answers = [one for one in later if one.direction != onset.direction or not self._is_array]
        if not answers:
            return None
        first = max(answers, key=lambda one: one.chance)
        length = self._place - first.place + BEFORE
        cut = min(sum(span(frames) <= length for frames in CUTS) - 1, 1)
        others = [one for one in (*earlier, onset, *later) if one is not first]
        heard, powers, _ = self._beam(first, others, CUTS[max(cut, 0)])
        vector = embedding.embed_cut(heard, cut) if cut >= 0 else None
        return Follower(first, _level_db(powers), cut, vector)

    def _beam(self, onset: Onset, others: list[Onset], frames: int) -> tuple[Floats, Floats, float]:
        """Each frame's mel bands and power, with other sounds turned down; and the echo."""
        start, length = onset.place - BEFORE, span(frames)
        block = self.front_end.excerpt(start, length)
        block[max(self._place - start, 0) :] = 0  # so that the size of a stride changes nothing
        peak = np.abs(block).max() + SILENCE**0.5
        channels, directions = self._steering.shape[:2]
        powers, fitting = fits(spectra(block / peak), self._steering)
        if onset.direction < directions:
            powers *= fitting[onset.direction]
        for other in others:
            is_apart = onset.direction != other.direction
            if (
                is_apart
                and other.chance > RIVAL_FROM
                and directions > max(onset.direction, other.direction)
            ):
                first = max((other.place - start) // HOP - 3, 0)
                both = fitting[[onset.direction, other.direction], first:]
                own, rival = votes(both, channels, FAIR)
                powers[first:] *= (2 * own / (own + rival)).clip(LEAST_GAIN, 1)
        heard, whole, at = (
            embedding.bands(powers),
            powers[:, 4:].sum(axis=1),
            self.front_end.time_of(start),
        )
        kept = np.ones(frames, np.float32)
        if self._echo.heard_between(at, at + length / RATE):
            cleaned = heard * self._echo.split(np.ascontiguousarray(block[:, 0]), at)[0]
            heard, kept = cleaned, cleaned.sum(axis=1) / (heard.sum(axis=1) + SILENCE)
        echo = 1 - (whole * kept)[LEAD:].sum() / (whole[LEAD:].sum() + SILENCE)
        return heard, whole * kept * peak**2, float(echo)


def _level_db(powers: Floats) -> float:
    return float(decibels(np.convolve(powers[LEAD:], np.ones(LOUDEST_OF) / LOUDEST_OF).max()))
