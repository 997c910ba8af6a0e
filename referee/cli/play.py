"""`referee play`"""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.options import Config, StateDir, settings_path
from referee.errors import Refused
from referee.games.registry import FORMATS
from referee.records.codec import read_setup
from referee.rules.crazy_farm.events import Timing
from referee.rules.crazy_farm.setup import FarmSetup
from referee.settings.paths import Paths
from referee.text import word


def command(
    players: Annotated[
        str | None,
        typer.Option(metavar="NAME:ANIMAL,…", help="Skip set-up. Seats are 1, 2, … clockwise."),
    ] = None,
    timing: Annotated[
        str | None, typer.Option(metavar="buzzers|shouts", help="What times a new game's duels.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print rulings as JSON lines.")] = False,
    state_dir: StateDir = None,
    config: Config = None,
    voices: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Voices from `referee teach`, in place of the usual."),
    ] = None,
) -> None:
    """Run the box, going on with an unfinished game if there is one."""
    from referee.app import loop, start_up

    paths = Paths.at(state_dir, voices)
    if voices and not paths.voices.is_dir():
        raise Refused(f"{voices}: there is no such folder of voices")
    if players is None:
        begin = partial(
            start_up.as_usual, shouting=_timing(timing) is Timing.SHOUTS if timing else None
        )
    else:
        begin = partial(start_up.with_players, setup=_setup(players, _timing(timing)))
    loop.run(paths, settings_path(paths, config), as_json, begin)


def _timing(typed: str | None) -> Timing | None:
    if typed is None:
        return None
    if word(typed) not in tuple(Timing):
        raise Refused(f'--timing: use buzzers or shouts, not "{typed}"')
    return Timing(word(typed))


def _setup(players: str, timing: Timing | None) -> FarmSetup:
    seats = []
    for player in filter(str.strip, players.split(",")):
        name, _, animal = player.rpartition(":")
        if not name.strip():
            raise Refused(f'--players: "{player}" should be a name and an animal, as in Lily:chick')
        seats.append({"name": name.encode(errors="replace").decode(), "animal": animal})
    try:
        setup = read_setup({"game": "crazy-farm", "timing": timing, "players": seats}, FORMATS)
    except Refused as refusal:
        raise Refused(f"--players: {refusal}") from None
    assert isinstance(setup, FarmSetup)
    return setup
