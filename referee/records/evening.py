"""Which games were played tonight."""

import contextlib
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from referee.records.summaries import Summary

EVENING = timedelta(hours=6)


def tonight(
    games: Sequence[Summary], latest: str, too_old: Collection[str], own: Collection[str]
) -> list[Summary]:
    """The finished games of the evening in which the file `latest` was begun, oldest first."""
    began = next((_began(game) for game in games if game.file == latest), None)
    evening = []
    for game in reversed(games):
        if game.file != latest:
            then = _began(game)
            if game.file in too_old or not (began and then and abs(began - then) <= EVENING):
                if game.file in own:
                    break
                continue  # a game that was copied in may stand anywhere among them
        if game.finished and not game.left_out:
            evening.append(game)
    return evening[::-1]


def _began(game: Summary) -> datetime | None:
    with contextlib.suppress(ValueError, OverflowError):
        return datetime.fromisoformat(game.date).astimezone()
    return None
