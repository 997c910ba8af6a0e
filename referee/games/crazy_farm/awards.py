"""What stood out in a game, going only by what the box knows."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby

from referee.games.crazy_farm.speech import cheers, lines
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.ui import lines as menu_lines
from referee.ui.awards import Award


def awards(state: CrazyFarmState) -> Iterator[Award]:
    """The proudest first."""
    chain = state.position.rulings
    rulings = list(chain)
    winners = [ruling.winner for ruling in rulings]
    yield menu_lines.MOST_DUELS, _best(Counter(winners))
    streaks = sorted((len(list(run)), name or "") for name, run in groupby(winners))
    yield (
        menu_lines.LONGEST_STREAK,
        _best({name: run for run, name in streaks if run >= min(lines.STREAKS)}),
    )
    margins = sorted((-by.ms, r.winner) for r in rulings if r.winner and (by := cheers.margin(r)))
    yield menu_lines.CLOSEST_WIN, _best({name: ms for ms, name in margins if -ms < cheers.HOP_MS})
    came_back = set()
    while chain:
        if cheers.is_comeback(chain):
            came_back.add(chain.latest.winner)
        chain = chain.earlier
    yield lines.CAME_BACK, came_back


def _best(scores: Mapping[str, float] | Counter[str | None]) -> list[str]:
    known = {name: score for name, score in scores.items() if name}
    return [name for name, score in known.items() if score == max(known.values())]
