"""What both ways of playing Feed The Chickens share: the piles, the menu and the ending."""

from functools import partial

from referee.games.chickens import lines
from referee.language.clips import Name, called
from referee.rules.chickens.cards import FOODS, SHOE, WORMS, food_of, is_food, value_of
from referee.rules.chickens.state import ChickensState
from referee.rules.events import Redo, Undo
from referee.rules.players import Player
from referee.ui import lines as menu_lines
from referee.ui.match import Match
from referee.ui.menu import BACK, Choice, MenuScene
from referee.ui.scene import Scene
from referee.ui.scenes.game_menu import game_menu
from referee.ui.views import Farmer, FoodCard, Hint, Notice

_HELP_PICTURES = {
    lines.TIES: "tie",
    lines.WORMS: "worms",
    lines.OLD_SHOE: "shoe",
    lines.RESHUFFLING: "shuffle",
}


class Playing(Scene):
    def __init__(self, match: Match[ChickensState]) -> None:
        super().__init__(match.box)
        self.match = match
        self.setup = match.state.setup

    def step(self, step: Undo | Redo) -> None:
        self.match.add(step)
        self.box.go(self)
        self.box.voice.say(menu_lines.TAKEN_BACK if isinstance(step, Undo) else menu_lines.RESTORED)

    def choices(self) -> list[Choice]:
        return []

    def menu(self) -> None:
        self.box.go(game_menu(self.box, self, self._choices))

    def farmer(self, player: Player, chosen: str | None = None, draw: int | None = None) -> Farmer:
        position = self.match.state.position
        piles = tuple(
            FoodCard(
                self._picture(food),
                food.title(),
                position.piles[player.name].get(food),
                key=f"{player.seat} {food}",
                chosen=food == chosen,
            )
            for food in self.setup.foods
        )
        return Farmer(self.box.family.face(player), piles, position.scores[player.name], draw)

    def card(self, card: str) -> FoodCard:
        if is_food(card):
            return FoodCard(self._picture(food_of(card)), food_of(card).title(), value_of(card))
        return FoodCard(card, "Old Shoe" if card == SHOE else WORMS.title(), value_of(card))

    def _picture(self, food: str) -> str:
        """A renamed food keeps the picture of the one that it replaces."""
        return food if food in FOODS else FOODS[self.setup.foods.index(food)]

    def _choices(self, menu: Scene) -> list[Choice]:
        state, topics = self.match.state, MenuScene(self.box, "Help", lambda: answers, back=self)
        answers = [
            Choice(picture, topic, partial(self.box.go, _Answer(self, topic, topics)))
            for topic, picture in _HELP_PICTURES.items()
        ]
        undo = Choice("undo", menu_lines.UNDO, lambda: self.step(Undo(self.match.now)))
        redo = Choice("redo", menu_lines.REDO, lambda: self.step(Redo(self.match.now)))
        return [
            Choice("help", menu_lines.HELP, partial(self.box.go, topics)),
            *self.choices(),
            *[undo] * state.can_undo,
            *[redo] * state.can_redo,
        ]


class _Answer(Scene):
    def __init__(self, game: Scene, topic: str, topics: Scene) -> None:
        super().__init__(game.box)
        self._game, self._topic, self._topics = game, topic, topics

    def enter(self) -> None:
        self.box.voice.say(lines.ANSWERS[self._topic])

    def view(self) -> Notice:
        return Notice(_HELP_PICTURES[self._topic], self._topic, lines.ANSWERS[self._topic])

    def hints(self) -> tuple[Hint, ...]:
        return Hint("barn", "play", "Play on"), BACK

    def barn(self) -> None:
        self.box.go(self._game)

    def oops(self) -> None:
        self.box.go(self._topics)


def spoken_food(food: str) -> str:
    return lines.FOOD(food) if food in FOODS else Name(food)


def spoken_total(player: Player, total: int) -> list[str]:
    return [lines.HAS(called(player)), menu_lines.NUMBER(total)]
