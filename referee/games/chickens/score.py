"""Feed The Chickens with real cards: the players give their top cards, and the box counts."""

from functools import partial

from referee.errors import Refused
from referee.games.chickens import lines
from referee.games.chickens.finish import ChickensFinish
from referee.games.chickens.playing import Playing, spoken_food
from referee.games.chickens.views import ChickensView, TopCard
from referee.messages import _
from referee.rules.chickens.cards import WORMS_VALUE
from referee.rules.chickens.events import Tops
from referee.rules.chickens.state import ChickensState
from referee.rules.events import Undo
from referee.rules.players import Player
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.in_play import GameInPlay
from referee.ui.menu import BACK, following, touched_seat
from referee.ui.scene import DOUBLE_PRESS_S, Context, Scene
from referee.ui.views import Hint, Seats, Tile

Piles = dict[str, dict[str, int]]

_NO_PILE = 0
_STEPS = (_NO_PILE, 3, 2, 1, WORMS_VALUE)  # for Menu: a box with two buzzers has none for a 3


class KeepingScore(Playing):
    """The hens, while the game is played. A touch feeds one, and Barn begins the count."""

    def enter(self) -> None:
        if self._is_level():
            self.announcer.say(lines.WHO_FED_LAST)
        elif not self.game.state.winners:
            self.announcer.then(lines.BARN_TO_COUNT)

    def successor(self) -> Scene | None:
        return ChickensFinish(self) if self.game.state.winners else None

    def view(self) -> ChickensView | Seats:
        if self._is_level():
            faces = (
                self.context.profiles.face(p, key=f"seat {p.seat}") for p in self.setup.players
            )
            return Seats(lines.WHO_FED_LAST, "chickens", tuple(faces))
        first, second = map(self.farmer, self.setup.players)
        return ChickensView((first, second), lines.BARN_TO_COUNT, (), None, 0, *self.fed)

    def hints(self) -> tuple[Hint, ...]:
        if self._is_level():
            return Hint("buzzer", "chickens", _("Me!")), BACK
        return Hint("barn", "score", _("Count")), Hint("menu", "help", _("Help"))

    def buzz(self, seat: int, at: float) -> None:
        if (player := self.setup.at_seat(seat)) and self._is_level():
            self.game.add(Tops(self.game.now, _piles(self.game), player.name, over=True))

    def barn(self) -> None:
        if self._is_level():
            self.announcer.say(lines.WHO_FED_LAST)
        else:
            self.context.go(_Counting(self.context, self.game, self))

    def oops(self) -> None:
        if self._is_level():
            self.step(Undo(self.game.now))

    def touch(self, key: str) -> None:
        self.buzz(touched_seat(key), self.context.now)
        for player in () if self._is_level() or self.game.state.winners else self.setup.players:
            for food in self.setup.foods:
                if key == f"{player.seat} {food}":
                    self._next_top_card(player, food)

    def _is_level(self) -> bool:
        return self.game.state.position.over and not self.game.state.winners

    def _next_top_card(self, player: Player, food: str) -> None:
        """None, 1, 2, 3, Worms and round again, passing over any card that cannot be there."""
        piles = _piles(self.game)
        higher = range(piles[player.name].get(food, _NO_PILE) + 1, WORMS_VALUE + 1)
        with_top = partial(_with_top, piles, player, food)
        value = next((each for each in higher if _can_be(self.game, with_top(each))), _NO_PILE)
        self.game.add(Tops(self.game.now, with_top(value), over=False))
        if value:
            self.feed_the_hen(player, food)
        self.announcer.say(_spoken(value), *[lines.CLUCK] * bool(value))


class _Counting(Playing):
    """One press for each pile: the buzzers, in seat order, stand for 1, 2, 3 and Worms."""

    def __init__(self, context: Context, game: GameInPlay[ChickensState], back: Scene) -> None:
        super().__init__(context, game)
        self._back = back
        self._asked = [(player, food) for player in self.setup.players for food in self.setup.foods]
        self._given: list[int] = []
        self._cursor = _NO_PILE

    def enter(self) -> None:
        is_new = self.context.table.explains("top cards", self.setup.players)
        self.context.ignore_barn(DOUBLE_PRESS_S)  # a second press would say "no pile"
        self._ask(*[lines.HOW_TO_SCORE] * is_new)

    def view(self) -> TopCard:
        player, food = self._asked[len(self._given)]
        values = self._possible()
        tiles = (
            Tile(
                {_NO_PILE: "hen_hungry", WORMS_VALUE: "worms"}.get(value, ""),
                _spoken(value),
                str(value),
                button=value or None,
            )
            for value in values
        )
        face = self.context.profiles.face(player, note=str(self._total(player)))
        return TopCard(face, self.card(f"{food} 1"), tuple(tiles), values.index(self._cursor))

    def hints(self) -> tuple[Hint, ...]:
        barn = Hint("barn", "yes", _spoken(self._cursor))
        return barn, BACK, Hint("menu", "next", _("Next"))

    def buzz(self, seat: int, at: float) -> None:
        if seat in self._possible():
            self._give(seat)
        elif seat <= WORMS_VALUE:
            self.announcer.chime("mistake")
            self.announcer.say(lines.NO_SUCH_CARD)

    def barn(self) -> None:
        self._give(self._cursor)

    def menu(self) -> None:
        self._cursor = following(
            [each for each in _STEPS if each in self._possible()], self._cursor
        )
        self.announcer.chime("tick")
        self.announcer.say(_spoken(self._cursor))

    def oops(self) -> None:
        if self._given:
            self._given.pop()
            self._ask()
        else:
            self.announcer.hush()
            self.context.go(self._back)

    def touch(self, key: str) -> None:
        if key in map(str, self._possible()):
            self._give(int(key))

    def _so_far(self) -> Piles:
        piles: Piles = {name: {} for name in self.setup.names}
        for (player, food), value in zip(self._asked, self._given, strict=False):
            piles = _with_top(piles, player, food, value)
        return piles

    def _possible(self) -> list[int]:
        with_top = partial(_with_top, self._so_far(), *self._asked[len(self._given)])
        return [value for value in range(WORMS_VALUE + 1) if _can_be(self.game, with_top(value))]

    def _total(self, player: Player) -> int:
        return sum(self._so_far()[player.name].values())

    def _ask(self, *first: Speech) -> None:
        """Barn keeps a top card that the box knows already."""
        player, food = self._asked[len(self._given)]
        known = self.game.state.position.piles[player.name].get(food, _NO_PILE)
        self._cursor = known if known in self._possible() else _NO_PILE
        whose = [self.context.profiles.call_out(player)] * (food == self.setup.foods[0])
        self.announcer.say(*first, *whose, spoken_food(food))

    def _give(self, value: int) -> None:
        player, food = self._asked[len(self._given)]
        self._given.append(value)
        self.announcer.chime("peck" if value else "tick")
        piles = self._so_far()
        if len(self._given) == len(self._asked):
            self.game.add(Tops(self.game.now, piles, over=any(piles.values())))
            self.announcer.hush()
            self.context.go(self._back)
            return
        # Each answer is saved, with the piles still to come if they can all be there too.
        with_the_rest = _with_top(_piles(self.game), player, food, value)
        piles = with_the_rest if _can_be(self.game, with_the_rest) else piles
        if piles != _piles(self.game):
            self.game.add(Tops(self.game.now, piles, over=False))
        self._ask(*[menu_lines.NUMBER(number=self._total(player))] * bool(value))


def _piles(game: GameInPlay[ChickensState]) -> Piles:
    return {name: dict(tops) for name, tops in game.state.position.piles.items()}


def _with_top(piles: Piles, player: Player, food: str, value: int) -> Piles:
    tops = {**piles[player.name], food: value}
    return {**piles, player.name: {food: top for food, top in tops.items() if top}}


def _can_be(game: GameInPlay[ChickensState], piles: Piles) -> bool:
    try:
        game.state.after(Tops(game.now, piles))
    except Refused:
        return False
    return True


def _spoken(value: int) -> Speech:
    return {_NO_PILE: lines.NO_PILE, WORMS_VALUE: lines.WORMS}.get(
        value, menu_lines.NUMBER(number=value)
    )
