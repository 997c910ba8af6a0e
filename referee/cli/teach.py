"""`referee teach`: learn a family's voices from recordings."""

from pathlib import Path

import click

from referee.cli import options
from referee.cli.printing import warn
from referee.cli.progress import progress
from referee.errors import Refused
from referee.text import printable


@click.command()
@options.folder("--from", "source", required=True, help="Holds <player>/<animal>/*.wav.")
@options.folder("--voices", required=True, help="Where the voices are kept.")
def command(source: Path, voices: Path) -> None:
    """Learn a family's voices from recordings of their shouts."""
    from referee.hearing.detector.voices import Take, by_player, sounds_like, voice_of
    from referee.hearing.recordings.take_folders import find_takes, read_takes
    from referee.hearing.voices.files import VoiceStore

    found = find_takes(source, warn)
    taught: dict[str, list[Take]] = {player: [] for player in found}
    folders = [(player, *its) for player in found for its in found[player].items()]
    with progress("Reading takes") as advance:
        for done, (player, animal, files) in enumerate(folders):
            advance(done, len(folders))
            taught[player] += [Take(player, animal, take) for take in read_takes(files, warn)]

    store = VoiceStore(voices)
    store.make_private()
    faults = store.load().faults  # before a damaged voice is set aside
    for player, takes in taught.items():
        try:
            store.save(player, takes)
        except OSError as error:
            raise Refused(f"{voices}: voices cannot be kept there ({error.strerror})") from error
        count = "1 take" if len(takes) == 1 else f"{len(takes)} takes"
        print(f"{printable(player)}: {count} of {', '.join(found[player])}", flush=True)
    for fault in faults:
        warn(str(fault))
    for player, kept in by_player(store.load().takes).items():
        given = voice_of(kept).given
        alike = ({one.animal, sounds_like(one, given)} for one in given)
        for one, other in sorted({tuple(sorted(map(str, pair))) for pair in alike if all(pair)}):
            warn(f"{player}'s {one} and {other} sound alike, so the box may not tell them apart")
    print(f"The voices are in {voices}.")
