"""Judging a duel over real cards, which the box cannot see."""

from collections.abc import Iterable

from referee.rules.crazy_farm.duel import Claim, Duel
from referee.rules.crazy_farm.events import Timing
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.crazy_farm.setup import FarmSetup


def judge(setup: FarmSetup, duel: Duel) -> Ruling:
    return _by_buzzers(setup, duel) if duel.timing is Timing.BUZZERS else _by_shouts(setup, duel)


def _by_buzzers(setup: FarmSetup, duel: Duel) -> Ruling:
    first, *others = (str(claim.player) for claim in duel.claims)
    level = setup.in_seat_order(claim.player for claim in duel.level_claims)
    if len(level) > 1:
        return Ruling(Kind.TIE, duel, first, others[0] if len(level) == 2 else None, players=level)

    shout = duel.shout_of(first)
    named = _first_other_than(first, [duel.owner(shout.animal)]) if shout else None
    if shout and not shout.animal:
        return _placed_win(setup, duel, first)
    if setup.format >= 2:
        others = [player for player in duel.took_part if player != first]
    opponent = setup.other_of_two(first) or named or _only(others)
    if shout and shout.player == first and not shout.unsure and named is None:
        return Ruling.wrong_sound(duel, first, opponent)
    return Ruling.win(duel, first, opponent)


def _by_shouts(setup: FarmSetup, duel: Duel) -> Ruling:
    first, *later = duel.claims
    if any(claim.unsure for claim in duel.level_claims):
        return Ruling(Kind.UNDECIDED, duel)

    loser = _named(duel, first)
    if first.player and first.animal and loser in (None, first.player):
        answered = _first_other_than(first.player, (claim.player for claim in later))
        return Ruling.wrong_sound(duel, first.player, setup.other_of_two(first.player) or answered)

    if tied := _tied_by_shouts(setup, duel):
        claimant = first.player or _first_other_than(loser, tied)
        opponent = _first_other_than(claimant, tied) if len(tied) == 2 else None
        return Ruling(Kind.TIE, duel, claimant, opponent, players=tied)

    if first.player and not first.animal:
        return _placed_win(setup, duel, first.player)

    winner = (
        first.player
        or setup.other_of_two(loser)
        or _first_other_than(loser, (press.player for press in duel.presses))
        or _first_other_than(loser, (_named(duel, claim) for claim in later))
    )
    return Ruling.win(duel, winner, loser)


def _placed_win(setup: FarmSetup, duel: Duel, winner: str) -> Ruling:
    others = [player for player in duel.took_part if player != winner]
    loser = duel.named_by(winner) or setup.other_of_two(winner) or _only(others)
    return Ruling.win(duel, winner, loser)


def _shouter(setup: FarmSetup, duel: Duel, claim: Claim) -> str | None:
    """Of two players, an unknown voice is the one whom it does not name."""
    return claim.player or setup.other_of_two(_named(duel, claim))


def _tied_by_shouts(setup: FarmSetup, duel: Duel) -> tuple[str, ...]:
    level = duel.level_claims
    tied = setup.in_seat_order(claim.player for claim in level)
    if len(tied) < 2 and not all(claim.animal for claim in level):
        tied = setup.in_seat_order(_shouter(setup, duel, claim) for claim in level)
    if len(tied) < 2:
        tied = setup.in_seat_order(_named(duel, claim) for claim in level)
    return tied if len(tied) > 1 else ()


def _named(duel: Duel, claim: Claim) -> str | None:
    return duel.owner(claim.animal)


def _only(players: list[str]) -> str | None:
    return players[0] if len(players) == 1 else None


def _first_other_than(player: str | None, players: Iterable[str | None]) -> str | None:
    return next((other for other in players if other and other != player), None)
