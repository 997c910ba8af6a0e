"""Debouncing from time stamps, so that a bouncier switch never loses a close race."""

import math

from referee.devices.inputs import Button, Held, Press, Release

# Seconds of unbroken contact that make a press. Less is noise. A buzzer's light waits for it.
BUZZER_CONTACT = 0.0005
CONTROL_CONTACT = 0.003

BOUNCE_GAP = 0.012
"""Edges closer together than this, in seconds, are one burst of chatter."""

SETTLE = 0.030
"""A switch is released when it has made no contact for this long. No chatter lasts longer."""

NOISY_FOR = 1.0
NOISY_WAIT = 0.004  # more before a noisy lead's level is believed, as it may be the next spike's
STUCK_AFTER = 2.0


class Switch:
    """One button. A burst of edges with a real contact in it is a press, timed by its first edge.

    On a lead that has just had noise, it is timed by that contact, or a spike would start it.
    """

    def __init__(self, button: Button, contact: float = 0.0) -> None:
        self.button = button
        self.closed = False  # as the latest edge left it
        self.last_edge = -math.inf
        self.bounce_ms: float | None = None  # the longest chatter seen
        self.spikes = 0  # bursts that were only noise
        self._contact = contact
        self._down = False  # as the box was last told
        self._contact_until = -math.inf  # infinite while a real contact lasts
        self._burst_from = -math.inf
        self._closed_before_burst = False
        self._may_press = False  # the burst found the switch at rest, and has had no contact yet
        self._noisy_until = -math.inf
        self._measured = True

    def hold(self, at: float) -> Held:
        """The switch was found closed."""
        self.closed = self._down = True
        self._contact_until = math.inf
        return Held(self.button, at)

    def edge(self, closed: bool, at: float) -> list[Press | Release]:
        inputs: list[Press | Release] = [] if closed else [*self.confirm(at)]
        if self._contact_until == math.inf and not closed:
            self._contact_until = at
        inputs += self.settle(at)
        is_at_rest = at - self._contact_until >= SETTLE
        is_new_burst = at - self.last_edge >= BOUNCE_GAP
        if is_new_burst or (is_at_rest and at - self._burst_from > SETTLE):
            if self._may_press:
                self.spikes += 1
                self._noisy_until = self.last_edge + NOISY_FOR
            # The kernel reads the level after it stamps an edge, so chatter can mislabel the first.
            self._burst_from, self._closed_before_burst = at, self.closed
            self._may_press = is_at_rest
        self.closed, self.last_edge, self._measured = closed, at, False
        return [*inputs, *self.confirm(at)]

    def lose_edge(self, now: float) -> None:
        """The switch is open, though no edge said so."""
        self.closed, self._may_press = False, False
        self._contact_until = min(self._contact_until, now)

    @property
    def confirms_at(self) -> float:
        """When to see whether the switch is still closed, and if so `confirm` it."""
        if not self.closed or self._contact_until == math.inf:
            return math.inf
        return self.last_edge + self._contact + (NOISY_WAIT if self._is_noisy else 0)

    def confirm(self, now: float) -> list[Press]:
        """The switch has been closed from its latest edge until now."""
        if (
            not self.closed
            or self._contact_until == math.inf
            or now - self.last_edge < self._contact
        ):
            return []
        is_press = self.last_edge - self._contact_until >= SETTLE
        at = self._burst_from if self._may_press and not self._is_noisy else self.last_edge
        self._contact_until, self._may_press = math.inf, False
        if not is_press:
            return []
        self._down = True
        return [Press(self.button, at)]

    def undecided_until(self, moment: float) -> float:
        """How far its edges must be read, to know whether it was pressed by `moment`."""
        if self._may_press and not self._is_noisy and self._burst_from <= moment:
            return math.inf if self.closed else max(moment, self.last_edge + BOUNCE_GAP)
        return math.inf if self.confirms_at < math.inf and self.last_edge <= moment else moment

    def is_stuck(self, now: float) -> bool:
        return self.closed and now - self.last_edge > STUCK_AFTER

    @property
    def due_at(self) -> float:
        """When `confirm` or `settle` next has something to do."""
        release_at = self._contact_until + SETTLE if self._down else math.inf
        measure_at = math.inf if self._measured else self.last_edge + SETTLE
        return min(self.confirms_at, release_at, measure_at)

    def settle(self, now: float) -> list[Release]:
        """Ends the latest burst and the press, if it has been quiet for long enough."""
        if not self._measured and now >= self.last_edge + SETTLE:
            self._measured = True
            # A burst that ends as it began is a quick tap, whose length says nothing of chatter.
            is_tap = self.closed == self._closed_before_burst or self._is_noisy
            chatter_ms = 0.0 if is_tap else (self.last_edge - self._burst_from) * 1000
            self.bounce_ms = max(self.bounce_ms or 0.0, chatter_ms)
        if not self._down or now < self._contact_until + SETTLE:
            return []
        self._down = False
        return [Release(self.button, self._contact_until)]

    @property
    def _is_noisy(self) -> bool:
        return self.last_edge < self._noisy_until
