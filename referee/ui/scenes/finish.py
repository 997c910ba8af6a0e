"""The end of any game: the winner and everyone's award, then the evening so far."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import chain

from referee.messages import Message, _
from referee.rules.players import Player, Setup
from referee.ui import lines
from referee.ui.announcer import Speech
from referee.ui.awards import Award, hand_out
from referee.ui.menu import Choice
from referee.ui.scene import DOUBLE_PRESS_S, Context, Scene
from referee.ui.scenes.game_menu import game_menu
from referee.ui.scenes.history import history_menu
from referee.ui.scenes.tonight import Evening
from referee.ui.views import Face, Hint, Result, Tile, Tonight

RESULT_S = 12.0  # and for as long after that as the awards are still being read out
_SPEECH_ENDS_WITHIN_S = 0.5


class Finish(Scene):
    """The buttons do the same under both of its pictures."""

    def __init__(
        self,
        context: Context,
        setup: Setup,
        winners: Iterable[str],
        awards: Iterable[Award],
        expert: bool = False,
    ) -> None:
        super().__init__(context)
        self._setup, self._expert = setup, expert
        self._winners = list(map(setup.player, winners))
        self._awards = hand_out(awards, setup.players)
        self._since: float | None = None
        self._evening = Evening(context)
        self._tonight_at = 0.0
        self._tonight: Tonight | None = None

    def face(self, player: Player) -> Face:
        raise NotImplementedError

    def before_the_winner(self) -> list[Speech]:
        return []

    def after_the_winner(self) -> list[Speech]:
        return [lines.PLAY_AGAIN]

    def offer(self) -> Tile | None:
        return None

    def choices(self, menu: Scene) -> list[Choice]:
        history = history_menu(self.context, menu)
        return [
            Choice("again", lines.SAME_AGAIN, self.barn),
            Choice("medal", lines.AWARDS, partial(self._turn_to, RESULT_S)),
            Choice("moon", lines.TONIGHT, partial(self._turn_to, 0)),
            Choice("history", lines.HISTORY, history.open),
        ]

    def enter(self) -> None:
        self.context.hearing.rest()
        self.context.let_go()
        self._evening.look_up()  # afresh, since a game may have been corrected meanwhile
        if self._since is not None:
            self._tonight = None
            self.announcer.hush()
            return
        self._since, self._tonight_at = self.context.now, self.context.now + RESULT_S
        self.context.ignore_barn(DOUBLE_PRESS_S)  # the press that ended it must not begin the next
        self.announcer.chime("fanfare")
        profiles, expert = self.context.profiles, self._expert
        if len(self._winners) == 1:
            winner = profiles.tell(self._winners[0], lines.GAME_WON, expert)
        else:
            winner = [
                lines.WIN_SHARED,
                *(profiles.call_out(each, expert) for each in self._winners),
            ]
        people = (player for player in self._setup.players if not player.computer)
        awards = [(profiles.call_out(each, expert), self._awards[each.name]) for each in people]
        praise = chain.from_iterable(awards if not self._setup.is_practice else ())
        self.announcer.say(*self.before_the_winner(), *winner, *praise, *self.after_the_winner())

    def tick(self) -> None:
        context = self.context
        if self._tonight or not self._evening.games:
            return
        if context.now < self._tonight_at or self.announcer.speaking:
            context.wake_at(max(self._tonight_at, context.now + _SPEECH_ENDS_WITHIN_S))
        else:
            self._tonight, words = self._evening.told()
            self.announcer.say(*words, lines.PLAY_AGAIN)

    def view(self) -> Result | Tonight:
        if self._tonight:
            return self._tonight
        faces = tuple(
            replace(self.face(player), award=self._awards[player.name])
            for player in self._setup.players
        )
        winners = tuple(face for face in faces if face.seat in self.lit())
        return Result(self._title(), winners, faces, self.offer(), self._since or 0)

    def flood(self) -> int | None:
        return self._winners[0].seat if len(self._winners) == 1 and not self._tonight else None

    def hints(self) -> tuple[Hint, ...]:
        again, oops = Hint("barn", "again", _("Again")), Hint("oops", "oops", _("Oops"))
        return again, oops, Hint("menu", "home", _("Menu"))

    def lit(self) -> frozenset[int]:
        return frozenset(() if self._tonight else (player.seat for player in self._winners))

    def barn(self) -> None:
        self.context.rematch()

    def menu(self) -> None:
        self.context.go(game_menu(self.context, self, self.choices))

    def _turn_to(self, tonight_in_s: float) -> None:
        self._tonight_at = self.context.now + tonight_in_s
        self.context.go(self)

    def _title(self) -> Message:
        if len(self._winners) > 1:
            return lines.WIN_SHARED
        return lines.GAME_WON.about(who=self.context.profiles.who(self._winners[0], self._expert))
