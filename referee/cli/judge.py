"""`referee judge`"""

import json
from pathlib import Path

import click

from referee.cli import options
from referee.cli.printing import show, warn
from referee.games.registry import FORMATS
from referee.records import reading
from referee.records.game_format import GameFormat
from referee.rules.players import State
from referee.text import listed


@click.command()
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@options.json(help="Print one result object.")
def command(file: Path, as_json: bool) -> None:
    """Judge a game record, with the code that live play uses."""
    if as_json:
        print(json.dumps(_judged(file)[1].result()))  # the game is let go of before it is printed
        return
    game, state = _judged(file)
    show(game.report(state))
    if winners := state.winners:
        show([listed(winners) + (" share the win." if len(winners) > 1 else " wins the game.")])


def _judged(file: Path) -> tuple[GameFormat, State]:
    record = reading.read(file, FORMATS)
    game, state = FORMATS[record.setup.game], record.game.state
    for warning in record.warnings:
        warn(f"warning: {warning}")
    for change in game.changed_rulings(state, record.announced):
        warn(f"warning: {file}: {change}")
    return game, state
