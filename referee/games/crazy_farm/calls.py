"""A ruling as a picture."""

from dataclasses import replace

from referee.games.crazy_farm import wording
from referee.games.crazy_farm.match import FarmMatch
from referee.games.crazy_farm.views import Call, Move
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.ui.views import Face


def call(match: FarmMatch, ruling: Ruling, since: float) -> Call:
    def face(name: str) -> Face:
        return replace(match.face(name), picture=ruling.duel.animals[name])

    shown = ruling.players or (ruling.winner or ruling.loser,)
    if ruling.kind is Kind.WRONG_SOUND:
        shown = (ruling.loser,)
    return Call(
        ruling.kind,
        wording.headline(match.setup, ruling),
        faces=tuple(face(name) for name in shown if name),
        margin_ms=None if ruling.reason else _margin(ruling),
        moves=tuple(Move(face(giver), face(taker)) for giver, taker in ruling.moves),
        flips_next=match.face(ruling.loser) if ruling.loser else None,
        disputed=ruling.reason is not None,
        since=since,
    )


def turned(match: FarmMatch, ruling: Ruling) -> Face | None:
    """The loser's animal, once it has turned over."""
    if ruling.loser is None:
        return None
    face, before = match.face(ruling.loser), ruling.duel.animals[ruling.loser]
    return replace(face, other_side=before) if face.picture != before else None


def _margin(ruling: Ruling) -> float | None:
    raced = ruling.came_first and ruling.kind in (Kind.WIN, Kind.TIE)
    return ruling.duel.margin_ms if raced else None
