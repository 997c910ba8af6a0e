"""`referee restore`"""

import contextlib
import sys
from pathlib import Path

import click

from referee.cli import options
from referee.cli.printing import show, warn
from referee.errors import Refused
from referee.settings.paths import Paths


@click.command()
@click.argument("file", type=options.PATH)
@options.state_dir
def command(file: Path, state_dir: Path | None) -> None:
    """Merge a backup into the games, players, voices and settings that are here.

    A FILE of - is standard input. It exits with 1 if any file could not be restored.
    """
    from referee.app.restoring import restore
    from referee.storage import backup_file

    with contextlib.ExitStack() as closing:
        try:
            if str(file) == "-":
                source, file = sys.stdin.buffer, Path("the backup")
            else:
                source = closing.enter_context(file.open("rb"))
            backup = closing.enter_context(backup_file.opened(source, file))
        except OSError as error:
            raise Refused(f"{file}: cannot be read: {error.strerror}") from None
        restored = restore(backup, Paths.at(state_dir))
    show(f"Kept this box's {name}, which is newer than the backup's." for name in restored.kept)
    show(f"This box's earlier file is now {path}." for path in restored.set_aside)
    for cause in restored.left_alone:
        warn(f"warning: did not restore {cause}")
    count = len(restored.written)
    show([f"Restored {count} {'file' if count == 1 else 'files'}."])
    sys.exit(1 if restored.left_alone else 0)
