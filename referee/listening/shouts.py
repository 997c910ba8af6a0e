"""Shouts for a game, from a listener that is renewed as seats, voices and Vosk become known."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from referee.hearing.direction.listener import ArrayListener, Placed
from referee.hearing.echo import EchoCanceller
from referee.hearing.listener import Heard, Listener
from referee.hearing.recogniser import Recogniser
from referee.hearing.voices import Voices
from referee.listening.messages import HeardUpTo, Report, Shouted
from referee.listening.pace import Pace, is_stale
from referee.listening.seats import SeatStore
from referee.listening.sound_memory import Chunk, SoundMemory
from referee.rules.animals import Animal

WARM_UP_S = 1.0  # a new listener first hears this much of the past, to know the room
DUEL_S = 2.0  # a listener is not replaced so soon after a shout, since it would lose the answer
_SAME_SHOUT_S = 0.05  # two listeners may place one shout this far apart


@dataclass(frozen=True)
class Means:
    """What a listener is made from."""

    seats: dict[str, int]  # by the name that each player's takes carry
    by_direction: bool
    voices: Voices | None
    recogniser: Recogniser | None


class ShoutDetector:
    def __init__(
        self,
        post: Callable[[Report], None],
        memory: SoundMemory,
        echo: EchoCanceller,
        seats: SeatStore,
        pace: Pace,
    ) -> None:
        self._post, self._memory, self._echo = post, memory, echo
        self._seats, self._pace = seats, pace
        self._deaf_until = self._latest = self._told_up_to = self.awaited = -math.inf
        self._listener: Listener | ArrayListener | None = None
        self._means = Means({}, False, None, None)
        self._animals: Sequence[Animal] = ()

    def follow(self, means: Means, animals: Sequence[Animal], has_sound: bool) -> None:
        same_table = (means.seats, means.by_direction) == (
            self._means.seats,
            self._means.by_direction,
        )
        in_a_duel = same_table and self._memory.heard_up_to < self._latest + DUEL_S
        past = []
        if not self._listener or (means != self._means and not in_a_duel):
            since = self._latest + _SAME_SHOUT_S if self._listener else self._memory.heard_up_to
            self._deaf_until = max(self._deaf_until, since)
            self._listener, self._means, self._animals = self._make(means), means, ()
            past = self._memory.since(self._memory.heard_up_to - WARM_UP_S) if has_sound else []
        if animals != self._animals:  # back from a menu, nothing need be fitted again
            self._listener.expect(animals, means.seats)
            self._animals = animals
            self._pace.excuse()
        for sound in past:
            self.feed(sound)

    def feed(self, sound: Chunk) -> None:
        listener, roll_call = self._listener, self._seats.roll_call
        if isinstance(listener, Listener):
            self._pass_on(listener.feed(sound.mono, sound.at), listener.heard_up_to)
        elif listener and sound.channels.shape[1] == roll_call.channels:
            placed = listener.feed(sound.channels[:, roll_call.used], sound.at)
            self._pass_on(placed, listener.heard_up_to)
            if sound.at < self._latest + DUEL_S:
                seats = self._means.seats
                refined = {seats[name]: each for name, each in listener.signatures.items()}
                self._seats.refine(refined, frozenset(seats[name] for name in listener.moved))

    def finish(self) -> None:
        """Tells of a shout that a break in the sound has cut short."""
        if self._listener:
            self._pass_on(self._listener.finish(), self._memory.heard_up_to)
        self._listener = None

    def _make(self, means: Means) -> Listener | ArrayListener:
        if not means.by_direction:
            return Listener(means.voices, means.recogniser, self._echo)
        known = self._seats.roll_call.seats
        signatures = {name: known[seat].signature for name, seat in means.seats.items()}
        return ArrayListener(signatures, means.voices, means.recogniser, self._echo)

    def _pass_on(self, shouts: Sequence[Heard | Placed], heard_up_to: float) -> None:
        for shout in shouts:
            if shout.at <= self._deaf_until:
                continue
            if not (amends := isinstance(shout, Placed) and shout.amends):
                self._pace.note_shout(shout.at)
            if not self._pace.too_slow and not is_stale(shout.at):
                seat = self._means.seats.get(shout.player or "")
                self._post(Shouted(shout.at, shout.animal, seat, shout.unsure, amends))
            self._latest = max(self._latest, shout.at)
        if (shouts or self._told_up_to < self.awaited) and heard_up_to > self._told_up_to:
            self._told_up_to = heard_up_to
            self._post(HeardUpTo(heard_up_to))
