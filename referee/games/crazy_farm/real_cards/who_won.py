"""Asking the table who won, since the box cannot count real cards. Only Barn makes it so."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from referee.games.crazy_farm.in_play import CarryOn, FarmInPlay
from referee.games.crazy_farm.speech import lines, wording
from referee.messages import Message, Text, _
from referee.rules.crazy_farm.events import Out, Winners
from referee.ui.announcer import Speech
from referee.ui.fidgets import RecentChanges
from referee.ui.menu import BACK, Choice, MenuScene, following, player_choice, touched_seat
from referee.ui.scene import Scene
from referee.ui.scenes.game_menu import game_menu
from referee.ui.views import Hint, Seats

TWICE_S = 1.0  # a second press this soon is not a change of mind
_RIGHT = Hint("barn", "yes", _("That's right"))


class _Picking(Scene):
    """Buzzers put players forward, and Barn says that they are the right ones."""

    question: Message
    picture: str
    picked: tuple[str, ...] = ()

    def __init__(self, game: FarmInPlay, carry_on: CarryOn, among: tuple[str, ...] = ()) -> None:
        super().__init__(game.context)
        self._game, self._carry_on = game, carry_on
        self._among = among or game.setup.names
        self._buzzed = RecentChanges[tuple[str, ...]]()

    def answered(self, name: str, at: float) -> None:
        raise NotImplementedError

    def confirmed(self) -> None:
        raise NotImplementedError

    def buzz(self, seat: int, at: float) -> None:
        player = self._game.setup.at_seat(seat)
        if player and player.name in self._among:
            self._buzzed.note(self.picked, self.context.now)
            self.answered(player.name, at)
        else:
            super().buzz(seat, at)

    def touch(self, key: str) -> None:
        self.buzz(touched_seat(key), self.context.now)
        self._buzzed.clear()

    def view(self) -> Seats:
        line = lines.IS_THAT_RIGHT if self.picked else self._advice()
        seats = tuple(map(self._game.seat, self.picked))
        game = self._game
        faces = tuple(game.face(name, key=f"seat {game.seat(name)}") for name in self._among)
        return Seats(self.question, self.picture, faces, line, seats)

    def lit(self) -> frozenset[int] | None:
        return frozenset(map(self._game.seat, self.picked)) or None

    def reminder(self) -> Sequence[Speech]:
        if not self.picked:
            return [self.question]
        return [*(wording.call_out(self._game, name) for name in self.picked), lines.IS_THAT_RIGHT]

    def barn(self) -> None:
        self.picked = self._buzzed.as_seen(self.picked, self.context.now) or self.picked
        if self.picked:
            self.confirmed()
        else:
            self.announcer.say(self.question)

    @cached_property
    def _knows_how(self) -> bool:
        return not self._game.explains("confirming")

    def _advice(self) -> Text:
        return ""

    def _pick(self, *names: str) -> None:
        self.picked = self._game.setup.in_seat_order(names)
        self.announcer.chime("tick")
        words = self.reminder()
        self.announcer.say(*words[:-1] if self.picked and self._knows_how else words)


class WhoIsOut(_Picking):
    question, picture = lines.WHO_IS_OUT, "out"

    def enter(self) -> None:
        self.announcer.say(self.question)

    def hints(self) -> tuple[Hint, ...]:
        right = [_RIGHT] if self.picked else []
        return Hint("buzzer", "out", _("Me!")), *right, BACK, Hint("menu", "next", _("Next"))

    def answered(self, name: str, at: float) -> None:
        self._pick(name)

    def menu(self) -> None:
        """For a player who has no buzzer."""
        self._pick(following(self._among, self.picked[0] if self.picked else ""))

    def confirmed(self) -> None:
        self._carry_on(Out(self._game.now, self.picked[0]))

    def oops(self) -> None:
        self._carry_on()


class SmallestDeck(_Picking):
    """Asked again about discard piles, among those who buzzed, if several do."""

    def __init__(
        self,
        game: FarmInPlay,
        carry_on: CarryOn,
        on_oops: Callable[[], None],
        among: tuple[str, ...] = (),
    ) -> None:
        super().__init__(game, carry_on, among)
        self._on_oops = on_oops
        self._of_piles = bool(among)
        self.question = lines.SMALLEST_PILE if among else lines.SMALLEST_DECK
        self.picture = "pile" if among else "deck"
        self._pressed_at: dict[str, float] = {}

    def enter(self) -> None:
        self.picked = ()
        self._buzzed.clear()
        self.announcer.then(self.question)

    def hints(self) -> tuple[Hint, ...]:
        right = [_RIGHT] if self.picked else []
        oops = Hint("oops", "no", _("No")) if self.picked else Hint("oops", "oops", _("Oops"))
        return Hint("buzzer", "trophy", _("Me!")), *right, oops, Hint("menu", "home", _("Menu"))

    def answered(self, name: str, at: float) -> None:
        is_twice = at < self._pressed_at.get(name, -math.inf) + TWICE_S
        self._pressed_at[name] = at
        if not is_twice:
            self._pick(*{name} ^ {*self.picked})

    def confirmed(self) -> None:
        if len(self.picked) == 1 or self._of_piles:
            self._carry_on(Winners(self._game.now, self.picked))
        else:
            self._ask_again(self.picked)

    def oops(self) -> None:
        if self.picked or self._of_piles:
            self._ask_again()
        else:
            self._on_oops()

    def menu(self) -> None:
        def choices(menu: Scene) -> list[Choice]:
            return [Choice("trophy", lines.CHOOSE_WINNER, partial(choose, menu))]

        def choose(menu: Scene) -> None:
            players = [
                player_choice(
                    context,
                    each,
                    partial(self._put_forward, each.name),
                    self._game.face(each.name),
                )
                for each in map(self._game.setup.player, self._among)
            ]
            context.go(MenuScene(context, lines.CHOOSE_WINNER, players.copy, menu))

        context = self.context
        context.go(game_menu(context, self, choices))

    def _put_forward(self, name: str) -> None:
        self.context.go(self)
        self._pick(name)

    def _advice(self) -> Text:
        return _("If several are as small, all of you buzz.")

    def _ask_again(self, among: tuple[str, ...] = ()) -> None:
        self.announcer.hush()
        self.context.go(SmallestDeck(self._game, self._carry_on, self._on_oops, among))
