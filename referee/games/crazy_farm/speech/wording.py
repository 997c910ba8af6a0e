"""A ruling in words: in full for a table that is new to it, and in short for one that is not."""

from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.speech import cheers, lines
from referee.language.names import ANIMALS, called
from referee.messages import Message
from referee.rules.crazy_farm.held import Hold
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.crazy_farm.setup import Animals
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.lines import Addressed

_HEADLINES = {
    Kind.TIE: lines.TIE,
    Kind.WRONG_SOUND: lines.WRONG_SOUND,
    Kind.NO_MATCH: lines.NO_MATCH,
    Kind.ANNULLED: lines.TOO_LATE,
}


def tell(game: FarmInPlay, name: str, line: Addressed | Message) -> list[Speech]:
    return game.context.profiles.tell(game.player(name), line)


def call_out(game: FarmInPlay, name: str) -> Speech:
    return game.context.profiles.call_out(game.player(name))


def title(game: FarmInPlay, ruling: Ruling) -> Message:
    if ruling.kind is Kind.WIN and ruling.winner:
        return game.context.profiles.about(game.player(ruling.winner), lines.WINS)
    if ruling.kind is Kind.WIN and ruling.loser:
        return game.context.profiles.about(game.player(ruling.loser), lines.CALLED_FIRST)
    return _HEADLINES.get(ruling.kind, lines.DID_NOT_CATCH)


def headline(game: FarmInPlay, ruling: Ruling) -> list[Speech]:
    if ruling.kind is Kind.WIN and ruling.winner:
        return tell(game, ruling.winner, lines.WINS)
    if ruling.kind is Kind.WIN and ruling.loser:
        return tell(game, ruling.loser, lines.CALLED_FIRST)
    if ruling.kind is Kind.WRONG_SOUND and ruling.winner:
        return [lines.WRONG_SOUND, *tell(game, ruling.winner, lines.WINS)]
    return [title(game, ruling)]


def short_headline(game: FarmInPlay, ruling: Ruling) -> list[Speech]:
    if ruling.kind is Kind.WIN and ruling.winner:
        name = call_out(game, ruling.winner)
        return [
            name if isinstance(name, str) else lines.WINNER(who=called(game.player(ruling.winner)))
        ]
    if ruling.kind is Kind.WIN and ruling.loser:
        return headline(game, ruling) if game.setup.box_deals else []  # "flips" will say it all
    return [title(game, ruling)]


def short_instruction(game: FarmInPlay, ruling: Ruling) -> list[Speech]:
    if game.setup.box_deals:
        return []
    if ruling.kind is Kind.TIE:
        return [lines.SWAP if len(ruling.players) == 2 else lines.PASS_PILES]
    return tell(game, ruling.loser, lines.FLIPS) if ruling.loser else []


def praise(game: FarmInPlay, ruling: Ruling) -> list[Speech]:
    """It is said last, so that it is what the next duel cuts off."""
    cheer = cheers.cheer(game.told) if ruling is game.told.latest else None
    return [cheer] if cheer else []


def instruction(game: FarmInPlay, ruling: Ruling, flips: bool = True) -> list[Speech]:
    """What becomes of the cards, and who flips. Without `flips`, another ruling says who does."""
    if game.setup.box_deals:
        return _done_by_the_box(game, ruling)
    loser = ruling.loser
    match ruling.kind:
        case Kind.WIN | Kind.WRONG_SOUND:
            return tell(game, loser, lines.TAKE_THE_PILE) if loser else [lines.LOSER_TAKES_THE_PILE]
        case Kind.NO_MATCH:
            line = lines.TAKE_OWN_PILE if flips else lines.ONLY_TAKE_OWN_PILE
            return tell(game, loser, line) if loser else [line]
        case Kind.TIE:
            move = lines.SWAP_PILES if len(ruling.players) == 2 else lines.PASS_PILES
            return [*(call_out(game, name) for name in ruling.players), move, lines.NEXT_IN_TURN]
        case Kind.ANNULLED:
            return [lines.NO_CARDS_MOVE, lines.NEXT_IN_TURN]
        case Kind.UNDECIDED:
            return [lines.WINNER_PRESS]


def _done_by_the_box(game: FarmInPlay, ruling: Ruling) -> list[Speech]:
    """Nobody has a pile to move or a card to flip, so the table is only told what happens."""
    if ruling.loser:
        return tell(
            game, ruling.loser, lines.GET_THE_CARDS if ruling.decided else lines.GET_OWN_CARDS
        )
    if ruling.kind is Kind.TIE:
        return [*(call_out(game, name) for name in ruling.players), lines.SWAP_CARDS]
    return [lines.NO_CARDS_MOVE if ruling.kind is Kind.ANNULLED else lines.TRY_AGAIN]


def whose_turn(game: FarmInPlay) -> list[Speech]:
    """On coming back to a game. The box has not seen the real cards flipped since its last word."""
    state, position = game.state, game.state.position
    if position.over or state.hold is Hold.REDEAL:
        return []
    flipper = position.flips_next
    if position.cards:
        return tell(game, flipper, lines.YOUR_CARD_NEXT) if flipper else []
    if state.has_just_turned_a_token:
        return [lines.ROUND(number=position.tokens + 1), lines.AFTER_THE_REDEAL, lines.OR_IN_TURN]
    if flipper:
        return [*tell(game, flipper, lines.WERE_NEXT), lines.OR_IN_TURN]
    if position.rulings or position.tokens:
        return [lines.NEXT_IN_TURN]
    first = game.setup.first
    return [*tell(game, first, lines.STARTS), lines.OR_IN_TURN] if first else []


def turns(game: FarmInPlay, before: Animals, after: Animals) -> list[Speech]:
    words = []
    for name, animal in after.items():
        if animal != before.get(name, animal):
            words.append(call_out(game, name))
            if game.explains("turning over"):
                words.append(menu_lines.JOINED(animal=ANIMALS[animal]))
            words.append(menu_lines.SOUND_OF[animal])
    return words
