"""A little one's head start, which follows her duels so that she wins about half of them.

Each duel shows how far she was from drawing level, and the head start moves a part of that way.
A child who copies the others' presses therefore gains nothing for long: her head start shrinks
until she wins half of her duels again.
"""

from collections.abc import Iterator

from referee.rules.chain import Chain
from referee.rules.crazy_farm.events import Adjust
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.rules.players import LONGEST_HEAD_START_MS

_LARGEST_GAP_MS = 300  # a larger one says no more: somebody was not looking
_SHARE_MOVED = 1 / 3


def adjustments(state: CrazyFarmState, t: float) -> Iterator[Adjust]:
    """Only rulings that stand count, so taking a duel back takes its adjustment back too."""
    for player in state.setup.players:
        rulings = state.position.rulings
        while rulings and player.little_one:
            then = rulings.latest.duel.setup
            if player.name not in then.names or not then.player(player.name).little_one:
                break
            if (change := _change_ms(rulings, player.name)) is not None:
                wanted = then.player(player.name).head_start_ms + change
                wanted = min(max(round(wanted), 0), LONGEST_HEAD_START_MS)
                if wanted != player.head_start_ms:
                    yield Adjust(t, player.name, head_start_ms=wanted)
                break
            rulings = rulings.earlier


def _change_ms(rulings: Chain[Ruling], name: str) -> float | None:
    """After the latest of them, or None if that duel says nothing of her."""
    ruling = rulings.latest
    if ruling.kind is Kind.NO_MATCH and ruling.loser == name:
        # If she followed somebody else's claim, only her head start put her first.
        has_copied = any(claim.t < ruling.duel.claims[0].t for claim in ruling.duel.claims)
        return -_LARGEST_GAP_MS if has_copied and ruling.came_first else None
    if ruling.kind is Kind.WIN and ruling.winner and not ruling.loser:
        return _with_no_known_loser(rulings, name)
    pair = ruling.players or (ruling.winner, ruling.loser)
    if name not in pair or None in pair or len(pair) != 2:
        return None
    if ruling.kind is Kind.WRONG_SOUND:
        return 0
    claimed = {claim.player: claim.at for claim in ruling.duel.claims}
    rival = pair[pair[0] == name]
    if name in claimed and rival in claimed and not ruling.reason:
        behind = claimed[name] - claimed[rival]
    else:
        behind = _LARGEST_GAP_MS * ((ruling.loser == name) - (ruling.winner == name))
    return min(max(behind, -_LARGEST_GAP_MS), _LARGEST_GAP_MS) * _SHARE_MOVED


def _with_no_known_loser(rulings: Chain[Ruling], name: str) -> float | None:
    """A beaten child often does not press, so somebody's lone claim may well have beaten her."""
    step = _LARGEST_GAP_MS * _SHARE_MOVED
    if rulings.latest.winner == name:
        return -step
    return step * _chance_that_she_lost(rulings, name) if _is_alone(rulings.latest, name) else None


def _chance_that_she_lost(rulings: Chain[Ruling], name: str) -> float:
    """Of n players, she is out of n - 2 duels in every n. The other lone claims must be hers."""
    players = len(rulings.latest.duel.setup.players)
    lone = sum(_is_alone(each, name) for each in rulings)
    without_her = sum(name not in each.duel.took_part for each in rulings)
    return min(max((without_her - len(rulings) * (players - 2) / players) / lone, 0), 1)


def _is_alone(ruling: Ruling, name: str) -> bool:
    return len(ruling.duel.claims) == 1 and name not in ruling.duel.took_part
