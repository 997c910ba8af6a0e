"""A word for how a duel was won: by how much, and after what."""

from itertools import takewhile

from referee.games.crazy_farm.speech import lines
from referee.games.crazy_farm.views import Margin
from referee.messages import Message
from referee.rules.chain import Chain
from referee.rules.crazy_farm.ruling import Kind, Ruling

WHISKER_MS, HOP_MS = 150, 500
COMEBACK_AFTER = 3  # duels lost in a row
_TURN_ABOUT = (None, None, lines.WELL_SPOTTED, None, lines.YOU_GOT_IT, lines.WELL_DONE)


def margin(ruling: Ruling) -> Margin | None:
    ms = ruling.duel.margin_ms
    if ms is None or ruling.reason or not ruling.came_first:
        return None
    if ruling.kind is Kind.TIE:
        return Margin(lines.NECK_AND_NECK, 0, ms)
    steps = 1 + (ms >= WHISKER_MS) + (ms >= HOP_MS)
    return Margin(lines.MARGINS[steps], steps, ms) if ruling.kind is Kind.WIN else None


def is_photo_finish(ruling: Ruling) -> bool:
    return (by := margin(ruling)) is not None and by.steps == 1


def cheer(rulings: Chain[Ruling]) -> Message | None:
    """For the latest ruling, if it is a win. None leaves it at "Cow wins!"."""
    ruling = rulings.latest
    if ruling.kind is not Kind.WIN or ruling.winner is None or ruling.reason:
        return None
    streak = _in_a_row(rulings, ruling.winner)
    if streak >= min(lines.STREAKS):
        return lines.STREAKS.get(streak, lines.UNSTOPPABLE)
    if is_comeback(rulings):
        return lines.COMEBACK
    return _TURN_ABOUT[(len(rulings) - 1) % len(_TURN_ABOUT)]


def is_comeback(rulings: Chain[Ruling]) -> bool:
    name = rulings.latest.winner
    own = (each for each in reversed(rulings.earlier) if name in (each.winner, each.loser))
    lost = sum(1 for _ in takewhile(lambda each: each.loser == name, own))
    return name is not None and lost >= COMEBACK_AFTER


def _in_a_row(rulings: Chain[Ruling], winner: str) -> int:
    """Among all duels, since the box may not know who lost the others."""
    return sum(1 for _ in takewhile(lambda each: each.winner == winner, reversed(rulings)))
