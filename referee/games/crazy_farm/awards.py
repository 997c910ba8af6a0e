"""What each player did best in a game, going only by what the box knows."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby

from referee.games.crazy_farm.speech import cheers, lines
from referee.rules.crazy_farm.ruling import Kind
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.ui import lines as menu_lines
from referee.ui.awards import Award

CAREFUL_CALLS = 5  # with fewer, never being wrong is nothing to boast of


def awards(state: CrazyFarmState) -> Iterator[Award]:
    """The proudest first."""
    chain = state.position.rulings
    rulings = list(chain)
    winners = [ruling.winner for ruling in rulings]
    yield menu_lines.MOST_DUELS, _best(Counter(winners))
    streaks = sorted((len(list(run)), name or "") for name, run in groupby(winners))
    yield menu_lines.LONGEST_STREAK, _best({name: run for run, name in streaks if run > 1})
    margins = sorted((-by.ms, r.winner) for r in rulings if r.winner and (by := cheers.margin(r)))
    yield menu_lines.CLOSEST_WIN, _best({name: ms for ms, name in margins})
    came_back = set()
    while chain:
        if cheers.is_comeback(chain):
            came_back.add(chain.latest.winner)
        chain = chain.earlier
    yield lines.CAME_BACK, came_back
    yield lines.WON_THE_LAST, winners[-1:]
    yield lines.WON_THE_FIRST, winners[:1]
    yield lines.TIED_A_DUEL, {name for ruling in rulings for name in ruling.players}
    yield lines.WON_A_DUEL, winners
    erred = {each.loser for each in rulings if each.kind in (Kind.WRONG_SOUND, Kind.NO_MATCH)}
    calls = Counter(claim.player for ruling in rulings for claim in ruling.duel.claims)
    careful = {name for name, made in calls.items() if made >= CAREFUL_CALLS} - erred
    yield lines.NO_FALSE_CALL, set() if None in erred else careful
    close = (each for each in rulings if (by := cheers.margin(each)) and by.ms < cheers.HOP_MS)
    yield lines.SO_CLOSE, {each.loser for each in close} & {*calls}
    yield lines.JOINED_IN, set(calls)
    yield lines.WENT_FIRST, [state.setup.first]


def _best(scores: Mapping[str, float] | Counter[str | None]) -> list[str]:
    known = {name: score for name, score in scores.items() if name}
    return [name for name, score in known.items() if score == max(known.values())]
