"""The roll call: a warm-up race, which gives the box each player's real shouts and their seat.

The box says an animal, and the player shouts it the moment that their light comes on. After their
lap it plays the takes back. They are stored only once Oops can no longer take them back.
"""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from referee.devices.status import Device
from referee.hearing.messages import Attempt, Cue, KeepTakes, ShoutFault, ShowLevel, TrustSeats
from referee.language.names import animal_name, colour
from referee.messages import Message, Text, _
from referee.rules.animals import Animal
from referee.rules.players import Player
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.menu import BACK
from referee.ui.scene import Context, Scene
from referee.ui.scenes import roll_call_lines as lines
from referee.ui.scenes.roll_call_plan import Lap, Plan
from referee.ui.scenes.roll_call_replay import Replay
from referee.ui.scenes.waiting import Waiting, meter
from referee.ui.views import Hint, Turn

SPEECH_ENDS_WITHIN_S = 0.02  # the speaker does not say when it has finished
LISTENS_S = 4.5  # after each cue, and no longer, or whatever is said in the room would be a take
LAST_OOPS_S = 0.8  # after the last replay, in which it can still be refused
MOST_TRIES, MOST_SILENCES = 3, 2  # at one cue
MOST_SILENT_PLAYERS = 2  # in a row, after which the room is taken to be empty
_ADVICE = {
    ShoutFault.CLIPPED: lines.TOO_LOUD,
    ShoutFault.QUIET: lines.LOUDER,
    ShoutFault.UNUSABLE: lines.ONE_MORE,
    ShoutFault.TOO_LONG: lines.ONE_SHORT_SHOUT,
    ShoutFault.GIGGLE: lines.GIGGLE,
}


def prepare(
    context: Context,
    players: Sequence[Player],
    then: Callable[[], Scene],
    back: Callable[[], object],
    moved: Collection[int] = (),
    why: Message = lines.WARM_UP,
    is_whole: bool = False,
) -> Scene:
    """The way to `then`, through as much of the roll call as is needed, or the whole of it."""

    def choose() -> Scene:
        plan = Plan(players)
        laps = plan.whole() if is_whole else plan.needed(context.hearing.status, seats)
        return RollCall(context, plan, laps, why, then, back) if laps else then()

    seats = {*moved, *context.hearing.status.seats.moved}
    context.hearing.send(TrustSeats())
    context.hearing.send(ShowLevel())
    return Waiting(context, choose, then)


def mid_game(
    context: Context, players: Sequence[Player], game: Scene, moved: Collection[int] = ()
) -> Scene:
    """For the seats that seem to have moved, or else for everyone because the table asked."""
    everyone = {player.seat for player in Plan(players).people}
    why = lines.BOX_MOVED if everyone == set(moved) and len(moved) > 1 else lines.PLAYER_MOVED
    why = why if moved else lines.WARM_UP
    return prepare(context, players, lambda: game, lambda: context.go(game), moved or everyone, why)


@dataclass
class _Run:
    """A lap as it is being run."""

    cues: Lap
    place: int = 0
    takes: dict[Animal, np.ndarray | None] = field(default_factory=dict)
    tries: int = 0
    silences: int = 0

    @property
    def player(self) -> Player:
        return self.cues[0].player

    @property
    def cue(self) -> Cue:
        return self.cues[min(self.place, len(self.cues) - 1)]


class RollCall(Scene):
    def __init__(
        self,
        context: Context,
        plan: Plan,
        laps: list[Lap],
        why: Message,
        then: Callable[[], Scene],
        back: Callable[[], object],
    ) -> None:
        super().__init__(context)
        self._plan, self._laps, self._then, self._back = plan, laps, then, back
        is_a_race = any(len(lap) > 1 for lap in laps)
        self._news: list[Speech] = [why, lines.EACH_ANIMAL if is_a_race else lines.OWN_ANIMAL]
        self._number, self._run = 0, _Run(list(laps[0]))
        self._unkept: _Run | None = None  # the lap before, while Oops can still take it back
        self._replay: Replay | None = None
        self._advice: Text = ""
        self._is_named = self._is_cued = self._has_checked_seats = False
        self._listens_until = self._ends_at = math.inf
        self._silent_players = 0

    def enter(self) -> None:
        self._ask_again()

    def view(self) -> Turn:
        run, profiles = self._run, self.context.profiles
        animal = run.cue.animal if self._is_listening else ""
        title = _("{who}, shout it!") if animal else _("{who}, get ready!")
        if self._replay:
            animal, title = self._replay.animal_at(self.context.now), _("Is that {who}?")
        return Turn(
            profiles.face(run.player),
            animal,
            title(who=profiles.label(run.player, expert=True) or colour(run.player.seat)),
            run.place,
            len(run.cues),
            meter(self.context).warning,
            self._advice,
            is_replay=bool(self._replay),
        )

    def hints(self) -> tuple[Hint, ...]:
        oops = Hint("oops", "again", _("Again")) if self._run.place or self._unkept else BACK
        return Hint("barn", "next", _("Skip")), oops, Hint("menu", "yes", _("Enough"))

    def lit(self) -> frozenset[int]:
        """The light is the starting gun."""
        return frozenset([self._run.player.seat] if self._is_listening else [])

    def tick(self) -> None:
        context, hearing = self.context, self.context.hearing
        if self._replay and context.now >= self._replay.ends and not self.announcer.speaking:
            self._replay = None
            self._next_lap()
        if self._replay:
            context.wake_at(*self._replay.changes)
        elif self._is_over:
            self._finish()
        elif not hearing.status.working:
            self._miss_the_microphone()
        elif not self._is_cued:
            if hearing.ready:
                self._cue()
        elif context.now >= self._listens_until:
            self._hear_nothing()
        if self._is_cued and not self._is_listening and not self.announcer.speaking:
            self._listens_until = context.now + LISTENS_S
        if self.announcer.speaking:
            context.wake_at(context.now + SPEECH_ENDS_WITHIN_S)
        context.wake_at(self._listens_until, self._ends_at)

    def attempted(self, attempt: Attempt) -> None:
        if not self._is_cued:
            return
        run, self._silent_players = self._run, 0
        run.tries += 1
        if attempt.fault and run.tries < MOST_TRIES:
            like = attempt.like and lines.TOO_ALIKE(animal=animal_name(attempt.like))
            is_noisy = self.context.hearing.status.noisy
            self._ask_again(lines.TOO_NOISY if is_noisy else like or _ADVICE[attempt.fault])
            return
        if attempt.fault:
            self._news.append(lines.MOVING_ON)
        else:
            self._keep_the_lap_before()
            run.takes[run.cue.animal] = attempt.take
            if attempt.has_changed and run.cue.for_the_seat:  # so their other calls may have too
                run.cues += self._plan.lap(run.player, self._plan.animals)[1:]
        self._go_to(run.place + 1)

    def barn(self) -> None:
        """Ends this player's lap, which skips a shy child in one press."""
        if self._replay:
            self.announcer.hush()
            self._replay = None
            self._next_lap()
        elif not self._is_over:
            self._go_to(len(self._run.cues))

    def oops(self) -> None:
        run = self._run
        if self._replay or self._is_over:
            self._start(self._number)
        elif run.place:
            run.takes.pop(run.cues[run.place - 1].animal, None)
            self._go_to(run.place - 1)
        elif self._unkept:
            self._start(self._number - 1)
        else:
            self._leave()

    def menu(self) -> None:
        self._keep_the_lap_before()
        if not self._is_over:
            self._keep(self._run)
        for lap in self._laps[self._number + 1 :]:  # they have been offered the race
            self._keep(_Run(lap))
        self.context.hearing.rest()
        self.context.go(self._then())

    @property
    def _is_listening(self) -> bool:
        return self._listens_until < math.inf

    @property
    def _is_over(self) -> bool:
        return self._ends_at < math.inf

    def _cue(self) -> None:
        run, words = self._run, self._news
        if not self._is_named:
            # By name or colour, since an animal would be taken for the cue.
            words.append(self.context.profiles.call_out(run.player, expert=True))
        self.announcer.cue(*words, menu_lines.PLAYER(who=animal_name(run.cue.animal)))
        self.context.hearing.send(run.cue)
        self._news, self._is_named, self._is_cued = [], True, True
        if self._advice == lines.NO_MICROPHONE:
            self._advice = ""

    def _ask_again(self, advice: Message | None = None) -> None:
        self._is_cued, self._listens_until, self._advice = False, math.inf, advice or ""
        self._news += [advice] if advice else []
        self.context.hearing.send(ShowLevel())

    def _go_to(self, place: int) -> None:
        run = self._run
        run.place, run.tries, run.silences = place, 0, 0
        self._ask_again()
        if place < len(run.cues):
            return
        self._keep_the_lap_before()
        if takes := {animal: take for animal, take in run.takes.items() if take is not None}:
            self._replay = Replay(takes, self.context.now)
            self.announcer.play(self._replay.sound)
        else:
            self._next_lap()

    def _start(self, number: int) -> None:
        """Forgets the lap that was being run, and any before it that was not yet kept."""
        self._unkept = self._unkept if number > self._number else None
        self._number, self._run = number, _Run(list(self._laps[number]))
        self._replay, self._ends_at, self._is_named = None, math.inf, False
        self._ask_again()

    def _next_lap(self) -> None:
        self._unkept = self._run
        if self._number + 1 < len(self._laps):
            self._start(self._number + 1)
        else:
            was_replayed = any(take is not None for take in self._run.takes.values())
            self._ends_at = self.context.now + LAST_OOPS_S * was_replayed

    def _hear_nothing(self) -> None:
        run = self._run
        run.silences += 1
        if run.silences < MOST_SILENCES:
            self._is_named = False
            self._ask_again(
                lines.TOO_NOISY if self.context.hearing.status.noisy else lines.YOUR_TURN
            )
            return
        self._silent_players += 1
        self._keep_the_lap_before()
        if self._silent_players >= min(MOST_SILENT_PLAYERS, len(self._laps)):
            self._leave()
            self.announcer.say(lines.NOBODY_SHOUTED)
        else:
            self._news.append(lines.MOVING_ON)
            run.takes.clear()  # nobody may be there to refuse them
            self._go_to(len(run.cues))

    def _keep_the_lap_before(self) -> None:
        if self._unkept:
            self._keep(self._unkept)
        self._unkept = None

    def _keep(self, run: _Run) -> None:
        self.context.hearing.send(KeepTakes(run.player, tuple(run.takes)))

    def _finish(self) -> None:
        if self.context.now < self._ends_at:
            return
        self._keep_the_lap_before()
        if not self.context.hearing.up_to_date:
            return
        status, people = self.context.hearing.status, self._plan.people
        placed = {player.seat for player in status.placed(people)}
        alike = {seat for pair in status.seats.alike if pair <= placed for seat in pair}
        if alike and not self._has_checked_seats:
            self._has_checked_seats, self._news = True, [lines.ALIKE]
            self._laps += [self._plan.seat_lap(one) for one in people if one.seat in alike]
            self._start(self._number + 1)
            return
        self.announcer.chime("win")
        self.menu()
        self.announcer.then(*self._news, *([lines.BY_VOICES] if alike else []))

    def _leave(self) -> None:
        self.context.hearing.rest()
        self._back()

    def _miss_the_microphone(self) -> None:
        self._is_cued, self._listens_until = False, math.inf
        if self.context.is_down(Device.MICROPHONE) and self._advice != lines.NO_MICROPHONE:
            self._advice = lines.NO_MICROPHONE
            self.announcer.say(lines.NO_MICROPHONE, lines.OR_PLAY)
