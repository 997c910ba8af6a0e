"""`referee judge`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.printing import show, warn
from referee.records import reading, report


def command(
    file: Annotated[Path, typer.Argument(help="A game record, in JSON Lines.", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print one result object.")] = False,
) -> None:
    """Judge a game record, with the code that live play uses."""
    record = reading.read(file)
    for warning in (*record.warnings, *report.changed_rulings(record)):
        warn(f"warning: {warning}")
    if as_json:
        print(json.dumps(record.game.state.result()))
    else:
        show(report.report(record))
