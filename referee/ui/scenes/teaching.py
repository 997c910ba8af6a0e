"""Teaching as a game: the box shows an animal and lights a buzzer, and that player shouts it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from referee.app.box import Box
from referee.listening.heard import Caught, Lesson
from referee.rules.players import Player
from referee.rules.seats import COLOURS
from referee.ui import lines as menu_lines
from referee.ui.scene import FLASH_S, Scene
from referee.ui.scenes import teaching_lines as lines
from referee.ui.scenes.teaching_plan import Plan, Turn
from referee.ui.views import Hint, Notice, Teach

if TYPE_CHECKING:
    from referee.hearing.sound import Samples

LOOK_EVERY_S = 0.05
NUDGE_AFTER_S = 7.0
MOST_ODD_TAKES = 2  # a child who never shouts the same way twice is taken as they come


def prepare(
    box: Box, players: Sequence[Player], then: Callable[[], Scene], back: Scene, teach: bool = False
) -> Scene:
    """The way to `then`, through whatever a game of shouts needs; with `teach`, all there is."""
    plan = Plan(box.ears, players)

    def learn() -> Scene:
        return _Learning(box, plan, then)

    def teach_the_missing(*opening: str) -> Scene:
        turns = plan.missing()
        return Shouting(box, turns, opening, learn, learn, back) if turns else then()

    def after_the_checks() -> Scene:
        return teach_the_missing(lines.NOT_KNOWN, lines.TEACHING, lines.OR_PLAY)

    if teach and (turns := plan.untaught()):
        return Shouting(box, turns, [lines.TEACHING], learn, learn, back)
    if checks := plan.checks():
        return Shouting(box, checks, [lines.CHECKING], after_the_checks, then, back)
    return teach_the_missing(lines.TEACHING)


class Shouting(Scene):
    """Each turn's takes are kept as soon as it is complete, so leaving early loses only one."""

    def __init__(
        self,
        box: Box,
        turns: list[Turn],
        opening: Sequence[str],
        finished: Callable[[], Scene],
        enough: Callable[[], Scene],
        back: Scene,
    ) -> None:
        super().__init__(box)
        self._turns, self._opening = turns, opening
        self._finished, self._enough, self._back = finished, enough, back
        self._place = 0
        self._lesson = Lesson(self._turn.animal)
        self._takes: list[Samples] = []
        self._odd_takes = 0
        self._advice = ""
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
        colour = COLOURS[turn.player.seat].title()
        often = "once" if turn.takes == 1 else "three times"
        usual = "Say it as it is written" if turn.check_among else "Any sound will do"
        return Teach(
            self.box.family.face(turn.player),
            turn.animal,
            f"{colour}, shout it {often}!",
            len(self._takes),
            turn.takes,
            self.box.meter(),
            self._advice or (usual if self._asked else "Just a moment"),
            (self._place + len(self._takes) / turn.takes) / len(self._turns),
        )

    def hints(self) -> tuple[Hint, ...]:
        oops = Hint("oops", "again", "Again") if self._takes else Hint("oops", "back", "Back")
        return Hint("barn", "next", "Skip"), oops, Hint("menu", "yes", "Enough")

    def lit(self) -> frozenset[int]:
        """The light is the cue to shout. It blinks for each take."""
        waiting = not self._asked or self.box.parts.speaker.speaking
        if waiting or not self.box.reached(self._took_at + FLASH_S):
            return frozenset()
        return frozenset([self._turn.player.seat])

    def tick(self) -> None:
        box, ears = self.box, self.box.ears
        box.reached(box.now + LOOK_EVERY_S)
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
        elif box.parts.speaker.speaking:
            self._quiet_since = box.now
        elif box.now > self._quiet_since + NUDGE_AFTER_S and self._advice != lines.YOUR_TURN:
            self._advise(lines.YOUR_TURN)

    def barn(self) -> None:
        self._next()

    def oops(self) -> None:
        if self._takes:
            self._begin(self._place)
        elif self._place:
            self._begin(self._place - 1)
        else:
            self._leave(lambda: self._back)

    def menu(self) -> None:
        self._leave(self._enough)

    def _begin(self, place: int) -> None:
        self._new_animal |= self._turns[place].animal != self._turn.animal
        self._place, self._takes, self._odd_takes = place, [], 0
        self._asked, self._advice = False, ""
        self._lesson = Lesson(self._turn.animal, self._turn.check_among)
        self.box.ears.catch(self._lesson)

    def _ask(self) -> None:
        turn = self._turn
        animal = [lines.SHOUT_LIKE(turn.animal)] * self._new_animal
        self.box.voice.say(*self._opening, *animal, menu_lines.PLAYER(COLOURS[turn.player.seat]))
        self._lesson.caught.clear()
        self._opening, self._new_animal, self._advice = (), False, ""
        self._asked, self._quiet_since = True, self.box.now

    def _take(self, caught: Caught) -> None:
        from referee.hearing.voices import odd_one_out  # the ears have loaded it by now

        turn = self._turn
        self._took_at = self._quiet_since = self.box.now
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
            self.box.ears.keep(turn.player.voice, turn.animal, self._takes)
        self.box.voice.chime("win")
        self._next()

    def _next(self) -> None:
        if self._place + 1 < len(self._turns):
            self._begin(self._place + 1)
        else:
            self._leave(self._finished)

    def _leave(self, where: Callable[[], Scene]) -> None:
        self.box.ears.rest()
        self.box.go(where())

    def _miss_the_microphone(self) -> None:
        self._asked = False
        if self.box.faults.is_down("microphone") and self._advice != lines.NO_MICROPHONE:
            self._advise(lines.NO_MICROPHONE)
            self.box.voice.then(lines.OR_PLAY)

    def _advise(self, sentence: str) -> None:
        self._advice = sentence
        self.box.voice.say(sentence)


class _Learning(Scene):
    """Holds the game back for the few seconds in which its first shouts would be missed."""

    def __init__(self, box: Box, plan: Plan, then: Callable[[], Scene]) -> None:
        super().__init__(box)
        self._plan, self._then = plan, then

    def enter(self) -> None:
        self.box.ears.listen_for(self._plan.animals, [p.voice for p in self._plan.people])
        self.box.voice.say(lines.LEARNING)

    def view(self) -> Notice:
        return Notice("wait", "Learning your voices")

    def hints(self) -> tuple[Hint, ...]:
        return (Hint("barn", "next", "Skip"),)

    def tick(self) -> None:
        self.box.reached(self.box.now + LOOK_EVERY_S)
        if self.box.ears.ready:
            self.barn()

    def barn(self) -> None:
        self.box.ears.rest()  # the learning goes on
        self.box.go(self._then())

    oops = menu = barn
