"""A ruling in words."""

from referee.games.crazy_farm import cheers, lines
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.language.names import ANIMALS
from referee.messages import Message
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
    return game.context.profiles.tell(game.setup.player(name), line, game.setup.expert)


def call_out(game: FarmInPlay, name: str) -> Speech:
    return game.context.profiles.call_out(game.setup.player(name), game.setup.expert)


def title(game: FarmInPlay, ruling: Ruling) -> Message:
    if ruling.kind is Kind.WIN and ruling.winner:
        player = game.setup.player(ruling.winner)
        return lines.WINS.about(who=game.context.profiles.who(player, game.setup.expert))
    if ruling.kind is Kind.WIN and ruling.loser:
        return lines.CALLED_FIRST(who=ANIMALS[ruling.duel.animals[ruling.loser]])
    return _HEADLINES.get(ruling.kind, lines.DID_NOT_CATCH)


def headline(game: FarmInPlay, ruling: Ruling, plain: bool = False) -> list[Speech]:
    """About a second long, since it is heard forty times a game."""
    if ruling.kind is not Kind.WIN or not ruling.winner:
        return [title(game, ruling)]
    cheer = cheers.cheer(game.told) if ruling is game.told.latest else None
    if cheers.is_photo_finish(ruling):
        cheer = lines.PHOTO_FINISH
    if cheer and not plain:
        return [call_out(game, ruling.winner), cheer]
    return tell(game, ruling.winner, lines.WINS)


def instruction(game: FarmInPlay, ruling: Ruling, flips: bool = True) -> list[Speech]:
    """What to do with the cards. Without `flips`, another ruling says who flips."""
    loser = ruling.loser
    match ruling.kind:
        case Kind.WIN | Kind.WRONG_SOUND:
            return tell(game, loser, lines.TAKE_THE_PILE) if loser else [lines.LOSER_TAKES_THE_PILE]
        case Kind.NO_MATCH:
            line = lines.TAKE_OWN_PILE if flips else lines.ONLY_TAKE_OWN_PILE
            return tell(game, loser, line) if loser else [line]
        case Kind.TIE:
            return [lines.SWAP_PILES if len(ruling.players) == 2 else lines.PASS_PILES]
        case Kind.ANNULLED:
            return [lines.NO_CARDS_MOVE]
        case Kind.UNDECIDED:
            return [lines.TRY_AGAIN if game.setup.box_deals else lines.WINNER_PRESS]


def turns(game: FarmInPlay, before: Animals, after: Animals) -> list[Speech]:
    words = []
    for name, animal in after.items():
        if animal != before[name]:
            words += tell(game, name, menu_lines.JOINED(animal=ANIMALS[animal]))
            words.append(menu_lines.SOUND_OF[animal])
    return words
