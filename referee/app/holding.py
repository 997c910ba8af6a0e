"""Held play. It is never silent, and the table is reminded of it less and less often."""

import math

from referee.ui.announcer import Announcer
from referee.ui.scene import Scene

FIRST_REMINDER_S = 20.0
_SPEECH_ENDS_WITHIN_S = 1.0


class Holding:
    def __init__(self, announcer: Announcer) -> None:
        self.seats: frozenset[int] = frozenset()  # of the game that is held, if one is
        self.answered_at = 0.0
        self._announcer = announcer
        self._quiet_s = FIRST_REMINDER_S
        self._remind_at = math.inf

    def note_activity(self, now: float) -> None:
        self._quiet_s = FIRST_REMINDER_S
        self._remind_at = now + self._quiet_s

    def answer(self, scene: Scene, now: float) -> None:
        """To somebody who is trying to play. What is being said already is not cut off."""
        if self.seats:
            self.answered_at = now
            self._announcer.chime("waiting")
            if not self._announcer.speaking:
                self._announcer.then(*scene.reminder())

    def remind(self, scene: Scene, now: float) -> float:
        """Says the scene's reminder if it is due. Returns when to be asked again."""
        if not self.seats:
            return math.inf
        if now >= self._remind_at:
            if self._announcer.speaking:
                return now + _SPEECH_ENDS_WITHIN_S
            self._announcer.then(*scene.reminder())
            self._quiet_s *= 2
            self._remind_at = now + self._quiet_s
        return self._remind_at
