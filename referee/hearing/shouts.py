"""Shouts for a game, from a detector that is renewed as seats and voices change."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from referee.hearing.detector.decision import Detection
from referee.hearing.detector.detector import JUST_CALLED, REOPENED, Detector
from referee.hearing.detector.echo import EchoCanceller
from referee.hearing.detector.in_play import InPlay, MatchHistory
from referee.hearing.detector.learning import RecentShouts
from referee.hearing.detector.recogniser import Recogniser
from referee.hearing.detector.voices import Voice
from referee.hearing.lag import Lag, is_stale
from referee.hearing.messages import HeardUpTo, Report, Shouted
from referee.hearing.sound_memory import Chunk, SoundMemory
from referee.hearing.voices.seats import SeatStore
from referee.rules.animals import Animal

WARM_UP_S = 1.0  # a new detector first hears this much of the past, to know the room
USUAL_WAIT_S = 0.65
_JITTER_S = 0.005  # between one block's end and the next one's start


@dataclass(frozen=True)
class Table:
    """What a detector is made from."""

    voices: dict[str, Voice]  # by seat number
    placed: tuple[str, ...]  # the seats whose directions are known; none for one microphone


class GameEar:
    def __init__(
        self,
        post: Callable[[Report], None],
        memory: SoundMemory,
        echo: EchoCanceller,
        seats: SeatStore,
        lag: Lag,
    ) -> None:
        self._post, self._memory, self._echo = post, memory, echo
        self._seats, self._lag = seats, lag
        self._deaf_until = self._fed_up_to = self._told_up_to = self.awaited = -math.inf
        self._detector: Detector | None = None
        self._table, self._in_play = Table({}, ()), InPlay(())
        self.recent, self._matches = RecentShouts(), MatchHistory()  # these outlast a detector
        self._is_paused = False

    def follow(
        self, table: Table, in_play: InPlay, vosk: Recogniser | None, has_sound: bool
    ) -> None:
        if self._is_paused or not self._detector:
            self._deaf_until, self._is_paused = self._memory.heard_up_to, False
        elif table != self._table:
            self._deaf_until = max(self._deaf_until, self._detector.heard_up_to)
        if not self._detector or table != self._table:
            self._detector, self._fed_up_to = self._make(table, in_play), -math.inf
            self._lag.excuse()
        elif in_play != self._in_play:
            self._detector.expect(in_play)
        self._table, self._in_play, self._detector.recogniser = table, in_play, vosk
        self._detector.pass_over(self._deaf_until)
        if has_sound and self._fed_up_to < self._deaf_until - _JITTER_S:
            for sound in self._memory.since(
                max(self._deaf_until - WARM_UP_S, self._fed_up_to + _JITTER_S)
            ):
                self.feed(sound)

    def feed(self, sound: Chunk) -> None:
        detector, roll_call = self._detector, self._seats.roll_call
        if not detector or self._is_paused:
            return
        self._fed_up_to = sound.end
        if not self._table.placed:
            self._pass_on(detector.feed(sound.mono[:, None], sound.at), detector.heard_up_to)
        elif sound.channels.shape[1] == roll_call.channels:
            signs = tuple(sound.signs[channel] for channel in roll_call.used)
            shouts = detector.feed(sound.channels[:, roll_call.used], sound.at, signs)
            self._pass_on(shouts, detector.heard_up_to)
            seats = {int(seat): signature for seat, signature in detector.seats.items()}
            self._seats.refine(seats, frozenset(map(int, detector.moved)), detector.is_proven)

    def expect(self, at: float, matches: Mapping[int, frozenset[Animal]] | None) -> None:
        by_name = {str(seat): animals for seat, animals in (matches or {}).items()}
        self._matches.note(at, None if matches is None else by_name)

    def pause(self) -> None:
        """The detector is kept through a menu, with what it knows of the table's levels."""
        self._is_paused = True

    def finish(self) -> None:
        """Tells of a shout that a break in the sound has cut short."""
        if self._detector and not self._is_paused:
            self._pass_on(self._detector.finish(), self._memory.heard_up_to)
        self._detector = None

    def start_afresh(self) -> None:
        self._detector = None

    def _make(self, table: Table, in_play: InPlay) -> Detector:
        known = self._seats.roll_call.seats
        seats = {seat: known[int(seat)].signature for seat in table.placed}
        doubt = JUST_CALLED if self._seats.is_proven else REOPENED
        return Detector(
            table.voices,
            in_play,
            seats,
            echo=self._echo,
            doubt=doubt,
            recent=self.recent,
            matches=self._matches,
        )

    def _pass_on(self, shouts: Sequence[Detection], heard_up_to: float) -> None:
        for shout in (shout for shout in shouts if shout.at > self._deaf_until):
            # A shout that waited for an answer to bear it out is no sign of a slow processor.
            due_from = max(shout.at, self._fed_up_to - USUAL_WAIT_S)
            self._lag.note_shout(due_from)
            if not self._lag.too_slow and not is_stale(due_from):
                seat = int(shout.player) if shout.player else None
                self._post(Shouted(shout.at, shout.animal, seat, shout.unsure))
        if (shouts or self._told_up_to < self.awaited) and heard_up_to > self._told_up_to:
            self._told_up_to = heard_up_to
            self._post(HeardUpTo(heard_up_to))
