"""How the box comes to be playing Feed The Chickens, with the family's house rules."""

from collections.abc import Mapping
from functools import partial
from typing import cast

from msgspec.structs import replace

from referee.games.chickens import finish, lines
from referee.games.chickens.dealt import ChickensDealing
from referee.games.chickens.drawing import draw_chickens, draw_top_card
from referee.games.chickens.house_rules import LONGEST_FOOD, HouseRules
from referee.games.chickens.playing import spoken_food
from referee.games.chickens.score import KeepingScore
from referee.games.chickens.views import ChickensView, TopCard
from referee.records.reading import Record
from referee.rules.chickens.cards import FOODS
from referee.rules.chickens.setup import ChickensSetup
from referee.rules.chickens.state import ChickensState
from referee.rules.game import Game
from referee.rules.players import Player
from referee.ui.drawing.painter import Draw
from referee.ui.in_play import GameInPlay
from referee.ui.menu import Choice, MenuScene, needing_a_screen, switch
from referee.ui.scene import Context, Scene
from referee.ui.scenes.lobby import Lobby
from referee.ui.scenes.name_entry import NameEntry
from referee.ui.scenes.roster import lined_up

DRAWINGS: Mapping[type, Draw] = {ChickensView: draw_chickens, TopCard: draw_top_card}
awards = finish.awards


def offers(context: Context) -> list[Choice]:
    return [
        Choice(
            "chickens", lines.BOX_DEALS, needing_a_screen(context, lambda: _Lobby(context, False))
        ),
        Choice("score", lines.KEEP_SCORE, lambda: context.go(_Lobby(context, real_cards=True))),
    ]


def reopen(context: Context, record: Record) -> GameInPlay[ChickensState]:
    game = cast(Game[ChickensState], record.game)
    return GameInPlay(
        context, record.setup, game, record, game.events[-1].t + 1000 if game.events else 0
    )


def resume(context: Context, game: GameInPlay[ChickensState]) -> Scene:
    state = game.state
    real_cards = state.score_only if state.past or state.undone else state.setup.real_cards
    return (KeepingScore if real_cards else ChickensDealing)(context, game)


def again(context: Context, setup: ChickensSetup, after: object = None) -> Scene:
    house = context.settings.section(HouseRules)
    players = lined_up(setup.players, context.profiles)
    setup = replace(setup, players=players, decks=house.decks, foods=house.foods)
    game = GameInPlay(context, setup, Game(ChickensState.start(setup)))
    context.play(game)
    context.announcer.hush()
    return resume(context, game)


class _Lobby(Lobby):
    most = 2

    def __init__(self, context: Context, real_cards: bool) -> None:
        super().__init__(context)
        self._real_cards = real_cards
        self.computer_levels = () if real_cards else (1,)
        self._foods = MenuScene(context, lines.RENAME_FOODS, self._food_choices, back=self.options)

    def start(self, players: tuple[Player, ...]) -> None:
        players = tuple(
            replace(player, head_start_ms=0, little_one=False, uses_buzzer=False)
            for player in players
        )
        self.context.go(again(self.context, ChickensSetup(players, real_cards=self._real_cards)))

    def choices(self) -> list[Choice]:
        double = self.context.settings.section(HouseRules).decks == 2
        return [
            switch("deck", lines.DOUBLE_DECK, double, self._set_double),
            Choice("carrot", lines.RENAME_FOODS, lambda: self.context.go(self._foods)),
        ]

    def _set_double(self, double: bool) -> None:
        self._change(
            HouseRules(2 if double else 1, self.context.settings.section(HouseRules).foods)
        )

    def _food_choices(self) -> list[Choice]:
        foods = enumerate(self.context.settings.section(HouseRules).foods)
        return [Choice(FOODS[n], spoken_food(food), partial(self._spell, n)) for n, food in foods]

    def _spell(self, place: int) -> None:
        def rename(name: str) -> None:
            house = self.context.settings.section(HouseRules)
            foods = (*house.foods[:place], name.lower() or FOODS[place], *house.foods[place + 1 :])
            self._change(HouseRules(house.decks, foods))

        self.context.go(
            NameEntry(self.context, FOODS[place], "", LONGEST_FOOD, rename, self._foods)
        )

    def _change(self, house: HouseRules) -> None:
        self.context.change(self.context.settings.with_section(house))
