"""A ruling as a picture."""

from dataclasses import replace

from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.speech import wording
from referee.games.crazy_farm.views import Call, Move
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.ui.views import Face


def call(game: FarmInPlay, since: float) -> Call:
    """The latest ruling that the table was told."""
    ruling = game.told.latest

    def face(name: str) -> Face:
        return replace(game.face(name), picture=ruling.duel.animals[name])

    shown = ruling.players or (ruling.winner if ruling.decided else ruling.loser,)
    moves = tuple(Move(face(giver), face(taker)) for giver, taker in ruling.moves)
    if ruling.decided and not moves:
        giver, taker = (face(name) if name else None for name in (ruling.winner, ruling.loser))
        moves = (Move(giver, taker),)
    return Call(
        "lost" if ruling.kind is Kind.WIN and not ruling.winner else ruling.kind,
        wording.title(game, ruling),
        faces=tuple(face(name) for name in shown if name),
        moves=moves,
        turned=_turned(game, ruling),
        disputed=ruling.reason is not None,
        since=since,
    )


def _turned(game: FarmInPlay, ruling: Ruling) -> Face | None:
    """The loser's animal, once it has turned over."""
    if ruling.loser is None or ruling.loser not in game.setup.names:
        return None
    face, before = game.face(ruling.loser), ruling.duel.animals[ruling.loser]
    return replace(face, other_side=before) if face.picture != before else None
