"""`referee demo`"""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.options import Config, LanguageCode, language_named, settings_path
from referee.settings.paths import Paths


def command(
    as_json: Annotated[bool, typer.Option("--json", help="Print rulings as JSON lines.")] = False,
    config: Config = None,
    language: LanguageCode = None,
) -> None:
    """Play a short game by itself, through the real loop. Nothing is kept."""
    from referee.app import loop
    from referee.app.box import Box
    from referee.app.demo import Demo

    with tempfile.TemporaryDirectory(prefix="referee-demo-") as folder:
        paths = Paths.at(Path(folder))
        spoken = language_named(language, paths)
        loop.run(paths, settings_path(paths, config), as_json, Box.go_home, Demo(), spoken)
