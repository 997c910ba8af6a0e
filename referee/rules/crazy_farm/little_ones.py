"""A little one's head start, which follows her duels so that she wins about half of them.

Each duel shows how far she was from drawing level, and the head start moves a part of that way.
A child who copies the others' presses therefore gains nothing for long: her head start shrinks
until she wins half of her duels again.
"""

from collections.abc import Iterator

from referee.rules.crazy_farm.events import Adjust
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.rules.players import LONGEST_HEAD_START_MS

_LARGEST_GAP_MS = 300  # a larger one says no more: somebody was not looking
_SHARE_MOVED = 1 / 3


def adjustments(state: CrazyFarmState, t: float) -> Iterator[Adjust]:
    """Only rulings that stand count, so taking a duel back takes its adjustment back too."""
    for player in state.setup.players:
        for ruling in reversed(state.position.rulings) if player.little_one else ():
            then = ruling.duel.setup
            if player.name not in then.names or not then.player(player.name).little_one:
                break
            if (change := _change_ms(ruling, player.name)) is not None:
                wanted = then.player(player.name).head_start_ms + change
                wanted = min(max(round(wanted), 0), LONGEST_HEAD_START_MS)
                if wanted != player.head_start_ms:
                    yield Adjust(t, player.name, head_start_ms=wanted)
                break


def _change_ms(ruling: Ruling, name: str) -> float | None:
    """None for a duel that she is not known to have been in."""
    if ruling.kind is Kind.NO_MATCH and ruling.loser == name:
        # If she followed somebody else's claim, only her head start put her first.
        has_copied = any(claim.t < ruling.duel.claims[0].t for claim in ruling.duel.claims)
        return -_LARGEST_GAP_MS if has_copied and ruling.came_first else None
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
