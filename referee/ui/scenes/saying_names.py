"""Each player says their own name, and the box then announces them with that recording."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from referee.devices.audio.sounds import Samples
from referee.hearing.messages import KeepName, ShowLevel
from referee.hearing.voices.names import name_in
from referee.messages import _
from referee.rules.players import Player
from referee.ui import lines
from referee.ui.announcer import RecordedName
from referee.ui.menu import BACK, touched_seat
from referee.ui.scene import Context, Scene
from referee.ui.scenes.waiting import meter
from referee.ui.views import Hint, Seats

CLICK_S = 0.15  # the buzzer's own sound is no part of the name
LISTENS_S = 2.5
ARRIVES_WITHIN_S = 0.3  # sound reaches the hearing a little after it is made


class SayingNames(Scene):
    """Nothing is stored until Barn is pressed, so the table hears each name first."""

    def __init__(self, context: Context, people: Sequence[Player], back: Scene) -> None:
        super().__init__(context)
        self._people, self._back = {player.seat: player for player in people}, back
        self._said: dict[int, Samples] = {}
        self._speaker: int | None = None  # their seat
        self._began: float | None = None  # None once the sound has been asked for

    def enter(self) -> None:
        self.context.hearing.send(ShowLevel())
        self.announcer.say(lines.BUZZ_AND_SAY)

    def view(self) -> Seats:
        profiles = self.context.profiles
        faces = (profiles.face(each, key=f"seat {seat}") for seat, each in self._people.items())
        marked = tuple(replace(f, badge="yes") if f.seat in self._said else f for f in faces)
        line = lines.BARN_KEEPS_IT if self._said else ""
        return Seats(lines.BUZZ_AND_SAY, "teach", marked, line, meter=meter(self.context))

    def hints(self) -> tuple[Hint, ...]:
        keep = [Hint("barn", "yes", _("Keep"))] if self._said else []
        return Hint("buzzer", "teach", _("My name")), *keep, BACK

    def lit(self) -> frozenset[int]:
        return frozenset([self._speaker] if self._speaker else [])

    def buzz(self, seat: int, at: float) -> None:
        """One at a time, so that a neighbour's buzz cannot take over a name."""
        if seat in self._people and not self._speaker:
            self.announcer.hush()
            self._speaker, self._began = seat, at + CLICK_S

    def touch(self, key: str) -> None:
        self.buzz(touched_seat(key), self.context.now)

    def tick(self) -> None:
        if self._began is None or self._speaker is None:
            return
        ends = self._began + LISTENS_S
        self.context.wake_at(ends + ARRIVES_WITHIN_S)
        if self.context.now >= ends + ARRIVES_WITHIN_S:
            self.context.hearing.recall(self._began, ends, partial(self._heard, self._speaker))
            self._began = None

    def barn(self) -> None:
        if self._speaker:
            return
        for seat, name in self._said.items():
            self.context.hearing.send(KeepName(self._people[seat].voice, name))
        self.oops()

    def oops(self) -> None:
        self._speaker = None
        self.context.hearing.rest()
        self.context.go(self._back)

    def _heard(self, seat: int, samples: np.ndarray) -> None:
        if self._speaker != seat:
            return  # the table has left this page
        self._speaker = None
        if name := name_in(samples):
            self._said[seat] = name
            printed = self.announcer.language.words(
                self.context.profiles.call_out(self._people[seat])
            )
            self.announcer.say(RecordedName(printed, name), lines.BARN_KEEPS_IT)
        else:
            self.announcer.say(lines.NO_NAME_HEARD, lines.BUZZ_AND_SAY)
