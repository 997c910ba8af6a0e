"""Options that several commands share."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from referee.errors import Refused
from referee.settings.paths import Paths

if TYPE_CHECKING:
    from referee.language.language import Language

PATH = click.Path(path_type=Path)

folder = partial(click.option, metavar="DIR", type=PATH)
state_dir = folder("--state-dir", help="Where games, voices and settings are kept.")
config = click.option(
    "--config", metavar="FILE", type=PATH, help="A TOML settings file, in place of the usual."
)
language = click.option("--language", metavar="CODE", help="Such as fr, in place of the setting.")
deck = partial(click.option, "--deck", metavar="FILE", type=PATH, required=True)
json = partial(click.option, "--json", "as_json", is_flag=True)


def language_named(typed: str | None, paths: Paths) -> Language | None:
    from referee.language.languages import Languages

    try:
        return None if typed is None else Languages(paths.clips).named(typed)
    except Refused as refusal:
        raise Refused(f"--language: {refusal}") from None


def family_language(typed: str | None, paths: Paths) -> Language:
    """The one that is named, or else the one that the box would start in."""
    from referee.games.registry import SECTIONS
    from referee.language.languages import AUTOMATIC, Languages
    from referee.settings import file as settings_file

    if named := language_named(typed, paths):
        return named
    setting = settings_file.read(paths.settings, SECTIONS)[0].language
    try:
        return Languages(paths.clips).of_the_setting(AUTOMATIC if paths.are_unused else setting)
    except Refused as refusal:
        raise Refused(f"{paths.settings}: {refusal}") from None


def settings_path(paths: Paths, config: Path | None) -> Path:
    if config and not config.expanduser().is_file():
        raise Refused(f"{config}: there is no such settings file")
    return config.expanduser().resolve() if config else paths.settings
