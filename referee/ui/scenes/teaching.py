"""Teaching as a game: the box shows an animal and lights a buzzer, and that player shouts it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from referee.devices.status import Device
from referee.language.names import animal_name, colour
from referee.listening.heard import Caught, Lesson
from referee.messages import Message, Text, _
from referee.rules.players import Player
from referee.ui import lines as menu_lines
from referee.ui.scene import FLASH_S, Context, Scene
from referee.ui.scenes import teaching_lines as lines
from referee.ui.scenes.teaching_plan import Plan, Turn
from referee.ui.views import Hint, Meter, Notice, Teach

if TYPE_CHECKING:
    from referee.hearing.sound import Samples

LOOK_EVERY_S = 0.05
NUDGE_AFTER_S = 7.0
MOST_ODD_TAKES = 2  # a child who never shouts the same way twice is taken as they come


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
        return _Learning(context, plan, then)

    def teach_the_missing(*opening: Message) -> Scene:
        turns = plan.missing()
        return Shouting(context, turns, opening, learn, learn, back) if turns else then()

    def after_the_checks() -> Scene:
        return teach_the_missing(lines.NOT_KNOWN, lines.TEACHING, lines.OR_PLAY)

    if teach and (turns := plan.untaught()):
        return Shouting(context, turns, [lines.TEACHING], learn, learn, back)
    if checks := plan.checks():
        return Shouting(context, checks, [lines.CHECKING], after_the_checks, then, back)
    return teach_the_missing(lines.TEACHING)


def meter(context: Context) -> Meter:
    if context.is_down(Device.MICROPHONE):
        return Meter(0, _("No microphone"))
    reading = context.listening.meter()
    return Meter(reading.level, reading.warning.value if reading.warning else "")


class Shouting(Scene):
    """Each turn's takes are kept as soon as it is complete, so leaving early loses only one."""

    def __init__(
        self,
        context: Context,
        turns: list[Turn],
        opening: Sequence[Message],
        finished: Callable[[], Scene],
        enough: Callable[[], Scene],
        back: Callable[[], object],
    ) -> None:
        super().__init__(context)
        self._turns, self._opening = turns, opening
        self._finished, self._enough, self._back = finished, enough, back
        self._place = 0
        self._lesson = Lesson(self._turn.animal)
        self._takes: list[Samples] = []
        self._odd_takes = 0
        self._advice: Text = ""
        self._asked = False  # the player has been called, and the box can hear them
        self._new_animal = True
        self._took_at = self._quiet_since = -FLASH_S

    @property
    def _turn(self) -> Turn:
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
            len(self._takes),
            turn.takes,
            meter(self.context),
            self._advice or (usual if self._asked else _("Just a moment")),
            (self._place + len(self._takes) / turn.takes) / len(self._turns),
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
        context, ears = self.context, self.context.listening
        context.wake_at(context.now + LOOK_EVERY_S)
        if not ears.working:
            self._miss_the_microphone()
        elif not ears.ready:
            return
        elif self._turn.check_among and self._turn.animal not in ears.vosk_animals():
            self._next()  # the model has loaded, and turns out not to have this sound
        elif not self._asked:
            self._ask()
        elif self._lesson.caught:
            self._take(self._lesson.caught.popleft())
        elif self.announcer.speaking:
            self._quiet_since = context.now
        elif context.now > self._quiet_since + NUDGE_AFTER_S and self._advice != lines.YOUR_TURN:
            self._advise(lines.YOUR_TURN)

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
        self._place, self._takes, self._odd_takes = place, [], 0
        self._asked, self._advice = False, ""
        self._lesson = Lesson(self._turn.animal, self._turn.check_among)
        self.context.listening.catch(self._lesson)

    def _ask(self) -> None:
        turn = self._turn
        animal = [lines.SHOUT_LIKE(animal=animal_name(turn.animal))] if self._new_animal else []
        self.announcer.say(*self._opening, *animal, menu_lines.PLAYER(who=colour(turn.player.seat)))
        self._lesson.caught.clear()
        self._opening, self._new_animal, self._advice = (), False, ""
        self._asked, self._quiet_since = True, self.context.now

    def _take(self, caught: Caught) -> None:
        from referee.hearing.voices import odd_one_out  # the ears have loaded it by now

        turn = self._turn
        self._took_at = self._quiet_since = self.context.now
        if caught.samples is None:
            self._advise(lines.TOO_LOUD if caught.fault.startswith("clipped") else lines.ONE_MORE)
            return
        self._takes.append(caught.samples)
        self._advice = ""
        if len(self._takes) < turn.takes:
            return
        if not turn.check_among:
            if self._odd_takes < MOST_ODD_TAKES and (odd := odd_one_out(self._takes)) is not None:
                del self._takes[odd]
                self._odd_takes += 1
                self._advise(lines.ONE_MORE)
                return
            self.context.listening.keep(turn.player.voice, turn.animal, self._takes)
        self.announcer.chime("win")
        self._next()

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


class _Learning(Scene):
    """Holds the game back for the few seconds in which its first shouts would be missed."""

    def __init__(self, context: Context, plan: Plan, then: Callable[[], Scene]) -> None:
        super().__init__(context)
        self._plan, self._then = plan, then

    def enter(self) -> None:
        self.context.listening.listen_for(self._plan.animals, [p.voice for p in self._plan.people])
        self.announcer.say(lines.LEARNING)

    def view(self) -> Notice:
        return Notice("wait", _("Learning your voices"))

    def hints(self) -> tuple[Hint, ...]:
        return (Hint("barn", "next", _("Skip")),)

    def tick(self) -> None:
        self.context.wake_at(self.context.now + LOOK_EVERY_S)
        if self.context.listening.ready:
            self.barn()

    def barn(self) -> None:
        self.context.listening.rest()  # the learning goes on
        self.context.go(self._then())

    oops = menu = barn
