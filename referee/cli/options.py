"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from referee.errors import Refused
from referee.language.language import Language
from referee.language.languages import AUTOMATIC, Languages
from referee.settings.paths import Paths

StateDir = Annotated[
    Path | None,
    typer.Option("--state-dir", metavar="DIR", help="Where games, voices and settings are kept."),
]
Config = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="A TOML settings file, in place of the usual."),
]
LanguageCode = Annotated[
    str | None,
    typer.Option("--language", metavar="CODE", help="Such as fr, in place of the setting."),
]


def language_named(typed: str | None, paths: Paths) -> Language | None:
    try:
        return None if typed is None else Languages(paths.clips).named(typed)
    except Refused as refusal:
        raise Refused(f"--language: {refusal}") from None


def family_language(typed: str | None, paths: Paths) -> Language:
    """The one that is named, or else the one that the box would start in."""
    from referee.games.registry import SECTIONS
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
