"""Calling on players one at a time: the box lights a buzzer, and that player shouts."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from referee.devices.status import Device
from referee.listening.messages import Attempt, CallSeat, CatchTakes, ShoutFault
from referee.messages import Message, Text, _
from referee.ui.scene import FLASH_S, Context, Scene
from referee.ui.scenes import teaching_lines as lines
from referee.ui.views import Hint, Meter, Notice

SPEECH_ENDS_WITHIN_S = 0.05  # the speaker does not say when it has finished
NUDGE_AFTER_S = 5.0
JUST_A_MOMENT = _("Just a moment")

T = TypeVar("T", CatchTakes, CallSeat)


def meter(context: Context) -> Meter:
    if context.is_down(Device.MICROPHONE):
        return Meter(0, _("No microphone"))
    reading = context.listening.status.level
    return Meter(reading.level, reading.warning.value if reading.warning else "")


class TakingTurns(Scene, Generic[T]):
    def __init__(
        self,
        context: Context,
        turns: Sequence[T],
        opening: Sequence[Message],
        back: Callable[[], object],
    ) -> None:
        super().__init__(context)
        self.turns: Sequence[T] = turns
        self.opening = opening  # said before the next player is called
        self.place = self.takes = 0
        self.advice: Text = ""
        self.asked = False  # the player has been called, and the box can hear them
        self._back = back
        self._took_at = self._nudge_at = -FLASH_S

    @property
    def turn(self) -> T:
        return self.turns[self.place]

    def ask(self) -> None:
        """Calls on this turn's player with `call`, or passes over them."""
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        self.begin(self.place)

    def lit(self) -> frozenset[int]:
        """The light is the cue to shout. It blinks for each take."""
        waiting = not self.asked or self.announcer.speaking
        if waiting or self.context.now < self._took_at + FLASH_S:
            return frozenset()
        return frozenset([self.turn.player.seat])

    def tick(self) -> None:
        context, status = self.context, self.context.listening.status
        if not status.working:
            self._miss_the_microphone()
        elif not self.asked:
            if context.listening.ready:
                self.ask()
        elif context.now >= self._nudge_at:
            if status.noisy:  # again and again, since each of their shouts may be drowned
                self.advise(lines.TOO_NOISY)
            elif self.advice != lines.YOUR_TURN:
                self.advise(lines.YOUR_TURN)
        if self.announcer.speaking:
            self._nudge_at = context.now + NUDGE_AFTER_S
            context.wake_at(context.now + SPEECH_ENDS_WITHIN_S)
        context.wake_at(self._nudge_at, self._took_at + FLASH_S)

    def attempted(self, attempt: Attempt) -> None:
        if not self.asked:
            return
        self.takes, self.advice = attempt.takes, ""
        self._took_at, self._nudge_at = self.context.now, self.context.now + NUDGE_AFTER_S
        if attempt.fault:
            self.advise(lines.TOO_LOUD if attempt.fault is ShoutFault.CLIPPED else lines.ONE_MORE)
        elif attempt.takes == self.turn.takes:
            self.announcer.chime("win")
            self.next()

    def oops(self) -> None:
        if self.takes:
            self.begin(self.place)
        elif self.place:
            self.begin(self.place - 1)
        else:
            self.context.listening.rest()
            self._back()

    def begin(self, place: int) -> None:
        self.place, self.takes, self.asked, self.advice = place, 0, False, ""
        self.context.listening.send(self.turn)

    def call(self, *sentences: Message) -> None:
        self.announcer.say(*self.opening, *sentences)
        self.context.listening.send(self.turn)  # afresh, without what was shouted unasked
        self.opening, self.advice, self.takes = (), "", 0
        self.asked, self._nudge_at = True, self.context.now + NUDGE_AFTER_S

    def next(self) -> None:
        if self.place + 1 < len(self.turns):
            self.begin(self.place + 1)
        else:
            self.finish()

    def leave(self, where: Callable[[], Scene]) -> None:
        self.context.listening.rest()
        self.context.go(where())

    def advise(self, sentence: Message) -> None:
        self.advice, self._nudge_at = sentence, self.context.now + NUDGE_AFTER_S
        self.announcer.say(sentence)

    def _miss_the_microphone(self) -> None:
        self.asked = False
        if self.context.is_down(Device.MICROPHONE) and self.advice != lines.NO_MICROPHONE:
            self.advise(lines.NO_MICROPHONE)
            self.announcer.then(lines.OR_PLAY)


class Waiting(Scene):
    """Holds the table back while hearing gets ready, when its shouts would be missed."""

    def __init__(
        self,
        context: Context,
        ready: Callable[[], Scene],
        skip: Callable[[], Scene],
        title: Text = JUST_A_MOMENT,
        for_sound: bool = False,
    ) -> None:
        super().__init__(context)
        self._ready, self._skip, self._title, self._for_sound = ready, skip, title, for_sound

    def view(self) -> Notice:
        return Notice("wait", self._title)

    def hints(self) -> tuple[Hint, ...]:
        return (Hint("barn", "next", _("Skip")),)

    def successor(self) -> Scene | None:
        context = self.context
        found = context.listening.status.working or context.is_down(Device.MICROPHONE)
        return self._ready() if context.listening.ready and (found or not self._for_sound) else None

    def barn(self) -> None:
        self.context.go(self._skip())

    oops = menu = barn
