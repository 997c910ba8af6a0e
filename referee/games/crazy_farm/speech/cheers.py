"""A word for how a duel was won: by how much, and after what."""

from itertools import takewhile

from referee.games.crazy_farm.speech import lines
from referee.games.crazy_farm.views import Margin
from referee.messages import Message
from referee.rules.chain import Chain
from referee.rules.crazy_farm.ruling import Kind, Ruling

WHISKER_MS, HOP_MS = 150, 500
COMEBACK_AFTER = 3  # duels lost in a row


def margin(ruling: Ruling) -> Margin | None:
    ms = ruling.duel.margin_ms
    if ms is None or ruling.reason or not ruling.came_first:
        return None
    if ruling.kind is Kind.TIE:
        return Margin(lines.NECK_AND_NECK, 0, ms)
    steps = 1 + (ms >= WHISKER_MS) + (ms >= HOP_MS)
    return Margin(lines.MARGINS[steps], steps, ms) if ruling.kind is Kind.WIN else None


def cheer(rulings: Chain[Ruling]) -> Message | None:
    """For the latest ruling, if it is a win that stands out."""
    ruling = rulings.latest
    if ruling.kind is not Kind.WIN or ruling.winner is None or ruling.reason:
        return None
    return lines.COMEBACK if is_comeback(rulings) else lines.STREAKS.get(_in_a_row(rulings))


def is_comeback(rulings: Chain[Ruling]) -> bool:
    name = rulings.latest.winner
    own = (each for each in reversed(rulings.earlier) if name in (each.winner, each.loser))
    lost = sum(1 for _ in takewhile(lambda each: each.loser == name, own))
    return name is not None and lost >= COMEBACK_AFTER


def _in_a_row(rulings: Chain[Ruling]) -> int:
    """Among all duels, since the box may not know who lost the others."""
    winner = rulings.latest.winner
    return sum(1 for _ in takewhile(lambda each: each.winner == winner, reversed(rulings)))
