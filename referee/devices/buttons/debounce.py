"""Debouncing from time stamps alone, so that a bouncier switch never loses a close race."""

import math

from referee.devices.inputs import Button, Held, Press, Release

SETTLE = 0.030
"""Edges closer together than this, in seconds, are one burst of chatter."""

STUCK_AFTER = 2.0


class Switch:
    """One button. A burst of edges that finds it open is a press, timed by its first edge."""

    def __init__(self, button: Button) -> None:
        self.button = button
        self.closed = False  # as the latest edge left it
        self.last_edge = -math.inf
        self.bounce_ms: float | None = None  # the longest chatter seen
        self._down = False  # as the box was last told
        self._burst_from = -math.inf
        self._closed_before_burst = False
        self._may_press = False
        self._measured = True

    def hold(self, at: float) -> Held:
        """The switch was found closed."""
        self.closed = self._down = True
        return Held(self.button, at)

    def edge(self, closed: bool, at: float) -> list[Press | Release]:
        inputs: list[Press | Release] = []
        if at - self.last_edge >= SETTLE:
            inputs += self.settle(at)
            self._burst_from = at
            self._closed_before_burst = self.closed
            self._may_press = not self.closed
        if closed and self._may_press:
            # The kernel reads the level after it stamps an edge, so chatter can mislabel the first.
            inputs.append(Press(self.button, self._burst_from))
            self._may_press = False
            self._down = True
        self.closed = closed
        self.last_edge = at
        self._measured = False
        return inputs

    def is_stuck(self, now: float) -> bool:
        return self.closed and now - self.last_edge > STUCK_AFTER

    @property
    def settles_at(self) -> float:
        """When `settle` next has something to do."""
        return math.inf if self._measured else self.last_edge + SETTLE

    def settle(self, now: float) -> list[Release]:
        """Ends the latest burst, if it has been quiet for long enough."""
        if self._measured or now - self.last_edge < SETTLE:
            return []
        self._measured = True
        # A burst that ends as it began is a quick tap, whose length says nothing about chatter.
        is_tap = self.closed == self._closed_before_burst
        chatter_ms = 0.0 if is_tap else (self.last_edge - self._burst_from) * 1000
        self.bounce_ms = max(self.bounce_ms or 0.0, chatter_ms)
        if self.closed or not self._down:
            return []
        self._down = False
        return [Release(self.button, self.last_edge)]
