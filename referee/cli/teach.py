"""`referee teach`: learn a family's voices from recordings."""

from pathlib import Path
from typing import Annotated

import typer

from referee.cli.printing import warn
from referee.cli.progress import progress
from referee.errors import Refused


def command(
    source: Annotated[
        Path, typer.Option("--from", metavar="DIR", help="Holds <player>/<animal>/*.wav.")
    ],
    voices: Annotated[Path, typer.Option(metavar="DIR", help="Where the voices are kept.")],
) -> None:
    """Learn a family's voices from WAV files, one shout in each."""
    from referee.hearing.voices import Take
    from referee.listening.take_folders import find_lessons, read_takes
    from referee.listening.voice_files import VoiceStore

    lessons = find_lessons(source)
    taught: dict[str, list[Take]] = {player: [] for player in lessons}
    folders = [(player, *lesson) for player in lessons for lesson in lessons[player].items()]
    with progress("Reading takes") as advance:
        for done, (player, animal, files) in enumerate(folders):
            advance(done, len(folders))
            taught[player] += [Take(player, animal, take) for take in read_takes(files, warn)]

    store = VoiceStore(voices)
    for fault in store.load().faults:
        warn(str(fault))
    for player, takes in taught.items():
        try:
            store.save(player, takes)
        except OSError as error:
            raise Refused(f"{voices}: voices cannot be kept there ({error.strerror})") from error
        count = "1 take" if len(takes) == 1 else f"{len(takes)} takes"
        print(f"{player}: {count} of {', '.join(lessons[player])}", flush=True)
    with progress("Learning"):
        store.learnt(store.load().takes)  # now, so that listening starts at once
    print(f"The voices are in {voices}.")
