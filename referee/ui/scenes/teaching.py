"""Teaching as a game: the box shows an animal and lights a buzzer, and that player shouts it."""

from collections.abc import Callable, Sequence
from functools import partial

from referee.devices.status import Device
from referee.language.names import animal_name, colour
from referee.listening.messages import Attempt, CatchTakes, HearShouts, ShoutFault
from referee.messages import Message, Text, _
from referee.rules.players import Player
from referee.ui import lines as menu_lines
from referee.ui.scene import FLASH_S, Context, Scene
from referee.ui.scenes import teaching_lines as lines
from referee.ui.scenes.teaching_plan import Plan
from referee.ui.views import Hint, Meter, Notice, Teach

SPEECH_ENDS_WITHIN_S = 0.05  # the speaker does not say when it has finished
NUDGE_AFTER_S = 7.0


def prepare(
    context: Context,
    players: Sequence[Player],
    then: Callable[[], Scene],
    back: Callable[[], object],
    teach: bool = False,
) -> Scene:
    """The way to `then`, through whatever a game of shouts needs; with `teach`, all there is."""
    plan = Plan(context.listening, players)

    def learn() -> Scene:
        context.listening.send(HearShouts(plan.animals, tuple(plan.people)))
        context.announcer.say(lines.LEARNING)
        return _Waiting(context, _("Learning your voices"), rested, rested)

    def rested() -> Scene:
        context.listening.rest()  # any learning goes on
        return then()

    def teach_the_missing(*opening: Message) -> Scene:
        turns = plan.missing()
        return Shouting(context, turns, opening, learn, learn, back) if turns else then()

    def after_the_checks() -> Scene:
        return teach_the_missing(lines.NOT_KNOWN, lines.TEACHING, lines.OR_PLAY)

    if not context.listening.up_to_date:
        again = partial(prepare, context, players, then, back, teach)
        return _Waiting(context, _("Just a moment"), again, then)
    if teach and (turns := plan.untaught()):
        return Shouting(context, turns, [lines.TEACHING], learn, learn, back)
    if checks := plan.checks():
        return Shouting(context, checks, [lines.CHECKING], after_the_checks, then, back)
    return teach_the_missing(lines.TEACHING)


def meter(context: Context) -> Meter:
    if context.is_down(Device.MICROPHONE):
        return Meter(0, _("No microphone"))
    reading = context.listening.status.level
    return Meter(reading.level, reading.warning.value if reading.warning else "")


class Shouting(Scene):
    """Each turn's takes are kept as soon as it is complete, so leaving early loses only one."""

    def __init__(
        self,
        context: Context,
        turns: list[CatchTakes],
        opening: Sequence[Message],
        finished: Callable[[], Scene],
        enough: Callable[[], Scene],
        back: Callable[[], object],
    ) -> None:
        super().__init__(context)
        self._turns, self._opening = turns, opening
        self._finished, self._enough, self._back = finished, enough, back
        self._place = self._takes = 0
        self._advice: Text = ""
        self._asked = False  # the player has been called, and the box can hear them
        self._new_animal = True
        self._took_at = self._nudge_at = -FLASH_S

    @property
    def _turn(self) -> CatchTakes:
        return self._turns[self._place]

    def enter(self) -> None:
        self._begin(self._place)

    def view(self) -> Teach:
        turn = self._turn
        title = _("{who}, shout it once!") if turn.takes == 1 else _("{who}, shout it three times!")
        usual = _("Say it as it is written") if turn.check_among else _("Any sound will do")
        return Teach(
            self.context.profiles.face(turn.player),
            turn.animal,
            title(who=colour(turn.player.seat)),
            self._takes,
            turn.takes,
            meter(self.context),
            self._advice or (usual if self._asked else _("Just a moment")),
            (self._place + self._takes / turn.takes) / len(self._turns),
        )

    def hints(self) -> tuple[Hint, ...]:
        oops = Hint("oops", "again", _("Again")) if self._takes else Hint("oops", "back", _("Back"))
        return Hint("barn", "next", _("Skip")), oops, Hint("menu", "yes", _("Enough"))

    def lit(self) -> frozenset[int]:
        """The light is the cue to shout. It blinks for each take."""
        waiting = not self._asked or self.announcer.speaking
        if waiting or self.context.now < self._took_at + FLASH_S:
            return frozenset()
        return frozenset([self._turn.player.seat])

    def tick(self) -> None:
        context, status = self.context, self.context.listening.status
        if not status.working:
            self._miss_the_microphone()
        elif context.listening.ready and not self._asked:
            if self._turn.check_among and self._turn.animal not in status.model.animals:
                self._next()  # the model has loaded, and turns out not to have this sound
            else:
                self._ask()
        elif self._asked and context.now >= self._nudge_at and self._advice != lines.YOUR_TURN:
            self._advise(lines.YOUR_TURN)
        if self.announcer.speaking:
            self._nudge_at = context.now + NUDGE_AFTER_S
            context.wake_at(context.now + SPEECH_ENDS_WITHIN_S)
        context.wake_at(self._nudge_at, self._took_at + FLASH_S)

    def attempted(self, attempt: Attempt) -> None:
        if not self._asked:
            return
        self._takes, self._advice = attempt.takes, ""
        self._took_at, self._nudge_at = self.context.now, self.context.now + NUDGE_AFTER_S
        if attempt.fault:
            self._advise(lines.TOO_LOUD if attempt.fault is ShoutFault.CLIPPED else lines.ONE_MORE)
        elif attempt.takes == self._turn.takes:
            self.announcer.chime("win")
            self._next()

    def barn(self) -> None:
        self._next()

    def oops(self) -> None:
        if self._takes:
            self._begin(self._place)
        elif self._place:
            self._begin(self._place - 1)
        else:
            self.context.listening.rest()
            self._back()

    def menu(self) -> None:
        self._leave(self._enough)

    def _begin(self, place: int) -> None:
        self._new_animal |= self._turns[place].animal != self._turn.animal
        self._place, self._takes = place, 0
        self._asked, self._advice = False, ""
        self.context.listening.send(self._turn)

    def _ask(self) -> None:
        turn = self._turn
        animal = [lines.SHOUT_LIKE(animal=animal_name(turn.animal))] if self._new_animal else []
        self.announcer.say(*self._opening, *animal, menu_lines.PLAYER(who=colour(turn.player.seat)))
        self.context.listening.send(turn)  # afresh, without what was shouted before it was asked
        self._opening, self._new_animal, self._advice = (), False, ""
        self._asked, self._takes, self._nudge_at = True, 0, self.context.now + NUDGE_AFTER_S

    def _next(self) -> None:
        if self._place + 1 < len(self._turns):
            self._begin(self._place + 1)
        else:
            self._leave(self._finished)

    def _leave(self, where: Callable[[], Scene]) -> None:
        self.context.listening.rest()
        self.context.go(where())

    def _miss_the_microphone(self) -> None:
        self._asked = False
        if self.context.is_down(Device.MICROPHONE) and self._advice != lines.NO_MICROPHONE:
            self._advise(lines.NO_MICROPHONE)
            self.announcer.then(lines.OR_PLAY)

    def _advise(self, sentence: Message) -> None:
        self._advice = sentence
        self.announcer.say(sentence)


class _Waiting(Scene):
    """Holds the table back while hearing loads or learns, when its shouts would be missed."""

    def __init__(
        self, context: Context, title: Text, ready: Callable[[], Scene], skip: Callable[[], Scene]
    ) -> None:
        super().__init__(context)
        self._title, self._ready, self._skip = title, ready, skip

    def view(self) -> Notice:
        return Notice("wait", self._title)

    def hints(self) -> tuple[Hint, ...]:
        return (Hint("barn", "next", _("Skip")),)

    def successor(self) -> Scene | None:
        return self._ready() if self.context.listening.ready else None

    def barn(self) -> None:
        self.context.go(self._skip())

    oops = menu = barn
