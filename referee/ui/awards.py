"""Something true and kind for each player, after a game."""

from collections.abc import Collection, Iterable, Sequence

from referee.language.names import ANIMALS
from referee.messages import Message
from referee.rules.players import Player
from referee.ui import lines

Award = tuple[Message, Collection[str | None]]
"""An award, and everyone of whom it is true."""


def hand_out(awards: Iterable[Award], players: Sequence[Player]) -> dict[str, Message]:
    """One each: the proudest that is true of them, and that nobody else has if there is one."""
    awards = list(awards)
    given: dict[str, Message] = {}
    for award, earned_by in awards:
        waiting = (each.name for each in players if each.name not in given)
        if name := next((name for name in waiting if name in earned_by), None):
            given[name] = award
    for player in players:
        earned = (award for award, earned_by in awards if player.name in earned_by)
        given.setdefault(player.name, next(earned, _for_being_there(player)))
    return given


def _for_being_there(player: Player) -> Message:
    return lines.OUR_OWN(animal=ANIMALS[player.animal]) if player.animal else lines.THANK_YOU
