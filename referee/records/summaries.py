"""What history needs from each record, remembered so that a record is judged only once."""

import contextlib
import hashlib
import os
import re
from collections.abc import Callable
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from referee.errors import Refused
from referee.records.archive import Archive
from referee.records.game_format import Duels
from referee.records.reading import Record
from referee.rules.animals import Animal
from referee.rules.players import Player
from referee.storage import files
from referee.text import is_unicode

CACHE = "history.cache"
# Raise this whenever a summary would come out differently: the old ones are then made again.
_VERSION = 5
_JUDGED_AFTER_A_GAME = 10
_TO_THE_SECOND = re.compile(r"\d\d:\d\d:\d\d")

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
    identity: str  # the same in every copy of a game, or "" if there is no telling
    events: int


class _Remembered(Struct):
    version: int
    summaries: list[Summary]


@dataclass(frozen=True)
class Summaries:
    played: list[Summary]  # oldest first
    damaged: list[Refused]  # why each skipped record could not be read
    copies: dict[str, str]  # for each file that is not counted, the one that has the same game

    @property
    def games(self) -> list[Summary]:
        """Those that the family has not left out."""
        return [game for game in self.played if not game.left_out]


def keep_up(archive: Archive) -> Summaries:
    """A little after each game, so that history never has a year's records to judge at once."""
    return _gather(archive, None, _JUDGED_AFTER_A_GAME)


def gather(archive: Archive, advance: Advance | None = None) -> Summaries:
    """`advance` is told how many of the records that have to be judged are done."""
    return _gather(archive, advance, None)


def _gather(archive: Archive, advance: Advance | None, most: int | None) -> Summaries:
    remembered = _recall(archive)
    names, unreadable = archive.listing()
    games: dict[str, Summary] = {}
    damaged: list[Refused] = []
    for name in names:
        if name in remembered and remembered[name].stamp == _stamp(archive, name):
            games[name] = remembered[name]
    unjudged = [name for name in names if name not in games]
    for done, name in enumerate(reversed(unjudged)):
        if done - len(damaged) == most:  # damaged records must not use up the others' turns
            break
        if advance:
            advance(done, len(unjudged))
        try:
            games[name] = _summary(archive, name)
        except Refused as refusal:
            damaged.append(refusal.with_traceback(None))
    damaged = [*unreadable, *reversed(damaged)]
    summaries = [games[name] for name in names if name in games]
    kept = remembered | games if unreadable else games  # a folder may be readable again tomorrow
    kept = {name: summary for name, summary in kept.items() if is_unicode(name)}
    if kept != remembered:
        with contextlib.suppress(OSError, UnicodeError):  # history is then only slower
            data = msgspec.json.encode(_Remembered(_VERSION, list(kept.values())))
            files.write_whole(archive.folder.with_name(CACHE), data)
    summaries = [summary for summary in summaries if summary.counts]
    copies = _copies(summaries)
    return Summaries([each for each in summaries if each.file not in copies], damaged, copies)


def _copies(summaries: list[Summary]) -> dict[str, str]:
    """A copy may have been taken in mid-game, so the fullest counts."""
    alike: dict[str, list[Summary]] = {}
    for summary in summaries:
        alike.setdefault(summary.identity or summary.file, []).append(summary)
    copies: dict[str, str] = {}
    for same in (same for same in alike.values() if len(same) > 1):
        kept = max(same, key=lambda each: (each.events, each.stamp[0], -len(each.file)))
        copies |= {each.file: kept.file for each in same if each is not kept}
    return copies


def _identity(record: Record) -> str:
    """Without an id, the second it began and its first event tell a game. Or else all of it."""
    events = record.game.events
    if record.id:
        events = []
    elif _TO_THE_SECOND.search(record.date):
        events = events[:1]
    elif len(events) < 2:
        return ""  # a typed result, which two games may well share
    marks = msgspec.json.encode([record.id, record.date, record.setup, events])
    return hashlib.blake2s(marks, digest_size=8).hexdigest()


def _recall(archive: Archive) -> dict[str, Summary]:
    try:
        data = archive.folder.with_name(CACHE).read_bytes()
        remembered = msgspec.json.decode(data, type=_Remembered)
    except (OSError, UnicodeError, msgspec.DecodeError):
        return {}
    return {each.file: each for each in remembered.summaries if remembered.version == _VERSION}


def _stamp(archive: Archive, name: str) -> tuple[int, int]:
    try:
        status = os.stat(f"{archive.folder}/{name}")
    except OSError:
        return 0, 0
    return status.st_size, status.st_mtime_ns


def _summary(archive: Archive, file: str) -> Summary:
    stamp, record = _stamp(archive, file), archive.read(archive.folder / file)
    setup, state, parts = record.setup, record.game.state, []
    for player in state.everyone:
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
        _identity(record),
        len(record.game.events),
    )
