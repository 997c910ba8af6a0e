"""Hearing as the game's thread sees it: commands go out, and reports come back later."""

import math
from collections.abc import Callable

import numpy as np

from referee.hearing.messages import (
    Attempt,
    AwaitHearing,
    Command,
    HeardUpTo,
    Query,
    Recall,
    Recalled,
    Report,
    Shouted,
    Status,
)


class Hearing:
    def __init__(self, obey: Callable[[int, Command], None]) -> None:
        self.status = Status()
        self.heard_up_to = self._asked_up_to = -math.inf
        self._obey = obey
        self._sent = 0
        self._recalls: dict[int, Callable[[np.ndarray], None]] = {}
        self._awaited = 0  # the latest command that changes the status

    @property
    def up_to_date(self) -> bool:
        """Whether hearing has loaded, and the status follows from every command so far."""
        return self.status.command >= self._awaited

    @property
    def ready(self) -> bool:
        return self.up_to_date and self.status.ready

    def send(self, command: Command) -> None:
        self._sent += 1
        if not isinstance(command, Query):
            self._awaited = self._sent
        self._obey(self._sent, command)

    def rest(self) -> None:
        self.send(None)

    def recall(self, start: float, end: float, then: Callable[[np.ndarray], None]) -> None:
        self._recalls[self._sent + 1] = then
        self.send(Recall(start, end))

    def await_hearing(self, up_to: float) -> None:
        """Has `heard_up_to` kept up to date until it reaches this moment."""
        if up_to > max(self.heard_up_to, self._asked_up_to):
            self._asked_up_to = up_to
            self.send(AwaitHearing(up_to))

    def receive(self, report: Report) -> Shouted | Attempt | None:
        """Returns the report if it is for the scene in front."""
        if isinstance(report, Status):
            self.status = report
        elif isinstance(report, HeardUpTo):
            self.heard_up_to = report.at
        elif isinstance(report, Recalled):
            self._recalls.pop(report.command)(report.samples)
        elif isinstance(report, Shouted) or report.command == self._awaited:
            return report
        return None
