"""Players who join or leave in the middle of a game."""

from functools import partial

from msgspec.structs import replace

from referee.games.crazy_farm.in_play import CarryOn, FarmInPlay
from referee.rules.crazy_farm.events import Join, Leave
from referee.rules.players import FEWEST_PLAYERS, Player
from referee.text import folded
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.menu import Choice, MenuScene, player_choice
from referee.ui.profiles import told_apart
from referee.ui.scene import Scene
from referee.ui.scenes.lobby import Lobby
from referee.ui.scenes.roster import Roster
from referee.ui.views import Hint


def players_choice(game: FarmInPlay, carry_on: CarryOn, back: Scene) -> Choice:
    def leave(name: str) -> None:
        carry_on(Leave(game.now, name))

    def choices() -> list[Choice]:
        players, choices = game.setup.players, []
        if game.setup.free_seats:
            choices.append(Choice("plus", menu_lines.ADD_PLAYER, join))
        for player in players if len(players) > FEWEST_PLAYERS else ():
            act, face = partial(leave, player.name), game.face(player.name)
            choices.append(player_choice(context, player, act, face, menu_lines.LEAVES))
        return choices

    def join() -> None:
        context.go(_Joining(game, carry_on, menu))

    context = game.context
    menu = MenuScene(context, menu_lines.AT_THE_TABLE, choices, back)
    return Choice("profile", menu_lines.AT_THE_TABLE, menu.open)


class _Joining(Lobby):
    """The usual way of joining, for the seats that are free."""

    fewest = 1

    def __init__(self, game: FarmInPlay, carry_on: CarryOn, back: Scene) -> None:
        super().__init__(game.context, remembers=False)
        self._game, self._carry_on, self._back = game, carry_on, back
        self.most = len(game.setup.free_seats)
        here = {player.voice for player in game.setup.players}
        may_be_back = (each for each in game.state.gone if each.voice not in here)
        self.roster = Roster(may_be_back, playing=game.setup.players)

    def as_they_will_play(self, player: Player) -> Player:
        return player if self._game.setup.expert else super().as_they_will_play(player)

    def hints(self) -> tuple[Hint, ...]:
        return tuple(hint for hint in super().hints() if hint.button != "menu")

    def reminder(self) -> list[Speech]:
        return [self.prompt()]

    def menu(self) -> None:
        """For a newcomer who has no buzzer."""
        self.buzz(self._game.setup.free_seats[0], self.context.now)

    def go_back(self) -> None:
        self.context.go(self._back)

    def start(self, players: tuple[Player, ...]) -> None:
        game = self._game
        names = {folded(each.name) for each in (*game.setup.players, *players)}
        joins = []
        for player in players:
            name = player.name
            if folded(name) in map(folded, game.setup.names):
                while folded(name) in names:
                    name = told_apart(name, player.seat)
            joins.append(Join(game.now, replace(player, name=name)))
        self._carry_on(*joins)
