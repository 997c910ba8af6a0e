"""What history needs from each record, remembered so that a record is judged only once."""

import contextlib
import os
from collections.abc import Callable
from dataclasses import dataclass

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from referee import storage
from referee.errors import Refused
from referee.records import reading
from referee.records.archive import Archive
from referee.rules.crazy_farm.ruling import Kind, Verdict
from referee.rules.crazy_farm.state import CrazyFarmState

# Raise this whenever a summary would come out differently: the old ones are then made again.
_VERSION = 1
_JUDGED_AFTER_A_GAME = 10

Advance = Callable[[int, int], None]


class Part(Struct, frozen=True, array_like=True):
    """One player's part in one game."""

    name: str
    profile: str | None
    computer: bool
    won: bool
    duels_won: int
    duels_lost: int
    ties: int
    disputes: int
    closest_ms: float | None


class Summary(Struct, frozen=True, array_like=True):
    file: str
    stamp: tuple[int, int]  # size and modification time, only ever compared for equality
    game: str
    date: str
    finished: bool
    counts: bool  # a lesson does not, nor a game in which nothing happened
    parts: list[Part]
    warnings: list[str]


class _Remembered(Struct):
    version: int
    summaries: list[Summary]


@dataclass(frozen=True)
class Summaries:
    games: list[Summary]  # oldest first
    damaged: list[str]  # why each skipped record could not be read


def keep_up(archive: Archive) -> None:
    """A little after each game, so that history never has a year's records to judge at once."""
    _gather(archive, None, slice(-_JUDGED_AFTER_A_GAME, None))


def gather(archive: Archive, advance: Advance | None = None) -> Summaries:
    """`advance` is told how many of the records that have to be judged are done."""
    return _gather(archive, advance, slice(None))


def _gather(archive: Archive, advance: Advance | None, to_judge: slice) -> Summaries:
    remembered = _recall(archive)
    names, games, damaged = archive.names(), {}, []
    for name in names:
        if name in remembered and remembered[name].stamp == _stamp(archive, name):
            games[name] = remembered[name]
    unjudged = [name for name in names if name not in games][to_judge]
    for done, name in enumerate(unjudged):
        if advance:
            advance(done, len(unjudged))
        try:
            games[name] = _summary(_stamp(archive, name), reading.read(archive.folder / name))
        except Refused as refusal:
            damaged.append(str(refusal))
    summaries = [games[name] for name in names if name in games]
    if games != remembered:
        # On a read-only disk, or with a file name that is not UTF-8, history is only slower.
        with contextlib.suppress(OSError, UnicodeError):
            data = msgspec.json.encode(_Remembered(_VERSION, summaries))
            storage.write_whole(archive.folder.with_name("history.cache"), data)
    return Summaries([summary for summary in summaries if summary.counts], damaged)


def _recall(archive: Archive) -> dict[str, Summary]:
    try:
        data = archive.folder.with_name("history.cache").read_bytes()
        remembered = msgspec.json.decode(data, type=_Remembered)
    except (OSError, UnicodeError, msgspec.DecodeError):
        return {}
    return {each.file: each for each in remembered.summaries if remembered.version == _VERSION}


def _stamp(archive: Archive, name: str) -> tuple[int, int]:
    try:
        status = os.stat(os.path.join(archive.folder, name))
    except OSError:
        return 0, 0
    return status.st_size, status.st_mtime_ns


def _summary(stamp: tuple[int, int], record: reading.Record) -> Summary:
    state, verdicts, lesson = record.game.state, [], False
    if isinstance(state, CrazyFarmState):
        lesson = state.setup.lesson
        # What the box announced stands, even if today's rules would judge it otherwise.
        for number, ruling in enumerate(state.position.rulings, 1):
            verdict = record.announced.get(number) or ruling.verdict
            verdicts.append(verdict if ruling.came_first else replace(verdict, margin_ms=None))
    parts = []
    for player in record.setup.players:
        name = player.name
        own = [each for each in verdicts if name in (each.winner, each.loser, *each.players)]
        part = Part(
            name,
            player.profile,
            computer=bool(player.computer),
            won=name in state.winners,
            duels_won=sum(each.winner == name for each in own),
            duels_lost=sum(each.loser == name for each in own),
            ties=sum(each.kind is Kind.TIE for each in own),
            disputes=_disputes(state, name),
            closest_ms=_closest(own),
        )
        parts.append(part)
    counts = bool(record.game.events) and not lesson
    game, finished = record.setup.game, bool(state.winners)
    return Summary(
        record.path.name, stamp, game, record.date, finished, counts, parts, record.warnings
    )


def _disputes(state: object, name: str) -> int:
    """Counts an annulled duel too, although its ruling names nobody."""
    if not isinstance(state, CrazyFarmState):
        return 0
    disputed = (ruling for ruling in state.position.rulings if ruling.reason)
    return sum(
        name in (each.claimant, each.opponent, each.winner, each.loser, *each.players)
        for each in disputed
    )


def _closest(verdicts: list[Verdict]) -> float | None:
    wins = (each for each in verdicts if each.kind is Kind.WIN and not each.disputed)
    return min((each.margin_ms for each in wins if each.margin_ms is not None), default=None)
