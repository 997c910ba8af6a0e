"""The end of any game: the winner and a few awards, then the evening so far."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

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
from referee.ui.views import Face, Hint, Result, Tonight

RESULT_S = 12.0  # and for as long after that as the awards are still being read out
_SPEECH_ENDS_WITHIN_S = 0.5


class Finish(Scene):
    """The buttons do the same under both of its pictures."""

    def __init__(
        self, context: Context, setup: Setup, winners: Iterable[str], awards: Iterable[Award]
    ) -> None:
        super().__init__(context)
        self._setup = setup
        self._winners = [player for player in setup.players if player.name in set(winners)]
        self._awards = {} if setup.is_practice else hand_out(awards, setup.players)
        self._since: float | None = None
        self._evening = Evening(context)
        self._tonight_at = self._prompt_at = math.inf
        self._tonight: Tonight | None = None

    def face(self, player: Player) -> Face:
        raise NotImplementedError

    def before_the_winner(self) -> list[Speech]:
        return []

    def choices(self, menu: Scene) -> list[Choice]:
        choices = [Choice("again", lines.SAME_AGAIN, self.barn)]
        if self._tonight:
            choices.append(Choice("medal", lines.AWARDS, partial(self._turn_to, RESULT_S)))
        elif self._evening.is_worth_telling:
            choices.append(Choice("moon", lines.TONIGHT, partial(self._turn_to, 0)))
        return [*choices, Choice("history", lines.HISTORY, history_menu(self.context, menu).open)]

    def enter(self) -> None:
        self.context.hearing.rest()
        self.context.let_go()
        self._evening.look_up()  # afresh, since a game may have been corrected meanwhile
        if self._since is not None:
            self._tonight = None
            self.announcer.hush()
            return
        self._since = self.context.now
        self._tonight_at = self._prompt_at = self._since + RESULT_S
        self.context.ignore_barn(DOUBLE_PRESS_S)  # the press that ended it must not begin the next
        self.announcer.chime("fanfare")
        self.announcer.say(*self.before_the_winner(), *self._words())

    def tick(self) -> None:
        context = self.context
        is_untold = self._evening.is_worth_telling and not self._tonight
        due = self._tonight_at if is_untold else self._prompt_at
        if context.now < due or (self.announcer.speaking and due < math.inf):
            context.wake_at(max(due, context.now + _SPEECH_ENDS_WITHIN_S))
            return
        words: list[Speech] = []
        if is_untold:
            self._tonight, words = self._evening.told()
        if self._prompt_at < math.inf and context.table.explains("again", self._setup.players):
            words.append(lines.PLAY_AGAIN)
        self._prompt_at = math.inf
        self.announcer.then(*words)

    def view(self) -> Result | Tonight:
        if self._tonight:
            return self._tonight
        faces = tuple(
            replace(self.face(player), award=self._awards.get(player.name, ""))
            for player in self._setup.players
        )
        winners = tuple(face for face in faces if face.seat in self.lit())
        return Result(self._title(), winners, faces, self._since or 0)

    def shows_a_win(self) -> bool:
        return not self._tonight

    def hints(self) -> tuple[Hint, ...]:
        again, oops = Hint("barn", "again", _("Again")), Hint("oops", "oops", _("Oops"))
        return again, oops, Hint("menu", "home", _("Menu"))

    def lit(self) -> frozenset[int]:
        return frozenset(() if self._tonight else (player.seat for player in self._winners))

    def barn(self) -> None:
        self.context.rematch()

    def menu(self) -> None:
        self.context.go(game_menu(self.context, self, self.choices))

    def _words(self) -> list[Speech]:
        profiles, awards = self.context.profiles, list(self._awards.items())
        if len(self._winners) == 1:
            words = profiles.tell(self._winners[0], lines.GAME_WON)
        else:
            words = [lines.WIN_SHARED, *map(profiles.call_out, self._winners)]
        if len(self._winners) > 1 or self.before_the_winner():
            del awards[1:]  # they are still shown, but there is time to read out only one
        for name, award in awards:
            words += [profiles.call_out(self._setup.player(name)), award]
        return words

    def _turn_to(self, tonight_in_s: float) -> None:
        self._tonight_at = self.context.now + tonight_in_s
        self.context.go(self)

    def _title(self) -> Message:
        if len(self._winners) > 1:
            return lines.WIN_SHARED
        return self.context.profiles.about(self._winners[0], lines.GAME_WON)
