"""What stood out in a game. An award that everyone gets is no award."""

from collections.abc import Collection, Iterable, Sequence

from referee.messages import Message
from referee.rules.players import Player

MOST_AWARDS = 3  # with the winner's name, they take under ten seconds to read out

Award = tuple[Message, Collection[str | None]]
"""An award, and everyone of whom it is true."""


def hand_out(awards: Iterable[Award], players: Sequence[Player]) -> dict[str, Message]:
    """The proudest few, each to one person who has no other."""
    given: dict[str, Message] = {}
    for award, earned_by in awards:
        waiting = (each.name for each in players if each.name not in given and not each.computer)
        if name := next((name for name in waiting if name in earned_by), None):
            given[name] = award
    return dict(list(given.items())[:MOST_AWARDS])
