"""A buzzer that is pressed just before Barn does not change what Barn was meant for."""

from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")

NOTICED_AFTER_S = 0.4  # a hand that is on its way to Barn cannot stop sooner than this


class RecentChanges(Generic[T]):
    """What buzzers have just done to a choice."""

    def __init__(self) -> None:
        self._before: deque[tuple[float, T]] = deque()

    def note(self, before: T, now: float) -> None:
        self._forget_up_to(now)
        self._before.append((now, before))

    def clear(self) -> None:
        self._before.clear()

    def as_seen(self, present: T, now: float) -> T:
        """The choice as it stood when somebody who presses Barn now last looked."""
        self._forget_up_to(now)
        seen = self._before[0][1] if self._before else present
        self.clear()
        return seen

    def _forget_up_to(self, now: float) -> None:
        while self._before and self._before[0][0] <= now - NOTICED_AFTER_S:
            self._before.popleft()
