"""The two switches that change how one player is timed, at set-up and in mid-game alike."""

from collections.abc import Callable, Iterable
from functools import partial

from referee.games.crazy_farm.speech import lines
from referee.messages import Message
from referee.rules.players import FIRST_HEAD_START_MS, Player
from referee.ui import lines as menu_lines
from referee.ui.menu import Choice, MenuScene, player_choice
from referee.ui.scene import Context, Scene

Changes = dict[str, float | bool]
Players = Callable[[], Iterable[Player]]
Change = Callable[[Player, Changes], None]


def little_one_choice(context: Context, players: Players, change: Change, back: Scene) -> Choice:
    def is_on(player: Player) -> bool:
        return player.little_one or player.head_start_ms > 0

    def turn(player: Player, on: bool) -> None:
        change(player, {"little_one": on, "head_start_ms": FIRST_HEAD_START_MS * on})

    words = lines.LITTLE_ONE, lines.LITTLE_ONE_IS
    return _for_each(context, "head_start", words, players, is_on, turn, back)


def buzzer_choice(context: Context, players: Players, change: Change, back: Scene) -> Choice:
    def turn(player: Player, on: bool) -> None:
        change(player, {"uses_buzzer": on})

    words = lines.SHY, lines.SHY_IS
    return _for_each(context, "shy", words, players, lambda each: each.uses_buzzer, turn, back)


def _for_each(
    context: Context,
    picture: str,
    words: tuple[Message, Message],
    players: Players,
    is_on: Callable[[Player], bool],
    turn: Callable[[Player, bool], None],
    back: Scene,
) -> Choice:
    def switch(player: Player) -> Choice:
        value = menu_lines.ON if is_on(player) else menu_lines.OFF
        return player_choice(context, player, partial(turn, player, not is_on(player)), value=value)

    def choices() -> list[Choice]:
        return [switch(player) for player in players() if not player.computer]

    title, meaning = words
    return Choice(picture, title, MenuScene(context, title, choices, back, [meaning], meaning).open)
