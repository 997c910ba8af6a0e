"""The end of any game: the winner, everyone's figures, and a rematch in one press."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from itertools import chain

from referee.messages import Message, _
from referee.records import summaries
from referee.rules.players import Player, Setup
from referee.ui import lines
from referee.ui.announcer import Speech
from referee.ui.menu import Choice
from referee.ui.scene import Context, Scene
from referee.ui.scenes.game_menu import game_menu
from referee.ui.scenes.history import HistoryScene
from referee.ui.views import Face, Hint, Result, Tile

Award = tuple[Message, Collection[str | None]]
"""An award, and everyone of whom it is true."""

_BARN_RESTS_S = 1.5  # the press that ended the game must not begin the next


class Finish(Scene):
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
        self._awards = hand_out(list(awards), setup.names)
        self._since: float | None = None

    def face(self, player: Player) -> Face:
        raise NotImplementedError

    def before_the_winner(self) -> list[Speech]:
        return []

    def after_the_winner(self) -> list[Speech]:
        return [lines.PLAY_AGAIN]

    def offer(self) -> Tile | None:
        return None

    def enter(self) -> None:
        self.context.listening.rest()
        if self._since is not None:
            return
        self._since = self.context.now
        self.context.in_background(partial(summaries.keep_up, self.context.archive))
        self.context.ignore_barn(_BARN_RESTS_S)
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

    def view(self) -> Result:
        faces = tuple(
            replace(self.face(player), award=self._awards[player.name])
            for player in self._setup.players
        )
        winners = tuple(face for face in faces if face.seat in self.lit())
        return Result(self._title(), winners, faces, self.offer(), self._since or 0)

    def flood(self) -> int | None:
        return self._winners[0].seat if len(self._winners) == 1 else None

    def hints(self) -> tuple[Hint, ...]:
        menu = () if self.offer() else (Hint("menu", "home", _("Menu")),)
        return Hint("barn", "again", _("Again")), Hint("oops", "oops", _("Oops")), *menu

    def lit(self) -> frozenset[int]:
        return frozenset(player.seat for player in self._winners)

    def barn(self) -> None:
        self.context.rematch()

    def menu(self) -> None:
        self.context.go(game_menu(self.context, self, self._choices))

    def _choices(self, menu: Scene) -> list[Choice]:
        history = HistoryScene(self.context, menu)
        return [
            Choice("again", lines.SAME_AGAIN, self.barn),
            Choice("history", lines.HISTORY, lambda: self.context.go(history)),
        ]

    def _title(self) -> Message:
        if len(self._winners) > 1:
            return lines.WIN_SHARED
        return lines.GAME_WON.about(who=self.context.profiles.who(self._winners[0], self._expert))


def hand_out(awards: list[Award], names: Iterable[str]) -> dict[str, Message]:
    """One each: the proudest that is true of them, and that nobody else has if there is one."""
    given: dict[str, Message] = {}
    for award, earned_by in awards:
        if name := next((name for name in names if name in earned_by and name not in given), None):
            given[name] = award
    for name in set(names) - given.keys():
        earned = (award for award, earned_by in awards if name in earned_by)
        given[name] = next(earned, lines.PLAYED_TO_THE_END)
    return given
