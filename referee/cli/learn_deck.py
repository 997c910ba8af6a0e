"""`referee learn-deck`: learn a deck from a picture of each card."""

from pathlib import Path

import click

from referee.cli import options
from referee.cli.opencv import quiet_opencv
from referee.cli.printing import show, warn
from referee.cli.progress import progress
from referee.errors import Refused
from referee.storage import files


@click.command("learn-deck")
@options.folder(
    "--from", "source", required=True, help="Holds 1a.jpg to 7g.jpg, crazy, back and table."
)
@options.deck(help="Where the deck is to be kept.")
def command(source: Path, deck: Path) -> None:
    """Learn a deck from the camera's picture of each card, as the box does."""
    from referee.sight import deck_file

    earlier = deck_file.stored(deck)
    if earlier.look() is None and earlier.fault and not _is_empty(deck):
        raise Refused(f"{earlier.fault} (it is left as it is, so choose another name)")
    files.check_writable(deck)
    warnings: list[str] = []
    with quiet_opencv(), progress("Learning") as advance:
        from referee.sight.picture_files import learn_from

        learnt = learn_from(source, warnings.append, advance)
    with files.refusing_unwritable(deck):
        files.write_whole(deck, deck_file.as_bytes(learnt))
    for warning in warnings:
        warn(warning)
    show([f"Learnt {len(learnt.faces) - 1} cards and their back. The deck is in {deck}."])


def _is_empty(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size
