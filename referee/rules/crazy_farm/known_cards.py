"""Judging one claim against the top cards, whether the box dealt them or a camera saw them."""

from collections.abc import Collection

from referee.rules.crazy_farm.duel import Claim, Duel
from referee.rules.crazy_farm.ruling import Kind, Ruling


def aim(duel: Duel, claim: Claim, claimant: str) -> tuple[str | None, bool]:
    """Whom the claimant's shout names, and whether it is sure enough to be held against them."""
    shout = claim.shout or duel.shout_of(claimant)
    if shout is None or shout.animal is None:
        return None, False
    return duel.owner(shout.animal), shout.player is not None and not shout.unsure


def with_a_match(
    duel: Duel,
    claim: Claim,
    claimant: str,
    matching: Collection[str],
    unnamed: str | None,
    knows_every_top: bool = True,
) -> Ruling:
    """`unnamed` is the opponent if the claimant names none of those whom they match."""
    named, is_accountable = aim(duel, claim, claimant)
    if named in matching:
        return Ruling.win(duel, claimant, named)
    if is_accountable and (knows_every_top or named in (None, claimant)):
        return Ruling.wrong_sound(duel, claimant, unnamed)
    return Ruling.win(duel, claimant, unnamed)


def without_a_match(duel: Duel, claimant: str | None, is_too_late: bool) -> Ruling:
    return Ruling(Kind.ANNULLED, duel, claimant) if is_too_late else Ruling.no_match(duel, claimant)
