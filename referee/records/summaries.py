"""What history needs from each record, remembered so that a record is judged only once."""

import contextlib
import os
from collections.abc import Callable
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from referee import storage
from referee.errors import Refused
from referee.records.archive import Archive
from referee.records.game_format import Duels
from referee.rules.animals import Animal
from referee.rules.players import Player

# Raise this whenever a summary would come out differently: the old ones are then made again.
_VERSION = 4
_JUDGED_AFTER_A_GAME = 10

Advance = Callable[[int, int], None]


class Part(Struct, frozen=True, array_like=True):
    """One player's part in one game."""

    name: str
    profile: str | None
    guest: bool
    computer: bool
    won: bool
    duels: Duels
    seat: int
    animal: Animal | None

    @property
    def player(self) -> Player:
        return Player(
            self.name,
            self.animal,
            seat=self.seat,
            profile=self.profile,
            guest=self.guest,
            computer=self.computer,
        )


class Summary(Struct, frozen=True, array_like=True):
    file: str
    stamp: tuple[int, int]  # size and modification time, only ever compared for equality
    game: str
    date: str
    finished: bool
    counts: bool  # a lesson does not, nor a game in which nothing happened
    parts: list[Part]
    warnings: list[str]
    left_out: bool


class _Remembered(Struct):
    version: int
    summaries: list[Summary]


@dataclass(frozen=True)
class Summaries:
    played: list[Summary]  # oldest first
    damaged: list[Refused]  # why each skipped record could not be read

    @property
    def games(self) -> list[Summary]:
        """Those that the family has not left out."""
        return [game for game in self.played if not game.left_out]


def keep_up(archive: Archive) -> Summaries:
    """A little after each game, so that history never has a year's records to judge at once."""
    return _gather(archive, None, slice(-_JUDGED_AFTER_A_GAME, None))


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
            games[name] = _summary(archive, name)
        except Refused as refusal:
            damaged.append(refusal.with_traceback(None))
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


def _summary(archive: Archive, file: str) -> Summary:
    stamp, record = _stamp(archive, file), archive.read(archive.folder / file)
    setup, state, parts = record.setup, record.game.state, []
    for player in setup.players:
        name = player.name
        duels = archive.formats[setup.game].duels(state, record.announced, name)
        computer, won = bool(player.computer), name in state.winners
        parts.append(
            Part(
                name, player.profile, player.guest, computer, won, duels, player.seat, player.animal
            )
        )
    finished, counts = bool(state.winners), bool(record.game.events) and not setup.is_practice
    return Summary(
        file,
        stamp,
        setup.game,
        record.date,
        finished,
        counts,
        parts,
        record.warnings,
        record.left_out,
    )
