"""`referee watch`: run a film through what the camera feeds."""

import json
from pathlib import Path

import click

from referee.cli import options
from referee.cli.opencv import quiet_opencv
from referee.cli.printing import warn
from referee.cli.progress import progress
from referee.errors import Damaged, Refused
from referee.rules.players import refuse_twins
from referee.rules.seats import SEATS
from referee.sight.messages import Sighting, View
from referee.text import folded, listed, printable, tidy

_IN_WORDS = {"none": "no pile", "hidden": "hidden", "crazy": "the Crazy Farm card"}
_CUT_SHORT = 0.98  # of the frames that the film says it has, which may be an estimate


@click.command()
@click.argument("video", type=options.PATH)
@options.deck(help="A deck that `referee learn-deck` or the box made.")
@click.option(
    "--players", metavar="NAME,…", required=True, help="In the order of their first flips."
)
@options.json(help="Print game-record events.")
def command(video: Path, deck: Path, players: str, as_json: bool) -> None:
    """Print each change of a pile's top card in a film."""
    from referee.sight import deck_file

    names, learnt = _names(players), deck_file.read(deck)
    with quiet_opencv(), progress("Watching") as advance:
        from referee.sight.picture_files import Film
        from referee.sight.reader.faces import Deck
        from referee.sight.reader.watcher import Watcher

        try:
            watcher = Watcher(Deck.of(learnt), names)
        except Refused as refusal:
            raise Damaged(deck, refusal) from None
        film, views = Film(video), set()
        for frame in film.frames():
            for sighting in watcher.feed(frame):
                print(_as_event(sighting) if as_json else _in_words(sighting), flush=True)
            views.add(watcher.view)
            advance(film.frames_read, film.frame_count or None)
    if film.frames_read < _CUT_SHORT * film.frame_count:
        warn(f"{video}: it is cut short or damaged after frame {film.frames_read:,}")
    if unfound := [name for name in names if name not in watcher.places]:
        why = "".join(f", and {view.value}" for view in views - {View.CLEAR} if len(views) == 1)
        warn(f"{video}: no pile was found for {listed(tuple(unfound))}{why}")


def _names(typed: str) -> list[str]:
    names = [
        tidy(name.encode(errors="replace").decode()) for name in typed.split(",") if name.strip()
    ]
    if not 1 <= len(names) <= len(SEATS):
        raise Refused(f"--players: give up to {len(SEATS)} names, as in Lily,Noah")
    refuse_twins(map(folded, names), '--players: two players are called "{}"'.format)
    return names


def _as_event(seen: Sighting) -> str:
    event = {"t": round(seen.at * 1000), "event": "seen", "player": seen.player, "card": seen.card}
    return json.dumps(event, separators=(",", ":"))


def _in_words(seen: Sighting) -> str:
    return printable(f"{seen.at:9.3f} s  {seen.player}: {_IN_WORDS.get(seen.card, seen.card)}")
