"""What both ways of playing Feed The Chickens share: the piles, the menu and the ending."""

from functools import partial

from referee.games.chickens import lines
from referee.games.chickens.views import Farmer, FoodCard
from referee.messages import Text, _
from referee.rules.chickens.cards import FOODS, SHOE, food_of, is_food, value_of
from referee.rules.chickens.state import ChickensState
from referee.rules.events import Redo, Undo
from referee.rules.players import Player
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.in_play import GameInPlay
from referee.ui.menu import BACK, Choice, MenuScene
from referee.ui.scene import Context, Scene
from referee.ui.scenes.game_menu import game_menu
from referee.ui.views import Hint, Notice


class Playing(Scene):
    def __init__(self, context: Context, game: GameInPlay[ChickensState]) -> None:
        super().__init__(context)
        self.game = game
        self.setup = game.state.setup
        self.fed: tuple[str, float] = "", 0  # which hen last, and when

    def step(self, step: Undo | Redo) -> None:
        self.game.add(step)
        self.context.go(self)
        self.announcer.say(menu_lines.TAKEN_BACK if isinstance(step, Undo) else menu_lines.RESTORED)

    def menu(self) -> None:
        self.context.go(game_menu(self.context, self, self._choices))

    def feed_the_hen(self, player: Player, food: str) -> None:
        self.fed = f"{player.seat} {food}", self.context.now
        self.announcer.chime("peck")

    def total(self, player: Player) -> list[Speech]:
        score = self.game.state.position.scores[player.name]
        return [*self.context.profiles.tell(player, lines.HAS), menu_lines.NUMBER(number=score)]

    def farmer(self, player: Player, chosen: str | None = None, draw: int | None = None) -> Farmer:
        position = self.game.state.position
        piles = tuple(
            FoodCard(
                self._picture(food),
                food_label(food),
                position.piles[player.name].get(food),
                key=f"{player.seat} {food}",
                chosen=food == chosen,
                renamed=food not in FOODS,
            )
            for food in self.setup.foods
        )
        return Farmer(self.context.profiles.face(player), piles, position.scores[player.name], draw)

    def card(self, card: str) -> FoodCard:
        if is_food(card):
            return FoodCard(self._picture(food_of(card)), food_label(food_of(card)), value_of(card))
        return FoodCard(card, _("Old Shoe") if card == SHOE else lines.WORMS, value_of(card))

    def _picture(self, food: str) -> str:
        """A renamed food keeps the picture of the one that it replaces."""
        return food if food in FOODS else FOODS[self.setup.foods.index(food)]

    def _choices(self, menu: Scene) -> list[Choice]:
        state, topics = (
            self.game.state,
            MenuScene(self.context, _("Help"), lambda: answers, back=self),
        )
        answers = [
            Choice(
                each.picture, each.topic, partial(self.context.go, _HelpPage(self, each, topics))
            )
            for each in lines.HELP
        ]
        undo = Choice("undo", menu_lines.UNDO, lambda: self.step(Undo(self.game.now)))
        redo = Choice("redo", menu_lines.REDO, lambda: self.step(Redo(self.game.now)))
        steps = [step for step, can in ((undo, state.can_undo), (redo, state.can_redo)) if can]
        return [Choice("help", menu_lines.HELP, topics.open), *steps]


class _HelpPage(Scene):
    def __init__(self, game: Scene, topic: lines.Help, topics: Scene) -> None:
        super().__init__(game.context)
        self._game, self._topic, self._topics = game, topic, topics

    def enter(self) -> None:
        self.announcer.say(self._topic.answer)

    def view(self) -> Notice:
        return Notice(*self._topic)

    def hints(self) -> tuple[Hint, ...]:
        return Hint("barn", "play", _("Play on")), BACK

    def barn(self) -> None:
        self.context.go(self._game)

    def oops(self) -> None:
        self.context.go(self._topics)


def spoken_food(food: str) -> Speech:
    return lines.FOODS.get(food, food)


def food_label(food: str) -> Text:
    return lines.FOODS.get(food, food.title())
