"""`referee backup`"""

import sys
from pathlib import Path

import click

from referee.cli import options
from referee.cli.printing import show, warn
from referee.errors import Refused
from referee.settings.paths import Paths
from referee.storage import files


@click.command()
@click.argument("file", type=options.PATH)
@options.state_dir
def command(file: Path, state_dir: Path | None) -> None:
    """Write the games, players, voices and settings to one zip file.

    A FILE of - is standard output. It exits with 1 if any file had to be left out.
    """
    from referee.app import backing_up

    paths = Paths.at(state_dir)
    if not paths.state.is_dir():
        raise Refused(f"{state_dir or paths.state}: there is no such folder")
    if str(file) != "-":
        left_out = backing_up.save(paths, file)
        show([f"Backed up {paths.state} to {file}."])
    elif sys.stdout.isatty():
        raise Refused("a backup cannot be shown on a terminal: add > and the name of a file")
    else:
        with files.refusing_unwritable("standard output"):
            left_out = backing_up.write(paths, sys.stdout.buffer)
    for cause in left_out:
        warn(f"warning: left out {cause}")
    sys.exit(1 if left_out else 0)
