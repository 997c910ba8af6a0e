"""What the box does first: it goes back to the unfinished game, if there is one."""

import contextlib

from msgspec.structs import replace

from referee import storage
from referee.app.box import Box
from referee.errors import Refused, TooNew
from referee.games import registry
from referee.messages import _
from referee.records.profiles import called
from referee.records.reading import Record
from referee.rules.players import Player, Setup
from referee.ui import lines
from referee.ui.scenes.language import LanguageMenu


def as_usual(box: Box, shouting: bool | None = None) -> None:
    box.shouting = shouting
    record = _latest_record(box)
    if record and not record.game.state.winners:
        _resume(box, record)
    else:
        box.earlier_setup = record.setup if record else None
        box.home.is_new = record is None
        box.go(
            LanguageMenu(box, box.home, at_first=True) if box.asks_for_the_language else box.home
        )


def with_players(box: Box, setup: Setup) -> None:
    """The same command after a power cut goes on with the same game."""
    setup = replace(setup, players=tuple(_with_profile(box, player) for player in setup.players))
    game, record = registry.command_line(), _latest_record(box)
    if record and not record.game.state.winners and game.is_same_table(setup, record.setup):
        _resume(box, record)
    else:
        box.play(game.at_once(box, setup))
        box.carry_on()


def _with_profile(box: Box, player: Player) -> Player:
    profile = called(player.name, box.profiles.known.values())
    if profile is None:
        return player
    return replace(player, profile=profile.id, head_start_ms=profile.head_start_ms)


def _resume(box: Box, record: Record) -> None:
    box.reopen(record)
    box.announcer.say(lines.WELCOME_BACK)
    box.carry_on()


def _latest_record(box: Box) -> Record | None:
    path = box.archive.latest()
    if path is None:
        return None
    try:
        record = box.archive.read(path)
    except Refused as refusal:
        notice = refusal.message
        if not isinstance(refusal, TooNew):
            with contextlib.suppress(OSError):
                kept = storage.set_aside(path).name
                notice = _("{cause}. It is kept as {file}")(cause=notice, file=kept)
        box.notice(notice, "storage")
        return None
    for warning in record.warnings:
        box.console.tell(warning)
    return record
