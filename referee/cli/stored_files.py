"""What is wrong with the family's files, each named with its line and cause."""

from pathlib import Path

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


def troubles(paths: Paths, settings_path: Path) -> list[str]:
    archive, people = Archive(paths.games, FORMATS), profiles.stored(paths.profiles)
    notices = (people.look() or ({}, []))[1]
    return [
        *map(str, summaries.keep_up(archive).damaged),
        *archive.troubles(),
        *played_here.stored(archive.own_list).troubles(),
        *people.troubles(),
        *map(in_words, notices),
        *table.stored(paths.table).troubles(),
        *settings_file.stored(settings_path, SECTIONS).troubles(),
        *usb_seats.stored(paths.usb_buzzers).troubles(),
        *seats.stored(paths.seats).troubles(),
        *deck_file.stored(paths.deck).troubles(),
        *VoiceStore(paths.voices).troubles(),
    ]
