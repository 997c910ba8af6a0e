"""The files that a family keeps on the box, and what is wrong with them."""

from pathlib import Path
from typing import Any

from referee.devices.buttons import usb_seats
from referee.games.registry import FORMATS, SECTIONS
from referee.hearing.voices import seats
from referee.hearing.voices.files import VoiceStore
from referee.messages import in_words
from referee.records import played_here, profiles, summaries, table
from referee.records.archive import Archive
from referee.settings import file as settings_file
from referee.settings.paths import Paths
from referee.sight import deck_file
from referee.storage.stored_file import StoredFile


def single_files(paths: Paths, settings_path: Path) -> list[StoredFile[Any]]:
    """Those of which a box has one, unlike its games and voices."""
    return [
        profiles.stored(paths.profiles),
        table.stored(paths.table),
        settings_file.stored(settings_path, SECTIONS),
        usb_seats.stored(paths.usb_buzzers),
        seats.stored(paths.seats),
        deck_file.stored(paths.deck),
    ]


def troubles(paths: Paths, settings_path: Path) -> list[str]:
    """Each is named with its line and cause."""
    archive = Archive(paths.games, FORMATS)
    notices = (profiles.stored(paths.profiles).look() or ({}, []))[1]
    return [
        *map(str, summaries.keep_up(archive).damaged),
        *archive.troubles(),
        *played_here.stored(archive.own_list).troubles(),
        *map(in_words, notices),
        *(one for file in single_files(paths, settings_path) for one in file.troubles()),
        *VoiceStore(paths.voices).troubles(),
    ]
