"""`referee demo`"""

import tempfile
from pathlib import Path

import click

from referee.cli import options
from referee.cli.options import language_named, settings_path
from referee.settings.paths import Paths


@click.command()
@options.json(help="Print rulings as JSON lines.")
@options.config
@options.language
def command(as_json: bool, config: Path | None, language: str | None) -> None:
    """Play a short game by itself, through the real loop. Nothing is kept."""
    from referee.app import loop
    from referee.app.box import Box
    from referee.app.demo import Demo

    with tempfile.TemporaryDirectory(prefix="referee-demo-") as folder:
        paths = Paths.at(Path(folder))
        spoken = language_named(language, paths)
        loop.run(paths, settings_path(paths, config), as_json, Box.go_home, Demo(), spoken)
