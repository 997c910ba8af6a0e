"""A ruling as a picture."""

from dataclasses import replace

from referee.games.crazy_farm import cheers, lines, wording
from referee.games.crazy_farm.match import FarmMatch
from referee.games.crazy_farm.views import Call, Move
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.ui.views import Face


def call(match: FarmMatch, since: float) -> Call:
    """The latest ruling that the table was told."""
    ruling = match.told.latest

    def face(name: str) -> Face:
        return replace(match.face(name), picture=ruling.duel.animals[name])

    shown = ruling.players or (ruling.winner or ruling.loser,)
    if ruling.kind is Kind.WRONG_SOUND:
        shown = (ruling.loser,)
    moves = tuple(Move(face(giver), face(taker)) for giver, taker in ruling.moves)
    if ruling.decided and ruling.winner and not ruling.loser:
        moves = (Move(face(ruling.winner), None),)
    is_won = ruling.kind is Kind.WIN and ruling.winner
    flipper = ruling.loser if match.setup.box_deals else match.state.position.flips_next
    return Call(
        "lost" if ruling.kind is Kind.WIN and not is_won else ruling.kind,
        wording.title(match, ruling),
        faces=tuple(face(name) for name in shown if name),
        margin=cheers.margin(ruling),
        cheer=(cheers.cheer(match.told) or lines.WELL_DONE) if is_won else "",
        moves=moves,
        flips_next=match.face(flipper) if flipper and not match.is_judging else None,
        turned=_turned(match, ruling),
        disputed=ruling.reason is not None,
        since=since,
    )


def _turned(match: FarmMatch, ruling: Ruling) -> Face | None:
    """The loser's animal, once it has turned over."""
    if ruling.loser is None:
        return None
    face, before = match.face(ruling.loser), ruling.duel.animals[ruling.loser]
    return replace(face, other_side=before) if face.picture != before else None
