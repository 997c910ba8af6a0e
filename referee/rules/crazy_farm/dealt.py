"""Flips and duels when the box deals, and so knows every card."""

from msgspec.structs import replace

from referee.errors import Refused
from referee.rules.crazy_farm.cards import CRAZY, Cards, with_fewest
from referee.rules.crazy_farm.duel import Claim, Duel, gap
from referee.rules.crazy_farm.known_cards import aim, with_a_match, without_a_match
from referee.rules.crazy_farm.position import FarmPosition, Flipped
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.crazy_farm.setup import TOKENS, FarmSetup
from referee.rules.crazy_farm.sightings import TOO_LATE_MS

_FLIPS_KEPT = 10  # far more than anyone can flip in that time


def flip(position: FarmPosition, cards: Cards, t: float) -> FarmPosition:
    flipper = cards.turn
    if flipper is None:
        raise Refused("nobody has a card left to flip")
    after = cards.flipped_by(flipper)
    if after.top(flipper) == CRAZY:
        position = replace(position, tokens=position.tokens + 1)
        if position.tokens == TOKENS:
            return replace(position, cards=after, winners=_with_fewest_cards(after))
        after = after.redealt_by(flipper)
    flips = (*position.flips, Flipped(t, cards, after))[-_FLIPS_KEPT:]
    return replace(position, cards=after, winners=after.out, flips=flips)


def judge(setup: FarmSetup, position: FarmPosition, cards: Cards, duel: Duel) -> FarmPosition:
    """Judges the claims one by one, each on the cards as the previous ruling left them."""
    if any(claim.unsure for claim in duel.level_claims):
        return position.ruled(setup, Ruling(Kind.UNDECIDED, duel))
    earlier: list[Ruling] = []
    for claim in duel.claims:
        claimant = _claimant(duel, cards, claim)
        if claimant is None or any(claimant in _parties(ruling) for ruling in earlier):
            continue
        taken = {party for each in earlier if _between_two(each) for party in _parties(each)}
        named, accountable = aim(duel, claim, claimant)
        if accountable and named in taken:
            continue  # their match may just have been swept up, and that is no wrong sound
        recent = [each for each in position.flips if gap(each.t, claim.t) <= TOO_LATE_MS]
        if late := _too_late(duel, cards, recent, claim, claimant):
            ruling = late
        elif cards.matches(claimant):
            ruling = _matched(setup, duel, cards, claim, claimant)
        elif earlier:
            continue  # a slow answer is no false call
        else:
            had_one = any(flipped.before.matches(claimant) for flipped in recent)
            ruling = without_a_match(duel, claimant, is_too_late=had_one)
        if ruling.opponent in taken or any(_same_match(each, ruling) for each in earlier):
            continue
        earlier.append(ruling)
        cards = _moved(cards, ruling)
        position = replace(position.ruled(setup, ruling), cards=cards, winners=cards.out)
        if position.winners:
            break
    return position


def _claimant(duel: Duel, cards: Cards, claim: Claim) -> str | None:
    if claim.player or claim.shout is None:
        return claim.player
    owner = duel.owner(claim.shout.animal)
    matching = cards.matches(owner) if owner else []
    return _who_pressed_else_nearest(duel, matching, claim) if matching else None


def _too_late(
    duel: Duel, cards: Cards, flips: list[Flipped], claim: Claim, claimant: str
) -> Ruling | None:
    """Annuls a claim whose match one of these flips has just covered."""
    named, accountable = aim(duel, claim, claimant)
    for flipped in flips:
        held = flipped.before.matches(claimant)
        bare = not accountable and named not in held and named not in cards.matches(claimant)
        about = held[0] if bare and len(held) == 1 else named
        if about in held and about not in flipped.after.matches(claimant):
            return Ruling(Kind.ANNULLED, duel, claimant, about)
    return None


def _matched(setup: FarmSetup, duel: Duel, cards: Cards, claim: Claim, claimant: str) -> Ruling:
    matching = cards.matches(claimant)
    is_accountable = aim(duel, claim, claimant)[1]
    unnamed = matching[0] if is_accountable else _who_pressed_else_nearest(duel, matching, claim)
    ruling = with_a_match(duel, claim, claimant, matching, unnamed)
    opponent = ruling.opponent
    if (
        opponent
        and ruling.kind is Kind.WIN
        and _answered_level(duel, cards, claim, claimant, opponent)
    ):
        players = setup.in_seat_order((claimant, opponent))
        return Ruling(Kind.TIE, duel, claimant, opponent, players=players)
    return ruling


def _who_pressed_else_nearest(duel: Duel, players: list[str], claim: Claim) -> str:
    """A placed shout is as good as a press, and any known shout may be the answer to one."""
    pressed = [each.player for each in duel.claims if not (each.animal and claim.animal)]
    pressed += [press.player for press in duel.presses]
    pressed += [shout.player for shout in duel.shouts if not shout.animal]
    return next((player for player in pressed if player and player in players), players[0])


def _answered_level(duel: Duel, cards: Cards, claim: Claim, claimant: str, opponent: str) -> bool:
    """Whether the opponent's own claim is level with this one, and names nobody else."""
    for answer in duel.claims:
        level = duel.level(claim, answer) and duel.level(answer, claim)
        if level and _claimant(duel, cards, answer) == opponent:
            named, accountable = aim(duel, answer, opponent)
            believed = accountable or named in cards.matches(opponent)
            return named in (None, claimant) or not believed
    return False


def _parties(ruling: Ruling) -> tuple[str | None, ...]:
    return (ruling.claimant, ruling.opponent) if _between_two(ruling) else (ruling.claimant,)


def _same_match(one: Ruling, other: Ruling) -> bool:
    """A covered match is annulled once, although both its holders may be too late for it."""
    mirrored = (one.claimant, one.opponent) == (other.opponent, other.claimant)
    return mirrored and one.kind is other.kind


def _between_two(ruling: Ruling) -> bool:
    return ruling.decided or ruling.kind is Kind.TIE


def _moved(cards: Cards, ruling: Ruling) -> Cards:
    if ruling.kind is Kind.TIE:
        return cards.piles_swapped(*ruling.players)
    if ruling.loser is None:
        return cards
    return cards.pile_given(ruling.winner or ruling.loser, ruling.loser)


def _with_fewest_cards(cards: Cards) -> tuple[str, ...]:
    players = tuple(cards.decks)
    for heaps in (cards.decks, cards.piles):
        players = with_fewest({player: len(heap) for player, heap in heaps.items()}, players)
    return players


def reaction_ms(position: FarmPosition, duel: Duel, player: str) -> float | None:
    """From the flip that gave a player their match to their claim, if they had both."""
    claim = next((claim for claim in duel.claims if claim.player == player), None)
    for flipped in reversed(position.flips):
        if claim is None or not (matching := flipped.after.matches(player)):
            return None
        if set(matching) - set(flipped.before.matches(player)):
            return gap(flipped.t, claim.t)
    return None
