"""Asking the table who won, since the box cannot count real cards."""

import math
from collections.abc import Callable

from referee.games.crazy_farm import lines
from referee.games.crazy_farm.in_play import CarryOn, FarmInPlay
from referee.messages import _
from referee.rules.crazy_farm.cards import CARDS, with_fewest
from referee.rules.crazy_farm.events import Counts, Out, Winners
from referee.ui import lines as menu_lines
from referee.ui.menu import BACK, Choice, touched_seat
from referee.ui.scene import Scene
from referee.ui.scenes.game_menu import game_menu
from referee.ui.views import Face, Hint, Seats

NOT_YET_S = 1.0  # a press this soon was meant for whatever came before the question
OTHERS_S = 3.0  # how long others have to say that theirs is as small


class _Asking(Scene):
    def __init__(self, game: FarmInPlay, carry_on: CarryOn, among: tuple[str, ...] = ()) -> None:
        super().__init__(game.context)
        self._game, self._carry_on = game, carry_on
        self._among = among or game.setup.names

    def answered(self, name: str, at: float) -> None:
        raise NotImplementedError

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


class WhoIsOut(_Asking):
    def enter(self) -> None:
        self.announcer.say(lines.WHO_IS_OUT)

    def view(self) -> Seats:
        return Seats(lines.WHO_IS_OUT, "out", self._faces())

    def hints(self) -> tuple[Hint, ...]:
        return Hint("buzzer", "out", _("Me!")), BACK

    def answered(self, name: str, at: float) -> None:
        self._carry_on(Out(self._game.now, name))

    def oops(self) -> None:
        self._carry_on(None)


class SmallestDeck(_Asking):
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
        self._question = lines.SMALLEST_PILE if among else lines.SMALLEST_DECK
        self._buzzed: dict[str, float] = {}
        self._asked_at = 0.0

    def enter(self) -> None:
        self._buzzed, self._asked_at = {}, self.context.now
        self.announcer.then(self._question)

    def view(self) -> Seats:
        picture = "pile" if self._of_piles else "deck"
        line = _("If several are as small, all of you buzz.")
        return Seats(self._question, picture, self._faces(), line, tuple(sorted(self.lit())))

    def hints(self) -> tuple[Hint, ...]:
        more = Hint("oops", "oops", _("Oops")), Hint("menu", "count", _("Count"))
        return Hint("buzzer", "trophy", _("Me!")), *more

    def lit(self) -> frozenset[int]:
        return frozenset(map(self._game.seat, self._buzzed))

    def answered(self, name: str, at: float) -> None:
        if at >= self._asked_at + NOT_YET_S and name not in self._buzzed:
            self._buzzed[name] = at
            self.announcer.chime(f"seat {self._game.seat(name)}")

    def tick(self) -> None:
        settled_at = max(self._buzzed.values(), default=math.inf) + OTHERS_S
        if self.context.now < settled_at:
            self.context.wake_at(settled_at)
            return
        smallest = self._game.setup.in_seat_order(self._buzzed)
        if len(smallest) == 1 or self._of_piles:
            self._carry_on(Winners(self._game.now, smallest))
        else:
            self.context.go(SmallestDeck(self._game, self._carry_on, self._on_oops, smallest))

    def oops(self) -> None:
        if self._buzzed or self._of_piles:
            self.context.go(SmallestDeck(self._game, self._carry_on, self._on_oops))
        else:
            self._on_oops()

    def menu(self) -> None:
        count = Choice(
            "count",
            lines.COUNT_CARDS,
            lambda: self.context.go(_Counting(self._game, self._carry_on, self)),
        )
        self.context.go(game_menu(self.context, self, lambda menu: [count]))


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
        self.announcer.say(lines.COUNT_PILE if self._decks else lines.COUNT_DECK)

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
            self._carry_on(Counts(self._game.now, self._decks, self._counts))
        elif not self._latest:
            self.enter()  # some deck has a card, so nobody has counted yet
        elif len(with_fewest(self._counts, self._among)) == 1:
            self._carry_on(Counts(self._game.now, self._counts))
        else:
            self.context.go(_Counting(self._game, self._carry_on, self, dict(self._counts)))

    def _count(self, name: str, more: int) -> None:
        self._counts[name] += more
        self.announcer.say(menu_lines.NUMBER(number=self._counts[name]))
