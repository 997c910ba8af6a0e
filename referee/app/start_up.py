"""What the box does first: it goes back to the unfinished game, if there is one."""

import contextlib

from msgspec.structs import replace

from referee.app.box import Box
from referee.diagnostics.findings import IN_MEMORY
from referee.games import registry
from referee.messages import _
from referee.records import played_here, start_times
from referee.records.profiles import called
from referee.records.reading import Record
from referee.rules.players import Player, Setup
from referee.storage import mounts
from referee.storage.stored_file import StoredFile
from referee.ui import lines
from referee.ui.scenes.language import LanguageMenu


def as_usual(box: Box, shouting: bool | None = None) -> None:
    box.shouting = shouting
    _look_over_the_files(box)
    record = _latest_record(box)
    if record and not record.game.state.winners:
        _resume(box, record)
    else:
        if record:
            box.reopen(record)  # for its table, and for "Same again"
        box.home.is_new = record is None
        box.go(
            LanguageMenu(box, box.home, at_first=True) if box.asks_for_the_language else box.home
        )


def with_players(box: Box, setup: Setup) -> None:
    """The same command after a power cut goes on with the same game."""
    setup = replace(setup, players=tuple(_with_profile(box, player) for player in setup.players))
    _look_over_the_files(box)
    game, record = registry.command_line(), _latest_record(box)
    if record and not record.game.state.winners and game.is_same_table(setup, record.setup):
        _resume(box, record)
    else:
        box.play(game.at_once(box, setup))
        box.carry_on()


def _look_over_the_files(box: Box) -> None:
    if mounts.is_in_memory(box.archive.folder):
        box.notice(_("{what}: {detail}")(what=_("Storage"), detail=IN_MEMORY), "storage")
    if start_times.clock_is_unset():
        box.archive.start_times.note_earlier_games(box.archive.names())
    own_names = box.archive.own_names()
    box.load(listed := played_here.stored(box.archive.own_list), "storage")
    if listed.kept_as:
        with contextlib.suppress(OSError):  # the next game's record will show the disk's fault
            listed.write(played_here.lines(own_names))


def _with_profile(box: Box, player: Player) -> Player:
    profile = called(player.name, box.profiles.known.values())
    if profile is None:
        return player
    return box.profiles.with_head_start(replace(player, profile=profile.id))


def _resume(box: Box, record: Record) -> None:
    box.reopen(record)
    box.announcer.say(lines.WELCOME_BACK)
    box.carry_on()


def _latest_record(box: Box) -> Record | None:
    for fault in box.archive.unreadable():
        box.notice(fault.message, "storage")
    path = box.archive.latest()
    record = box.load(StoredFile(path, box.archive.read), "storage") if path else None
    if record:
        box.archive.adopt(record.path, box.writer)
        for warning in record.warnings:
            box.console.tell(warning)
    return record
