"""What the two training commands share."""

import argparse
from collections.abc import Callable
from pathlib import Path

from models.hearing import recordings, sources
from referee.errors import Refused


def new_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("recordings", help="a folder, or REPOSITORY@COMMIT")
    parser.add_argument("work", type=Path, help="where downloads and finished stages are kept")
    return parser


def run(parser: argparse.ArgumentParser, make: Callable[..., None]) -> None:
    """Calls `make` with the recordings' folder and checksum, and then the other arguments."""
    asked = vars(parser.parse_args())
    try:
        folder = sources.recordings_at(asked.pop("recordings"), asked["work"])
        checksum = recordings.checksum(folder)[:12]
        print(f"The recordings' checksum begins {checksum}", flush=True)
        make(folder, checksum, **asked)
    except Refused as refusal:
        parser.exit(2, f"{refusal}\n")
