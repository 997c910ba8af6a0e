"""After a dispute or an undo: how to put the cards right, since they may already have moved."""

import math

from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.speech import lines, wording
from referee.rules.crazy_farm.events import Join, Leave, Settle
from referee.rules.crazy_farm.position import FarmPosition
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.events import Event, Redo, Undo
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech


def in_brief(
    game: FarmInPlay, event: Event, before: FarmPosition, after: FarmPosition
) -> list[Speech]:
    """One short sentence. The rest is a press of Menu away."""
    if isinstance(event, Join):
        return wording.tell(game, event.newcomer.name, lines.DEAL_IN)
    if isinstance(event, Leave):
        return [lines.SHARE_OUT]
    if after.tokens < before.tokens:
        return [lines.TOKEN_BACK]
    if isinstance(event, Undo | Redo):
        return [menu_lines.TAKEN_BACK if isinstance(event, Undo) else menu_lines.RESTORED]
    if before.rulings is after.rulings:
        return []
    ruling = after.rulings.latest
    if ruling.decided and ruling.loser:
        return wording.tell(game, ruling.loser, lines.TAKES)
    if ruling.decided:
        return [lines.LOSER_TAKES]
    if ruling.kind is Kind.TIE:
        return wording.short_instruction(game, ruling)
    if ruling.kind is Kind.ANNULLED:
        return [lines.NO_CARDS_MOVE]
    return wording.instruction(game, ruling, flips=False)


def in_full(
    game: FarmInPlay, event: Event, before: FarmPosition, after: FarmPosition
) -> list[Speech]:
    words: list[Speech] = []
    if isinstance(event, Undo | Redo):
        words.append(menu_lines.TAKEN_BACK if isinstance(event, Undo) else menu_lines.RESTORED)
    if after.tokens < before.tokens:
        words += [lines.TOKEN_BACK, lines.NEXT_IN_TURN]
    if before.rulings is after.rulings:
        return words

    latest = max(_latest_duel(before), _latest_duel(after))
    old, new = _rulings_on(latest, before), _rulings_on(latest, after)
    words += wording.headline(game, new[-1]) if new else []
    if not isinstance(event, Settle):
        wrong = (ruling for ruling in old if not any(_moves_alike(ruling, each) for each in new))
        for sentence in dict.fromkeys(tuple(_putting_back(game, ruling)) for ruling in wrong):
            words += sentence
    decided = any(ruling.decided for ruling in new)  # then its loser flips, and nobody else
    for ruling in new:
        flips = not decided and ruling.loser == after.flips_next
        words += wording.instruction(game, ruling, flips)
    if not new and not after.over:
        words.append(lines.NEXT_IN_TURN)
    return words


def has_a_ruling_to_show(before: FarmPosition, after: FarmPosition) -> bool:
    return before.rulings is not after.rulings and _latest_duel(after) >= _latest_duel(before)


def _latest_duel(position: FarmPosition) -> float:
    return position.rulings.latest.duel.opened if position.rulings else -math.inf


def _rulings_on(opened: float, position: FarmPosition) -> list[Ruling]:
    rulings: list[Ruling] = []
    for ruling in reversed(position.rulings):
        if ruling.duel.opened != opened:
            break
        rulings.insert(0, ruling)
    return rulings


def _moves_alike(one: Ruling, other: Ruling) -> bool:
    return bool(one.moves) and one.moves == other.moves


def _putting_back(game: FarmInPlay, ruling: Ruling) -> list[Speech]:
    if ruling.kind in (Kind.ANNULLED, Kind.UNDECIDED):
        return []
    if ruling.decided and ruling.loser:
        return wording.tell(game, ruling.loser, lines.GIVE_BACK)
    return [lines.PUT_BACK]
