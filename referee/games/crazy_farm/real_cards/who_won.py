"""Asking the table who won, since the box cannot count real cards. Only Barn makes it so."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from referee.games.crazy_farm.in_play import CarryOn, FarmInPlay
from referee.games.crazy_farm.speech import lines, wording
from referee.messages import Message, Text, _
from referee.rules.crazy_farm.cards import CARDS, with_fewest
from referee.rules.crazy_farm.events import Counts, Out, Winners
from referee.rules.crazy_farm.position import winners_by
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.menu import BACK, Choice, MenuScene, following, player_choice, touched_seat
from referee.ui.scene import Scene
from referee.ui.scenes.game_menu import game_menu
from referee.ui.views import Face, Hint, Seats

TWICE_S = 1.0  # a second press this soon is not a change of mind
_RIGHT = Hint("barn", "yes", _("That's right"))


class _Asking(Scene):
    def __init__(self, game: FarmInPlay, carry_on: CarryOn, among: tuple[str, ...] = ()) -> None:
        super().__init__(game.context)
        self._game, self._carry_on = game, carry_on
        self._among = among or game.setup.names

    def answered(self, name: str, at: float) -> None:
        pass

    def buzz(self, seat: int, at: float) -> None:
        player = self._game.setup.at_seat(seat)
        if player and player.name in self._among:
            self.answered(player.name, at)

    def touch(self, key: str) -> None:
        self.buzz(touched_seat(key), self.context.now)

    def _faces(self, notes: dict[str, int] | None = None) -> tuple[Face, ...]:
        game = self._game
        return tuple(
            game.face(name, str(notes[name]) if notes else "", f"seat {game.seat(name)}")
            for name in self._among
        )


class _Picking(_Asking):
    """Buzzers put players forward, and Barn says that they are the right ones."""

    question: Message
    picture: str
    picked: tuple[str, ...] = ()

    def confirmed(self) -> None:
        raise NotImplementedError

    def view(self) -> Seats:
        line = lines.IS_THAT_RIGHT if self.picked else self._advice()
        seats = tuple(map(self._game.seat, self.picked))
        return Seats(self.question, self.picture, self._faces(), line, seats)

    def lit(self) -> frozenset[int] | None:
        return frozenset(map(self._game.seat, self.picked)) or None

    def reminder(self) -> Sequence[Speech]:
        if not self.picked:
            return [self.question]
        return [*(wording.call_out(self._game, name) for name in self.picked), lines.IS_THAT_RIGHT]

    def barn(self) -> None:
        if self.picked:
            self.confirmed()
        else:
            self.announcer.say(self.question)

    def _advice(self) -> Text:
        return ""

    def _pick(self, *names: str) -> None:
        self.picked = self._game.setup.in_seat_order(names)
        self.announcer.chime("tick")
        self.announcer.say(*self.reminder())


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
        self.announcer.then(self.question)

    def hints(self) -> tuple[Hint, ...]:
        right = [_RIGHT] if self.picked else []
        oops = Hint("oops", "no", _("No")) if self.picked else Hint("oops", "oops", _("Oops"))
        return Hint("buzzer", "trophy", _("Me!")), *right, oops, Hint("menu", "count", _("Count"))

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
            counting = _Counting(self._game, self._carry_on, self)
            return [
                Choice("count", lines.COUNT_CARDS, partial(context.go, counting)),
                Choice("trophy", lines.CHOOSE_WINNER, partial(choose, menu)),
            ]

        def choose(menu: Scene) -> None:
            players = [
                player_choice(
                    context,
                    each,
                    partial(self._put_forward, each.name),
                    self._game.face(each.name),
                    self._game.setup.expert,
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


class _Counted(_Picking):
    question, picture = menu_lines.WHO_WON_THE_GAME, "trophy"

    def __init__(self, game: FarmInPlay, carry_on: CarryOn, counts: Counts, back: Scene) -> None:
        super().__init__(game, carry_on)
        self._counts, self._back = counts, back

    def enter(self) -> None:
        self._pick(*winners_by(self._game.setup, self._counts))

    def hints(self) -> tuple[Hint, ...]:
        return _RIGHT, BACK

    def confirmed(self) -> None:
        self._carry_on(replace(self._counts, t=self._game.now))

    def oops(self) -> None:
        self.context.go(self._back)


class _Counting(_Asking):
    """Everyone counts their own cards at once, a press for each card."""

    def __init__(
        self, game: FarmInPlay, carry_on: CarryOn, back: Scene, decks: dict[str, int] | None = None
    ) -> None:
        super().__init__(game, carry_on, with_fewest(decks, game.setup.names) if decks else ())
        self._back = back
        self._decks = decks
        self._counts = dict.fromkeys(self._among, 0)
        self._latest: list[str] = []

    def enter(self) -> None:
        self.announcer.say(*self.reminder())

    def reminder(self) -> Sequence[Speech]:
        return [lines.COUNT_PILE if self._decks else lines.COUNT_DECK]

    def view(self) -> Seats:
        faces = self._faces(self._counts)
        if self._decks:
            return Seats(_("Buzz for each card in your discard pile"), "pile", faces)
        return Seats(_("Buzz for each card in your deck"), "deck", faces)

    def hints(self) -> tuple[Hint, ...]:
        oops = Hint("oops", "minus", _("One less")) if self._latest else BACK
        return Hint("buzzer", "plus", _("One more")), Hint("barn", "yes", _("Done")), oops

    def answered(self, name: str, at: float) -> None:
        if sum(self._counts.values()) < len(CARDS):
            self._latest.append(name)
            self._count(name, 1)

    def oops(self) -> None:
        if self._latest:
            self._count(self._latest.pop(), -1)
        else:
            self.context.go(self._back)

    def barn(self) -> None:
        if self._decks:
            self._propose(Counts(self._game.now, self._decks, dict(self._counts)))
        elif not self._latest:
            self.enter()  # some deck has a card, so nobody has counted yet
        elif len(with_fewest(self._counts, self._among)) == 1:
            self._propose(Counts(self._game.now, dict(self._counts)))
        else:
            self.context.go(_Counting(self._game, self._carry_on, self, dict(self._counts)))

    def _propose(self, counts: Counts) -> None:
        self.context.go(_Counted(self._game, self._carry_on, counts, back=self))

    def _count(self, name: str, more: int) -> None:
        self._counts[name] += more
        self.announcer.say(menu_lines.NUMBER(number=self._counts[name]))
