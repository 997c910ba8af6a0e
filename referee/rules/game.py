"""A game is its set-up with its events folded over it in the order of their time stamps."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Generic, TypeVar

from referee.errors import Refused
from referee.rules.events import Event
from referee.rules.players import State

S = TypeVar("S", bound=State)

# An event arrives late by a second or two at most, so only the latest states are worth keeping.
_STATES_KEPT = 64


class RefusedEvent(Refused):
    def __init__(self, event: Event, cause: Refused) -> None:
        super().__init__(cause.message)
        self.event = event


class Game(Generic[S]):
    """Live play adds events one at a time, and judging a record gives them all at once."""

    def __init__(self, start: S, events: Iterable[Event] = ()) -> None:
        self._start = start
        self.events: list[Event] = []
        self._states = [start]
        self._replay(0, sorted(events, key=_time))

    @property
    def state(self) -> S:
        return self._states[-1]

    def state_at(self, t: float) -> S:
        back = len(self.events) - bisect_right(self.events, t, key=_time)
        if back < len(self._states):
            return self._states[-1 - back]
        return Game(self._start, self.events[:-back]).state

    def add(self, event: Event) -> None:
        """Puts an event in its place in time. A refused one changes nothing."""
        place = bisect_right(self.events, event.t, key=_time)
        later = [event, *self.events[place:]]
        if event.cancels:
            while place and self.events[place - 1].t == event.t:
                place -= 1
                later.insert(0, self.events[place])
        self._replay(place, later)

    def _replay(self, place: int, events: list[Event]) -> None:
        back = len(self.events) - place
        if back >= len(self._states):
            events, place, states = self.events[:place] + events, 0, [self._start]
        else:
            states = self._states[: len(self._states) - back]
        events = _without_cancelled(events)
        for event in events:
            try:
                states.append(states[-1].after(event))
            except Refused as cause:
                raise RefusedEvent(event, cause) from None
            del states[:-_STATES_KEPT]
        self.events[place:] = events
        self._states = states


def _time(event: Event) -> float:
    return event.t


def _without_cancelled(events: list[Event]) -> list[Event]:
    cancelled = {event.t: event.cancels for event in events if event.cancels}
    return [e for e in events if not (e.cancels or isinstance(e, cancelled.get(e.t, ())))]
