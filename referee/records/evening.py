"""Which games were played tonight."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from referee.records.start_times import StartTimes
from referee.records.summaries import Summary

EVENING = timedelta(hours=6)


def tonight(
    games: Sequence[Summary], latest: str, times: StartTimes, own: Collection[str]
) -> list[Summary]:
    """The finished games of the evening in which the file `latest` was begun, oldest first."""
    began = next((times.of(game.file, game.date) for game in games if game.file == latest), None)
    evening = []
    for game in reversed(games):
        if game.file != latest:
            then = times.of(game.file, game.date)
            is_near = began and then and abs(began - then) <= EVENING
            if not is_near or times.is_of_unknown_age(game.file):
                if game.file in own:
                    break
                continue  # a game that was copied in may stand anywhere among them
        if game.finished and not game.left_out:
            evening.append(game)
    return evening[::-1]
