"""`referee history`"""

import csv
import dataclasses
import io
import json
import sys
from collections.abc import Iterable
from pathlib import Path
from unicodedata import normalize

import click

from referee.cli import options
from referee.cli.printing import show, warn
from referee.cli.progress import progress
from referee.errors import Refused
from referee.games.registry import FORMATS
from referee.messages import in_words
from referee.records import history, profiles, summaries
from referee.records.archive import Archive
from referee.records.history import Totals
from referee.settings.paths import Paths
from referee.text import printable

_HEADINGS = ("Games", "Wins", "Duels won", "Lost", "Ties", "Disputes", "Closest")
_LATEST_SHOWN = 5


@click.command()
@options.state_dir
@options.json(help="Print players and games.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each player.")
def command(state_dir: Path | None, as_json: bool, as_csv: bool) -> None:
    """Show each player's games, wins, duels, disputes and closest finish."""
    if as_json and as_csv:
        raise Refused("choose one of --json and --csv")
    paths = Paths.at(state_dir)
    if state_dir and not paths.state.is_dir():
        raise Refused(f"{state_dir}: there is no such folder")
    archive, people = Archive(paths.games, FORMATS), profiles.stored(paths.profiles)
    with progress("Reading games") as advance:
        found = summaries.gather(archive, advance)
    if not found.played and (unreadable := archive.unreadable()):
        raise unreadable[0]
    skipped = [*map(str, found.damaged), *archive.troubles(), *people.troubles()]
    for cause in skipped:
        warn(f"warning: skipped {cause}")
    for copy, kept in found.copies.items():
        warn(f"warning: {paths.games / copy}: it is the same game as {kept}, and counts once")
    for game in found.games:
        for warning in game.warnings:
            warn(f"warning: {warning}")
    known, notices = people.look() or ({}, [])
    for notice in notices:
        warn(f"warning: {in_words(notice)}")

    players = history.totals(found.games, known)
    if as_json:
        rows = [dataclasses.asdict(player) for player in players]
        games = [_game(game) for game in found.games]
        left_out = [_game(game) for game in found.played if game.left_out]
        print(
            json.dumps({"players": rows, "games": games, "left_out": left_out, "skipped": skipped})
        )
    elif as_csv:
        _print_csv(players)
    else:
        show(_for_people(players, found.games) if players else ["No games yet."])


def _game(game: summaries.Summary) -> dict[str, object]:
    return {
        "file": game.file,
        "game": game.game,
        "date": game.date or None,
        "players": [part.name for part in game.parts],
        "winners": [part.name for part in game.parts if part.won],
    }


def _print_csv(players: list[Totals]) -> None:
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(field.name for field in dataclasses.fields(Totals))
    for player in players:
        rows.writerow(_never_a_formula(cell) for cell in dataclasses.astuple(player))
    sys.stdout.buffer.write(text.getvalue().encode())


def _never_a_formula(cell: object) -> object:
    """Some spreadsheets take the full-width signs for their plain forms too."""
    if not isinstance(cell, str):
        return cell
    is_formula = normalize("NFKC", cell).lstrip().startswith(tuple("=+-@"))
    return "'" * is_formula + printable(cell)


def _for_people(players: list[Totals], games: list[summaries.Summary]) -> Iterable[str]:
    width = max(len("Player"), *(len(player.name) for player in players))
    yield "  ".join(["Player".ljust(width), *_HEADINGS])
    for player in players:
        *counts, closest = dataclasses.astuple(player)[2:]
        cells = [*map(str, counts), "-" if closest is None else f"{closest:.0f} ms"]
        aligned = (cell.rjust(len(heading)) for cell, heading in zip(cells, _HEADINGS, strict=True))
        yield "  ".join([player.name.ljust(width), *aligned])
    yield ""
    yield f"Latest of {len(games)} recorded:"
    for game in games[-_LATEST_SHOWN:]:
        winners = " and ".join(part.name for part in game.parts if part.won)
        yield f"  {game.file}  " + (f"won by {winners}" if winners else "unfinished")
