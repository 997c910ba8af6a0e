"""`referee play`"""

from functools import partial
from pathlib import Path

import click

from referee.cli import logs, options
from referee.cli.options import language_named, settings_path
from referee.errors import Refused
from referee.games import registry
from referee.settings.paths import Paths


@click.command()
@click.option(
    "--players", metavar="NAME:ANIMAL,…", help="Skip set-up. Seats are 1, 2, … clockwise."
)
@click.option(
    "--timing",
    type=click.Choice(["buzzers", "shouts"], case_sensitive=False),
    help="What times a new game's duels.",
)
@options.json(help="Print rulings as JSON lines.")
@options.state_dir
@options.config
@options.language
@options.folder("--voices", help="Voices from `referee teach`, in place of the usual.")
@options.folder("--record", help="Keep one game's sound, film, roll call and record there.")
def command(
    players: str | None,
    timing: str | None,
    as_json: bool,
    state_dir: Path | None,
    config: Path | None,
    language: str | None,
    voices: Path | None,
    record: Path | None,
) -> None:
    """Run the box, going on with an unfinished game if there is one."""
    from referee.app import loop, start_up

    paths = Paths.at(state_dir, voices)
    if voices and not paths.voices.is_dir():
        raise Refused(f"{voices}: there is no such folder of voices")
    shouting = None if timing is None else timing == "shouts"
    if players is None:
        begin = partial(start_up.as_usual, shouting=shouting)
    else:
        try:
            setup = registry.command_line().read_players(players, shouting)
        except Refused as refusal:
            raise Refused(f"--players: {refusal}") from None
        begin = partial(start_up.with_players, setup=setup)
    spoken = language_named(language, paths)
    settings = settings_path(paths, config)
    with logs.kept_in(paths.log):
        loop.run(paths, settings, as_json, begin, language=spoken, record=record)
