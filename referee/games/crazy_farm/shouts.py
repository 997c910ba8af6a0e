"""Hearing a game's shouts, and letting the buzzers time its duels while that cannot be done."""

from collections.abc import Iterable

from referee.devices.status import Device
from referee.games.crazy_farm import lines
from referee.games.crazy_farm.house_rules import tie_ms_for
from referee.games.crazy_farm.match import FarmMatch
from referee.listening.messages import HearShouts, Shouted
from referee.rules.animals import Animal
from referee.rules.crazy_farm.events import Set, Shout, Timing
from referee.rules.crazy_farm.setup import FarmSetup

_READY_BY_S = 20.0


def shouts_of(setup: FarmSetup, animals: Iterable[Animal]) -> HearShouts:
    return HearShouts(tuple(animals), tuple(each for each in setup.players if not each.computer))


class Shouts:
    def __init__(self, match: FarmMatch) -> None:
        self._match, self._context, self._listening = match, match.context, match.context.listening
        self._task = shouts_of(match.setup, match.settled.animals.values())
        self._by_shouts = match.setup.timing is Timing.SHOUTS
        self._made_at = self._context.now

    def listen(self) -> None:
        self._task = shouts_of(self._match.setup, self._match.settled.animals.values())
        wanted = self._by_shouts or self._context.settings.listen
        self._listening.send(self._task if wanted else None)

    def ready(self) -> bool:
        settled = not self._by_shouts or self._can_hear() or self._cannot_hear()
        return settled or self._context.now >= self._made_at + _READY_BY_S

    def event(self, shout: Shouted) -> Shout:
        player = self._match.setup.at_seat(shout.seat or 0)
        name = player.name if player else None
        return Shout(self._match.t(shout.at), shout.animal, name, shout.unsure)

    def before_a_press(self, at: float) -> None:
        if self._match.state.timing is Timing.SHOUTS and not self._can_hear():
            self._time_by(Timing.BUZZERS, self._match.t(at))

    def tick(self) -> None:
        if self._by_shouts and self._cannot_hear():
            self._time_by(Timing.BUZZERS, self._match.now)
        elif self._by_shouts and self._can_hear():
            self._time_by(Timing.SHOUTS, self._match.now)

    def _can_hear(self) -> bool:
        return self._listening.ready and self._listening.status.working and not self._cannot_hear()

    def _cannot_hear(self) -> bool:
        """While hearing is getting ready, it is not yet known whether it can."""
        untaught = self._listening.ready and not self._listening.status.can_hear(self._task)
        return untaught or self._context.is_down(Device.MICROPHONE)

    def _time_by(self, timing: Timing, t: float) -> None:
        match, context = self._match, self._context
        if match.state.timing is not timing and match.open_duel is None:
            match.add(Set(t, tie_ms=tie_ms_for(context.settings, timing), timing=timing))
            context.announcer.then(lines.CAN_HEAR if timing is Timing.SHOUTS else lines.USE_BUZZERS)
