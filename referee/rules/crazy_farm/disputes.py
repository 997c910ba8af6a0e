"""The table's word on a ruling: overruling it, or filling in what it left unknown."""

from msgspec.structs import replace

from referee.errors import Refused
from referee.rules.crazy_farm import real_cards
from referee.rules.crazy_farm.events import Dispute, Reason, Settle
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.crazy_farm.setup import FarmSetup


def overrule(ruling: Ruling, dispute: Dispute) -> list[Ruling]:
    """What stands in the ruling's place: one ruling, or two if a bystander had claimed first."""
    setup = ruling.duel.setup
    setup.refuse_absent(dispute.player, dispute.loser, *dispute.players)
    changed = _changed(setup, ruling, dispute)
    rulings = [replace(changed, reason=dispute.reason, overruled=ruling)]
    if dispute.reason is Reason.NOT_IN_DUEL:
        duel = ruling.duel
        if changed.claimant:
            duel = duel.without(changed.claimant)
        if duel.claims[:1] == ruling.duel.claims[:1] and not ruling.duel.claims[0].player:
            duel = replace(duel, claims=duel.claims[1:])  # theirs, though in an unknown voice
        if duel.claims:
            rulings.append(real_cards.judge(setup, duel))
    return rulings


def loser_to(setup: FarmSetup, ruling: Ruling, winner: str) -> str | None:
    """Who is taken to have lost when the table names only the winner."""
    if (claimant := _first_to_claim(ruling)) not in (None, winner):
        return claimant
    if (opponent := _faced(ruling)) not in (None, winner):
        return opponent
    return setup.other_of_two(winner)


def settle(ruling: Ruling, answer: Settle) -> Ruling:
    setup = ruling.duel.setup
    setup.refuse_absent(answer.winner, answer.loser)
    if answer.winner is None and answer.loser is None:
        raise Refused('"settle" needs a "winner", a "loser" or both')
    if ruling.kind is Kind.NO_MATCH:
        culprit = ruling.loser or answer.loser
        return replace(ruling, claimant=culprit, loser=culprit)
    if not ruling.decided and ruling.kind is not Kind.UNDECIDED:
        return ruling

    winner, loser = ruling.winner or answer.winner, ruling.loser or answer.loser
    winner, loser = winner or setup.other_of_two(loser), loser or setup.other_of_two(winner)
    _refuse_beating_oneself(winner, loser)
    kind = Kind.WIN if ruling.kind is Kind.UNDECIDED else ruling.kind
    first, second = (loser, winner) if kind is Kind.WRONG_SOUND else (winner, loser)
    claimant = ruling.claimant or first
    opponent = ruling.opponent or (second if second != claimant else first)
    return replace(
        ruling, kind=kind, winner=winner, loser=loser, claimant=claimant, opponent=opponent
    )


def _changed(setup: FarmSetup, ruling: Ruling, dispute: Dispute) -> Ruling:
    duel, claimant, opponent = ruling.duel, _first_to_claim(ruling), _faced(ruling)
    match dispute.reason:
        case Reason.WRONG_SOUND:
            return Ruling.wrong_sound(duel, claimant, opponent)
        case Reason.NO_MATCH | Reason.NOT_IN_DUEL:
            return Ruling.no_match(duel, claimant, opponent)
        case Reason.COVERED:
            return Ruling(Kind.ANNULLED, duel, claimant, opponent)
        case Reason.TIE:
            players = setup.in_seat_order(dispute.players or ruling.players or (claimant, opponent))
            if len(players) < 2:
                raise Refused('a tie needs two or more "players"')
            opponent = _opponent_among(players, ruling)
            return Ruling(Kind.TIE, duel, claimant, opponent, players=players)
        case Reason.WINNER:
            if dispute.player is None:
                raise Refused('a "winner" dispute needs the "player" who won')
            winner, loser = dispute.player, dispute.loser or loser_to(setup, ruling, dispute.player)
            _refuse_beating_oneself(winner, loser)
            if claimant is None:
                return Ruling.win(duel, winner, loser)
            opponent = _opponent_among((winner, loser), ruling)
            return Ruling(Kind.WIN, duel, claimant, opponent, winner, loser)


def _first_to_claim(ruling: Ruling) -> str | None:
    """An undecided ruling names nobody, although the first voice may be known."""
    return ruling.claimant or ruling.duel.claims[0].player


def _faced(ruling: Ruling) -> str | None:
    """If the camera saw no match and is overruled, the opponent is found as if it were off."""
    if ruling.kind in (Kind.NO_MATCH, Kind.ANNULLED) and ruling.reason is None:
        return real_cards.judge(ruling.duel.setup, ruling.duel).opponent
    return ruling.opponent


def _opponent_among(players: tuple[str | None, ...], ruling: Ruling) -> str | None:
    """Once the table has said whom the claimant faced, a further dispute goes by that."""
    others = [player for player in players if player != _first_to_claim(ruling)]
    return others[0] if len(others) == 1 else ruling.opponent


def _refuse_beating_oneself(winner: str | None, loser: str | None) -> None:
    if winner is not None and winner == loser:
        raise Refused(f"{winner} cannot both win and lose a duel")
