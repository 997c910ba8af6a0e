"""A game of Crazy Farm as a match report, for the command line."""

from collections.abc import Iterator

from referee.rules.crazy_farm.events import Reason
from referee.rules.crazy_farm.ruling import Kind, Ruling, Verdict
from referee.rules.crazy_farm.setup import TOKENS, FarmSetup
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.rules.players import Player
from referee.text import listed

_REASONS = {
    Reason.WRONG_SOUND: "wrong sound",
    Reason.NO_MATCH: "no cards matched",
    Reason.COVERED: "the match was covered",
    Reason.NOT_IN_DUEL: "not in the duel",
    Reason.TIE: "called level",
    Reason.WINNER: "winner named",
}


def report(table: CrazyFarmState) -> Iterator[str]:
    setup, position = table.setup, table.position
    cards = "dealt by the box" if setup.box_deals else "with real cards"
    yield f"Crazy Farm {cards}, timed by {setup.timing}" + ", expert variant" * setup.expert
    yield ", ".join(_introduced(setup, player) for player in table.everyone)
    yield ""
    for number, ruling in enumerate(position.rulings, 1):
        minutes, seconds = divmod(max(0, int(ruling.duel.opened // 1000)), 60)
        yield f"{number:3}  {minutes:2}:{seconds:02}  {_duel(ruling)}"
    yield "" if position.rulings else "No duels yet."
    for name in (player.name for player in table.everyone):
        won = sum(ruling.winner == name for ruling in position.rulings)
        lost = sum(ruling.loser == name for ruling in position.rulings)
        line = f"{name}: won {won}, lost {lost}" + ", and left" * (name not in setup.names)
        if position.cards:
            deck, pile = position.cards.decks[name], position.cards.piles[name]
            line += f"; deck {len(deck)}, discard pile {len(pile)}"
        yield line
    yield f"Tokens turned: {position.tokens} of {TOKENS}."
    if not position.winners:
        yield "The game is over, and waits for the counts." if position.over else "Play goes on."


def in_words(verdict: Verdict) -> str:
    winner, loser = verdict.winner, verdict.loser
    match verdict.kind:
        case Kind.WIN if winner and loser:
            return f"{winner} beats {loser}"
        case Kind.WIN if winner:
            return f"{winner} wins (loser unknown)"
        case Kind.WIN:
            return f"{loser or 'Somebody'} loses (winner unknown)"
        case Kind.TIE:
            return f"{listed(verdict.players)} tie"
        case Kind.WRONG_SOUND:
            lost = f"loses to {winner}" if winner else "loses"
            return f"{loser or 'Somebody'} shouts the wrong sound and {lost}"
        case Kind.NO_MATCH:
            return f"{loser or 'Somebody'} calls a match that is not there"
        case Kind.ANNULLED:
            return "Annulled: the match was already covered"
        case Kind.UNDECIDED:
            return "Undecided: the box could not tell"


def _introduced(setup: FarmSetup, player: Player) -> str:
    about = f"{player.animal}/{player.other_side}" if setup.expert else f"{player.animal}"
    if player.head_start_ms:
        about += f", {player.head_start_ms:g} ms head start"
    if player.uses_buzzer:
        about += ", timed by buzzer"
    return f"{player.name} ({about})"


def _duel(ruling: Ruling) -> str:
    changes = []
    while ruling.overruled and ruling.reason:
        changes.append(f"overruled ({_REASONS[ruling.reason]}): {in_words(ruling.verdict)}")
        ruling = ruling.overruled
    first, margin = in_words(ruling.verdict), ruling.duel.margin_ms if ruling.came_first else None
    if margin is not None and ruling.kind is Kind.WIN and ruling.duel.claims[0].player:
        first += f" by {margin:.0f} ms"
    elif margin is not None and ruling.kind in (Kind.WIN, Kind.TIE):
        first += f", {margin:.0f} ms apart"
    return " -> ".join([first, *reversed(changes)])
