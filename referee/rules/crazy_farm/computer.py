"""Computer players, who look at the cards as a person would: slowly, and not always rightly."""

import math
from dataclasses import dataclass
from random import Random

from referee.rules.crazy_farm.events import Buzz, Shout, Timing
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.rules.players import Player


@dataclass(frozen=True)
class Skill:
    name: str
    reaction_ms: float  # the median
    overlooks: float  # the chance of missing a match until the next flip
    wrong_sounds: float  # the chance of naming the wrong animal
    false_calls: float  # the chance, at each flip, of calling a match that is not there


LEVELS = {
    1: Skill("easy", 2100, 0.25, 0.10, 0.020),
    2: Skill("medium", 1300, 0.12, 0.05, 0.010),
    3: Skill("hard", 800, 0.04, 0.02, 0.005),
}
_SPREAD = 0.22  # of the logarithm of a reaction time
_QUICKEST_MS = 300


class Computers:
    """What the computer players at a table are about to do."""

    def __init__(self, rng: Random) -> None:
        self._luck = rng
        self._plans: dict[str, tuple[list[str], Shout]] = {}  # whom they saw they match

    @property
    def next_at(self) -> float | None:
        return min((shout.t for _, shout in self._plans.values()), default=None)

    def look(self, table: CrazyFarmState, t: float) -> None:
        """The cards have changed."""
        cards = table.position.cards
        assert cards is not None
        for player in table.setup.players:
            seen, shout = self._plans.pop(player.name, ([], None))
            matching = cards.matches(player.name)
            if shout and (seen == matching or shout.t - t < _QUICKEST_MS):
                self._plans[player.name] = seen, shout  # still right, or too late to stop
            elif player.computer and cards.top(player.name):
                self._plan(table, player, matching, t)

    def forget(self) -> None:
        self._plans.clear()

    def act(self, table: CrazyFarmState, t: float) -> list[Buzz | Shout]:
        """What they have done by `t`, earliest first."""
        shouts = sorted((s for _, s in self._plans.values() if s.t <= t), key=lambda s: s.t)
        events: list[Buzz | Shout] = []
        for shout in shouts:
            del self._plans[str(shout.player)]
            events.append(shout)
            if table.timing is Timing.BUZZERS:
                events.append(Buzz(shout.t, str(shout.player)))
        return events

    def _plan(self, table: CrazyFarmState, player: Player, matching: list[str], t: float) -> None:
        level, rng = LEVELS[player.computer], self._luck
        if rng.random() >= (1 - level.overlooks if matching else level.false_calls):
            return
        slips = not matching or rng.random() < level.wrong_sounds
        others = [name for name in table.setup.names if name not in matching]
        animal = table.position.animals[rng.choice(others if slips else matching)]
        delay = max(_QUICKEST_MS, rng.lognormvariate(math.log(level.reaction_ms), _SPREAD))
        self._plans[player.name] = matching, Shout(round(t + delay, 3), animal, player.name)
