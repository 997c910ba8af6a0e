"""The guided first game: nine stacked flips that show each rule once."""

from referee.games.crazy_farm.speech import lines
from referee.language.names import SOUNDS
from referee.messages import Message
from referee.rules.crazy_farm.cards import Cards
from referee.rules.crazy_farm.setup import Animals
from referee.rules.players import Player

_PUPILS = ("2a", "6b", "1e", "crazy", "7f")
_COMPUTERS = ("6d", "3e", "5c", "7g", "4a")


def decks(players: tuple[Player, ...]) -> list[tuple[str, ...]]:
    return [_COMPUTERS if player.computer else _PUPILS for player in players]


def coaching(cards: Cards, animals: Animals, pupil: str, duels: int) -> tuple[Message, ...]:
    """What to tell the pupil about the cards on the table, if anything."""
    if matching := cards.matches(pupil):
        same_number = cards.top(pupil)[0] == cards.top(matching[0])[0]
        match = lines.LESSON_NUMBER if same_number else lines.LESSON_PATTERN
        return match, lines.LESSON_SHOUT, SOUNDS[animals[matching[0]]]
    return (lines.LESSON_NO_MATCH,) if duels == 0 and all(cards.piles.values()) else ()
