"""`referee judge`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.printing import show, warn
from referee.games.registry import FORMATS
from referee.records import reading
from referee.text import listed


def command(
    file: Annotated[Path, typer.Argument(help="A game record, in JSON Lines.", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print one result object.")] = False,
) -> None:
    """Judge a game record, with the code that live play uses."""
    record = reading.read(file, FORMATS)
    game, state = FORMATS[record.setup.game], record.game.state
    changed = (f"{file}: {change}" for change in game.changed_rulings(state, record.announced))
    for warning in (*record.warnings, *changed):
        warn(f"warning: {warning}")
    if as_json:
        print(json.dumps(state.result()))
        return
    show(game.report(state))
    if winners := state.winners:
        show([listed(winners) + (" share the win." if len(winners) > 1 else " wins the game.")])
