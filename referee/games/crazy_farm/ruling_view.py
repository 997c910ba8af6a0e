"""A ruling as a picture."""

from dataclasses import replace

from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.speech import cheers, lines, wording
from referee.games.crazy_farm.views import Call, Move
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.ui.views import Face


def call(game: FarmInPlay, since: float) -> Call:
    """The latest ruling that the table was told."""
    ruling = game.told.latest

    def face(name: str) -> Face:
        return replace(game.face(name), picture=ruling.duel.animals[name])

    shown = ruling.players or (ruling.winner or ruling.loser,)
    if ruling.kind is Kind.WRONG_SOUND:
        shown = (ruling.loser,)
    moves = tuple(Move(face(giver), face(taker)) for giver, taker in ruling.moves)
    if ruling.decided and ruling.winner and not ruling.loser:
        moves = (Move(face(ruling.winner), None),)
    is_won = ruling.kind is Kind.WIN and ruling.winner
    flipper = ruling.loser if game.setup.box_deals else game.state.position.flips_next
    return Call(
        "lost" if ruling.kind is Kind.WIN and not is_won else ruling.kind,
        wording.title(game, ruling),
        faces=tuple(face(name) for name in shown if name),
        margin=cheers.margin(ruling),
        cheer=(cheers.cheer(game.told) or lines.WELL_DONE) if is_won else "",
        moves=moves,
        flips_next=game.face(flipper) if flipper and not game.is_judging else None,
        turned=_turned(game, ruling),
        disputed=ruling.reason is not None,
        since=since,
    )


def _turned(game: FarmInPlay, ruling: Ruling) -> Face | None:
    """The loser's animal, once it has turned over."""
    if ruling.loser is None:
        return None
    face, before = game.face(ruling.loser), ruling.duel.animals[ruling.loser]
    return replace(face, other_side=before) if face.picture != before else None
