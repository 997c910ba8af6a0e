"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from referee.errors import Refused
from referee.language.language import Language
from referee.language.languages import Languages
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


def settings_path(paths: Paths, config: Path | None) -> Path:
    if config and not config.expanduser().is_file():
        raise Refused(f"{config}: there is no such settings file")
    return config.expanduser().resolve() if config else paths.settings
