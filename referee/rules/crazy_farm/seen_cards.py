"""Judging a duel over real cards that a camera sees. What it has not read accuses nobody."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from msgspec.structs import replace

from referee.rules.chain import Chain
from referee.rules.crazy_farm import known_cards, real_cards
from referee.rules.crazy_farm.duel import Claim, Duel
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.crazy_farm.sightings import Match, SeenTops, Sightings

_RULINGS_REMEMBERED = 8  # by then a match that was ruled on has long been covered


def judge(duel: Duel) -> list[Ruling]:
    """One ruling, or two if a claim with a match follows one without."""
    rulings: list[Ruling] = []
    holders = [claim for claim in duel.claims if _may_match(duel, claim)]
    first, tops = duel.claims[0], duel.claims[0].tops
    if first not in holders:
        if tops is None or tops.has_unread:
            return [_awaiting(real_cards.judge(duel.setup, duel), [first])]
        if not (holders and duel.level(first, holders[0])):
            claimant = first.player or duel.setup.other_of_two(duel.owner(first.animal))
            is_too_late = (claimant or duel.owner(first.animal)) in tops.too_late
            ruling = known_cards.without_a_match(duel, claimant, is_too_late)
            rulings.append(_awaiting(ruling, [first]))
    if holders:
        passed_over = list(takewhile(lambda claim: claim is not holders[0], duel.claims))
        ruling = _with_a_match(_without(duel, passed_over))
        is_accused = ruling.kind is Kind.WRONG_SOUND
        rulings.append(_awaiting(ruling, passed_over + holders[:is_accused]))
    return rulings


def counts_for_nothing(
    duel: Duel, claim: Claim, rulings: Chain[Ruling], sightings: Sightings
) -> bool:
    """`duel` is the open one, or the one that the claim would open."""
    tops = claim.tops
    if tops is None or tops.has_unread or _may_match(duel, claim):
        return False
    if claim.shout and (claim.unsure or not claim.animal or (tops.matches and not claim.player)):
        return True
    holders = [other for other in duel.claims if _may_match(duel, other)]
    if any(duel.level(claim, other) for other in holders):
        return True
    # A head start can put a claim before the one that has already swept up its match.
    if any(other.tops and other.tops.matched_by(claim.player) for other in holders):
        return True
    if not rulings:
        return False
    latest = rulings.latest.duel
    last_duels = takewhile(lambda ruling: ruling.duel.opened == latest.opened, reversed(rulings))
    parties = set(latest.took_part)
    for ruling in last_duels:  # an unknown loser may be anybody whom the winner matched
        parties |= _parties(ruling) | {top.player for match in _ruled_on(ruling) for top in match}
    newest = (each.tops.newest for each in latest.claims if each.tops and each.tops.newest)
    since = max([latest.opened, *newest])
    return claim.player in (*parties, None) and not sightings.has_a_new_card(since, claim.t)


def spent(rulings: Chain[Ruling]) -> Iterator[Match]:
    """The matches that have been ruled on."""
    for ruling in islice(reversed(rulings), _RULINGS_REMEMBERED):
        yield from _ruled_on(ruling)


def _ruled_on(ruling: Ruling) -> Iterator[Match]:
    parties = _parties(ruling)
    for claim in ruling.duel.claims if parties else ():
        for match in claim.tops.matches if claim.tops else ():
            players = {top.player for top in match}
            if players <= parties or parties <= players:
                yield match


def _parties(ruling: Ruling) -> set[str]:
    known = (ruling.claimant, ruling.opponent, ruling.winner, ruling.loser, *ruling.players)
    return set(filter(None, known))


def _may_match(duel: Duel, claim: Claim) -> bool:
    """An unknown voice is taken for somebody who matches the player whom it names."""
    if claim.tops is None or not (claim.player or claim.animal):
        return bool(claim.tops and claim.tops.matches)
    return bool(claim.tops.matched_by(claim.player or duel.owner(claim.animal)))


def _with_a_match(duel: Duel) -> Ruling:
    claim, tops = duel.claims[0], duel.claims[0].tops
    assert tops is not None
    between_them = _without(duel, _of_onlookers(duel, tops))
    unaided = replace(real_cards.judge(duel.setup, between_them), duel=duel)
    if not (unaided.decided or (unaided.kind is Kind.TIE and claim.player and claim.shout)):
        return unaided
    if not claim.player:
        winners = tops.matched_by(unaided.loser)
        winner = unaided.winner if unaided.winner in winners else _among(duel, winners)
        return Ruling.win(duel, winner, unaided.loser)
    matching = tops.matched_by(claim.player)
    ruling = known_cards.with_a_match(
        duel, claim, claim.player, matching, _among(duel, matching), not tops.has_unread
    )
    return ruling if unaided.decided or ruling.kind is Kind.WRONG_SOUND else unaided


def _of_onlookers(duel: Duel, tops: SeenTops) -> list[Claim]:
    """The claims that cannot be about the first claimant's match."""
    if tops.has_unread or not (claimant := duel.claims[0].player):
        return []
    rivals = {None, claimant, *tops.matched_by(claimant)}
    return [claim for claim in duel.claims if claim.player not in rivals]


def _among(duel: Duel, players: set[str]) -> str | None:
    """The only one, or the only one who also claimed."""
    chosen = players if len(players) == 1 else players.intersection(duel.took_part)
    return next(iter(chosen)) if len(chosen) == 1 else None


def _without(duel: Duel, claims: list[Claim]) -> Duel:
    if not claims:
        return duel
    return replace(duel, claims=tuple(claim for claim in duel.claims if claim not in claims))


def _awaiting(ruling: Ruling, claims: Iterable[Claim]) -> Ruling:
    """A card that is still in the air may yet give these claims a match."""
    moments = [claim.tops.settles_at for claim in claims if claim.tops and claim.tops.settles_at]
    return replace(ruling, seen_by=max(moments)) if moments else ruling
