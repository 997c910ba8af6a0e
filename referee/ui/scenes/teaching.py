"""Teaching as a game: the box shows an animal and lights a buzzer, and that player shouts it."""

from collections.abc import Callable, Sequence
from functools import partial

from referee.language.names import animal_name, colour
from referee.listening.messages import Attempt, CatchTakes, HearShouts
from referee.messages import Message, _
from referee.rules.animals import Animal
from referee.rules.players import Player
from referee.ui import lines as menu_lines
from referee.ui.scene import Context, Scene
from referee.ui.scenes import teaching_lines as lines
from referee.ui.scenes.teaching_plan import Plan
from referee.ui.scenes.turns import JUST_A_MOMENT, TakingTurns, Waiting, meter
from referee.ui.views import Hint, Teach

TURN_S = 7.5  # three shouts, with the prompt and the pauses


def prepare(
    context: Context,
    players: Sequence[Player],
    then: Callable[[], Scene],
    back: Callable[[], object],
    teach: bool = False,
    why: Sequence[Message] = (),
) -> Scene:
    """The way to `then`, through whatever one microphone needs; with `teach`, all there is."""
    plan = Plan(context.listening, players)

    def learn() -> Scene:
        context.listening.send(HearShouts(plan.animals, tuple(plan.people)))
        context.announcer.say(lines.LEARNING)
        return Waiting(context, rested, rested, _("Learning your voices"))

    def rested() -> Scene:
        context.listening.rest()  # any learning goes on
        return then()

    def teaching(turns: list[CatchTakes], *why: Message) -> Scene:
        skip = [lines.OR_PLAY] if lines.NOT_KNOWN in why else []
        opening = *why, lines.TEACH_ME, how_long(len(turns)), *skip, lines.THREE_TIMES
        return Teaching(context, turns, opening, learn, learn, back) if turns else then()

    def after_the_checks() -> Scene:
        return teaching(plan.missing(), lines.NOT_KNOWN)

    if not context.listening.up_to_date:
        return Waiting(context, partial(prepare, context, players, then, back, teach, why), then)
    if teach:
        return teaching(plan.untaught())
    if checks := plan.checks():
        return Teaching(context, checks, [*why, lines.CHECKING], after_the_checks, then, back)
    return teaching(plan.missing(), *why)


def how_long(turns: int) -> Message:
    minutes = turns * TURN_S / 60
    if minutes < 1.5:
        return lines.HALF_A_MINUTE if minutes < 0.75 else lines.A_MINUTE
    return lines.MINUTES(minutes=round(minutes))


class Teaching(TakingTurns[CatchTakes]):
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
        super().__init__(context, turns, opening, back)
        self._finished, self._enough = finished, enough
        self._announced: Animal | None = None
        self._warnings: dict[int, Message] = {}  # by turn; each is asked for again only once

    def view(self) -> Teach:
        turn = self.turn
        title = _("{who}, shout it once!") if turn.takes == 1 else _("{who}, shout it three times!")
        usual = _("Say it as it is written") if turn.check_among else _("Any sound will do")
        if not (self.place or self.takes or turn.check_among):
            usual = how_long(len(self.turns))
        return Teach(
            self.context.profiles.face(turn.player),
            turn.animal,
            title(who=colour(turn.player.seat)),
            self.takes,
            turn.takes,
            meter(self.context),
            self.advice or self._warnings.get(self.place, usual if self.asked else JUST_A_MOMENT),
            (self.place + self.takes / turn.takes) / len(self.turns),
        )

    def hints(self) -> tuple[Hint, ...]:
        oops = Hint("oops", "again", _("Again")) if self.takes else Hint("oops", "back", _("Back"))
        return Hint("barn", "next", _("Skip")), oops, Hint("menu", "yes", _("Enough"))

    def ask(self) -> None:
        turn = self.turn
        if turn.check_among and turn.animal not in self.context.listening.status.model.animals:
            self.next()  # the model has loaded, and turns out not to have this sound
            return
        animal = lines.SHOUT_LIKE(animal=animal_name(turn.animal))
        who = menu_lines.PLAYER(who=colour(turn.player.seat))
        self.call(*([who] if turn.animal == self._announced else [animal, who]))
        self._announced = turn.animal

    def attempted(self, attempt: Attempt) -> None:
        if attempt.like and self.asked and self.place not in self._warnings:
            self._warnings[self.place] = lines.TOO_ALIKE(animal=animal_name(attempt.like))
            self.opening, self._announced = [self._warnings[self.place]], None
            self.begin(self.place)
        else:
            super().attempted(attempt)

    def finish(self) -> None:
        self.leave(self._finished)

    def barn(self) -> None:
        self.next()

    def menu(self) -> None:
        self.leave(self._enough)
