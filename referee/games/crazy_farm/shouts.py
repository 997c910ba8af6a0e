"""Hearing a game's shouts, and letting the buzzers time its duels while that cannot be done."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from referee.devices.audio.level import LevelWarning
from referee.devices.status import Device
from referee.games.crazy_farm import shout_lines as lines
from referee.games.crazy_farm.briefing import Briefing
from referee.games.crazy_farm.house_rules import tie_ms_for
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.hearing.messages import HearShouts, Shouted
from referee.messages import Message, _
from referee.rules.animals import Animal
from referee.rules.crazy_farm.events import Set, Shout, Timing
from referee.rules.crazy_farm.setup import FarmSetup
from referee.ui.scenes import roll_call_lines

_READY_BY_S = 20.0
_SPEECH_ENDS_WITHIN_S = 0.1
_UNANSWERED_MS = 1700  # by now an answer to an unsure shout would have been heard
_SHOUTS_AGAIN_WITHIN_MS = 10_000
_FIRST_APOLOGY_GAP_S = 6.0  # it doubles until a duel is ruled on, in case it is only the dog
_NOISE_LASTS_S = 10.0  # longer than a good laugh
_NOISE_TOLD_EVERY_S = 180.0
_NOTICES = {
    lines.NOT_LEARNT: _("No roll call yet: use the buzzers"),
    lines.TOO_SLOW: _("Too slow for shouts: use the buzzers"),
}


def shouts_of(setup: FarmSetup, face_up: Iterable[Animal]) -> HearShouts:
    """An expert's other animal is listened for too, or it would pass for somebody else's."""
    sides = (side for each in setup.players for side in (each.animal, each.other_side) if side)
    showing = tuple(face_up)
    now = (replace(each, animal=own) for each, own in zip(setup.players, showing, strict=True))
    return HearShouts(
        showing,
        tuple(each for each in now if not (each.computer or each.uses_buzzer)),
        tuple(sides) if setup.expert else (),
        must_name=setup.format == 1,  # such a record has no shout without an animal
    )


class Shouts:
    def __init__(self, game: FarmInPlay) -> None:
        self._game, self._context, self._hearing = game, game.context, game.context.hearing
        self._task = shouts_of(game.setup, game.settled.animals.values())
        self._briefing = Briefing(game)
        self._is_listening = False
        self._unsure_t: float | None = None  # of a shout that has had no ruling so far
        self._missed_t = -math.inf
        self._apologises_from, self._apologies, self._rulings_then = -math.inf, 0, 0
        self._made_at = self._context.now
        self._noise_due_at: float | None = None
        self._noise_told_until = -math.inf

    @property
    def _by_shouts(self) -> bool:
        return self._game.state.chosen_timing is Timing.SHOUTS

    @property
    def may_call_the_roll(self) -> bool:
        return self._by_shouts or self._hearing.status.working

    def listen(self) -> None:
        self._is_listening = True
        self.follow_the_animals()

    def listen_from(self, moment: float) -> None:
        self._context.wake_at(moment)
        if self._context.now >= moment and not self._is_listening:
            self.listen()

    def stop_listening(self) -> None:
        """No shout arrives until `listen`, and the microphone soon goes off."""
        self._is_listening, self._unsure_t = False, None
        self._hearing.rest()

    def follow_the_animals(self) -> None:
        self._task = shouts_of(self._game.setup, self._game.settled.animals.values())
        wanted = self._by_shouts or self._context.settings.listen
        self._hearing.send(self._task if wanted and self._is_listening else None)

    def ready(self) -> bool:
        settled = not self._by_shouts or self._can_hear() or self._why_not() is not None
        return settled or self._context.now >= self._made_at + _READY_BY_S

    def event(self, shout: Shouted) -> Shout | None:
        game = self._game
        t, player = game.t(shout.at), game.setup.at_seat(shout.seat or 0)
        name = player.name if player else None
        if not (shout.animal or (not self._task.must_name and (name or shout.unsure))):
            return None  # it was placed for the game before this
        if not self._by_shouts and shout.seat in self._hearing.status.seats.moved:
            return None  # a game of buzzers is not stopped for a roll call
        if shout.unsure and self._unsure_t is None and self._is_listening:
            self._unsure_t = t
        return Shout(t, shout.animal, name, shout.unsure)

    def before_a_press(self, at: float) -> None:
        if self._game.state.timing is Timing.SHOUTS and not self._can_hear():
            self._time_by(Timing.BUZZERS, self._game.t(at), self._why_not() or lines.DEAF)

    def tick(self) -> None:
        self._briefing.tick()
        if not self._by_shouts:
            return
        for moment in self._game.awaited_hearing():
            self._hearing.await_hearing(moment)
        if why := self._why_not():
            self._time_by(Timing.BUZZERS, self._game.now, why)
        elif self._can_hear():
            self._time_by(Timing.SHOUTS, self._game.now, lines.CAN_HEAR)
            self._own_up_to_a_missed_shout()
            self._remark_on_noise()

    def to_call_again(self) -> frozenset[int]:
        """The seats that have moved, once the latest duel is over and has been announced."""
        game, status = self._game, self._hearing.status
        moved = status.seats.moved & {player.seat for player in self._task.players}
        if not (moved and self._by_shouts and self._can_hear()) or game.state.position.over:
            return frozenset()
        if game.open_duel or game.is_judging or self._context.announcer.speaking:
            self._context.wake_at(self._context.now + _SPEECH_ENDS_WITHIN_S)
            return frozenset()
        return moved

    def _can_hear(self) -> bool:
        return self._hearing.ready and self._hearing.status.working and not self._why_not()

    def _why_not(self) -> Message | None:
        """While hearing is getting ready, it is not yet known whether it can hear."""
        status = self._hearing.status
        if self._context.is_down(Device.MICROPHONE):
            return lines.DEAF
        if self._hearing.ready and not status.can_hear(self._task):
            return lines.NOT_LEARNT
        return lines.TOO_SLOW if status.too_slow else None

    def _time_by(self, timing: Timing, t: float, why: Message) -> None:
        game, context = self._game, self._context
        if game.state.timing is not timing and game.open_duel is None:
            game.add(Set(t, tie_ms=tie_ms_for(context.settings, timing), timing=timing))
            if timing is Timing.SHOUTS:
                context.announcer.then(why)
                return
            context.announcer.then(why, lines.USE_BUZZERS)
            if why in _NOTICES:  # a lost microphone is on the screen already
                context.notice(_NOTICES[why], "microphone")

    def _own_up_to_a_missed_shout(self) -> None:
        """The rules pass over an unsure shout that nobody answers, but the shouter is waiting.

        One may have been a cough, so it gets only a chime. The box speaks if there is another.
        """
        game, context, t = self._game, self._context, self._unsure_t
        if t is None:
            return
        if not game.is_past(t + _UNANSWERED_MS):
            context.wake_at(game.at(t + _UNANSWERED_MS))
            return
        self._unsure_t = None
        if game.open_duel or (game.told and game.told.latest.duel.closes >= t):
            return
        is_again, self._missed_t = t - self._missed_t < _SHOUTS_AGAIN_WITHIN_MS, t
        context.announcer.chime("pardon")
        if len(game.told) != self._rulings_then:
            self._apologises_from, self._apologies = -math.inf, 0
        if is_again and context.now >= self._apologises_from:
            self._apologises_from = context.now + _FIRST_APOLOGY_GAP_S * 2**self._apologies
            self._apologies, self._rulings_then = self._apologies + 1, len(game.told)
            context.announcer.then(lines.MISSED)

    def _remark_on_noise(self) -> None:
        context = self._context
        if not self._hearing.status.noisy:
            self._noise_due_at = None
        elif self._noise_due_at is None:
            self._noise_due_at = max(context.now + _NOISE_LASTS_S, self._noise_told_until)
        elif context.now >= self._noise_due_at and not self._game.open_duel:
            self._noise_due_at = self._noise_told_until = context.now + _NOISE_TOLD_EVERY_S
            context.announcer.then(roll_call_lines.TOO_NOISY)
            context.notice(LevelWarning.LOUD_ROOM.value, "microphone")
        context.wake_at(self._noise_due_at or context.now)
