"""A ruling in words."""

from referee.games.crazy_farm import lines
from referee.language.names import ANIMALS, called
from referee.messages import Message
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.crazy_farm.setup import Animals, FarmSetup
from referee.ui.announcer import Speech

_HEADLINES = {
    Kind.TIE: lines.TIE,
    Kind.WRONG_SOUND: lines.WRONG_SOUND,
    Kind.NO_MATCH: lines.NO_MATCH,
    Kind.ANNULLED: lines.TOO_LATE,
}


def who(setup: FarmSetup, name: str) -> Message:
    return called(setup.player(name), setup.expert)


def headline(setup: FarmSetup, ruling: Ruling) -> Message:
    """About a second long, since it is heard forty times a game."""
    if ruling.kind is Kind.WIN and ruling.winner:
        return lines.WINS(who=who(setup, ruling.winner))
    if ruling.kind is Kind.WIN and ruling.loser:
        return lines.CALLED_FIRST(who=ANIMALS[ruling.duel.animals[ruling.loser]])
    return _HEADLINES.get(ruling.kind, lines.DID_NOT_CATCH)


def instruction(setup: FarmSetup, ruling: Ruling) -> Message:
    """What to do with the cards."""
    loser = who(setup, ruling.loser) if ruling.loser else None
    match ruling.kind:
        case Kind.WIN | Kind.WRONG_SOUND:
            return lines.TAKES_THE_PILE(who=loser) if loser else lines.LOSER_TAKES_THE_PILE
        case Kind.NO_MATCH:
            return lines.TAKES_OWN_PILE(who=loser) if loser else lines.TAKE_OWN_PILE
        case Kind.TIE:
            return lines.SWAP_PILES if len(ruling.players) == 2 else lines.PASS_PILES
        case Kind.ANNULLED:
            return lines.NO_CARDS_MOVE
        case Kind.UNDECIDED:
            return lines.TRY_AGAIN if setup.box_deals else lines.WINNER_PRESS


def turns(setup: FarmSetup, before: Animals, after: Animals) -> list[Speech]:
    turned = (name for name in setup.names if before[name] != after[name])
    return [lines.IS_NOW(who=who(setup, name), animal=ANIMALS[after[name]]) for name in turned]
