"""The roll call: a round of the animals, which gives the box each player's calls and seat."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from referee.devices.status import Device
from referee.hearing.messages import Attempt, Call, Forget, ShoutFault, ShowLevel
from referee.language.names import animal_name
from referee.messages import Message, Text, _
from referee.rules.players import Player
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.menu import BACK
from referee.ui.scene import FLASH_S, Context, Scene
from referee.ui.scenes import roll_call_lines as lines
from referee.ui.scenes.roll_call_plan import Plan
from referee.ui.scenes.waiting import Waiting, meter
from referee.ui.views import Hint, Turn

SPEECH_ENDS_WITHIN_S = 0.05  # the speaker does not say when it has finished
NUDGE_AFTER_S = 5.0
GIVES_UP_AFTER_S = 20.0  # or whatever is next said in the room would be kept as a shout
MOST_TRIES = 3  # of one shout
_ADVICE = {
    ShoutFault.CLIPPED: lines.TOO_LOUD,
    ShoutFault.UNUSABLE: lines.ONE_MORE,
    ShoutFault.GIGGLE: lines.GIGGLE,
}


def prepare(
    context: Context,
    players: Sequence[Player],
    then: Callable[[], Scene],
    back: Callable[[], object],
    moved: Collection[int] = (),
    why: Message = lines.ROLL_CALL,
    is_whole: bool = False,
) -> Scene:
    """The way to `then`, through as much of the roll call as is needed, or the whole of it."""

    def choose() -> Scene:
        plan = Plan(players)
        calls = plan.whole() if is_whole else plan.needed(context.hearing.status, moved)
        return RollCall(context, plan, calls, why, then, back) if calls else then()

    context.hearing.send(ShowLevel())
    return Waiting(context, choose, then)


def mid_game(
    context: Context, players: Sequence[Player], game: Scene, moved: Collection[int] = ()
) -> Scene:
    """For the seats that seem to have moved, or else for everyone because the table asked."""
    everyone = {player.seat for player in players if not player.computer}
    why = lines.BOX_MOVED if everyone == set(moved) and len(moved) > 1 else lines.PLAYER_MOVED
    why = why if moved else lines.ROLL_CALL
    return prepare(context, players, lambda: game, lambda: context.go(game), moved or everyone, why)


class RollCall(Scene):
    """Each shout is kept as it is taken, so leaving early loses none."""

    def __init__(
        self,
        context: Context,
        plan: Plan,
        calls: list[Call],
        why: Message,
        then: Callable[[], Scene],
        back: Callable[[], object],
    ) -> None:
        super().__init__(context)
        self._plan, self._calls, self._then, self._back = plan, calls, then, back
        is_a_round = not all(call.is_first for call in calls)
        self._opening: list[Speech] = [why, lines.EACH_ANIMAL if is_a_round else lines.OWN_ANIMAL]
        self._place = self._tries = 0
        self._advice: Text = ""
        self._is_asked = False  # the player has been called, and the box can hear them
        self._has_checked_seats = False
        self._took_at = self._nudge_at = self._heard_at = -FLASH_S

    @property
    def _call(self) -> Call:
        return self._calls[self._place]

    def enter(self) -> None:
        self._begin(self._place)

    def view(self) -> Turn:
        call, profiles = self._call, self.context.profiles
        own = [n for n, other in enumerate(self._calls) if other.player == call.player]
        own = [n for n in own if abs(n - self._place) == abs(own.index(n) - own.index(self._place))]
        owner = self._plan.owners[call.animal]
        whose = _("This one is {who}'s")(who=profiles.label(owner))
        return Turn(
            profiles.face(call.player),
            call.animal,
            _("{who}, shout it!")(who=profiles.label(call.player)),
            own.index(self._place),
            len(own),
            meter(self.context),
            self._advice or (_("This one is yours") if owner == call.player else whose),
            self._place / len(self._calls),
        )

    def hints(self) -> tuple[Hint, ...]:
        oops = Hint("oops", "again", _("Again")) if self._place else BACK
        return Hint("barn", "next", _("Skip")), oops, Hint("menu", "yes", _("Enough"))

    def lit(self) -> frozenset[int]:
        """The light is the cue to shout. It blinks for each shout that is taken."""
        is_blinking = self.context.now < self._took_at + FLASH_S
        if not self._is_asked or self.announcer.speaking or is_blinking:
            return frozenset()
        return frozenset([self._call.player.seat])

    def tick(self) -> None:
        context, status = self.context, self.context.hearing.status
        if not status.working:
            self._miss_the_microphone()
        elif not self._is_asked:
            if context.hearing.ready:
                self._ask()
        elif context.now >= self._heard_at + GIVES_UP_AFTER_S:
            context.hearing.rest()
            self._back()
        elif context.now >= self._nudge_at:
            if status.noisy and self._advice != lines.TOO_NOISY:
                self._advise(lines.TOO_NOISY)
            elif self._advice not in (lines.YOUR_TURN, lines.TOO_NOISY):
                self._advise(lines.YOUR_TURN)
        if self.announcer.speaking:
            self._nudge_at = context.now + NUDGE_AFTER_S
            context.wake_at(context.now + SPEECH_ENDS_WITHIN_S)
        context.wake_at(self._nudge_at, self._took_at + FLASH_S, self._heard_at + GIVES_UP_AFTER_S)

    def attempted(self, attempt: Attempt) -> None:
        if not self._is_asked:
            return
        self._took_at, self._tries = self.context.now, self._tries + 1
        if not attempt.fault:
            if attempt.has_changed and self._call.is_first:
                self._ask_for_the_rest()
            self._next()
        elif self._tries >= MOST_TRIES:
            self._opening = [lines.MOVING_ON]
            self._next()
        elif attempt.like:
            self._advise(lines.TOO_ALIKE(animal=animal_name(attempt.like)))
        else:
            self._advise(_ADVICE[attempt.fault])

    def barn(self) -> None:
        self._next()

    def oops(self) -> None:
        if self._place:
            self._calls[self._place - 1] = replace(self._calls[self._place - 1], replaces=True)
            self._begin(self._place - 1)
        else:
            self.context.hearing.rest()
            self._back()

    def menu(self) -> None:
        self.context.hearing.rest()
        self.context.go(self._then())

    def _begin(self, place: int) -> None:
        self._place, self._tries, self._is_asked, self._advice = place, 0, False, ""
        self.context.hearing.send(self._call)

    def _ask(self) -> None:
        """Only the first player is told each animal. Pictures are quicker, and then enough."""
        call, words = self._call, self._opening
        if call.is_first:
            words.append(
                self.context.profiles.call_out(call.player, expert=True)
            )  # never as an animal
        is_own = call.animal == call.player.animal
        if call.player == self._calls[0].player and not (is_own and call.is_first):
            words.append(menu_lines.PLAYER(who=animal_name(call.animal)))
        self.announcer.say(*words)
        self.context.hearing.send(call)  # afresh, without what was shouted unasked
        self._opening, self._is_asked, self._advice = [], True, ""
        self._heard_at, self._nudge_at = self.context.now, self.context.now + NUDGE_AFTER_S

    def _ask_for_the_rest(self) -> None:
        """One call was not as the box knew it, so the others may not be. A guest may be new."""
        call = self._call
        if call.player.guest:
            self.context.hearing.send(Forget(call.player.voice))
        animals = [one for one in self._plan.owners if call.player.guest or one != call.animal]
        later = [other for other in self._calls[self._place + 1 :] if other.player != call.player]
        again = [replace(one, is_first=False) for one in self._plan.calls(call.player, animals)]
        self._calls[self._place + 1 :] = again + later

    def _next(self) -> None:
        if self._place + 1 == len(self._calls):
            self._check_the_seats()
        if self._place + 1 < len(self._calls):
            self._begin(self._place + 1)
        else:
            self.announcer.chime("win")
            last_words = self._opening
            self.menu()
            self.announcer.then(*last_words)

    def _check_the_seats(self) -> None:
        status, people = self.context.hearing.status, self._plan.people
        here = {player.seat for player in people}
        alike = {seat for pair in status.seats.alike if pair <= here for seat in pair}
        if alike and status.knows_seats(people):
            self._opening = [lines.BY_VOICES if self._has_checked_seats else lines.ALIKE]
            self._calls += [] if self._has_checked_seats else self._plan.needed(status, alike)
            self._has_checked_seats = True

    def _advise(self, sentence: Message) -> None:
        self._advice, self._nudge_at = sentence, self.context.now + NUDGE_AFTER_S
        self.announcer.say(sentence)

    def _miss_the_microphone(self) -> None:
        self._is_asked = False
        if self.context.is_down(Device.MICROPHONE) and self._advice != lines.NO_MICROPHONE:
            self._advise(lines.NO_MICROPHONE)
            self.announcer.then(lines.OR_PLAY)
