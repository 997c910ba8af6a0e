"""A stream from one to four microphones in, shouts out."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping
from functools import partial

import numpy as np
from msgspec.structs import replace

from referee.hearing.detector import classifier, recogniser
from referee.hearing.detector.candidates import Candidate, CandidateFinder, begins_alone
from referee.hearing.detector.decision import Assessment, Decider, Detection
from referee.hearing.detector.direction.seating import Seating
from referee.hearing.detector.direction.signature import ONE_MICROPHONE, Signature, beam, measure
from referee.hearing.detector.echo import EchoCanceller
from referee.hearing.detector.health import Signs
from referee.hearing.detector.in_play import InPlay, MatchHistory
from referee.hearing.detector.learning import RecentShouts
from referee.hearing.detector.recogniser import Recogniser, Vote
from referee.hearing.detector.second_look import ANSWER_S
from referee.hearing.detector.sound import RATE, Block
from referee.hearing.detector.voices import Voice

OPENING = (round(0.15 * RATE), round(0.03 * RATE), round(0.1 * RATE))  # samples about an onset
ANYBODY = ""  # the player, where the box knows nobody
HEARD_AGAIN_S = 1.5  # when a channel fails or is put right
# The chance that the seats are not as they were found: just now, or before the card was reopened.
JUST_CALLED, REOPENED = 0.02, 0.5
LIKELY_FROM = 0.7  # the chance of a shout, from which it is used to check a seat


class Detector:
    """Gives each shout at its true onset, about 0.6 s after it."""

    def __init__(
        self,
        voices: Mapping[str, Voice],
        in_play: InPlay,
        seats: Mapping[str, Signature] | None = None,
        recogniser: Recogniser | None = None,
        echo: EchoCanceller | None = None,
        doubt: float = JUST_CALLED,
        recent: RecentShouts | None = None,
        matches: MatchHistory | None = None,
    ) -> None:
        """Without `seats` it hears one channel, and tells the players apart by voice alone."""
        self.recent, self.matches = recent or RecentShouts(), matches or MatchHistory()
        unplaced = [name for name in voices if seats and name not in seats]
        voices = voices or {ANYBODY: Voice()}
        self._seats = dict(
            seats
            or {name: replace(ONE_MICROPHONE, level_db=voices[name].level_db) for name in voices}
        )
        [channels] = {seat.channels for seat in self._seats.values()}
        self.recogniser, self._echo = recogniser, echo or EchoCanceller()
        self._voices = {name: voices.get(name) or Voice() for name in (*self._seats, *unplaced)}
        self._blocks: deque[tuple[Block, float]] = deque()
        self._given_up_to = self._checked_at = -np.inf
        self._signs: Signs = (1,) * channels
        # Seats that have no voice to be checked against can only be taken on trust.
        has_voices = all(self._voices[name].animals >= set(in_play.showing) for name in self._seats)
        self._seating = Seating(self._seats, doubt if has_voices else 0, unplaced)
        self._finder = CandidateFinder(self._seating.directions, self._echo)
        self._decider = Decider(
            self._voices, self._seating, in_play, self.recent, classifier.trained()
        )

    @property
    def heard_up_to(self) -> float:
        """Every shout that began before this moment has been given."""
        return min(max(self._finder.heard_up_to, self._given_up_to), self._decider.waiting_since)

    @property
    def seats(self) -> dict[str, Signature]:
        """As refined by the shouts so far."""
        return self._seating.signatures if all(self._signs) else self._seats

    @property
    def moved(self) -> frozenset[str]:
        """Who seems to have moved: everyone, if the box was turned or seats were swapped."""
        return self._seating.moved

    @property
    def is_proven(self) -> bool:
        return self._seating.is_proven

    @property
    def in_play(self) -> InPlay:
        return self._decider.in_play

    def expect(self, in_play: InPlay) -> None:
        self._decider.in_play = in_play

    def pass_over(self, up_to: float) -> None:
        """What began before then only shows what the room is like."""
        self._given_up_to = max(self._given_up_to, up_to)

    def feed(self, block: Block, at: float, signs: Signs | None = None) -> list[Detection]:
        """`at` is the time of the first sample, in seconds. `signs` are from a `ChannelWatch`."""
        self._blocks.append((block, at))
        while len(self._blocks) > 1 and self._blocks[1][1] < at - HEARD_AGAIN_S:
            self._blocks.popleft()
        fresh: Collection[tuple[Block, float]] = [(block, at)]
        if signs and any(signs) and signs != self._signs:
            self._rewire(signs)
            fresh = self._blocks
        kept, flips = np.flatnonzero(self._signs), np.array(self._signs, np.float32)
        blocks = (((one * flips)[:, kept], when) for one, when in fresh)
        return self._shouts(one for block in blocks for one in self._finder.feed(*block))

    def finish(self) -> list[Detection]:
        """The shouts that the end of the sound cut short."""
        return self._shouts(self._finder.finish()) + self._decider.release(np.inf)

    def _rewire(self, signs: Signs) -> None:
        self.pass_over(self._finder.heard_up_to)
        self._seats = self.seats
        self._signs, kept = signs, np.flatnonzero(signs).tolist()
        self._seating = self._seating.with_seats(
            {name: seat.of_channels(kept) for name, seat in self._seats.items()}
        )
        self._finder = CandidateFinder(self._seating.directions, self._echo)
        self._decider.reseat(self._seating)

    def _shouts(self, candidates: Iterable[Candidate]) -> list[Detection]:
        shouts = []
        for candidate in (one for one in candidates if one.at >= self._given_up_to):
            shouts += self._decider.release(candidate.at)
            matches = self.matches.around(candidate.at)
            assessed = self._decider.assess(candidate, matches, partial(self._recognise, candidate))
            self._check_seat(assessed)
        return shouts + self._decider.release(self._finder.heard_up_to)

    def _recognise(self, candidate: Candidate) -> Vote | None:
        if not self.recogniser:
            return None
        start, seats = candidate.onset.place - recogniser.BEFORE, self._seating.directions
        block = self._finder.front_end.excerpt(start, recogniser.HEARD)
        seat = seats[min(candidate.onset.direction, len(seats) - 1)]
        shout = beam(block, seat) * 10 ** ((-20 - candidate.level_db) / 20)  # whatever the gain
        return self.recogniser.name(shout.clip(-1, 1), self._decider.in_play.animals)

    def _check_seat(self, assessed: Assessment) -> None:
        """A shout from between the seats makes a poor onset at each, so this goes by its voice."""
        candidate, opinion = assessed.opinion.candidate, assessed.opinion
        is_a_call = assessed.shout > LIKELY_FROM or opinion.is_a_known_call
        is_new = candidate.at > self._checked_at + ANSWER_S
        if not (is_a_call and is_new and begins_alone(candidate)) or sum(map(abs, self._signs)) < 2:
            return
        if self._echo.heard_between(candidate.at, candidate.at + OPENING[-1] / RATE):
            return  # even a soft word of the box's own can give the speaker's bearing
        self._checked_at, (lead_in, early, heard) = candidate.at, OPENING
        opening = self._finder.front_end.excerpt(candidate.onset.place - lead_in, lead_in + heard)
        is_sure = assessed.shout * opinion.players.max() > LIKELY_FROM
        sure_of = self._seating.players[opinion.players.argmax()] if is_sure else None
        self._seating.note_bearing(measure(opening, lead_in - early), sure_of)
        self._finder.aim(self._seating.directions)
