"""Feed The Chickens with real cards: the players set their top cards, and the box counts."""

from referee.errors import Refused
from referee.games.chickens import lines
from referee.games.chickens.finish import ChickensFinish
from referee.games.chickens.playing import Playing, food_label, spoken_food
from referee.games.chickens.views import ChickensView
from referee.messages import Text, _
from referee.rules.chickens.cards import WORMS_VALUE
from referee.rules.chickens.events import Tops
from referee.rules.chickens.state import ChickensState
from referee.rules.events import Redo, Undo
from referee.rules.players import Player
from referee.ui import lines as menu_lines
from referee.ui.in_play import GameInPlay
from referee.ui.menu import BACK, Choice, touched_seat
from referee.ui.scene import Context, Scene
from referee.ui.views import Hint, Seats


class KeepingScore(Playing):
    def __init__(self, context: Context, game: GameInPlay[ChickensState]) -> None:
        super().__init__(context, game)
        self._column = 0  # one past the last food is "count the score"
        self._skipped: Text = ""

    def enter(self) -> None:
        if self._is_level():
            self.announcer.say(lines.WHO_FED_LAST)
        elif not self.game.state.winners:
            self.announcer.then(lines.HOW_TO_SCORE)

    def successor(self) -> Scene | None:
        return ChickensFinish(self) if self.game.state.winners else None

    def view(self) -> ChickensView | Seats:
        if self._is_level():
            faces = (
                self.context.profiles.face(p, key=f"seat {p.seat}") for p in self.setup.players
            )
            return Seats(lines.WHO_FED_LAST, "chickens", tuple(faces))
        food = self._food()
        first, second = (self.farmer(player, food) for player in self.setup.players)
        line = (
            _("{food}: buzz to set your top card")(food=food_label(food))
            if food
            else _("Count the score?")
        )
        return ChickensView((first, second), self._skipped or line, (), None, 0, *self.fed)

    def hints(self) -> tuple[Hint, ...]:
        if self._is_level():
            return Hint("buzzer", "chickens", _("Me!")), BACK
        if self._food():
            main = Hint("buzzer", "plus", _("Top card")), Hint("barn", "next", _("Next food"))
        else:
            main = Hint("buzzer", "play", _("Play on")), Hint("barn", "score", _("Count"))
        return *main, BACK, Hint("menu", "help", _("Help"))

    def choices(self) -> list[Choice]:
        return [Choice("score", lines.COUNT, self._count)]

    def buzz(self, seat: int, at: float) -> None:
        player = self.setup.at_seat(seat)
        if player is None:
            return
        if self._is_level():
            self._set(over=True, last_fed=player.name)
        elif food := self._food():
            self._next_top_card(player, food)
        else:
            self._move(1)

    def barn(self) -> None:
        if self._is_level():
            self.announcer.say(lines.WHO_FED_LAST)
        elif self._food():
            self._move(1)
        else:
            self._count()

    def oops(self) -> None:
        if self._is_level():
            self.step(Undo(self.game.now))
        else:
            self._move(-1)

    def touch(self, key: str) -> None:
        if self._is_level():
            self.buzz(touched_seat(key), self.context.now)
            return
        for player in self.setup.players:
            for column, food in enumerate(self.setup.foods):
                if key == f"{player.seat} {food}":
                    self._column = column
                    self._next_top_card(player, food)

    def step(self, step: Undo | Redo) -> None:
        self._skipped = ""
        super().step(step)

    def _is_level(self) -> bool:
        return self.game.state.position.over and not self.game.state.winners

    def _food(self) -> str | None:
        foods = self.setup.foods
        return foods[self._column] if self._column < len(foods) else None

    def _move(self, by: int) -> None:
        self._column = (self._column + by) % (len(self.setup.foods) + 1)
        self._skipped, food = "", self._food()
        self.announcer.say(spoken_food(food) if food else lines.READY_TO_COUNT)

    def _next_top_card(self, player: Player, food: str) -> None:
        """None, 1, 2, 3, Worms and round again, passing over any card that cannot be there."""
        tops = dict(self.game.state.position.piles[player.name])
        self._skipped = ""
        for value in range(tops.pop(food, 0) + 1, WORMS_VALUE + 1):
            try:
                self._set({player.name: {**tops, food: value}})
            except Refused:
                card = lines.WORMS if value == WORMS_VALUE else (food_label(food), str(value))
                self._skipped = _("The deck has no more of this card: {card}")(card=card)
            else:
                self.feed_the_hen(player, food)
                self.announcer.say(
                    lines.WORMS if value == WORMS_VALUE else menu_lines.NUMBER(number=value),
                    lines.CLUCK,
                )
                return
        self._set({player.name: tops})
        self.announcer.say(lines.NO_PILE)

    def _count(self) -> None:
        if any(self.game.state.position.piles.values()):
            self._set(over=True)
        else:
            self._column = 0
        self.context.go(self)

    def _set(
        self,
        changed: dict[str, dict[str, int]] | None = None,
        over: bool = False,
        last_fed: str | None = None,
    ) -> None:
        piles = {name: dict(tops) for name, tops in self.game.state.position.piles.items()}
        self.game.add(Tops(self.game.now, piles | (changed or {}), last_fed, over))
