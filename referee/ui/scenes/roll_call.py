"""The roll call: each player shouts once, so that an array of microphones knows their seat."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from referee.language.names import colour
from referee.listening.messages import Attempt, CallSeat, ForgetSeats, ShoutFault, ShowLevel
from referee.messages import Message, _
from referee.rules.players import Player
from referee.ui import lines as menu_lines
from referee.ui.menu import BACK
from referee.ui.scene import Context, Scene
from referee.ui.scenes import roll_call_lines as lines
from referee.ui.scenes import teaching
from referee.ui.scenes.turns import TakingTurns, Waiting, meter
from referee.ui.views import Hint, Notice, Seats

MOST_ROUNDS = 3  # of calling seats that cannot be told apart


def prepare(
    context: Context,
    players: Sequence[Player],
    then: Callable[[], Scene],
    back: Callable[[], object],
) -> Scene:
    """The way to a game of shouts: by a roll call with an array, and by teaching without one."""
    people = [player for player in players if not player.computer]

    def by_voices(*why: Message) -> Scene:
        return teaching.prepare(context, players, then, back, why=why)

    def choose() -> Scene:
        status = context.listening.status
        if not status.working or status.channels < 2:
            return by_voices()
        return (
            then()
            if status.knows_seats(people)
            else RollCallScene(context, people, then, by_voices, back)
        )

    context.listening.send(ShowLevel())
    return Waiting(context, choose, then, for_sound=True)


def on_request(
    context: Context, players: Sequence[Player], then: Scene, moved: Collection[int] = ()
) -> Scene:
    """A roll call that leads back to where it came from, whatever comes of it."""

    def failed(why: Message) -> Scene:
        return _Apology(context, why, then)

    people = [player for player in players if not player.computer]
    return RollCallScene(context, people, lambda: then, failed, lambda: context.go(then), moved)


class RollCallScene(TakingTurns[CallSeat]):
    def __init__(
        self,
        context: Context,
        people: Sequence[Player],
        then: Callable[[], Scene],
        failed: Callable[[Message], Scene],
        back: Callable[[], object],
        moved: Collection[int] = (),
    ) -> None:
        """With `moved`, only those seats are called."""
        self._people = sorted(people, key=lambda player: player.seat)
        turns = [CallSeat(each) for each in self._people if each.seat in moved or not moved]
        self._why = lines.BOX_MOVED if len(turns) == len(people) > 1 else lines.PLAYER_MOVED
        self._why = self._why if moved else lines.ROLL_CALL
        super().__init__(context, turns, [self._why, lines.HOW], back)
        self._then, self._failed = then, failed
        self._rounds, self._interrupts = 1, bool(moved)

    def enter(self) -> None:
        if not self.context.listening.status.knows_seats(self._people):
            self.context.listening.send(ForgetSeats())  # they are of another table
        super().enter()

    def view(self) -> Seats:
        waiting = {turn.player.seat for turn in self.turns[self.place :]}
        faces = (self.context.profiles.face(player) for player in self._people)
        return Seats(
            _("{who}, shout your animal!")(who=colour(self.turn.player.seat)),
            "shout",
            tuple(each if each.seat in waiting else replace(each, picture="yes") for each in faces),
            self.advice or self._why,
            (self.turn.player.seat,),
            meter(self.context),
        )

    def hints(self) -> tuple[Hint, ...]:
        return Hint("barn", "next", _("Skip")), BACK

    def ask(self) -> None:
        if self.context.listening.status.channels < 2:
            self.leave(lambda: self._failed(lines.ONE_MICROPHONE))
        else:
            self.call(menu_lines.PLAYER(who=colour(self.turn.player.seat)))

    def attempted(self, attempt: Attempt) -> None:
        if attempt.fault is ShoutFault.ONE_MICROPHONE:
            self.leave(lambda: self._failed(lines.ONE_MICROPHONE))
        else:
            super().attempted(attempt)

    def finish(self) -> None:
        here = {player.seat for player in self._people}
        pairs = self.context.listening.status.seats.alike
        alike = {seat for pair in pairs if pair <= here for seat in pair}
        if not alike:
            self.leave(self._then)
            if self._interrupts:
                self.announcer.then(lines.PLAY_ON)
        elif self._rounds < MOST_ROUNDS:
            self._rounds, self._why, self.opening = self._rounds + 1, lines.ALIKE, [lines.ALIKE]
            self.turns = [CallSeat(player) for player in self._people if player.seat in alike]
            self.begin(0)
        else:
            self.context.listening.send(ForgetSeats())
            self.leave(lambda: self._failed(lines.STILL_ALIKE))

    def barn(self) -> None:
        """One unknown seat would pass for its neighbour, so none can be skipped alone."""
        self.leave(self._then)

    menu = barn


class _Apology(Scene):
    SHOWN_S = 4.0

    def __init__(self, context: Context, why: Message, then: Scene) -> None:
        super().__init__(context)
        self._why, self._then, self._until = why, then, context.now + self.SHOWN_S

    def enter(self) -> None:
        self.announcer.say(self._why)

    def view(self) -> Notice:
        return Notice("microphone", self._why)

    def tick(self) -> None:
        self.context.wake_at(self._until)

    def successor(self) -> Scene | None:
        return self._then if self.context.now >= self._until else None

    def barn(self) -> None:
        self.context.go(self._then)

    oops = menu = barn
